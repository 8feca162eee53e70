from contextlib import ExitStack

import pytest

from boardroom_protocol.links import Link
from tests.support.fixed_position import FixedPosition
from tests.support.servers import server_thread


class FixedTable:
    """A window in seat 0, at a chosen position. The test plays the other people's seats over the wire."""

    def __init__(self, driver, game, server, run, seats, options):
        self.driver, self.dice, self.server, self.run = driver, game.dice, server, run
        creator = run(server.player("Ada"))
        self.table = run(
            creator.ok("create", game="conquest", seats=seats, names=["Ada", "Cy"], pace="slow", options=options)
        )["table"]
        self.link = Link("127.0.0.1", server.port, self.table, server.store.server_id)
        self.rivals = [run(server.player(f"Rival {n + 1}")) for n in range(seats.count("open"))]
        for rival in self.rivals:
            run(rival.ok("join", table=self.table))
        run(creator.ok("start", table=self.table))
        driver.app.profile.keep_token(self.link.server, creator.token, self.link.url)
        driver.type(str(self.link))
        driver.click("Join")
        driver.wait_for(lambda: driver.game)
        driver.settle()

    def rival_plays(self, intent, rival=0):
        seq = self.run(self.rivals[rival].ok("act", table=self.table, intent=intent))["seq"]
        self.driver.wait_for(lambda: self.driver.game.scene.snapshot.seq >= seq)


@pytest.fixture
def table_with(tmp_path, new_window):
    with ExitStack() as stack:

        def make_table(held, seats=("me", "open"), grants=None, size=(1440, 900), options=None, cards=0):
            game = FixedPosition(held, grants, cards=cards)
            server, run = stack.enter_context(server_thread(tmp_path, game=game))
            return FixedTable(new_window(size=size), game, server, run, list(seats), options)

        yield make_table
