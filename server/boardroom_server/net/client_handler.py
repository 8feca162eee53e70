"""One client's connection: a hello, then requests, each answered before the next is read."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct, field
from msgspec.structs import replace
from websockets.exceptions import ConnectionClosed

from boardroom_protocol import (
    CLIENT_FEATURES,
    PROTOCOL_VERSION,
    RANDOM_MAPS,
    TEXTS_AND_OFFERS,
    codec,
    json_codec,
    messages,
    requests,
)
from boardroom_protocol.answers import Identified, MovedPlayer, Ok, Refused, Welcome
from boardroom_protocol.links import parse_link
from boardroom_protocol.refusals import CloseCode, Code, Refusal
from boardroom_server.dispatch.router import RequestRouter
from boardroom_server.limits import TokenBucket
from boardroom_server.model.seating import Person
from boardroom_server.net.addresses import home_of
from boardroom_server.net.admission import BURST_SECONDS, Admission
from boardroom_server.net.metered import MeteredSocket
from boardroom_server.net.move_codes import MoveCodes
from boardroom_server.net.outbox import FlushBatcher, Outbox
from boardroom_server.net.own_names import OwnNames
from boardroom_server.store.database import Unavailable

log = logging.getLogger(__name__)

_MOST_IN_DOUBT = 256
_PULSE_SECONDS = 3.0
_PAUSE_AFTER_EXCESS = 0.01
# Moves that follow each other without a gap would keep the disk busy, and make every other table wait for two commits.
_UNHURRIED_BURST, _PAUSE_IN_A_BURST = 50, 0.003
# What this server adds to version 1 of the wire.
_FEATURES = (TEXTS_AND_OFFERS, RANDOM_MAPS, *CLIENT_FEATURES)
# What those count as that read from the disk, or bring a long answer.
_HEAVY = (
    requests.Export,
    requests.GetChoices,
    requests.GetHint,
    requests.GetHistory,
    requests.GetRatings,
    requests.GetRecord,
    requests.GetReplay,
    requests.GetReview,
    requests.Join,
    requests.ListPuzzles,
    requests.ListTables,
    requests.OpenMoves,
    requests.PlayOn,
    requests.PlayPuzzle,
    requests.TryMoves,
    requests.WatchLobby,
)
_COSTS: dict[object, int] = {
    requests.GetAttachment: 2,
    requests.GetFrame: 4,
    requests.SayToPlayer: 4,
    requests.SayToTeam: 4,
    requests.GetOdds: 4,
    requests.GetPresets: 4,
    **dict.fromkeys(_HEAVY, 10),
}


class NetServices(Struct):
    """What a connection leads to. `address` is how links to this server begin, if the host has said so.

    `count_answer` is told each request's outcome, and the seconds that it took.
    """

    router: RequestRouter
    admission: Admission
    names: OwnNames
    move_codes: MoveCodes
    flush_batcher: FlushBatcher = field(default_factory=FlushBatcher)
    address: str | None = None
    count_answer: Callable[[str, float], None] | None = None


class _Client:
    """A connection as the tables see it."""

    def __init__(
        self, outbox: Outbox, person: Person, address: str, *, wants_chat: bool, is_nearby: bool = False
    ) -> None:
        self._outbox = outbox
        self.send = outbox.send
        self.person = person
        self.address = address
        self.wants_chat = wants_chat
        self.is_nearby = is_nearby

    @property
    def is_open(self) -> bool:
        return self._outbox.is_open

    def displace(self) -> None:
        self._outbox.close(CloseCode.REPLACED, "You have opened this table in another window.")


class ClientHandler:
    def __init__(self, socket: MeteredSocket, net: NetServices) -> None:
        self.socket = socket
        self._net = net
        self._admission = net.admission
        self._outbox = Outbox(socket, net.flush_batcher)
        self._unpack = json_codec.unpack_request if socket.speaks_json else codec.unpack_request
        self._usual_move = json_codec.usual_move if socket.speaks_json else codec.usual_move
        self._player: str | None = None
        self._token = ""
        self._bucket = TokenBucket(self._admission.limits.requests_a_second * BURST_SECONDS, BURST_SECONDS)
        self._in_doubt: deque[str] | None = None
        """The ids that were answered `unavailable` or `rate_limited`, and have not come again."""

    async def run(self) -> None:
        with suppress(ConnectionClosed):
            if client := await self._greet():
                try:
                    while True:
                        data = await self.socket.receive()
                        if self._outbox.is_open:
                            await self._answer(client, data)
                finally:
                    self._net.router.disconnect(client)
        await self._outbox.drained()

    def end_if_banned(self) -> None:
        if self._admission.is_banned(self.socket.address, self._player):
            self._turn_away(Refusal(Code.BANNED, messages.BANNED()))

    async def _greet(self) -> _Client | None:
        request_id, seconds = None, self._admission.limits.seconds_to_say_hello
        try:
            async with asyncio.timeout(seconds):
                data = await self.socket.recv()
            # Only now, or the client might find the connection closed before it has read why.
            self._admission.check_arrival(self.socket.address)
            raw = self._unpack(data)
            if raw.get("type") == "identify":
                await self._identify(codec.convert(raw, requests.Identify, "identify request"))
                async with asyncio.timeout(seconds):
                    raw = self._unpack(await self.socket.recv())
            request_id = codec.id_of(raw)
            match first := codec.read_request(raw):
                case requests.Hello():
                    return await self._welcome(first)
                case requests.Peek():
                    self._show_lobby()
                    return None
            raise Refusal(Code.HELLO_FIRST, messages.HELLO_FIRST())
        except TimeoutError:
            refusal = Refusal(Code.HELLO_FIRST, messages.HELLO_TOO_LATE(seconds=f"{seconds:g}"))
        except Unavailable as error:
            log.error("The database failed: %s", error)
            refusal = Refusal(Code.UNAVAILABLE, messages.DATABASE_FAILED(cause=str(error)))
        except Refusal as error:
            refusal = Refusal(error.code, error.text)
        self._turn_away(refusal, request_id)
        return None

    async def _welcome(self, hello: requests.Hello) -> _Client:
        services = self._net.router.services
        person, token = await self._admission.identify(hello, self.socket.address)
        self._player, self._token = person.id, token
        client = _Client(
            self._outbox,
            person,
            home_of(self.socket.address),
            wants_chat=hello.company,
            is_nearby=self.socket.is_nearby,
        )
        server, games, name = services.store.server_id, tuple(services.games), services.lobby.name
        pulse = _PULSE_SECONDS if services.cluster.is_shared else None
        # Without an address, links begin with the one that the client used.
        address = self._net.address
        address = None if address and self.socket.is_behind_tls and not parse_link(address).secure else address
        client.send(Welcome(PROTOCOL_VERSION, server, games, _FEATURES, person.id, token, name, address, pulse))
        return client

    async def _identify(self, request: requests.Identify) -> None:
        services, admission, home = self._net.router.services, self._admission, home_of(self.socket.address)
        invitation = None
        if request.password or not admission.has_password:
            await admission.check_password(request.password, home)
            stranger = _Client(self._outbox, Person("", ""), home, wants_chat=False)
            invitation = None if request.table is None else await self._net.router.invitation(stranger, request)
        # Last, since it uses the code up.
        moved = None if request.move_code is None else await self._net.move_codes.redeem(request.move_code, home)
        about = (services.store.server_id, services.lobby.name, tuple(services.games), _FEATURES)
        self._outbox.send(Identified(*about, admission.has_password, invitation, moved))

    def _show_lobby(self) -> None:
        lobby = self._net.router.services.lobby.message_for(is_nearby=self.socket.is_nearby)
        self._outbox.send(
            replace(lobby, tables=(), hosted=(), has_password=True) if self._admission.has_password else lobby
        )
        self._outbox.close(1000, "")

    def _turn_away(self, refusal: Refusal, request_id: str | None = None) -> None:
        self._admission.report(self.socket.address, refusal)
        spoken = (PROTOCOL_VERSION,) if refusal.code == Code.UNSUPPORTED_PROTOCOL else ()
        self._outbox.send(Refused.of(refusal, request_id, spoken))
        self._outbox.close(CloseCode.REFUSED, refusal.message)

    async def _answer(self, client: _Client, data: bytes | str) -> None:
        request_id, is_excess, outcome, began = None, True, "ok", time.perf_counter()
        try:
            request: requests.Request | None = self._usual_move(data)
            if request is None:
                raw = self._unpack(data)
                request_id = codec.id_of(raw)
                if not isinstance(read := codec.read_request(raw), requests.Request):
                    raise Refusal(Code.MALFORMED, messages.HELLO_TWICE())
                request = read
            request_id = request.id
            self._spend(client, _COSTS.get(type(request), 1))
            is_excess = False
            if self._in_doubt:
                self._check_order(request, self._in_doubt)
            if isinstance(request, requests.GetMoveCode):
                await self._give_move_code(client, request)
            else:
                await self._net.router.handle(client, request)
        except Refusal as refusal:
            if refusal.code in (Code.UNAVAILABLE, Code.RATE_LIMITED) and request_id is not None:
                self._in_doubt = self._in_doubt or deque(maxlen=_MOST_IN_DOUBT)
                if request_id not in self._in_doubt:
                    self._in_doubt.append(request_id)
            outcome = refusal.code
            client.send(Refused.of(refusal, request_id))
        if self._net.count_answer is not None:
            self._net.count_answer(outcome, time.perf_counter() - began)
        # Reading buffered messages never yields, so without this a flood would hold up everyone else.
        if is_excess or self.socket.has_unread_messages:
            is_bursting = self._bucket.spent > _UNHURRIED_BURST
            await asyncio.sleep(_PAUSE_AFTER_EXCESS if is_excess else _PAUSE_IN_A_BURST * is_bursting)

    async def _give_move_code(self, client: _Client, request: requests.GetMoveCode) -> None:
        """Here, because nothing further in knows a token."""
        moved = MovedPlayer(client.person.id, self._token, client.person.name, client.person.flag, request.table)
        try:
            client.send(Ok(request.id, move=await self._net.move_codes.make(client.address, moved)))
        except Unavailable as error:
            raise Refusal(Code.UNAVAILABLE, messages.DATABASE_FAILED(cause=str(error))) from None

    def _spend(self, client: _Client, cost: int) -> None:
        limits = self._admission.limits
        if not self._bucket.take(cost):
            refusal = Refusal(Code.RATE_LIMITED, messages.TOO_MANY_REQUESTS(most=limits.requests_a_second))
        elif not self._admission.requests[client.address].take(cost):
            most = limits.requests_a_second_an_address
            refusal = Refusal(Code.RATE_LIMITED, messages.TOO_MANY_REQUESTS_FROM_NETWORK(most=most))
        else:
            return
        self._admission.report(self.socket.address, refusal)
        raise Refusal(refusal.code, refusal.text)

    def _check_order(self, request: requests.Request, in_doubt: deque[str]) -> None:
        if request.id in in_doubt:
            in_doubt.remove(request.id)
        if isinstance(request, requests.Act) and request.after in in_doubt:
            raise Refusal(Code.UNAVAILABLE, messages.EARLIER_MOVE_WAITS())
