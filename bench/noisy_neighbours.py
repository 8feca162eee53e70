"""How much rude clients slow another table down: python -m bench.noisy_neighbours

A server process has its default limits. One table's moves are timed in quiet spells, and in spells between them in
which one client floods, one watches that table without ever reading, and one sends garbage. It needs Linux.
"""

import argparse
import asyncio
import gc
import math
import multiprocessing
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from typing import NamedTuple

import psutil
from rich.progress import track

from bench.rude_clients import FLOODS, Scene, misbehave
from tests.support.engines import fill_caches
from tests.support.servers import ServerProcess

TARGET = 3
_MOVES_A_SECOND = 50
_SETTLE_SECONDS = 0.5
_CLICKS_AT_ONCE = 50


async def started_table(wire):
    """Returns the snapshot in which the first seat is up to place."""
    await wire.ok("start", table=(table := (await wire.ok("create", game="conquest", seats=["me"] * 4))["table"]))
    return await wire.until(lambda now: (now["table"], now["status"]) == (table, "playing"))


def click(snapshot, number):
    """The fields of a move. Every second one takes the one before back, so they can go on for ever."""
    country = snapshot["view"]["offers"]["place"]["countries"][0]
    intent = {"type": "take_back" if number % 2 else "place", "country": country}
    return {"id": uuid.uuid4().hex, "table": snapshot["table"], "intent": intent}


async def long_game(wire, records):
    snapshot = await started_table(wire)
    for _ in range(records // _CLICKS_AT_ONCE):
        for number in range(_CLICKS_AT_ONCE):
            await wire.send("act", **click(snapshot, number))
        assert (await wire.answer(wire.sent[-1]["id"]))["type"] == "ok"
        wire.received.clear()
    return snapshot["table"]


async def answer_times(wire, snapshot, seconds, luck):
    """Moves go out at random moments, answered or not. To wait for each would count a long stall only once."""
    count, sent_at, times = int(seconds * _MOVES_A_SECOND / 2) * 2, {}, []

    async def send():
        began = time.monotonic()
        for number, moment in enumerate(sorted(luck.uniform(0, seconds) for _ in range(count))):
            await asyncio.sleep(began + moment - time.monotonic())
            fields = click(snapshot, number)
            sent_at[fields["id"]] = time.perf_counter()
            await wire.send("act", **fields)

    async with asyncio.TaskGroup() as group:
        group.create_task(send())
        while len(times) < count:
            if "id" in (message := await wire.receive()):
                times.append(time.perf_counter() - sent_at[message["id"]])
                assert message["type"] == "ok", message
            wire.received.clear()
    return times


class Spell(NamedTuple):
    """`cpu` has the shares of one core that the server, these clients and all other programs took."""

    name: str
    times: list[float]
    cpu: tuple[float, float, float]
    flood: Counter


async def spells(server, pool, scene, wire, snapshot, floods, seconds):
    luck, loop = random.Random(1), asyncio.get_running_loop()
    await loop.run_in_executor(pool, misbehave, scene, floods[0], 0)  # This starts its process.
    gc.disable()  # Its pauses in this process would count as the server's.
    for flood in track(floods, "Measuring", auto_refresh=False, transient=True):
        await asyncio.sleep(_SETTLE_SECONDS)
        for name in ("quiet", flood):
            before = _cpu_seconds(server)
            noise = loop.run_in_executor(pool, misbehave, scene, flood, seconds) if name == flood else None
            times = await answer_times(wire, snapshot, seconds, luck)
            cpu = tuple(max(0, now - then) / seconds for now, then in zip(_cpu_seconds(server), before, strict=True))
            yield Spell(name, times, cpu, await noise if noise else Counter())


def _cpu_seconds(server):
    own, machine = psutil.Process(), psutil.cpu_times()
    used = {each.pid: sum(each.cpu_times()[:2]) for each in (own, *own.children())}
    ours, servers = sum(used.values()), used[server.popen.pid]
    return servers, ours - servers, machine.user + machine.nice + machine.system + machine.steal - ours


def report(all_spells, seconds, most_others):
    """Returns the worst ratio."""
    by_name = {spell.name: [] for spell in all_spells}
    for spell in all_spells:
        by_name[spell.name] += [spell] if spell.cpu[-1] <= most_others else []
    if missing := [name for name, kept in by_name.items() if not kept]:
        sys.exit(f"Other programs were too busy in every spell of: {', '.join(missing)}.")
    quiet, ratios = by_name["quiet"], []
    print("flood        moves  p50 ms  p99 ms  ratio   server clients  others  the flood, a second")
    for name, kept in by_name.items():
        ratios.append(_percentile(kept, 99) / _percentile(quiet, 99))
        times = f"{_percentile(kept, 50) * 1000:8.2f}{_percentile(kept, 99) * 1000:8.2f}{ratios[-1]:7.2f}"
        cpu = "".join(f"{statistics.mean(shares):8.0%}" for shares in zip(*(spell.cpu for spell in kept), strict=True))
        counts = sum((spell.flood for spell in kept), Counter())
        flood = ", ".join(f"{count / len(kept) / seconds:,.1f} {what}" for what, count in counts.items())
        print(f"{name:11}{sum(len(spell.times) for spell in kept):7}{times} {cpu}  {flood}")
    halves = _percentile(quiet[::2], 99) / _percentile(quiet[1::2] or quiet, 99)
    print(f"Noise: half of the quiet spells against the other half give a ratio of {halves:.2f}.")
    print(f"{sum(map(len, by_name.values()))} of {len(all_spells)} spells count. The shares are of one core.")
    print(f"The load average is {os.getloadavg()[0]:.1f}, on {os.cpu_count()} cores.")
    return max(ratios)


def _percentile(spells, percent):
    return statistics.quantiles([each for spell in spells for each in spell.times], n=100)[percent - 1]


async def measure(arguments):
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="boardroom-"))
        pool = stack.enter_context(ProcessPoolExecutor(1, multiprocessing.get_context("spawn")))
        # The limits are lifted only to make the long game quickly.
        stack.callback((builder := ServerProcess(folder, "--no-rate-limits", stderr=subprocess.DEVNULL)).kill)
        eve = await builder.player("Eve")
        long_table = await long_game(eve, arguments.records)
        builder.kill()
        stack.callback((server := ServerProcess(folder, "--host", "127.0.0.1", stderr=subprocess.DEVNULL)).kill)
        ada, eve, deaf = [await server.player("P", token) for token in (None, eve.token, None)]
        snapshot, own = await started_table(ada), await started_table(eve)
        digest = snapshot["attachments"]["map"]
        scene = Scene(server.port, eve.token, own["table"], long_table, deaf.token, snapshot["table"], digest)
        eve.cut()
        deaf.cut()
        floods = (arguments.flood or FLOODS) * arguments.rounds
        return [spell async for spell in spells(server, pool, scene, ada, snapshot, floods, arguments.seconds)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--flood", choices=FLOODS, action="append", help="only this kind")
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--seconds", type=float, default=2, help="the length of a spell")
    parser.add_argument("--records", type=int, default=5000, help="the length of the game that the flooder reads")
    parser.add_argument(
        "--others", type=float, default=math.inf, help="leave out spells in which other programs took more of a core"
    )
    arguments = parser.parse_args()
    fill_caches()  # Or the server would compile while it is timed.
    if (worst := report(asyncio.run(measure(arguments)), arguments.seconds, arguments.others)) > TARGET:
        sys.exit(f"The worst ratio is {worst:.1f}, and the target {TARGET}.")


if __name__ == "__main__":
    main()
