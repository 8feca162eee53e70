"""What a server holds after its last player has left: python -m bench.idle_memory

A person plays against each bot of each game, and leaves. It also times each bot's first move, which follows a pause
as short as setting a table takes. Memory is that of the server and its children together.
"""

import argparse
import asyncio
import shlex
import subprocess
import tempfile
import time

import psutil

from bench.load import memory_of
from boardroom_protocol.seats import LEVELS
from tests.support.engines import fill_caches
from tests.support.servers import SERVER_COMMAND, ServerProcess
from tests.support.wire_client import eager_intent

_MOVES = {"cubes": 3, "conquest": 40}
_SECONDS_TO_SET_UP = 5


async def play(server, game, level):
    """Returns the seconds from the start to the bot's first move."""
    wire = await server.player()
    table = (await wire.ok("create", game=game, seats=[f"bot:{level}", "me"]))["table"]
    await asyncio.sleep(_SECONDS_TO_SET_UP)
    await wire.ok("start", table=table)
    snapshot, waits = await wire.until(lambda snapshot: snapshot["status"] == "playing"), []
    for _ in range(_MOVES[game]):
        began = time.perf_counter()
        while snapshot["status"] == "playing" and 1 not in snapshot["waiting_on"]:
            snapshot = await wire.next("snapshot")
            waits.append(time.perf_counter() - began)
        if snapshot["status"] != "playing":
            break
        offers = snapshot["view"]["offers"]
        intent = {"type": "drop", "pile": offers["drop"][0]} if game == "cubes" else eager_intent(offers)
        await wire.ok("act", table=table, intent=intent)
        snapshot = await wire.next("snapshot")
    wire.cut()
    return waits[0]


async def measure(server, seconds):
    process = psutil.Process(server.popen.pid)

    def report(when):
        print(f"{memory_of(process) / 1e6:5.0f} MB in {1 + len(process.children(recursive=True))} processes {when}")

    report("at the start")
    for game in _MOVES:
        for level in LEVELS:
            print(f"{await play(server, game, level):5.2f} s for the first move of {game}'s {level}")
    report("as the last player leaves")
    await asyncio.sleep(seconds)
    report(f"{seconds:g} s later")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=75)
    parser.add_argument("--server", type=shlex.split, default=SERVER_COMMAND, help="another boardroom-server")
    arguments = parser.parse_args()
    fill_caches()
    with tempfile.TemporaryDirectory(prefix="boardroom-") as folder:
        server = ServerProcess(folder, stderr=subprocess.DEVNULL, command=arguments.server)
        try:
            asyncio.run(measure(server, arguments.seconds))
        finally:
            server.kill()


if __name__ == "__main__":
    main()
