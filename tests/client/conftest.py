from contextlib import ExitStack

import pygame
import pytest

from tests.support.evening import paste_and_join, sees
from tests.support.servers import server_thread


class Club:
    """A server of its own, whose time the test can move on."""

    def __init__(self, server, run):
        self.server, self.run = server, run
        self.link = f"boardroom://127.0.0.1:{server.port}"

    def skip(self, seconds):
        self.run(self.server.skip(seconds))

    def open_table(self, hands, game="Cubes"):
        paste_and_join(hands, self.link)
        hands.click(f"New {game} table")
        hands.click("Copy link")
        return pygame.scrap.get_text()

    def start(self, creator, link, *guests):
        for guest in guests:
            paste_and_join(guest, link)
            sees(guest, "You have a seat")
        creator.click("Start the game")
        creator.wait_for(lambda: all(hands.game for hands in (creator, *guests)))


@pytest.fixture
def clubs(tmp_path):
    with ExitStack() as stack:
        yield lambda **settings: Club(*stack.enter_context(server_thread(tmp_path, name="Games club", **settings)))


@pytest.fixture
def club(clubs):
    return clubs()
