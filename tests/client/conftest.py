from contextlib import ExitStack

import pygame
import pytest

from tests.support.servers import server_thread
from tests.support.window_steps import paste_and_join, sees


class DedicatedServer:
    """A server of its own, whose time the test can move on."""

    def __init__(self, server, run):
        self.server, self.run = server, run
        self.link = f"boardroom://127.0.0.1:{server.port}"

    def skip(self, seconds):
        self.run(self.server.skip(seconds))

    def open_table(self, driver, game="Cubes"):
        paste_and_join(driver, self.link)
        driver.click(f"New {game} table")
        driver.click("Copy link")
        return pygame.scrap.get_text()

    def start(self, creator, link, *guests):
        for guest in guests:
            paste_and_join(guest, link)
            sees(guest, "You have a seat")
        creator.click("Start the game")
        creator.wait_for(lambda: all(driver.game for driver in (creator, *guests)))


@pytest.fixture
def start_dedicated(tmp_path):
    with ExitStack() as stack:
        yield lambda **settings: DedicatedServer(
            *stack.enter_context(server_thread(tmp_path, name="Games club", **settings))
        )


@pytest.fixture
def dedicated(start_dedicated):
    return start_dedicated()
