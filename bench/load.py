"""What a move costs a real server on loopback: python -m bench.load flat | steady | conquest

flat      200 tables of Cubes, flat out. One game of 64 moves warms up, and a second on new connections is measured.
steady    tables that end and start anew with new players, each with a move every 10 s
conquest  50 tables of six people, flat out

It needs Linux. The server has no rate limits, pings as usual, and has every move on disk before its answer.
`no_core_us` is how long it waited for a core, for each move. Unless that is well below `cpu_us`, the answer times
are those of a busy machine.
"""

import argparse
import asyncio
import gc
import json
import random
import resource
import shlex
import statistics
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import psutil
import uvloop
from rich.progress import track

from bench.loading.client import Client
from bench.loading.tables import DRAWN_GAME, Table
from tests.support.engines import fill_caches
from tests.support.servers import SERVER_COMMAND, ServerProcess

_OPENED_AT_ONCE, _MANY_TABLES, _SPARE_DESCRIPTORS = 20, 10_000, 100
# Once half of an address's ports are taken, Linux needs milliseconds to find another, and all clients here would wait.
_TABLES_AN_ADDRESS = 1000
# Long enough for the ratings of the games that have just ended, which are part of what those cost.
_AFTERMATH_SECONDS = 2.5


def cpu_seconds(pid):
    return sum(int((task / "schedstat").read_text().split()[0]) for task in Path(f"/proc/{pid}/task").iterdir()) / 1e9


def seconds_without_a_core(pid):
    """In which its main thread was ready to run."""
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[1]) / 1e9


def memory_of(process):
    """With its children. Pages that they share count for each of them."""
    total = 0
    for each in (process, *process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += each.memory_info().rss
    return total


@contextmanager
def measuring(server, tables, figures):
    """Adds the figures for what happens inside."""
    pid, began = server.popen.pid, time.perf_counter()
    cpu, down, up = cpu_seconds(pid), Client.bytes_in, Client.bytes_out
    without_a_core = seconds_without_a_core(pid)
    for table in tables:
        table.times.clear()
    gc.disable()  # Its pauses in this process would count as the server's.
    yield
    gc.enable()
    times = sorted(each for table in tables for each in table.times)
    figures |= {
        "moves": len(times),
        "cpu_us": (cpu_seconds(pid) - cpu) / len(times) * 1e6,
        "no_core_us": (seconds_without_a_core(pid) - without_a_core) / len(times) * 1e6,
        "per_s": len(times) / (figures.pop("ended", time.perf_counter()) - began),
        "down_B": (Client.bytes_in - down) / len(times),
        "up_B": (Client.bytes_out - up) / len(times),
        "p50_ms": times[len(times) // 2] * 1000,
        "p99_ms": times[int(len(times) * 0.99)] * 1000,
        "worst_ms": times[-1] * 1000,
    }


async def in_groups(work):
    for first in range(0, len(work), _OPENED_AT_ONCE):
        await asyncio.gather(*work[first : first + _OPENED_AT_ONCE])


def new_tables(server, arguments, game, count):
    company = {"speaks_json": arguments.json, "watchers": arguments.watchers, "is_public": arguments.public}
    sources = (f"127.0.0.{1 + number // _TABLES_AN_ADDRESS}" for number in range(arguments.tables or count))
    return [Table(game, [server.port], source=source, **company) for source in sources]


async def flat_out(server, arguments):
    game, count = ("cubes", 200) if arguments.kind == "flat" else ("conquest", 50)
    process, tables = psutil.Process(server.popen.pid), new_tables(server, arguments, game, count)
    idle, figures, moves = process.memory_info().rss, {}, len(DRAWN_GAME) if game == "cubes" else 150
    for _ in range(2):
        await in_groups([table.open() for table in tables])
        with measuring(server, tables, figures):
            await asyncio.gather(*(table.play(moves) for table in tables))
            figures["ended"] = time.perf_counter()
            await asyncio.sleep(_AFTERMATH_SECONDS)
    return figures | {"idle_MiB": idle / 2**20, "played_KiB": (process.memory_info().rss - idle) / len(tables) / 1024}


async def steady(server, arguments):
    tables = new_tables(server, arguments, "cubes", _MANY_TABLES)
    process, figures, endings, most_memory = psutil.Process(server.popen.pid), {}, [], 0

    async def begin_somewhere(table):
        await table.open()
        if head_start := random.randrange(len(DRAWN_GAME)):
            await table.play(head_start)

    async def keep_playing(table):
        table.think = arguments.think
        while True:
            await table.play(len(DRAWN_GAME) + 1)
            endings.append(time.perf_counter())
            await table.open()

    await in_groups([begin_somewhere(table) for table in tables])
    playing = asyncio.gather(*map(keep_playing, tables))
    # Tables that begin together move a third too often after twice their mean pause, and even out after four times.
    await asyncio.sleep(4 * arguments.think)
    endings.clear()
    with measuring(server, tables, figures):
        for _ in track(range(arguments.seconds), "Playing", auto_refresh=False, transient=True):
            await asyncio.sleep(1)
            most_memory = max(most_memory, memory_of(process))
    assert not playing.done(), playing.exception()
    playing.cancel()
    await asyncio.gather(playing, return_exceptions=True)
    for table in tables:
        table.close()
    await asyncio.sleep(arguments.linger)
    return figures | {"games_ended": len(endings), "most_MB": most_memory / 1e6, "left_MB": memory_of(process) / 1e6}


def run_once(arguments, command):
    with tempfile.TemporaryDirectory(prefix="boardroom-") as folder:
        flags = ["--no-rate-limits", *(["--database", arguments.database] if arguments.database else [])]
        server = ServerProcess(folder, *flags, stderr=subprocess.DEVNULL, command=command)
        try:
            return uvloop.run((steady if arguments.kind == "steady" else flat_out)(server, arguments))
        finally:
            server.kill()


def run_peer(command):
    return json.loads(subprocess.run(command, shell=True, check=True, capture_output=True).stdout.splitlines()[-1])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kind", choices=["flat", "steady", "conquest"])
    parser.add_argument("--tables", type=int)
    parser.add_argument("--think", type=float, default=10, help="the mean seconds between a table's moves, for steady")
    parser.add_argument("--seconds", type=int, default=180, help="for steady")
    parser.add_argument("--linger", type=float, default=75, help="seconds from the end of steady to `left_MB`")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--json", action="store_true", help="the clients speak JSON, as the page does")
    parser.add_argument("--watchers", type=int, default=0, help="at each table")
    parser.add_argument("--public", action="store_true", help="the tables are in the lobby")
    parser.add_argument("--database", metavar="URL")
    parser.add_argument(
        "--beside", action="append", default=[], metavar="NAME=COMMAND", help="another boardroom-server, run in turn"
    )
    parser.add_argument(
        "--peer", action="append", default=[], metavar="NAME=COMMAND", help="runs in turn with ours, and prints JSON"
    )
    arguments = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (most := resource.getrlimit(resource.RLIMIT_NOFILE)[1], most))
    room = (most - _SPARE_DESCRIPTORS) // (2 + arguments.watchers)
    if arguments.kind == "steady" and (arguments.tables or _MANY_TABLES) > room > 0:
        parser.error(f"A process may open {most} files here, which is enough for --tables {room}.")
    fill_caches()
    ways = {"boardroom": partial(run_once, arguments, SERVER_COMMAND)}
    for name, command in (each.split("=", 1) for each in arguments.beside):
        ways[name] = partial(run_once, arguments, shlex.split(command))
    for name, command in (each.split("=", 1) for each in arguments.peer):
        ways[name] = partial(run_peer, command)
    runs = {name: [] for name in ways}
    for _ in range(arguments.runs):
        for name, results in runs.items():
            results.append(ways[name]())
    print(f"Medians of {arguments.runs}:")
    for name, results in runs.items():
        medians = {
            key: statistics.median(each[key] for each in results) for key in runs["boardroom"][0] if key in results[0]
        }
        print(f"{name:12}", ", ".join(f"{key} {value:,.1f}" for key, value in medians.items()))
    for name in list(runs)[1:]:
        ratios = [ours["cpu_us"] / theirs["cpu_us"] for ours, theirs in zip(runs["boardroom"], runs[name], strict=True)]
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"A move takes {statistics.median(ratios):.2f} times the CPU time of {name} ({spread}).")


if __name__ == "__main__":
    main()
