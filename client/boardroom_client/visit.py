"""A stay at one table, on the network thread: getting there, and fetching what the screens will need."""

import asyncio
import hashlib
import logging
import secrets
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from boardroom_client.connection import CannotConnect, Connection, Online, Trouble, new_id
from boardroom_client.own_server import OwnServer
from boardroom_client.profile import Profile, ProfileKeyring, TablePlan
from boardroom_protocol import requests
from boardroom_protocol.answers import HistoryPage, Ok, Snapshot
from boardroom_protocol.links import Link
from boardroom_protocol.refusals import Refusal
from boardroom_protocol.seats import Status

log = logging.getLogger(__name__)

_LARGEST_ATTACHMENT = 32 * 1024 * 1024
_LEAVE_SECONDS = 1.0


@dataclass(frozen=True)
class NewTable:
    """On `server`, or else on this computer. With `start`, the game begins without the set-up screen."""

    game: str
    plan: TablePlan
    start: bool = False
    server: Link | None = None


@dataclass(frozen=True)
class OwnTable:
    table: str
    shared: bool


Destination = NewTable | OwnTable | Link


def remote_server(destination: Destination) -> Link | None:
    """None for a table on this computer."""
    if isinstance(destination, NewTable):
        return destination.server
    return destination if isinstance(destination, Link) else None


@dataclass(frozen=True)
class Attachment:
    digest: str
    data: bytes


@dataclass(frozen=True)
class Past:
    page: HistoryPage
    is_latest: bool


@dataclass(frozen=True)
class Answered:
    refusal: Refusal | None
    seq: int | None = None


News = Online | Trouble | Snapshot | Attachment | Past | Answered | CannotConnect


class Visit:
    def __init__(
        self, destination: Destination, profile: Profile, own_server: OwnServer, tell: Callable[[News], None]
    ) -> None:
        self._destination = destination
        self._profile = profile
        self._own_server = own_server
        self._tell = tell
        keyring = ProfileKeyring(profile, is_own_server=remote_server(destination) is None)
        settings = profile.settings
        self._connection = Connection(self._locate, settings.name, settings.flag, keyring, self._hear)
        self._tasks: set[asyncio.Task[None]] = set()
        self._digests: set[str] = set()
        self._table: str | None = None
        self._has_stirred = self._needs_history = False
        match destination:
            case NewTable():
                self.is_shared = "open" in destination.plan.seats or destination.server is not None
            case OwnTable():
                self.is_shared = destination.shared
            case Link():
                self.is_shared = True

    def begin(self) -> None:
        self._spawn(self._connection.run())
        self._spawn(self._arrive())

    def send(self, request: requests.Request) -> None:
        def answered(answer: asyncio.Future[Ok]) -> None:
            error = answer.exception()
            self._tell(Answered(error) if isinstance(error, Refusal) else Answered(None, answer.result().seq))

        self._connection.request(request).add_done_callback(answered)

    def let_guests_in(self) -> None:
        """If the server has to restart for that, the connection mends itself."""

        async def share() -> None:
            await self._locate()

        self.is_shared = True
        self._spawn(share())

    def fetch_history(self, before: int | None) -> None:
        async def fetch(table: str) -> None:
            with suppress(Refusal):  # The game goes on without its log.
                answer = await self._connection.request(requests.GetHistory(new_id(), table, before))
                if answer.history is not None:
                    self._tell(Past(answer.history, is_latest=before is None))

        if self._table is not None:
            self._spawn(fetch(self._table))

    async def leave(self) -> None:
        if self._table is not None and self._tasks:
            with suppress(TimeoutError, Refusal):
                farewell = self._connection.request(requests.Leave(new_id(), self._table))
                await asyncio.wait_for(farewell, _LEAVE_SECONDS)
        self._end()

    async def _locate(self) -> Link:
        return remote_server(self._destination) or await self._own_server.locate(shared=self.is_shared)

    async def _arrive(self) -> None:
        destination = self._destination
        if not isinstance(destination, NewTable):
            await self._connection.request(requests.Join(new_id(), destination.table or ""))
            return
        plan = destination.plan
        names = (self._profile.settings.name, *plan.names)
        await self._connection.request(
            requests.Create(new_id(), destination.game, plan.seats, plan.options, names, plan.pace)
        )

    def _hear(self, news: Online | Trouble | Snapshot) -> None:
        self._tell(news)
        if isinstance(news, Online):
            self._needs_history = True
        if not isinstance(news, Snapshot):
            return
        self._table = news.table
        for digest in set(news.attachments.values()) - self._digests:
            self._digests.add(digest)
            self._spawn(self._fetch_attachment(news.table, digest))
        if news.status == Status.WAITING and not self._has_stirred:
            self._has_stirred = True
            self._spawn(self._stir(news.table))
        elif news.status != Status.WAITING and self._needs_history:
            self._needs_history = False
            self.fetch_history(None)

    async def _stir(self, table: str) -> None:
        """Only now, with the seed's hash seen, do our own random bytes prove anything."""
        with suppress(Refusal):  # A watcher, or the game began first.
            await self._connection.request(requests.AddEntropy(new_id(), table, secrets.token_hex(16)))
        if isinstance(self._destination, NewTable) and self._destination.start:
            await self._connection.request(requests.Start(new_id(), table))

    async def _fetch_attachment(self, table: str, digest: str) -> None:
        data = b""
        while True:
            piece = (await self._connection.request(requests.GetAttachment(new_id(), table, digest, len(data)))).piece
            if piece is None or not piece.data or piece.size > _LARGEST_ATTACHMENT:
                break
            data += piece.data
            if len(data) >= piece.size:
                break
        if hashlib.sha256(data).hexdigest() != digest:
            raise CannotConnect("The table's map came damaged from the server. Try again.")
        self._tell(Attachment(digest, data))

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if error is None:
            return
        if not isinstance(error, CannotConnect | Refusal):
            log.error("The connection failed", exc_info=error)
        self._tell(error if isinstance(error, CannotConnect) else CannotConnect(str(error)))
        self._end()

    def _end(self) -> None:
        for task in list(self._tasks):
            task.cancel()
