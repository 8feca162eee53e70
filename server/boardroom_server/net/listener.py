"""The port: websockets for players, the page for browsers, and /healthz for whoever watches over the server."""

import asyncio
import logging
import ssl
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from http import HTTPStatus
from typing import cast

from websockets.asyncio.server import ServerConnection, serve
from websockets.frames import CloseCode
from websockets.http11 import Request, Response
from websockets.typing import Subprotocol

from boardroom_protocol import json_codec, messages
from boardroom_protocol.answers import SERVER_ID_HEADER
from boardroom_protocol.codec import MAX_REQUEST_BYTES
from boardroom_protocol.words import in_english
from boardroom_server.net.addresses import home_of
from boardroom_server.net.client_handler import ClientHandler, NetServices
from boardroom_server.net.metered import MeteredSocket
from boardroom_server.net.page_files import page_file
from boardroom_server.store.database import Unavailable

BAN_SECONDS = 2.0
_STOP_SECONDS = 2.0
_CUT_OFF_SECONDS = 0.5
_CUT_OFF = "The server cannot use its database just now."
# After a restart, everyone comes back at once.
_WAITING_CONNECTIONS = 2048
_UNKNOWN_NAME = (
    "This Boardroom server does not know itself by the name in this address. Use its IP address, "
    "or ask its host to set public_address to this name.\n"
)
# A file of the page counts as one request, and as one more for each of these.
_BYTES_A_REQUEST = 32 * 1024

# websockets logs a traceback for every port scan and dropped handshake, none of which is the host's concern.
_socket_log = logging.getLogger(__name__).getChild("websockets")
_socket_log.addFilter(lambda record: record.levelno > logging.INFO and "handshake" not in str(record.msg))


@asynccontextmanager
async def listening(
    net: NetServices, host: str, port: int, tls: ssl.SSLContext | None = None, *, is_for_tunnel: bool = False
) -> AsyncIterator[int]:
    """Yields the port. On the way out it ends every connection, within a bounded time."""
    handlers: set[ClientHandler] = set()

    async def handle(socket: ServerConnection) -> None:
        assert isinstance(socket, MeteredSocket)
        handlers.add(handler := ClientHandler(socket, net))
        socket.check_pulse()
        for handshake in (socket.request, socket.response):
            if handshake is not None:
                handshake.headers.clear()  # An eighth of the memory that a connection takes.
        try:
            await handler.run()
        finally:
            handlers.discard(handler)

    await net.admission.read_bans()
    server = await serve(
        handle,
        host,
        port,
        ssl=tls,
        select_subprotocol=_choose_json,
        compression=None,
        max_size=MAX_REQUEST_BYTES,
        open_timeout=net.admission.limits.seconds_to_say_hello,
        ping_interval=None,
        backlog=_WAITING_CONNECTIONS,
        close_timeout=_STOP_SECONDS / 2,
        create_connection=cast(
            type[ServerConnection], partial(MeteredSocket, admission=net.admission, is_for_tunnel=is_for_tunnel)
        ),
        process_request=partial(_answer_http, net),
        process_response=partial(_name_server, net.router.services.store.server_id),
        server_header=None,
        logger=_socket_log,
    )
    jobs = [asyncio.create_task(job(net, handlers)) for job in (_enforce_bans, _send_on_when_cut_off)]
    try:
        yield next(iter(server.sockets)).getsockname()[1]
    finally:
        for job in jobs:
            job.cancel()
        server.close()
        closed = asyncio.ensure_future(server.wait_closed())
        await asyncio.wait([closed], timeout=_STOP_SECONDS)
        for handler in list(handlers):
            handler.socket.transport.abort()
        await asyncio.wait([closed], timeout=_STOP_SECONDS)
        closed.cancel()


async def _enforce_bans(net: NetServices, handlers: set[ClientHandler]) -> None:
    enforced = net.admission.bans
    while True:
        await asyncio.sleep(BAN_SECONDS)
        with suppress(Unavailable):
            await net.admission.read_bans()
        if net.admission.bans != enforced:
            enforced = net.admission.bans
            for handler in list(handlers):
                handler.end_if_banned()


async def _send_on_when_cut_off(net: NetServices, handlers: set[ClientHandler]) -> None:
    """If they stayed, the other nodes would take these players for absent, and let bots play for them."""
    cluster = net.router.services.cluster
    while cluster.is_shared:
        await asyncio.sleep(_CUT_OFF_SECONDS)
        if cluster.is_cut_off:
            await asyncio.gather(*(each.socket.close(CloseCode.TRY_AGAIN_LATER, _CUT_OFF) for each in handlers))


async def _answer_http(net: NetServices, socket: ServerConnection, request: Request) -> Response | None:
    assert isinstance(socket, MeteredSocket)
    socket.look_behind_proxy(request.headers)
    if request.path.partition("?")[0] == "/healthz":
        if await net.router.services.store.is_damaged():
            return socket.respond(HTTPStatus.SERVICE_UNAVAILABLE, "The database is damaged. See the server's log.\n")
        if await net.router.services.store.is_writable():
            return socket.respond(HTTPStatus.OK, "ok\n")
        return socket.respond(HTTPStatus.SERVICE_UNAVAILABLE, "The database cannot be written.\n")
    host, origins = ",".join(request.headers.get_all("Host")), request.headers.get_all("Origin")
    if "Upgrade" not in request.headers:
        return await _answer_browser(net, socket, request, host)
    if not all(net.names.is_own_page(origin, host) for origin in origins):
        return socket.respond(HTTPStatus.FORBIDDEN, "Only this server's own page can connect to it.\n")
    return None


async def _answer_browser(net: NetServices, socket: MeteredSocket, request: Request, host: str) -> Response:
    path = request.path.partition("?")[0]
    if net.admission.is_banned(socket.address):
        return socket.respond(HTTPStatus.FORBIDDEN, f"{in_english(messages.BANNED())}\n")
    if not net.names.has(host):
        return socket.respond(HTTPStatus.MISDIRECTED_REQUEST, _UNKNOWN_NAME)
    file = await asyncio.to_thread(page_file, path, ",".join(request.headers.get_all("Accept-Language")))
    response = file and file.response(request, lasts=path != "/")
    response = response or socket.respond(
        HTTPStatus.NOT_FOUND, "There is no such page. Ask your friend for the link again.\n"
    )
    if not net.admission.requests[home_of(socket.address)].take(1 + len(response.body) // _BYTES_A_REQUEST):
        return socket.respond(
            HTTPStatus.TOO_MANY_REQUESTS, "Your network has asked for too much. Try again in a moment.\n"
        )
    return response


def _choose_json(socket: ServerConnection, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    assert isinstance(socket, MeteredSocket)
    socket.speaks_json = json_codec.SUBPROTOCOL in offered
    return Subprotocol(json_codec.SUBPROTOCOL) if socket.speaks_json else None


def _name_server(server_id: str, socket: ServerConnection, request: Request, response: Response) -> None:
    response.headers[SERVER_ID_HEADER] = server_id
