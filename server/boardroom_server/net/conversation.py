"""One client's connection: a hello, then requests, each answered before the next is read."""

import asyncio
import logging
from collections import deque
from contextlib import suppress

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from boardroom_protocol import PROTOCOL_VERSION, codec
from boardroom_protocol.answers import Answer, Refused, Welcome
from boardroom_protocol.refusals import CloseCode, Code, Refusal
from boardroom_protocol.requests import Act, Hello
from boardroom_server.net import limits
from boardroom_server.net.identity import identify
from boardroom_server.net.outbox import Outbox
from boardroom_server.store.journal import Journal, Unavailable
from boardroom_server.tables.hall import Hall
from boardroom_server.tables.seating import Person

log = logging.getLogger(__name__)

_MOST_IN_DOUBT = 256
FEATURES = ("after", "attachments", "entropy", "history", "pace", "set_up")


class _Client:
    """A connection as the tables see it."""

    def __init__(self, outbox: Outbox, person: Person) -> None:
        self._outbox = outbox
        self.person = person
        self.in_doubt: deque[str] = deque(maxlen=_MOST_IN_DOUBT)
        """The ids that were answered `unavailable`, and have not come again."""

    @property
    def is_open(self) -> bool:
        return self._outbox.is_open

    def send(self, answer: Answer) -> None:
        self._outbox.put(codec.encode(answer))

    def displace(self) -> None:
        self._outbox.close(CloseCode.REPLACED, "You have opened this table in another window.")


async def converse(socket: ServerConnection, hall: Hall, journal: Journal, *, rate_limits: bool) -> None:
    outbox = Outbox(socket)
    with suppress(ConnectionClosed):
        if client := await _greet(socket, outbox, hall, journal):
            allowance = limits.Allowance() if rate_limits else None
            try:
                async for data in socket:
                    if client.is_open:
                        await _answer(client, hall, data, allowance)
            finally:
                hall.part(client)
    await outbox.drained()


async def _greet(socket: ServerConnection, outbox: Outbox, hall: Hall, journal: Journal) -> _Client | None:
    request_id = None
    try:
        async with asyncio.timeout(limits.HELLO_SECONDS):
            raw = codec.unpack_request(await socket.recv())
        request_id = codec.id_of(raw)
        hello = codec.read_request(raw)
        if not isinstance(hello, Hello):
            raise Refusal(Code.HELLO_FIRST, "The first message must be a hello.")
        person, token = await identify(journal, hello)
    except TimeoutError:
        refusal = Refusal(Code.HELLO_FIRST, f"Say hello within {limits.HELLO_SECONDS:g} seconds.")
    except Unavailable as error:
        log.error("The database failed: %s", error)
        refusal = Refusal(Code.UNAVAILABLE, f"The server cannot use its database just now: {error}.")
    except Refusal as error:
        refusal = error
    else:
        client = _Client(outbox, person)
        client.send(Welcome(PROTOCOL_VERSION, journal.server_id, tuple(hall.games), FEATURES, person.id, token))
        return client
    outbox.put(codec.encode(Refused(refusal.code, refusal.message, request_id)))
    outbox.close(CloseCode.REFUSED, refusal.message)
    return None


async def _answer(client: _Client, hall: Hall, data: bytes | str, allowance: limits.Allowance | None) -> None:
    request_id = None
    try:
        raw = codec.unpack_request(data)
        request_id = codec.id_of(raw)
        if request_id is not None and request_id in client.in_doubt:
            client.in_doubt.remove(request_id)
        if allowance is not None:
            allowance.spend()
        request = codec.read_request(raw)
        if isinstance(request, Hello):
            raise Refusal(Code.MALFORMED, "You have already said hello.")
        if isinstance(request, Act) and request.after in client.in_doubt:
            raise Refusal(Code.UNAVAILABLE, "The server could not store the move before this one yet.")
        await hall.handle(client, request)
    except Refusal as refusal:
        if refusal.code == Code.UNAVAILABLE and request_id is not None:
            client.in_doubt.append(request_id)
        client.send(Refused(refusal.code, refusal.message, request_id))
        # Reading buffered messages never yields, so a flood of bad ones would hold up everyone else.
        await asyncio.sleep(0)
