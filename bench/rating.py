"""How fast waiting results are rated: python -m bench.rating [--database URL]

The results are of two people each, drawn from many. With a URL, the database must be an empty one.
"""

import argparse
import asyncio
import random
import tempfile
import time

from boardroom_protocol.codec import encode
from boardroom_server.bots.catalogue import BOT_RATINGS
from boardroom_server.cli.database import open_database
from boardroom_server.cli.settings import Settings
from boardroom_server.ratings.outcome import Placing
from boardroom_server.ratings.rater import Rater
from boardroom_server.store import Store
from boardroom_server.store.database import for_rows
from boardroom_server.store.players import Player
from boardroom_server.store.ratings import Result, queueing


async def measure(settings, count):
    store, luck = Store(await open_database(settings, may_migrate=True)), random.Random(1)
    try:
        players = [f"player {number}" for number in range(max(2, count // 10))]
        for player in players:
            await store.players.add(Player(player, player, ""), player.encode())
        games = (
            [Placing(1, winner), Placing(2, loser)] for winner, loser in (luck.sample(players, 2) for _ in range(count))
        )
        statements = [queueing(Result(f"table {at}", "cubes", at, encode(game))) for at, game in enumerate(games)]
        for statement in for_rows(statements[0][0], [values for _, values in statements]):
            await store.database.write([statement])
        began, cpu = time.perf_counter(), time.process_time()
        await Rater(store.ratings, BOT_RATINGS).catch_up()
        seconds, cpu = time.perf_counter() - began, time.process_time() - cpu
        assert await store.ratings.next_number() == count + 1
        print(f"{count / seconds:,.0f} results a second, with {cpu / count * 1e6:,.0f} µs of our CPU time each")
    finally:
        await store.database.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=int, default=5000)
    parser.add_argument("--database", metavar="URL")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="boardroom-") as folder:
        asyncio.run(measure(Settings(data=folder, database=arguments.database), arguments.results))


if __name__ == "__main__":
    main()
