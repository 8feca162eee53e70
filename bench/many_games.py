"""Whether a full database slows the start and the lists: python -m bench.many_games

One finished game of Cubes is copied 1,000 and 100,000 times, each copy under its own players. One player has 20 games.
"""

import argparse
import asyncio
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.support.engines import fill_caches
from tests.support.servers import ServerProcess

TARGET = 2
_OWN_GAMES, _LISTS = 20, 50
_COPY = "WITH RECURSIVE copy (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copy WHERE n < ?) INSERT INTO "
_ID = "printf('%024x', n * 2654435761 % 4294967291)"


async def play_own_games(server):
    ada = await server.player()
    for number in range(_OWN_GAMES):
        await ada.ok("start", table=(table := (await ada.ok("create", game="cubes", seats=["me", "me"]))["table"]))
        for pile in ["a1", "b1"] * 3 + ["a1"] * (number % 2):
            await ada.ok("act", table=table, intent={"type": "drop", "pile": pile})
    ada.cut()
    return ada.token, table


def fill(folder, games):
    """Returns the player's token."""
    server = ServerProcess(folder, stderr=subprocess.DEVNULL)
    token, table = asyncio.run(play_own_games(server))
    server.kill()
    with closing(sqlite3.connect(folder / "boardroom.db")) as db, db:
        for sql in (
            f"records SELECT {_ID}, seq, n, request_id, body, checksum FROM copy, records WHERE table_id = ?",
            f"tables SELECT {_ID}, status, is_public, n, due, changed, summary FROM copy, tables WHERE id = ?",
            f"members SELECT {_ID}, n, is_listed FROM copy, members WHERE table_id = ?",
            "players SELECT n, randomblob(32), 'P', '' FROM copy WHERE ? IS NOT NULL",
        ):
            db.execute(_COPY + sql, (games - _OWN_GAMES, table))
    return token


async def list_games(server, token):
    ada, times = await server.player(token=token), []
    for _ in range(_LISTS):
        began = time.perf_counter()
        listed = [(await ada.ok("list_tables", finished=each))["tables"] for each in (False, True)]
        times.append(time.perf_counter() - began)
        assert sum(map(len, listed)) == _OWN_GAMES
    ada.cut()
    return statistics.median(times)


def measure(folder, token):
    began = time.perf_counter()
    server = ServerProcess(folder, stderr=subprocess.DEVNULL)
    try:
        return time.perf_counter() - began, asyncio.run(list_games(server, token))
    finally:
        server.kill()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    fill_caches()
    with tempfile.TemporaryDirectory(prefix="boardroom-") as scratch:
        folders = {games: Path(scratch, str(games)) for games in (1000, 100_000)}
        tokens = {games: fill(folder, games) for games, folder in folders.items()}
        runs = [[measure(folders[games], tokens[games]) for games in folders] for _ in range(arguments.runs)]
    ratios = []
    for part, name in enumerate(("start", "both lists")):
        few, many = (statistics.median(run[size][part] for run in runs) for size in (0, 1))
        ratios.append(many / few)
        print(f"{name:11}{few * 1000:8.1f} ms with 1,000, {many * 1000:8.1f} ms with 100,000: {ratios[-1]:.2f} times")
    if max(ratios) > TARGET:
        sys.exit(f"The target is {TARGET}.")


if __name__ == "__main__":
    main()
