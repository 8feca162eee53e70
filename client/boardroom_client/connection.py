"""A connection to one table that mends itself. It imports no pygame."""

import asyncio
import ipaddress
import random
import secrets
import socket
import ssl
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from boardroom_protocol import PROTOCOL_VERSION, codec
from boardroom_protocol.answers import SERVER_ID_HEADER, Ok, Refused, Snapshot, Welcome
from boardroom_protocol.links import Link
from boardroom_protocol.refusals import CloseCode, Code, Refusal
from boardroom_protocol.requests import Act, Hello, Join, Request
from boardroom_protocol.text import plain

_OPEN_SECONDS = 8.0
_PING_SECONDS = 10.0
_FIRST_RETRY_SECONDS = 0.2
_LONGEST_RETRY_SECONDS = 3.0
_RESEND_SECONDS = 1.0
_LONGEST_MESSAGE = 300


class CannotConnect(Exception):
    """Trying again at once would not help. The message tells the player what to do."""


class UnknownToken(CannotConnect):
    def __init__(self, server: str) -> None:
        super().__init__(
            "This server no longer knows you, perhaps because its host restored a backup. "
            "You can go on as a new player, without your old seats."
        )
        self.server = server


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


class Keyring(Protocol):
    def token_for(self, server: str, link: Link) -> str | None:
        """May raise `CannotConnect`, to keep a token from an address that the player has not approved."""

    def keep(self, server: str, link: Link, token: str) -> None: ...


def new_id() -> str:
    return secrets.token_urlsafe(12)


class Connection:
    """`locate` is asked before every attempt, so it can restart a server that has died."""

    def __init__(
        self,
        locate: Callable[[], Awaitable[Link]],
        name: str,
        flag: str | None,
        keyring: Keyring,
        on_news: Callable[[Online | Trouble | Snapshot], None],
    ) -> None:
        self._locate = locate
        self._name = name
        self._flag = flag
        self._keyring = keyring
        self._on_news = on_news
        self._unanswered: dict[str, tuple[Request, asyncio.Future[Ok]]] = {}
        self._in_doubt: list[Request] = []
        self._is_troubled = False
        self._outgoing: asyncio.Queue[Request] = asyncio.Queue()
        self._welcome: Welcome | None = None
        self._retry_after = _FIRST_RETRY_SECONDS
        self._table: str | None = None
        self._rejoin_id: str | None = None

    def request(self, request: Request) -> asyncio.Future[Ok]:
        """Sends it, again and again if need be, until it is answered. A refusal is raised as `Refusal`."""
        answer: asyncio.Future[Ok] = asyncio.get_running_loop().create_future()
        if isinstance(request, Act):
            earlier = (other.id for other, _ in reversed(self._unanswered.values()) if isinstance(other, Act))
            request = replace(request, after=next(earlier, None))
        self._unanswered[request.id] = (request, answer)
        self._outgoing.put_nowait(request)
        return answer

    async def run(self) -> None:
        """Ends only by cancellation or with `CannotConnect`. The first attempt must succeed."""
        while True:
            link, trouble = await self._locate(), "The connection is lost. Reconnecting…"
            try:
                await self._converse(link)
            except (OSError, WebSocketException, _Interrupted) as error:
                if isinstance(error, ConnectionClosed) and error.rcvd and error.rcvd.code in list(CloseCode):
                    raise CannotConnect(_readable(error.rcvd.reason)) from None
                if self._welcome is None:
                    raise CannotConnect(_explain(link, error)) from None
                if isinstance(error, ConnectionRefusedError):
                    trouble = "The host's server has stopped. The game is saved, and goes on when they press Resume."
            except Refusal as garbage:
                raise CannotConnect(
                    f"The server at {link.address} sent something that this version cannot read. {garbage}"
                ) from None
            self._on_news(Trouble(trouble))
            # websockets' own reconnecting does not wait after a handshake that succeeded.
            await asyncio.sleep(self._retry_after * random.uniform(0.7, 1.0))
            self._retry_after = min(_LONGEST_RETRY_SECONDS, self._retry_after * 2)

    async def _converse(self, link: Link) -> None:
        async with connect(
            link.url,
            proxy=None if _is_nearby(link.host) else True,
            compression=None,
            max_size=codec.MAX_ANSWER_BYTES,
            open_timeout=_OPEN_SECONDS,
            ping_interval=_PING_SECONDS,
            ping_timeout=_PING_SECONDS,
            close_timeout=1,
        ) as websocket:
            async with asyncio.timeout(_OPEN_SECONDS):
                self._welcome = await self._greet(websocket, link)
            self._queue_afresh()
            self._on_news(Online(self._welcome))
            writer = asyncio.create_task(self._write(websocket))
            try:
                while True:
                    self._receive(await websocket.recv())
            finally:
                writer.cancel()

    async def _greet(self, websocket: ClientConnection, link: Link) -> Welcome:
        named = websocket.response.headers.get_all(SERVER_ID_HEADER) if websocket.response else []
        expected = self._welcome.server if self._welcome else link.server
        if named and expected not in (None, named[0]):
            raise CannotConnect(
                f"The server at {link.address} is not the one that has this table. Ask the host for a new link."
            )
        server = named[0] if named else expected
        token = self._keyring.token_for(server, link) if server else None
        await websocket.send(codec.encode(Hello(PROTOCOL_VERSION, self._name, token, self._flag)))
        while not isinstance(answer := codec.read_answer(await websocket.recv()), Welcome | Refused):
            pass
        if isinstance(answer, Refused):
            if answer.code == Code.BAD_TOKEN and server:
                raise UnknownToken(server)
            failure = _Interrupted if answer.code == Code.UNAVAILABLE else CannotConnect
            raise failure(_readable(answer.message))
        if server not in (None, answer.server):
            raise CannotConnect(f"The server at {link.address} gives two names for itself. Do not trust it.")
        self._keyring.keep(answer.server, link, answer.token)
        return answer

    def _queue_afresh(self) -> None:
        self._outgoing, self._in_doubt = asyncio.Queue(), []
        if self._table is not None:
            self._rejoin_id = new_id()
            self._outgoing.put_nowait(Join(self._rejoin_id, self._table))
        for request, _ in self._unanswered.values():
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
                self._on_news(answer)
            case Ok() if answer.id in self._unanswered:
                request, _ = self._unanswered[answer.id]
                # The link may break before the first snapshot names the table.
                self._table = request.table if isinstance(request, Join) else answer.table or self._table
                self._settle(answer.id, answer)
            case Refused(code, message, request_id) if request_id is not None:
                self._refused(request_id, Refusal(code, _readable(message)))

    def _refused(self, request_id: str, refusal: Refusal) -> None:
        will_pass = refusal.code == Code.UNAVAILABLE
        if request_id == self._rejoin_id:
            raise (_Interrupted if will_pass else CannotConnect)(refusal.message)
        if request_id in self._unanswered and not will_pass:
            self._settle(request_id, refusal)
        elif request_id in self._unanswered:
            if not self._in_doubt:
                self._on_news(Trouble(refusal.message))
                asyncio.get_running_loop().call_later(_RESEND_SECONDS, self._resend)
            self._in_doubt.append(self._unanswered[request_id][0])
            self._is_troubled = True

    def _resend(self) -> None:
        requests, self._in_doubt = self._in_doubt, []
        for request in requests:
            self._outgoing.put_nowait(request)

    def _settle(self, request_id: str, outcome: Ok | Refusal) -> None:
        _, future = self._unanswered.pop(request_id)
        if self._is_troubled and not self._in_doubt:
            self._is_troubled = False
            self._on_news(Trouble(None))
        if future.done():
            return
        if isinstance(outcome, Ok):
            future.set_result(outcome)
        else:
            future.set_exception(outcome)


def _readable(text: str) -> str:
    return plain(text[:_LONGEST_MESSAGE])


def _is_nearby(host: str) -> bool:
    """A proxy for the internet cannot reach this computer or its network."""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(".local")


def _explain(link: Link, error: Exception) -> str:
    where = link.address
    match error:
        case _Interrupted():
            return f"{error} Try again in a moment."
        case socket.gaierror():
            return f"No computer called {link.host} was found. Check the link, and that you are online."
        case ssl.SSLError():
            return f"The secure connection to {where} failed. Ask the host to check the server's certificate."
        case ConnectionRefusedError():
            return f"No server is running at {where}. Ask the host to open Boardroom and press Resume, then try again."
        case OSError():
            return (
                f"{where} does not answer. Check that you are on the host's network, "
                f"and that their firewall lets port {link.port} through."
            )
    return f"What answers at {where} is not a Boardroom server. Check the link, or ask the host for a new one."
