"""Frame times of a real 1440x900 window under Xvfb on any map: python -m bench.map_frames MAP_FILE"""

import sys
import tempfile
from pathlib import Path

from bench.frames import (
    circle,
    dragging_an_attack,
    dragging_the_map,
    pointing_at_continents,
    report,
    scrolling,
    timed,
    zoom_in,
    zooming,
)
from boardroom_server.maps.adding import add_map
from tests.support.map_files import read_map
from tests.support.map_window import window_on_map
from tests.support.window_driver import WindowDriver, play_one_step
from tests.support.x11 import virtual_display


def measure(driver: WindowDriver) -> None:
    runs = {"pointing, half the map lit": timed(driver, lambda _: circle((720, 420), 300))}
    runs["zooming, half the map lit"] = timed(driver, zooming)
    driver.click("Fit the map")
    runs["pointing at continents"] = timed(driver, pointing_at_continents)
    while not driver.wait_for(lambda: driver.game.board.land.is_sharp and driver.view).offers.attack:
        play_one_step(driver)
    runs["dragging an attack"] = timed(driver, dragging_an_attack)
    zoom_in(driver)
    runs["dragging the map, zoomed in"] = timed(driver, dragging_the_map)
    runs["scrolling, zoomed in"] = timed(driver, scrolling)
    for name, times in runs.items():
        report(name, times)
    report(f"all, on {len(driver.view.owners)} countries", [ms for times in runs.values() for ms in times])


def main() -> None:
    reading = read_map(Path(sys.argv[1]))
    with virtual_display(), tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        name, _ = add_map(folder / "maps", reading.name, reading.game_map)
        with window_on_map(folder, folder / "maps", name) as driver:
            measure(driver)


if __name__ == "__main__":
    main()
