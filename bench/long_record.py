"""What one's record costs after thousands of games: python -m bench.long_record [--postgres URL]

One player resigns four games of Cubes and one of four-player Conquest, and their rows in the index and the ratings are
copied to make up the number. Then `get_record` is timed beside asking for every page of `list_tables`.
The times are this process's CPU time, which includes the client's and SQLite's, and the time on the clock.
"""

import argparse
import asyncio
import secrets
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable

from boardroom_server.store.database import Statement
from tests.support.servers import running_server

_TABLES = [("conquest", ["me", *["bot:beginner"] * 3]), *[("cubes", ["me", "bot:beginner"])] * 4]
_COPIES = (
    "INSERT INTO tables SELECT ?, status, is_public, creator, due, changed, summary FROM tables WHERE id = ?",
    "INSERT INTO members SELECT ?, player, is_listed FROM members WHERE table_id = ?",
)
_COPY_OF_RATED = "INSERT INTO rated SELECT ?, ?, changes FROM rated WHERE table_id = ?"
_COPIES_A_WRITE, _RUNS = 20, 3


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
            wire, played = await server.player(), []
            for game, seats in _TABLES:
                played.append(table := (await wire.ok("create", game=game, seats=seats, pace="slow"))["table"])
                await wire.ok("start", table=table)
                await wire.ok("act", table=table, intent={"type": "resign"})
            await wire.ok("get_record")  # It has the results rated first.
            for first in range(len(played), games, _COPIES_A_WRITE):
                statements: list[Statement] = []
                for number in range(first, min(games, first + _COPIES_A_WRITE)):
                    ids = (secrets.token_hex(12), played[number % len(played)])
                    statements += [*((sql, ids) for sql in _COPIES), (_COPY_OF_RATED, (number + 1, *ids))]
                await server.store.database.write(statements)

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
