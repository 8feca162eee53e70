"""A quick tunnel of Cloudflare's, through the host's own copy of cloudflared."""

import asyncio
import json
import logging
import os
import signal
import socket
import subprocess
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection

from msgspec import Struct

from boardroom_botkit.pipes import NO_CONSOLE
from boardroom_protocol.links import Link, parse_address
from boardroom_server.net.client_handler import NetServices
from boardroom_server.net.listener import listening

log = logging.getLogger(__name__)

_LOOPBACK = "127.0.0.1"
_ASK_SECONDS = 5
_PROBES = 4


class TunnelTiming(Struct, frozen=True):
    """A name is left alone until it has had time to `settle`: an early look-up can be cached as missing for long."""

    look: float = 0.5
    start: float = 45.0
    settle: float = 10.0
    outage: float = 120.0


async def run_tunnel(
    program: str, net: NetServices, timing: TunnelTiming, on_open: Callable[[Link, bool], None]
) -> None:
    """Returns when the tunnel has failed or dropped. `on_open` is told its address, and whether that has answered."""
    metrics = _free_port()
    # A port of its own, so that X-Forwarded-For is believed from the tunnel alone.
    async with listening(net, _LOOPBACK, 0, is_for_tunnel=True) as port, _cloudflared(program, port, metrics) as guard:

        async def is_connected_within(seconds: float) -> bool:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while guard.poll() is None:
                        if await _get(HTTPConnection(_LOOPBACK, metrics, _ASK_SECONDS), "/ready") is not None:
                            return True
                        await asyncio.sleep(timing.look)
            return False

        if not await is_connected_within(timing.start) or (link := await _name(metrics)) is None:
            return log.warning("The tunnel did not open")
        net.names.public.append(link)
        try:
            has_answered = False
            for _ in range(_PROBES):
                if not has_answered and guard.poll() is None:
                    await asyncio.sleep(timing.settle)
                    probe = HTTPSConnection(link.host, link.port, timeout=_ASK_SECONDS)
                    has_answered = await _get(probe, "/healthz") is not None
            if guard.poll() is None:
                log.info("The tunnel is open at %s", link.web)
                on_open(link, has_answered)
            while await is_connected_within(timing.outage):
                await asyncio.sleep(timing.look)
            log.warning("The tunnel has dropped")
        finally:
            net.names.public.remove(link)


@asynccontextmanager
async def _cloudflared(program: str, port: int, metrics: int) -> AsyncIterator[subprocess.Popen[bytes]]:
    """It gets none of the host's own settings, which may be for another tunnel. Its errors go to the server's log."""
    arguments = ["tunnel", "--config", os.devnull, "--no-autoupdate", "--loglevel", "error"]
    arguments += ["--metrics", f"{_LOOPBACK}:{metrics}", "--url", f"http://{_LOOPBACK}:{port}"]
    guard = subprocess.Popen(  # noqa: ASYNC220
        [sys.executable, "-P", "-m", "boardroom_server.net.tunnel_guard", program, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        env={name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")},
        start_new_session=True,
        creationflags=NO_CONSOLE,
    )
    try:
        yield guard
    finally:
        assert guard.stdin is not None
        guard.stdin.close()
        if await asyncio.to_thread(guard.wait) < 0 and sys.platform != "win32":
            with suppress(OSError):  # The guard was killed, and has left the program behind.
                os.killpg(guard.pid, signal.SIGKILL)


async def _name(metrics: int) -> Link | None:
    answer = await _get(HTTPConnection(_LOOPBACK, metrics, _ASK_SECONDS), "/quicktunnel")
    with suppress(ValueError, KeyError, TypeError):
        return parse_address(f"https://{json.loads(answer or b'')['hostname']}")
    return None


async def _get(connection: HTTPConnection, path: str) -> bytes | None:
    def get() -> bytes | None:
        with suppress(OSError, HTTPException), closing(connection):
            connection.request("GET", path)
            response = connection.getresponse()
            return response.read(4096) if response.status == HTTPStatus.OK else None
        return None

    return await asyncio.to_thread(get)


def _free_port() -> int:
    with socket.create_server((_LOOPBACK, 0)) as probe:
        return int(probe.getsockname()[1])
