"""The public library: one connection, at one table. docs/own-bots.md describes it. It imports no pygame."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, cast

import msgspec

from boardroom_botkit.views import View
from boardroom_client.net.attachments import download
from boardroom_client.net.connection import Connection, ConnectionUpdate, Keyring, Online, Trouble, new_id
from boardroom_client.net.dialling import CannotConnect
from boardroom_protocol import PROTOCOL_VERSION, TABLE_FEATURES, requests
from boardroom_protocol.answers import Ok, Snapshot, Welcome
from boardroom_protocol.links import Link, parse_link
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import SeatKind, Status

T = TypeVar("T")
_OnTrouble = Callable[[str], None]

_LEAVE_SECONDS = 1.0


class _GivenSecrets:
    def __init__(self, token: str | None, password: str | None) -> None:
        self._token, self._password = token, password

    def secrets_for(self, server: str, link: Link) -> tuple[str | None, str | None]:
        return self._token, self._password

    def keep(self, link: Link, welcome: Welcome) -> None:
        self._token = welcome.token


class Player:
    """Only `connect` makes one. While the link is down, calls wait and then go through, once each."""

    def __init__(
        self, link: Link, hello: requests.Hello, keyring: Keyring, on_trouble: _OnTrouble | None = None
    ) -> None:
        async def locate() -> Link:
            return link

        self._link, self._on_trouble = link, on_trouble
        self._trouble: str | None = None
        self._connection = Connection(locate, hello, keyring, self._on_update)
        self._running = asyncio.create_task(self._connection.run())
        self._changed = asyncio.Event()
        self._snapshot: Snapshot | None = None
        self._shown: Snapshot | None = None
        self._files: dict[str, bytes] = {}

    @property
    def token(self) -> str:
        """Keep it secret. With it, a later `connect` returns to the same seats."""
        return self._welcome.token

    @property
    def link(self) -> str:
        """The table's, to pass on."""
        start = parse_link(self._welcome.address) if self._welcome.address else self._link
        return str(replace(start, table=self._table.table, server=self._welcome.server))

    @property
    def seats(self) -> tuple[int, ...]:
        """One's own. A watcher has none."""
        return self._table.you

    @property
    def names(self) -> tuple[str, ...]:
        """By seat. An open one has no name yet."""
        return tuple(seat.name for seat in self._table.seats)

    async def create(self, game: str, seats: Sequence[str], options: Mapping[str, Any] | None = None) -> None:
        """Opens a table, and sits down at it."""
        kinds = cast(tuple[SeatKind, ...], tuple(seats))
        await self._join_or_create(requests.Create(new_id(), game, kinds, dict(options or {})))

    async def start(self) -> None:
        """As the table's creator. Bots take the seats that are still open."""
        await self._ask(requests.Start(new_id(), self._table.table))
        await self._until(lambda: self._table.status != Status.WAITING)

    async def views(self) -> AsyncIterator[View]:
        """The latest view after each change, from the start of the game. The last one has its `result`."""
        shown = None
        while shown is None or shown.status != Status.FINISHED:
            await self._until(partial(self._has_changed_since, shown))
            shown = self._shown = self._table
            yield await self._view_of(shown)

    async def turns(self) -> AsyncIterator[View]:
        """Those views in which the game waits for this player."""
        async for view in self.views():
            if self._shown is not None and self._shown.seat in self._shown.waiting_on:
                yield view

    async def view(self) -> View:
        self._shown = self._table
        return await self._view_of(self._shown)

    async def act(self, intent: Mapping[str, Any]) -> None:
        """Returns once the move is stored and shows in the view. A `Refusal` says why it was not played."""
        if not isinstance(intent, Mapping):
            raise TypeError(f"An intent is a dictionary, such as those in view.legal, and not {intent!r}.")
        shown = self._shown or self._table
        try:
            answer = await self._ask(requests.Act(new_id(), shown.table, dict(intent), shown.seat, shown.prompt))
        except Refusal as refusal:
            # What was refused as out of date is followed by a newer view; otherwise the same one comes again.
            if refusal.code != Code.STALE and self._snapshot is shown:
                self._snapshot = msgspec.structs.replace(shown)
            raise
        finally:
            self._shown = None
        await self._until(lambda: self._table.seq >= (answer.seq or 0))

    async def say(self, text: str) -> None:
        await self._ask(requests.Say(new_id(), self._table.table, text))

    @property
    def _welcome(self) -> Welcome:
        assert self._connection.welcome is not None
        return self._connection.welcome

    @property
    def _table(self) -> Snapshot:
        if self._snapshot is None:
            raise RuntimeError("This player is at no table. Connect to a table's link, or call create first.")
        return self._snapshot

    def _has_changed_since(self, shown: Snapshot | None) -> bool:
        return self._table is not shown and self._table.status != Status.WAITING

    def _on_update(self, update: ConnectionUpdate) -> None:
        if isinstance(update, Snapshot):
            self._snapshot = update
        elif isinstance(update, Online | Trouble) and self._on_trouble is not None:
            trouble = update.message if isinstance(update, Trouble) else None
            if trouble != self._trouble:
                self._on_trouble(trouble or "Connected again.")
            self._trouble = trouble
        self._changed.set()

    async def _enter(self) -> None:
        await self._until(lambda: self._connection.welcome is not None)
        if self._link.table is not None:
            await self._join_or_create(requests.Join(new_id(), self._link.table))

    async def _join_or_create(self, request: requests.Create | requests.Join) -> None:
        await self._leave()
        await self._ask(request)
        await self._until(lambda: self._snapshot is not None)
        if self._table.status == Status.WAITING:
            with suppress(Refusal):  # A watcher, or the game began first.
                await self._ask(requests.AddEntropy(new_id(), self._table.table, secrets.token_hex(16)))

    async def _leave(self) -> None:
        if self._snapshot is not None:
            with suppress(Refusal):
                await self._ask(requests.Leave(new_id(), self._snapshot.table))
        self._snapshot = self._shown = None

    async def _close(self) -> None:
        with suppress(TimeoutError, CannotConnect):
            async with asyncio.timeout(_LEAVE_SECONDS):
                await self._leave()
        self._running.cancel()
        await asyncio.gather(self._running, return_exceptions=True)

    async def _view_of(self, snapshot: Snapshot) -> View:
        for digest in set(snapshot.attachments.values()) - self._files.keys():
            self._files[digest] = await self._while_connected(download(self._connection, snapshot.table, digest))
        return View(snapshot.game, snapshot.view, {role: self._files[d] for role, d in snapshot.attachments.items()})

    async def _ask(self, request: requests.Request) -> Ok:
        return await self._while_connected(self._connection.request(request))

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self._changed.clear()
            await self._while_connected(self._changed.wait())

    async def _while_connected(self, work: Awaitable[T]) -> T:
        doing = asyncio.ensure_future(work)
        try:
            await asyncio.wait([doing, self._running], return_when=asyncio.FIRST_COMPLETED)
            if not doing.done():
                self._running.result()
            return doing.result()
        finally:
            doing.cancel()


@asynccontextmanager
async def connect(
    link: str, name: str, *, token: str | None = None, password: str | None = None, bot: bool = True
) -> AsyncIterator[Player]:
    """Joins the link's table, if it names one. With `bot`, the other players see that a program sits there."""
    hello = requests.Hello(PROTOCOL_VERSION, name, bot=bot, features=TABLE_FEATURES)
    async with connected(parse_link(link), hello, _GivenSecrets(token, password)) as player:
        yield player


@asynccontextmanager
async def connected(
    link: Link, hello: requests.Hello, keyring: Keyring, on_trouble: _OnTrouble | None = None
) -> AsyncIterator[Player]:
    """`on_trouble` is called when the link breaks or is mended."""
    player = Player(link, hello, keyring, on_trouble)
    try:
        await player._enter()
        yield player
    finally:
        await player._close()


async def follow_rematches(player: Player) -> None:
    while player.seats and (rematch := player._table.rematch) is not None:
        await player._join_or_create(requests.Join(new_id(), rematch.table))
