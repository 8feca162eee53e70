"""Frame times of Conquest's map under a finger, on a slow phone: python -m bench.page_frames [MAP_FILE]"""

import asyncio
import statistics
import sys
import tempfile
from collections.abc import Awaitable, Callable
from pathlib import Path

from playwright.async_api import CDPSession, Page

from boardroom_server.games.conquest.game import Conquest
from boardroom_server.maps.adding import add_map
from boardroom_server.maps.library import MapLibrary
from tests.page.browser import PHONE, running_browser
from tests.page.conquest_taps import at_rest, play_until, tap
from tests.support.map_files import read_map
from tests.support.servers import running_server

SLOWDOWN = 4
BUDGET_MS = 17
ROUNDS = 4
_RECORD = """() => {
    const times = (window.frameTimes = []);
    const note = now => window.frameTimes === times && requestAnimationFrame(note, times.push(now));
    requestAnimationFrame(note);
}"""
_STOP = "() => { const times = frameTimes; frameTimes = null; return times.slice(1).map((now, n) => now - times[n]); }"
_PLACE = "() => document.querySelector('.cq-map-sheet').getBoundingClientRect().toJSON()"


async def timed(page: Page, gesture: Callable[[], Awaitable[None]]) -> list[float]:
    await page.evaluate(_RECORD)
    await gesture()
    times: list[float] = await page.evaluate(_STOP)
    return times


async def pan(page: Page, session: CDPSession) -> None:
    for dx, dy in ((-260, -80), (260, 80), (260, -80), (-260, 80)) * ROUNDS:
        before = await page.evaluate(_PLACE)
        start = {"x": 195 - dx / 2, "y": 330 - dy / 2, "gestureSourceType": "touch"}
        await session.send("Input.synthesizeScrollGesture", start | {"xDistance": dx, "yDistance": dy, "speed": 400})
        assert await page.evaluate(_PLACE) != before, "The map did not move."


async def pinch(page: Page, session: CDPSession) -> None:
    for factor in (1.6, 1 / 1.6) * ROUNDS:
        before = await page.evaluate(_PLACE)
        gesture = {"x": 195, "y": 330, "scaleFactor": factor, "relativeSpeed": 150, "gestureSourceType": "touch"}
        await session.send("Input.synthesizePinchGesture", gesture)
        assert await page.evaluate(_PLACE) != before, "The map did not zoom."


def report(name: str, times: list[float]) -> None:
    share = sum(ms < BUDGET_MS for ms in times) / len(times)
    p99 = statistics.quantiles(times, n=100)[98]
    print(f"{name:10} {share:6.1%} of {len(times)} frames under {BUDGET_MS} ms, p99 {p99:4.1f}")


async def measure(folder: Path, map_name: str) -> None:
    async with (
        running_server(folder, game=Conquest(MapLibrary(folder / "maps"))) as server,
        running_browser() as browser,
    ):
        options = {"map": map_name, "rules": "classic", "deal": "auto", "always_most": True}
        (wire,) = await server.table(["me", *["bot:beginner"] * 3], options=options)
        page = await browser.take_over(server, wire, PHONE, device_scale_factor=2)
        await play_until(page, "place")
        await tap(page, page.locator(".cq-overview"))
        session = await page.context.new_cdp_session(page)
        await session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        await at_rest(page)
        # What a busy machine loses without our doing.
        report("at rest", await timed(page, lambda: asyncio.sleep(5)))
        report("panning", await timed(page, lambda: pan(page, session)))
        report("pinching", await timed(page, lambda: pinch(page, session)))


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder, name = Path(temporary), "europe"
        if sys.argv[1:]:
            reading = read_map(Path(sys.argv[1]))
            name, _ = add_map(folder / "maps", reading.name, reading.game_map)
        asyncio.run(measure(folder, name))


if __name__ == "__main__":
    main()
