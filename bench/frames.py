"""Frame times and idle load of a real 1440x900 window under Xvfb: python -m bench.frames"""

import math
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pygame

from tests.support.cubes import DRAW
from tests.support.window_driver import WindowDriver, drop, open_window, play_one_step
from tests.support.x11 import virtual_display

FRAMES = 900
BUDGET_MS = 16
IDLE_SECONDS = 10

Motion = Callable[[WindowDriver], Iterator[None]]


class Frame(NamedTuple):
    """In milliseconds. Other programs lengthen `wall`, and hardly `processor`, which is the drawing thread's own."""

    wall: float
    processor: float


def post(kind: int, **fields: object) -> None:
    pygame.event.post(pygame.Event(kind, **fields))


def circle(centre: tuple[float, float], radius: float) -> Iterator[None]:
    for frame in range(FRAMES):
        position = (centre[0] + radius * math.cos(frame / 25), centre[1] + radius * math.sin(frame / 25) * 0.7)
        post(pygame.MOUSEMOTION, pos=position, rel=(0, 0), buttons=(1, 0, 0))
        yield


def dragging_an_attack(driver: WindowDriver) -> Iterator[None]:
    source = driver.at(driver.view.offers.attack[0].source)
    driver.button(source, pygame.BUTTON_LEFT, down=True)
    for radius in (90, 350):
        yield from islice(circle(source, radius), FRAMES // 2)
    driver.button((700, 10), pygame.BUTTON_LEFT, down=False)


def dragging_the_map(driver: WindowDriver) -> Iterator[None]:
    driver.button((1020, 440), pygame.BUTTON_MIDDLE, down=True)
    yield from circle((720, 440), 300)
    driver.button((720, 440), pygame.BUTTON_MIDDLE, down=False)


def scrolling(driver: WindowDriver) -> Iterator[None]:
    driver.move((720, 400))
    for frame in range(FRAMES):
        x, y = 0.3 * math.sin(frame / 40), 0.2 * math.cos(frame / 30)
        post(pygame.MOUSEWHEEL, x=0, y=0, precise_x=x, precise_y=y, flipped=False)
        yield


def zooming(driver: WindowDriver) -> Iterator[None]:
    """In bursts with rests between, in which the map is painted anew while the pointer moves on."""
    driver.key(pygame.K_LCTRL, down=True, mod=pygame.KMOD_LCTRL)
    for frame, _ in enumerate(circle((720, 400), 120)):
        if frame % 90 < 30:
            turn = 0.25 if frame // 90 % 2 == 0 else -0.2
            post(pygame.MOUSEWHEEL, x=0, y=0, precise_x=0, precise_y=turn, flipped=False)
        yield
    driver.key(pygame.K_LCTRL, down=False)


def pointing_at_continents(driver: WindowDriver) -> Iterator[None]:
    labels = [label.center for label in driver.game.board.pills.values()]
    for frame in range(FRAMES):
        x, y = labels[frame // 30 % len(labels)]
        post(pygame.MOUSEMOTION, pos=(x + frame % 2, y), rel=(0, 0), buttons=(0, 0, 0))
        yield


def turning(driver: WindowDriver) -> Iterator[None]:
    driver.button((1020, 440), pygame.BUTTON_LEFT, down=True)
    yield from circle((720, 440), 300)
    driver.button((720, 440), pygame.BUTTON_LEFT, down=False)


def fill_a_cubes_board(driver: WindowDriver) -> None:
    """Two people at this screen play to a draw, so that all 64 cubes are drawn."""
    for label in ("Menu", "Save and go home", "Conquest", "Cubes", "Host a game", "Open", "Me", "Continue"):
        driver.click(label)
    driver.click("Start the game")
    for pile in DRAW.split():
        drop(driver, pile)


def timed(driver: WindowDriver, motion: Motion) -> list[Frame]:
    """Each frame from reading its events to the end of the flip, at 60 frames a second."""
    times = []
    for _ in motion(driver):
        began, used = time.perf_counter(), time.thread_time()
        if driver.window.step():
            times.append(Frame((time.perf_counter() - began) * 1000, (time.thread_time() - used) * 1000))
        time.sleep(max(0.001, began + 1 / 60 - time.perf_counter()))
    return times


def report(name: str, frames: list[Frame]) -> None:
    def figures(times: list[float]) -> str:
        share = sum(ms < BUDGET_MS for ms in times) / len(times)
        p99 = statistics.quantiles(times, n=100)[98]
        return f"{share:6.1%} under {BUDGET_MS} ms, median {statistics.median(times):4.1f}, p99 {p99:4.1f}"

    wall, processor = figures([each.wall for each in frames]), figures([each.processor for each in frames])
    print(f"{name:30} {wall}; by processor time {processor}")


def idle_share(driver: WindowDriver) -> float:
    began, used = time.monotonic(), time.process_time()
    pygame.time.set_timer(pygame.QUIT, IDLE_SECONDS * 1000, loops=1)
    driver.window.run()
    driver.app.is_running = True
    return (time.process_time() - used) / (time.monotonic() - began)


def zoom_in(driver: WindowDriver) -> None:
    driver.move((720, 400))
    driver.wheel(6, mod=pygame.KMOD_LCTRL)
    driver.wait_for(lambda: driver.game.board.land.is_sharp)


def measure(driver: WindowDriver) -> None:
    print(f"idle on the home screen: {idle_share(driver):.1%} of a core")
    driver.click("Play Conquest")
    driver.wait_for(lambda: driver.game and driver.view.offers.place and driver.game.board.land.is_sharp)
    runs = {"zooming, own countries lit": timed(driver, zooming)}
    driver.click("Fit the map")
    runs["pointing at continents"] = timed(driver, pointing_at_continents)
    while not driver.wait_for(lambda: driver.game.board.land.is_sharp and driver.view).offers.attack:
        play_one_step(driver)
    driver.wait_for(lambda: driver.app.ui.redraw_at == math.inf)
    print(f"idle in a game: {idle_share(driver):.1%} of a core")
    runs["dragging an attack"] = timed(driver, dragging_an_attack)
    runs["zooming, targets lit"] = timed(driver, zooming)
    driver.click("Fit the map")
    zoom_in(driver)
    runs["dragging the map, zoomed in"] = timed(driver, dragging_the_map)
    runs["scrolling, zoomed in"] = timed(driver, scrolling)
    for name, times in runs.items():
        report(name, times)
    report("all of Conquest", [ms for times in runs.values() for ms in times])
    fill_a_cubes_board(driver)
    report("Cubes: turning a full board", timed(driver, turning))
    driver.wait_for(lambda: driver.app.ui.redraw_at == math.inf)
    print(f"idle in Cubes: {idle_share(driver):.1%} of a core")


def main() -> None:
    with (
        virtual_display(),
        tempfile.TemporaryDirectory() as folder,
        closing(open_window(Path(folder), name="Ada")) as window,
    ):
        measure(WindowDriver(window))


if __name__ == "__main__":
    main()
