"""How much thinking Masters slow a table of people down: python -m bench.thinking_bots

One table's moves are timed in quiet spells, and in spells between them in which 20 tables of Masters play.
"""

import argparse
import asyncio
import gc
import random
import statistics
import subprocess
import sys
import tempfile

from rich.progress import track

from bench.noisy_neighbours import TARGET, answer_times, started_table
from boardroom_server.bots.catalogue import BOTS
from tests.support.servers import ServerProcess

_SETTLE_SECONDS = 1.5


async def watch_masters(server, game, moves):
    """One game after another, until cancelled. A table of bots pauses when nobody watches."""
    wire = await server.player("Watcher")
    seats, options = (["bot:master"] * 4, {"rules": "classic"}) if game == "conquest" else (["bot:master"] * 2, {})
    try:
        while True:
            table = (await wire.ok("create", game=game, seats=seats, options=options))["table"]
            await wire.ok("start", table=table)
            while (await wire.next("snapshot"))["status"] != "finished":
                wire.received.clear()
                moves.append(table)
    finally:
        wire.cut()


async def measure(server, arguments):
    ada, luck, times, moves = await server.player(), random.Random(1), {"quiet": [], "thinking": []}, []
    snapshot = await started_table(ada)
    gc.disable()  # Its pauses in this process would count as the server's.
    for _ in track(range(arguments.rounds), "Measuring", auto_refresh=False, transient=True):
        for name, count in (("quiet", 0), ("thinking", arguments.tables)):
            watchers = [asyncio.create_task(watch_masters(server, arguments.game, moves)) for _ in range(count)]
            await asyncio.sleep(_SETTLE_SECONDS)
            times[name] += await answer_times(ada, snapshot, arguments.seconds, luck)
            for watcher in watchers:
                watcher.cancel()
    return times, len(moves) / arguments.rounds / (arguments.seconds + _SETTLE_SECONDS)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=list(BOTS), default="conquest")
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--seconds", type=float, default=6, help="the length of a spell")
    arguments = parser.parse_args()
    BOTS[arguments.game].prepare(["master"])
    with tempfile.TemporaryDirectory(prefix="boardroom-") as folder:
        server = ServerProcess(folder, stderr=subprocess.DEVNULL)
        try:
            times, rate = asyncio.run(measure(server, arguments))
        finally:
            server.kill()
    cuts = {name: statistics.quantiles(each, n=100) for name, each in times.items()}
    for name, cut in cuts.items():
        print(f"{name:9}{len(times[name]):6} moves, p50 {cut[49] * 1000:.2f} ms, p99 {cut[98] * 1000:.2f} ms")
    ratio = cuts["thinking"][98] / cuts["quiet"][98]
    print(f"The ratio of the p99s is {ratio:.2f}. The Masters made {rate:.0f} moves a second.")
    if ratio > TARGET:
        sys.exit(f"The target is {TARGET}.")


if __name__ == "__main__":
    main()
