"""What one's record costs after thousands of games: python -m bench.long_record [--postgres URL]

One player resigns games of Cubes and of four-player Conquest against bots, through a real socket. Then `get_record` is
timed beside the only other way to the same figures, which is to ask for every page of `list_tables`.
The times are this process's CPU time, which includes the client's and SQLite's, and the time on the clock.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable

from tests.support.servers import running_server

_TABLES = {"cubes": ["me", "bot:beginner"], "conquest": ["me", *["bot:beginner"] * 3]}
_CONQUEST_EVERY = 5
_RUNS = 5


async def timed(work: Callable[[], Awaitable[object]]) -> tuple[float, float]:
    """The medians of the CPU time and the clock's, in milliseconds."""
    runs = []
    for _ in range(_RUNS):
        cpu, clock = time.process_time(), time.perf_counter()
        await work()
        runs.append((time.process_time() - cpu, time.perf_counter() - clock))
    cpu, clock = (1000 * statistics.median(times) for times in zip(*runs, strict=True))
    return cpu, clock


async def measure(games: int, postgres: str | None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with running_server(folder, database=postgres) as server:
            token = None
            for number in range(games):
                if number % 50 == 0:  # A connection may follow only so many tables.
                    wire = await server.player(token=token)
                    token = token or wire.welcome["token"]
                game = "cubes" if number % _CONQUEST_EVERY else "conquest"
                table = (await wire.ok("create", game=game, seats=_TABLES[game], pace="slow"))["table"]
                await wire.ok("start", table=table)
                await wire.ok("act", table=table, intent={"type": "resign"})
            wire = await server.player(token=token)

            async def all_pages() -> None:
                for offset in range(0, games, 100):
                    await wire.ok("list_tables", finished=True, offset=offset)

            record = (await wire.ok("get_record"))["record"]
            print(f"{sum(row.get('lost', 0) for each in record for row in each['results'])} games in the record")
            for name, work in (("get_record", lambda: wire.ok("get_record")), ("list_tables", all_pages)):
                print("{}: {:.0f} ms of CPU time, {:.0f} ms on the clock".format(name, *await timed(work)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=5000)
    parser.add_argument("--postgres", metavar="URL", help="an empty database, in place of SQLite")
    arguments = parser.parse_args()
    asyncio.run(measure(arguments.games, arguments.postgres))


if __name__ == "__main__":
    main()
