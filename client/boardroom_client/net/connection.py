"""A websocket to a server that reconnects by itself, and repeats each request until it is answered."""

import asyncio
import random
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed, InvalidHeader, WebSocketException

from boardroom_client.net.diagnosis import diagnose
from boardroom_client.net.dialling import (
    OPEN_SECONDS,
    CannotConnect,
    Dismissal,
    NeedsPassword,
    UnknownToken,
    Unreachable,
    dial,
)
from boardroom_protocol import codec
from boardroom_protocol.addresses import own_addresses
from boardroom_protocol.answers import (
    SERVER_ID_HEADER,
    Chat,
    Dismissed,
    JoinAnswer,
    JoinAsked,
    Lobby,
    Notice,
    Ok,
    Pointed,
    Presence,
    PrivateChat,
    Refused,
    Snapshot,
    Welcome,
)
from boardroom_protocol.formats import sentences
from boardroom_protocol.links import ID_PATTERN, Link
from boardroom_protocol.refusals import CloseCode, Code, Refusal
from boardroom_protocol.requests import (
    Act,
    AskToJoin,
    Create,
    Forget,
    GetMoveCode,
    Hello,
    Join,
    Leave,
    OpenMoves,
    PlayOn,
    Point,
    Rematch,
    Request,
    Say,
    SayToPlayer,
    SayToTeam,
    SetOptions,
    WatchLobby,
)
from boardroom_protocol.text import cause_of, readable
from boardroom_protocol.words import Text, _

_FIRST_RETRY_SECONDS = 0.2
_LONGEST_RETRY_SECONDS = 3.0
_RESEND_SECONDS = 1.0
_LONGEST_PING_SECONDS = 60.0
_LONGEST_MESSAGE = 300
_CATCH_UP_SECONDS = 0.01
_TOO_BIG = 1009
_WILL_PASS = (Code.UNAVAILABLE, Code.RATE_LIMITED)
# A limit on these is for the player to see.
_ToldOfLimits = (
    Say | SayToTeam | SayToPlayer | Point | Create | SetOptions | Rematch | PlayOn | OpenMoves | AskToJoin | GetMoveCode
)


class _Interrupted(Exception):
    pass


@dataclass(frozen=True)
class Online:
    """Said after every welcome, the first and the later ones."""

    welcome: Welcome


@dataclass(frozen=True)
class Trouble:
    """Requests are waiting, and will go through by themselves. With no message, they have."""

    message: str | None


ConnectionUpdate = (
    Online | Trouble | Snapshot | Lobby | Presence | Chat | PrivateChat | Pointed | Notice | JoinAsked | JoinAnswer
)


class Keyring(Protocol):
    def secrets_for(self, server: str, link: Link) -> tuple[str | None, str | None]:
        """Token and password. May raise `CannotConnect`, to keep them from an address that is not approved."""

    def keep(self, link: Link, welcome: Welcome) -> None: ...


def new_id() -> str:
    return secrets.token_urlsafe(12)


class Connection:
    """`locate` is asked before every attempt, so it can restart a server that has died.

    While `is_behind` says so, nothing more is read, so that no server can fill the listener's memory.
    """

    def __init__(
        self,
        locate: Callable[[], Awaitable[Link]],
        hello: Hello,
        keyring: Keyring,
        on_update: Callable[[ConnectionUpdate], None],
        is_behind: Callable[[], bool] = lambda: False,
    ) -> None:
        self._locate = locate
        self._hello = hello
        self._is_behind = is_behind
        self._keyring = keyring
        self._on_update = on_update
        self._unanswered: dict[str, tuple[Request, asyncio.Future[Ok]]] = {}
        self._in_doubt: list[Request] = []
        self._is_troubled = False
        self._outgoing: asyncio.Queue[Request] = asyncio.Queue()
        self.welcome: Welcome | None = None
        self._retry_after = _FIRST_RETRY_SECONDS
        self._table: str | None = None
        self._is_in_lobby = False
        self._server: str | None = None
        self._rejoin_id: str | None = None

    @property
    def player(self) -> str | None:
        return self.welcome.player if self.welcome else None

    def request(self, request: Request) -> asyncio.Future[Ok]:
        """Sends it, again and again if need be, until it is answered. A refusal is raised as `Refusal`."""
        answer: asyncio.Future[Ok] = asyncio.get_running_loop().create_future()
        if isinstance(request, Act):
            earlier = (other.id for other, future in reversed(self._unanswered.values()) if isinstance(other, Act))
            request = replace(request, after=next(earlier, None))
        self._unanswered[request.id] = (request, answer)
        self._outgoing.put_nowait(request)
        return answer

    async def run(self) -> None:
        """Ends only by cancellation or with `CannotConnect`. The first attempt must succeed."""
        while True:
            link, trouble = await self._locate(), _("The connection is lost. Reconnecting…")
            try:
                await self._run_socket(link)
            except (OSError, WebSocketException, _Interrupted) as error:
                if isinstance(error, ConnectionClosed) and error.rcvd and error.rcvd.code in list(CloseCode):
                    raise CannotConnect(readable(Text(""), error.rcvd.reason)) from None
                if self.welcome is None and isinstance(error, _Interrupted):
                    raise Unreachable(sentences(str(error), _("Try again in a moment."))) from None
                if self.welcome is None:
                    raise Unreachable(diagnose(link, error, own_addresses())) from None
                if isinstance(error, ConnectionClosed) and error.sent and error.sent.code == _TOO_BIG:
                    raise CannotConnect(
                        _("The server at {address} sent a message that is too large.", address=link.address)
                    ) from None
                if isinstance(error, ConnectionRefusedError):
                    trouble = _(
                        "The server has stopped. Every game is saved, and goes on when its host starts it again."
                    )
                elif isinstance(error, _Interrupted):
                    trouble = sentences(str(error), _("Trying again…"))
            except Refusal as garbage:
                raise CannotConnect(
                    sentences(
                        _(
                            "The server at {address} sent something that this version cannot read.",
                            address=link.address,
                        ),
                        cause_of(garbage),
                    )
                ) from None
            self._on_update(Trouble(trouble))
            # websockets' own reconnecting does not wait after a handshake that succeeded.
            await asyncio.sleep(self._retry_after * random.uniform(0.7, 1.0))
            self._retry_after = min(_LONGEST_RETRY_SECONDS, self._retry_after * 2)

    async def _run_socket(self, link: Link) -> None:
        async with dial(link) as websocket:
            async with asyncio.timeout(OPEN_SECONDS):
                self.welcome = await self._handshake(websocket, link)
            self._queue_afresh()
            self._on_update(Online(self.welcome))
            tasks = [asyncio.create_task(self._write(websocket))]
            tasks += [asyncio.create_task(_keep_pinging(websocket, self.welcome.pulse))] if self.welcome.pulse else []
            try:
                while True:
                    self._receive(await websocket.recv())
                    await asyncio.sleep(0)
                    while self._is_behind():
                        await asyncio.sleep(_CATCH_UP_SECONDS)
            finally:
                for task in tasks:
                    task.cancel()

    async def _handshake(self, websocket: ClientConnection, link: Link) -> Welcome:
        named = websocket.response.headers.get_all(SERVER_ID_HEADER) if websocket.response else []
        expected = self._server or link.server
        if named and expected not in (None, named[0]):
            raise CannotConnect(
                _(
                    "The server at {address} is not the one that has this table. Ask the host for a new link.",
                    address=link.address,
                )
            )
        server = named[0] if named else expected
        if not server:
            raise InvalidHeader(SERVER_ID_HEADER)
        token, password = self._keyring.secrets_for(server, link)
        await websocket.send(codec.encode(replace(self._hello, token=token, password=password)))
        while not isinstance(answer := codec.read_answer(await websocket.recv()), Welcome | Refused):
            await asyncio.sleep(0)
        if isinstance(answer, Refused):
            if answer.code == Code.BAD_TOKEN:
                raise UnknownToken(server)
            if answer.code == Code.BAD_PASSWORD:
                raise NeedsPassword(_said(answer), server, link)
            failure = _Interrupted if answer.code in _WILL_PASS else CannotConnect
            raise failure(_said(answer))
        if server != answer.server:
            raise CannotConnect(
                _("The server at {address} gives two names for itself. Do not trust it.", address=link.address)
            )
        if not ID_PATTERN.fullmatch(answer.server) or len(answer.token) > _LONGEST_MESSAGE:
            raise Refusal(Code.MALFORMED, _("The server’s id or token is not valid."))
        self._server = answer.server
        self._keyring.keep(link, answer)
        return answer

    def _queue_afresh(self) -> None:
        self._outgoing, self._in_doubt = asyncio.Queue(), []
        self._rejoin_id = new_id()
        if self._table is not None:
            self._outgoing.put_nowait(Join(self._rejoin_id, self._table))
        elif self._is_in_lobby:
            self._outgoing.put_nowait(WatchLobby(self._rejoin_id))
        for request, _future in self._unanswered.values():
            self._outgoing.put_nowait(request)

    async def _write(self, websocket: ClientConnection) -> None:
        outgoing = self._outgoing
        with suppress(ConnectionClosed):
            while True:
                await websocket.send(codec.encode(await outgoing.get()))

    def _receive(self, data: bytes | str) -> None:
        match answer := codec.read_answer(data):
            case Snapshot():
                self._table, self._retry_after = answer.table, _FIRST_RETRY_SECONDS
                self._on_update(answer)
            case Lobby():
                self._is_in_lobby, self._retry_after = True, _FIRST_RETRY_SECONDS
                self._on_update(answer)
            case Presence() | Chat() | PrivateChat() | Pointed() | Notice() | JoinAsked() | JoinAnswer():
                self._on_update(answer)
            case Dismissed():
                raise Dismissal(_said(answer), answer.code)
            case Ok() if answer.id in self._unanswered:
                request = self._unanswered[answer.id][0]
                # The link may break before the first snapshot names the table.
                if isinstance(request, Join | Create | PlayOn):
                    self._table = request.table if isinstance(request, Join) else answer.table
                elif isinstance(request, Leave | Forget) and request.table == self._table:
                    self._table = None
                self._settle(answer.id, answer)
            case Refused(code, message, request_id) if request_id is not None:
                self._refused(request_id, Refusal(code, readable(Text(""), message), Text(answer.key, answer.args)))

    def _refused(self, request_id: str, refusal: Refusal) -> None:
        request = self._unanswered.get(request_id, (None, None))[0]
        will_pass = refusal.code in ((Code.UNAVAILABLE,) if isinstance(request, _ToldOfLimits) else _WILL_PASS)
        if refusal.code in (Code.TABLE_CLOSED, Code.REMOVED) and self._table is not None:
            raise Dismissal(cause_of(refusal), refusal.code)
        if request_id == self._rejoin_id:
            raise (_Interrupted if refusal.code in _WILL_PASS else CannotConnect)(cause_of(refusal))
        if request_id in self._unanswered and not will_pass:
            self._settle(request_id, refusal)
        elif request_id in self._unanswered:
            if not self._in_doubt:
                waits = _("Your move is kept.") if isinstance(request, Act) else ""
                self._on_update(Trouble(sentences(cause_of(refusal), waits)))
                asyncio.get_running_loop().call_later(_RESEND_SECONDS, self._resend)
            self._in_doubt.append(self._unanswered[request_id][0])
            self._is_troubled = True

    def _resend(self) -> None:
        requests, self._in_doubt = self._in_doubt, []
        for request in requests:
            self._outgoing.put_nowait(request)

    def _settle(self, request_id: str, outcome: Ok | Refusal) -> None:
        future = self._unanswered.pop(request_id)[1]
        if self._is_troubled and not self._in_doubt:
            self._is_troubled = False
            self._on_update(Trouble(None))
        if future.done():
            return
        if isinstance(outcome, Ok):
            future.set_result(outcome)
        else:
            future.set_exception(outcome)


async def _keep_pinging(websocket: ClientConnection, seconds: float) -> None:
    """A frozen node keeps its sockets open. Another could serve us meanwhile."""
    seconds = min(_LONGEST_PING_SECONDS, max(1.0, seconds))
    with suppress(ConnectionClosed):
        try:
            while True:
                await asyncio.sleep(seconds)
                async with asyncio.timeout(seconds):
                    await (await websocket.ping())
        except TimeoutError:
            websocket.transport.abort()


def _said(answer: Refused | Dismissed) -> str:
    return readable(Text(answer.key, answer.args), answer.message)
