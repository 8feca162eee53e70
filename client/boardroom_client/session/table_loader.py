"""On the network thread: joins or creates a table, or watches a lobby, and fetches what its screens will need."""

import asyncio
import logging
import secrets
from collections import deque
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from msgspec import to_builtins

from boardroom_client.net.attachments import AttachmentCache
from boardroom_client.net.connection import ConnectionUpdate, Online, new_id
from boardroom_client.net.dialling import CannotConnect, Dismissal
from boardroom_client.profile.profile import TablePlan
from boardroom_client.session.connector import Connector
from boardroom_client.session.destinations import Destination, NewTable, OwnTable, remote_server
from boardroom_client.session.plan_fitting import fitted_plan
from boardroom_client.session.updates import Attachment, Choices, EntropyAdded, HistoryFetched, SessionUpdate
from boardroom_protocol import requests
from boardroom_protocol.answers import Notice, Snapshot
from boardroom_protocol.formats import sentences
from boardroom_protocol.links import ID_PATTERN, Link
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import Status
from boardroom_protocol.text import cause_of
from boardroom_protocol.words import _

log = logging.getLogger(__name__)

_LEAVE_SECONDS = 1.0
_MOST_UNREAD = 64
_MOST_ATTACHMENTS = 4
_MOST_FITTINGS = 24


class TableLoader:
    """With `start`, a table of the player's own begins as soon as all its people have come."""

    def __init__(self, destination: Destination, connector: Connector, *, start: bool) -> None:
        self._destination = destination
        self._profile, self._own_server = connector.profile, connector.own_server
        self._should_start = start
        self.updates: deque[SessionUpdate] = deque()
        """For the window's thread to take."""
        self.connection = connector.connect(
            remote_server(destination),
            self._on_update,
            wants_chat=True,
            is_shared=lambda: self.is_shared,
            is_behind=lambda: len(self.updates) > _MOST_UNREAD,
        )
        self._tasks: set[asyncio.Task[None]] = set()
        self._digests: set[str] = set()
        self._table: str | None = None
        self._has_added_entropy = self._needs_history = False
        match destination:
            case NewTable():
                self.is_shared = "open" in destination.plan.seats or destination.server is not None
            case OwnTable():
                self.is_shared = destination.shared
            case Link():
                self.is_shared = True

    def begin(self) -> None:
        self._spawn(self.connection.run())
        self._spawn(self._join_or_create())

    def let_guests_in(self) -> None:
        """If the server has to restart for that, the connection mends itself."""

        async def share() -> None:
            if remote_server(self._destination) is None:
                await self._own_server.locate(shared=True)

        self.is_shared = True
        self._spawn(share())

    def fetch_history(self, before: int | None, seat: int | None = None) -> None:
        async def fetch(table: str) -> None:
            with suppress(Refusal):  # The game goes on without its log.
                answer = await self.connection.request(requests.GetHistory(new_id(), table, before, seat))
                if answer.history is not None:
                    self.updates.append(HistoryFetched(answer.history, before is None, seat))

        if self._table is not None:
            self._spawn(fetch(self._table))

    def fetch_choices(self, game: str, option: str, offset: int) -> None:
        async def fetch() -> None:
            with suppress(Refusal):
                answer = await self.connection.request(requests.GetChoices(new_id(), game, option, offset))
                if answer.choices is not None:
                    self.updates.append(Choices(offset, answer.choices))

        self._spawn(fetch())

    async def leave(self, *, says_so: bool) -> None:
        if says_so and self._table is not None and self._tasks:
            with suppress(TimeoutError, Refusal):
                leaving = self.connection.request(requests.Leave(new_id(), self._table))
                async with asyncio.timeout(_LEAVE_SECONDS):
                    await leaving
        self._end()

    async def _join_or_create(self) -> None:
        destination = self._destination
        try:
            if isinstance(destination, NewTable) and destination.goes_on_from is not None:
                plan, (table, step) = destination.plan, destination.goes_on_from
                rest = (plan.seats, plan.names, plan.pace, to_builtins(plan.terms))
                await self.connection.request(requests.PlayOn(new_id(), table, step, *rest))
            elif isinstance(destination, NewTable):
                await self._create(destination.game, destination.plan)
            elif destination.table:
                await self.connection.request(requests.Join(new_id(), destination.table))
            else:
                await self.connection.request(requests.WatchLobby(new_id()))
        except Refusal as refusal:
            if refusal.code in (Code.TABLE_CLOSED, Code.REMOVED):
                raise Dismissal(cause_of(refusal), refusal.code) from None
            raise

    async def _create(self, game: str, plan: TablePlan, tries: int = _MOST_FITTINGS) -> None:
        """The last set-up may not fit this server's maps or limits. That must not keep anyone from playing."""
        names = (self._profile.settings.name_or_guess, *plan.names)
        try:
            await self.connection.request(
                requests.Create(new_id(), game, plan.seats, plan.options, names, plan.pace, to_builtins(plan.terms))
            )
        except Refusal as refusal:
            if not tries or (fitted := fitted_plan(plan, refusal)) is None:
                raise
            await self._create(game, fitted, tries - 1)
            lack = _("This server lacks part of your last set-up, so it uses its own.")
            self.updates.append(Notice("", sentences(lack, cause_of(refusal))))

    def _on_update(self, update: ConnectionUpdate) -> None:
        self.updates.append(update)
        if isinstance(update, Online):
            self._needs_history = True
        if not isinstance(update, Snapshot):
            return
        if len(update.attachments) > _MOST_ATTACHMENTS or not ID_PATTERN.fullmatch(update.table):
            raise Refusal(Code.MALFORMED, _("The table’s id or its list of files is not valid."))
        self._table = update.table
        for digest in set(update.attachments.values()) - self._digests:
            self._digests.add(digest)
            self._spawn(self._fetch_attachment(update.table, digest))
        if update.status == Status.WAITING and not self._has_added_entropy:
            self._has_added_entropy = True
            self._spawn(self._get_ready(update))
        elif update.status != Status.WAITING and self._needs_history:
            self._needs_history = False
            self.fetch_history(None)

    async def _get_ready(self, snapshot: Snapshot) -> None:
        """Only now, with the seed's hash seen, do our own random bytes prove anything."""
        with suppress(Refusal):  # A watcher, or the game began first.
            await self.connection.request(
                requests.AddEntropy(new_id(), snapshot.table, entropy := secrets.token_hex(16))
            )
            self.updates.append(EntropyAdded(entropy))
            if self._should_start and snapshot.creator == self.connection.player:
                await self.connection.request(requests.Start(new_id(), snapshot.table, when_ready=True))

    async def _fetch_attachment(self, table: str, digest: str) -> None:
        try:
            data = await AttachmentCache(self._profile.folder / "cache").fetch(self.connection, table, digest)
        except Refusal as refusal:
            if refusal.code != Code.UNKNOWN_ATTACHMENT:
                raise
            self._digests.discard(digest)  # The creator has chosen another meanwhile.
        else:
            self.updates.append(Attachment(digest, data))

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
        self.updates.append(error if isinstance(error, CannotConnect) else CannotConnect(cause_of(error)))
        self._end()

    def _end(self) -> None:
        for task in list(self._tasks):
            task.cancel()
