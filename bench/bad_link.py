"""A window plays Conquest to the end over a slow and lossy link: python -m bench.bad_link [SEED]

Each direction delays packets by 300 ms and loses 5% of them. It needs root, iproute2 and /dev/net/tun.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from rich.console import Console

from tests.support.bad_link import window_behind_a_bad_link
from tests.support.window_driver import play_one_step

_LONGEST_WAIT_SECONDS = 120


def play(driver):
    """Returns how long each step took to show, and how often the window lost its connection."""
    table, waits, troubles, was_troubled = driver.app.table, [], 0, False

    def is_settled():
        nonlocal troubles, was_troubled
        troubles, was_troubled = troubles + (bool(table.trouble) > was_troubled), bool(table.trouble)
        return table.is_settled

    with Console().status("Playing") as status:
        while driver.wait_for(
            lambda: is_settled() and (driver.view.result or play_one_step(driver)), _LONGEST_WAIT_SECONDS
        ):
            if driver.view.result:
                return waits, troubles
            began = time.monotonic()
            driver.wait_for(is_settled, _LONGEST_WAIT_SECONDS)
            waits.append(time.monotonic() - began)
            status.update(f"Round {driver.view.round}, step {len(waits)}")


def main(seed):
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    with (
        tempfile.TemporaryDirectory(prefix="boardroom-") as folder,
        window_behind_a_bad_link(Path(folder), ["open", "bot:beginner"], seed=seed) as (driver, host, run, relay),
    ):
        began = time.monotonic()
        waits, troubles = play(driver)
        view, true_view = driver.view, run(host.until(lambda now: now["status"] == "finished"))["view"]
        assert (list(view.owners), list(view.armies)) == (true_view["owners"], true_view["armies"])
        print(f"The game ended in round {view.round}, after {time.monotonic() - began:.0f} s, the same at both ends.")
    print(f"{len(waits)} steps showed after {statistics.median(waits):.2f} s (median), {max(waits):.1f} s at most.")
    print(f"{relay.lost.total()} of {(relay.lost + relay.carried).total()} packets with data were lost.")
    print(f"The window lost its connection {troubles} times.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
