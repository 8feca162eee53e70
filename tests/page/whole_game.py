"""A window hosts a game on its own server process. A touch phone follows the link, and both play to the end.

On the way the page is reloaded, and the server is killed. As a program, it is the host in a network namespace.
"""

import asyncio
import re
import sys
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from playwright.async_api import expect

from boardroom_client.app import App
from boardroom_client.profile.profile import Profile
from boardroom_client.window import Window
from tests.page import conquest_taps, cubes_moves
from tests.page.browser import running_browser
from tests.page.cubes_moves import named
from tests.support import window_driver as window_moves
from tests.support.two_networks import ADDRESSES

_SECONDS = 600
CUBES_MOVES = ["a4", "a1", "b4", "b1", "c4", "d4", "a3", "c1", "b3", "d3", "c3", "a1", "a2", "d1"]


@dataclass(frozen=True)
class Game:
    """`choosing` and `setting_up` are what the host clicks before and after "Host a game"."""

    choosing: tuple[str, ...]
    setting_up: tuple[str, ...]
    window_step: Callable
    page_step: Callable
    progress: Callable


def _drop_in_window(driver):
    if driver.view.offers.drop and not driver.app.table.trouble:
        window_moves.drop(driver, CUBES_MOVES[len(driver.view.moves)])


GAMES = {
    "conquest": Game(
        (),
        ("Quick", "Normal", "Instant"),
        window_moves.play_one_step,
        conquest_taps.play_one_step,
        lambda view: view.round - 1,
    ),
    "cubes": Game(
        ("Conquest", "Cubes"),
        (),
        _drop_in_window,
        lambda page: cubes_moves.play_one_step(page, CUBES_MOVES),
        lambda view: len(view.moves) // 2,
    ),
}


async def play(game, driver, page, host="127.0.0.1"):
    """Returns the window's last snapshot, once the page has named the same winner."""
    for label in (*game.choosing, "Host a game"):
        driver.click(label)
    table = driver.wait_for(lambda: driver.app.table and driver.app.table.has_arrived and driver.app.table)
    for label in game.setting_up:
        driver.click(label)
    await page.goto(f"http://{host}:{driver.app.own_server.port_for_guests}/#{table.snapshot.table}")
    await page.get_by_label("Your name").fill("Sky")
    await named(page, "Join").tap()
    await expect(named(page, "Join")).to_be_hidden()
    driver.wait_for(lambda: "Sky" in driver.reads())
    driver.click("Start the game")
    driver.wait_for(lambda: driver.game)
    (seat,) = (number for number, sitter in enumerate(table.snapshot.seats) if sitter.name == "Sky")
    deadline = time.monotonic() + _SECONDS

    async def play_until(condition):
        while not condition():
            assert time.monotonic() < deadline, table.snapshot.status_line
            driver.step()
            game.window_step(driver)
            await (game.page_step(page) if seat in table.snapshot.waiting_on else asyncio.sleep(0.01))

    def is_up_after(progress):
        assert table.snapshot.status != "finished"
        return game.progress(driver.view) >= progress and seat in table.snapshot.waiting_on

    await play_until(lambda: is_up_after(1))
    await page.reload()
    await play_until(lambda: is_up_after(2))
    killed = driver.app.own_server.process
    async with page.expect_websocket():
        killed.kill()
        driver.wait_for(lambda: table.trouble)
        driver.wait_for(lambda: not table.trouble)
    assert driver.app.own_server.process.pid != killed.pid
    await play_until(lambda: table.snapshot.status == "finished")

    last = table.snapshot
    assert (last.seats[seat].control, last.seats[seat].stand_in) == ("person", None)
    winner = "You" if seat in last.winners else last.seats[last.winners[0]].name
    await expect(
        page.get_by_role("heading", name=re.compile(f"{re.escape(winner)}.* (win|share)")).last
    ).to_be_visible()
    return last


async def _host_for_another_namespace(game, folder):
    profile = Profile(folder)
    profile.change_settings(name="Ada", tips=False)
    with closing(Window(App(profile), (1440, 900))) as window:
        async with running_browser() as visitors:
            page = await visitors.blank()
            await play(GAMES[game], window_moves.WindowDriver(window), page, ADDRESSES["host"])
            assert not await page.evaluate("isSecureContext")
    assert not visitors.errors


if __name__ == "__main__":
    asyncio.run(_host_for_another_namespace(sys.argv[1], Path(sys.argv[2])))
