"""The port: websockets for players, and /healthz for whoever watches over the server."""

import asyncio
import logging
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from http import HTTPStatus
from typing import cast

from websockets.asyncio.server import ServerConnection, serve
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from boardroom_protocol.answers import SERVER_ID_HEADER
from boardroom_protocol.codec import MAX_REQUEST_BYTES
from boardroom_server.net.conversation import Conversation, Venue
from boardroom_server.net.metered import MeteredSocket
from boardroom_server.store.database import Unavailable

BAN_SECONDS = 2.0
_STOP_SECONDS = 2.0
_CUT_OFF_SECONDS = 0.5
_CUT_OFF = "The server cannot use its database just now."
# After a restart, everyone comes back at once.
_WAITING_CONNECTIONS = 2048
_FOR_BROWSERS = "This is a Boardroom server. To join, paste your link into the Boardroom window.\n"

# websockets logs a traceback for every port scan and dropped handshake, none of which is the host's concern.
_socket_log = logging.getLogger(__name__).getChild("websockets")
_socket_log.addFilter(lambda record: record.levelno > logging.INFO and "handshake" not in str(record.msg))


@asynccontextmanager
async def listening(venue: Venue, host: str, port: int, tls: ssl.SSLContext | None = None) -> AsyncIterator[int]:
    """Yields the port. On the way out it ends every connection, within a bounded time."""
    conversations: set[Conversation] = set()

    async def handle(socket: ServerConnection) -> None:
        assert isinstance(socket, MeteredSocket)
        conversations.add(conversation := Conversation(socket, venue))
        socket.check_pulse()
        try:
            await conversation.run()
        finally:
            conversations.discard(conversation)

    await venue.gate.read_bans()
    server = await serve(
        handle,
        host,
        port,
        ssl=tls,
        # Without a list, any web page could reach a server on the player's own computer.
        origins=[None],
        compression=None,
        max_size=MAX_REQUEST_BYTES,
        open_timeout=venue.gate.limits.seconds_to_say_hello,
        ping_interval=None,
        backlog=_WAITING_CONNECTIONS,
        close_timeout=_STOP_SECONDS / 2,
        create_connection=cast(type[ServerConnection], partial(MeteredSocket, gate=venue.gate)),
        process_request=partial(_answer_http, venue),
        process_response=partial(_name_server, venue.hall.services.store.server_id),
        server_header=None,
        logger=_socket_log,
    )
    chores = [asyncio.create_task(chore(venue, conversations)) for chore in (_enforce_bans, _send_on_when_cut_off)]
    try:
        yield next(iter(server.sockets)).getsockname()[1]
    finally:
        for chore in chores:
            chore.cancel()
        server.close()
        closed = asyncio.ensure_future(server.wait_closed())
        await asyncio.wait([closed], timeout=_STOP_SECONDS)
        for conversation in list(conversations):
            conversation.socket.transport.abort()
        await asyncio.wait([closed], timeout=_STOP_SECONDS)
        closed.cancel()


async def _enforce_bans(venue: Venue, conversations: set[Conversation]) -> None:
    while True:
        await asyncio.sleep(BAN_SECONDS)
        with suppress(Unavailable):
            for conversation in list(conversations) if await venue.gate.read_bans() else ():
                conversation.end_if_banned()


async def _send_on_when_cut_off(venue: Venue, conversations: set[Conversation]) -> None:
    """If they stayed, the other nodes would take these players for absent, and let bots play for them."""
    cluster = venue.hall.services.cluster
    while cluster.is_shared:
        await asyncio.sleep(_CUT_OFF_SECONDS)
        if cluster.is_cut_off:
            await asyncio.gather(*(each.socket.close(CloseCode.TRY_AGAIN_LATER, _CUT_OFF) for each in conversations))


async def _answer_http(venue: Venue, socket: ServerConnection, request: Request) -> Response | None:
    assert isinstance(socket, MeteredSocket)
    socket.look_behind_proxy(request.headers.get_all("X-Forwarded-For"))
    if request.path.partition("?")[0] == "/healthz":
        if await venue.hall.services.store.is_damaged():
            return socket.respond(HTTPStatus.SERVICE_UNAVAILABLE, "The database is damaged. See the server's log.\n")
        if await venue.hall.services.store.is_writable():
            return socket.respond(HTTPStatus.OK, "ok\n")
        return socket.respond(HTTPStatus.SERVICE_UNAVAILABLE, "The database cannot be written.\n")
    if "Upgrade" not in request.headers:
        return socket.respond(HTTPStatus.UPGRADE_REQUIRED, _FOR_BROWSERS)
    return None


def _name_server(server_id: str, socket: ServerConnection, request: Request, response: Response) -> None:
    response.headers[SERVER_ID_HEADER] = server_id
