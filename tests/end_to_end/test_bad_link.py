import random

import pytest

from tests.support import bad_link
from tests.support.conquest import C
from tests.support.fixed_position import FixedPosition

HELD = {"Peru": (0, 1), "Argentina": (0, 1), "China": (0, 1)}


@pytest.mark.skipif(not bad_link.is_possible(), reason="It needs Linux, root, iproute2 and /dev/net/tun.")
@pytest.mark.slow
def test_ten_quick_clicks_over_a_slow_and_lossy_link_each_place_one_army(tmp_path):
    game, luck, clicked = FixedPosition(HELD, grants=(20, 3)), random.Random(1), []
    with bad_link.window_behind_a_bad_link(tmp_path, ["open", "me"], seed=1, game=game) as (driver, host, run, relay):
        # By chance alone many a burst gets through whole, which would prove nothing.
        for side in ("guest", "host"):
            lost_before, relay.also_lose_from = relay.lost[side], side
            for name in luck.choices(list(HELD), k=10):
                driver.click_at(driver.at(name))
                clicked.append(name)
            driver.wait_for(lambda: driver.app.table.is_settled, 120)
            assert driver.armies(*HELD) == tuple(1 + clicked.count(name) for name in HELD)
            assert relay.lost[side] > lost_before

        records = run(host.ok("get_history", table=host.table))["history"]["records"]
        placed = [(event["country"], event["armies"]) for record in records[1:] for event in record["events"]]
        assert placed == [(C[name], 1) for name in clicked]
