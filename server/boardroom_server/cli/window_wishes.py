"""Carries out what the window that hosts has asked for. It asks through a file, which no guest can write."""

import asyncio
import logging
from contextlib import suppress
from pathlib import Path

import msgspec

from boardroom_protocol.files import replace_file
from boardroom_protocol.links import BadLink, Link, parse_address
from boardroom_protocol.local import TUNNEL_FILE, WISHES_FILE, TunnelStatus, Wishes, find_cloudflared, read_note
from boardroom_server.net.client_handler import NetServices
from boardroom_server.net.tunnel import TunnelTiming, run_tunnel

log = logging.getLogger(__name__)


class WindowWishes:
    """A wish for a tunnel that is older than this server has ended: only a click opens one."""

    def __init__(self, folder: Path, net: NetServices, port: int, timing: TunnelTiming) -> None:
        self._folder, self._net, self._port, self._timing = folder, net, port, timing
        self._granted = Wishes(tunnel=read_note(folder / WISHES_FILE, Wishes).tunnel)
        self._tunnel: asyncio.Task[None] | None = None
        self._report(TunnelStatus(self._granted.tunnel))

    async def run(self) -> None:
        try:
            while True:
                wishes = await asyncio.to_thread(read_note, self._folder / WISHES_FILE, Wishes, self._granted)
                if wishes.address != self._granted.address:
                    self._net.names.typed = []
                    with suppress(BadLink):
                        self._net.names.typed = [parse_address(wishes.address, self._port)]
                if wishes.tunnel != self._granted.tunnel:
                    await self._close_tunnel()
                    self._tunnel = asyncio.create_task(self._keep_tunnel(wishes.tunnel)) if wishes.tunnel else None
                self._granted = wishes
                await asyncio.sleep(self._timing.look)
        finally:
            await self._close_tunnel()

    async def _keep_tunnel(self, wish: str) -> None:
        def on_open(link: Link, has_answered: bool) -> None:
            self._report(TunnelStatus(wish, "open", str(link), has_answered))

        self._report(TunnelStatus(wish, "opening"))
        try:
            if program := find_cloudflared():
                await run_tunnel(program, self._net, self._timing, on_open)
        except OSError as error:
            log.error("The tunnel could not be started: %s", error)
        finally:
            self._report(TunnelStatus(wish))

    async def _close_tunnel(self) -> None:
        if self._tunnel is not None:
            self._tunnel.cancel()
            await asyncio.wait([self._tunnel])

    def _report(self, status: TunnelStatus) -> None:
        with suppress(OSError):  # A full disk shows in /healthz.
            replace_file(self._folder / TUNNEL_FILE, msgspec.json.encode(status))
