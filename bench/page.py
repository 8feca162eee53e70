"""How soon a slow phone shows the join screen, and what it fetches: python -m bench.page [LANGUAGE]"""

import asyncio
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from boardroom_protocol.languages import load_language, nearest_locale
from tests.page.browser import Visitors, press, running_browser
from tests.support.servers import ServerProcess

SLOWDOWN, BYTES_A_SECOND, ROUND_TRIP = 4, 1_600_000 / 8, 0.15
MOST_SECONDS, MOST_KILOBYTES = 2.0, 150
RUNS = 5
ENGLISH = "en-GB"
PACKET = 1460
NOTE_THE_TIME = """new MutationObserver((_, watcher) => {
    if (!document.getElementById("name")) return;
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => (window.shownAt = performance.now())));
}).observe(document, {childList: true, subtree: true})"""

SIZE_OF_FILES = """[...new Map(performance.getEntries().map((each) => [each.name, each.encodedBodySize ?? 0])).values()]
    .reduce((sum, size) => sum + size)"""


class SlowLink:
    """A relay on loopback. All connections share its bandwidth, and a new one costs a round trip, as TCP's does."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._free_at = {"up": 0.0, "down": 0.0}
        self.file_bytes = self.socket_bytes = 0

    async def relay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError, asyncio.CancelledError):
            await asyncio.sleep(ROUND_TRIP)
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
            await asyncio.gather(self._carry(reader, far_writer, "up"), self._carry(far_reader, writer, "down"))

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, way: str) -> None:
        loop, is_socket = asyncio.get_running_loop(), False
        while packet := await reader.read(PACKET):
            is_socket |= packet.startswith(b"HTTP/1.1 101")
            if way == "down":
                self.socket_bytes += len(packet) * is_socket
                self.file_bytes += len(packet) * (not is_socket)
            self._free_at[way] = max(self._free_at[way], loop.time()) + len(packet) / BYTES_A_SECOND
            loop.call_at(self._free_at[way] + ROUND_TRIP / 2, _deliver, writer, packet)
        loop.call_at(max(self._free_at[way], loop.time()) + ROUND_TRIP / 2 + 0.001, writer.close)


def _deliver(writer: asyncio.StreamWriter, packet: bytes) -> None:
    if not writer.is_closing():
        writer.write(packet)


async def visit(visitors: Visitors, server: ServerProcess, game: str, tag: str, *, plays: bool) -> dict[str, float]:
    """A first visit, with an empty cache."""
    say = partial(load_language(nearest_locale([tag])).translations.singular, None)
    host = await server.player("Amber")
    table = (await host.ok("create", game=game, seats=["me", "open"]))["table"]
    link, page = SlowLink(server.port), await visitors.blank(locale=tag)
    relay = await asyncio.start_server(link.relay, "127.0.0.1", 0)
    await (await page.context.new_cdp_session(page)).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    await page.add_init_script(NOTE_THE_TIME)
    await page.goto(f"http://127.0.0.1:{relay.sockets[0].getsockname()[1]}/#{table}", wait_until="commit")
    while (shown_at := await page.evaluate("window.shownAt")) is None:
        await asyncio.sleep(0.25)
    found = {"seconds": shown_at / 1000, "joining": link.file_bytes / 1000}
    if plays:
        await page.get_by_label(say("Your name")).fill("Sky")
        began = time.monotonic()
        await press(page, say("Join"))
        await page.get_by_text(say("You have a seat.")).wait_for()
        found |= {"seated": time.monotonic() - began}
        await host.ok("start", table=table)
        await page.get_by_role("button", name=say("Menu")).wait_for()
        found |= {"bodies": await page.evaluate(SIZE_OF_FILES) / 1000}
        found |= {"files": link.file_bytes / 1000, "messages": link.socket_bytes / 1000}
    await page.context.close()
    relay.close()
    host.cut()
    return found


async def measure(server: ServerProcess, tag: str) -> bool:
    is_within = True
    async with running_browser() as visitors:
        for game in ("conquest", "cubes"):
            runs = [await visit(visitors, server, game, tag, plays=run == 0) for run in range(RUNS)]
            seconds, whole = [run["seconds"] for run in runs], runs[0]
            print(
                f"{game}: the join screen in {statistics.median(seconds):.2f} s "
                f"({min(seconds):.2f} to {max(seconds):.2f}; the aim is {MOST_SECONDS:g}), "
                f"seated {whole['seated']:.1f} s after Join\n"
                f"  compressed files up to the board: {whole['bodies']:.0f} KB (the aim is {MOST_KILOBYTES}); "
                f"with their headers: {whole['files']:.0f} KB, and {whole['joining']:.0f} KB up to the join screen; "
                f"messages, with any map: {whole['messages']:.0f} KB"
            )
            is_within &= statistics.median(seconds) <= MOST_SECONDS and whole["bodies"] <= MOST_KILOBYTES
    return is_within or tag != ENGLISH


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        server = ServerProcess(Path(folder), stderr=subprocess.DEVNULL)
        try:
            return 0 if asyncio.run(measure(server, sys.argv[1] if sys.argv[1:] else ENGLISH)) else 1
        finally:
            server.kill()


if __name__ == "__main__":
    sys.exit(main())
