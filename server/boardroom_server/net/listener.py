"""The port: websockets for players, and /healthz for whoever watches over the server."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response

from boardroom_protocol.answers import SERVER_ID_HEADER
from boardroom_protocol.codec import MAX_REQUEST_BYTES
from boardroom_server.net.conversation import converse
from boardroom_server.store.journal import Journal
from boardroom_server.tables.hall import Hall

_STOP_SECONDS = 2.0
_FOR_BROWSERS = "This is a Boardroom server. To join, paste your link into the Boardroom window.\n"

# websockets logs a traceback for every port scan and dropped handshake, none of which is the host's concern.
_socket_log = logging.getLogger(__name__).getChild("websockets")
_socket_log.addFilter(lambda record: record.levelno > logging.INFO and "handshake" not in str(record.msg))


@asynccontextmanager
async def listening(hall: Hall, journal: Journal, host: str, port: int, *, rate_limits: bool) -> AsyncIterator[int]:
    """Yields the port. On the way out it ends every connection, within a bounded time."""
    sockets: set[ServerConnection] = set()

    async def handle(socket: ServerConnection) -> None:
        sockets.add(socket)
        try:
            await converse(socket, hall, journal, rate_limits=rate_limits)
        finally:
            sockets.discard(socket)

    server = await serve(
        handle,
        host,
        port,
        # Without a list, any web page could reach a server on the player's own computer.
        origins=[None],
        compression=None,
        max_size=MAX_REQUEST_BYTES,
        close_timeout=_STOP_SECONDS / 2,
        process_request=partial(_answer_http, journal),
        process_response=partial(_name_server, journal),
        logger=_socket_log,
    )
    try:
        yield next(iter(server.sockets)).getsockname()[1]
    finally:
        server.close()
        closed = asyncio.ensure_future(server.wait_closed())
        await asyncio.wait([closed], timeout=_STOP_SECONDS)
        for socket in list(sockets):
            socket.transport.abort()
        await asyncio.wait([closed], timeout=_STOP_SECONDS)
        closed.cancel()


async def _answer_http(journal: Journal, socket: ServerConnection, request: Request) -> Response | None:
    if request.path.partition("?")[0] == "/healthz":
        if await journal.is_writable():
            return socket.respond(HTTPStatus.OK, "ok\n")
        return socket.respond(HTTPStatus.SERVICE_UNAVAILABLE, "The database cannot be written.\n")
    if "Upgrade" not in request.headers:
        return socket.respond(HTTPStatus.UPGRADE_REQUIRED, _FOR_BROWSERS)
    return None


def _name_server(journal: Journal, socket: ServerConnection, request: Request, response: Response) -> None:
    response.headers[SERVER_ID_HEADER] = journal.server_id
