"""How much rude clients slow another table down: python -m bench.noisy_neighbours

A server process has its default limits. One table's moves are timed in quiet spells, and in spells between them in
which one client floods, one watches that table without ever reading, and one sends garbage. It needs Linux.
"""

import argparse
import asyncio
import gc
import multiprocessing
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack

import psutil
from rich.progress import track

from bench.rude_clients import FLOODS, Scene, misbehave
from boardroom_server.bots.cubes.compiler import fill_cache
from tests.support.servers import ServerProcess

TARGET = 3
_MOVES_A_SECOND = 100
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


class Measurement:
    def __init__(self, server, pool, seconds):
        self._server, self._pool, self._seconds = server, pool, seconds
        self._luck = random.Random(1)
        self._spells, self._floods, self._cpu = defaultdict(list), defaultdict(Counter), Counter()

    async def run(self, floods, rounds, long_table, token):
        ada, eve, deaf = [await self._server.player("P", each) for each in (None, token, None)]
        snapshot, own = await started_table(ada), await started_table(eve)
        digest = snapshot["attachments"]["map"]
        scene = Scene(self._server.port, token, own["table"], long_table, deaf.token, snapshot["table"], digest)
        eve.cut()
        deaf.cut()
        loop = asyncio.get_running_loop()
        await loop.run_in_executor(self._pool, misbehave, scene, floods[0], 0)
        gc.disable()  # Its pauses in this process would count as the server's.
        for flood in track(floods * rounds, "Measuring", auto_refresh=False, transient=True):
            await asyncio.sleep(_SETTLE_SECONDS)
            await self._spell("quiet", ada, snapshot)
            noise = loop.run_in_executor(self._pool, misbehave, scene, flood, self._seconds)
            await self._spell(flood, ada, snapshot)
            self._floods[flood] += await noise

    async def _spell(self, name, wire, snapshot):
        process = psutil.Process(self._server.popen.pid)
        self._cpu[name] -= sum(process.cpu_times()[:2])
        self._spells[name].append(await answer_times(wire, snapshot, self._seconds, self._luck))
        self._cpu[name] += sum(process.cpu_times()[:2])

    def report(self):
        """Returns the worst ratio."""
        quiet, ratios = self._spells["quiet"], []
        print(f"{'flood':11}{'moves':>7}{'p50 ms':>8}{'p99 ms':>8}{'ratio':>7}{'server CPU':>12}  the flood, a second")
        for name, spells in self._spells.items():
            seconds = len(spells) * self._seconds
            ratios.append(_percentile(spells, 99) / _percentile(quiet, 99))
            flood = ", ".join(f"{count / seconds:,.1f} {what}" for what, count in self._floods[name].items())
            times = f"{_percentile(spells, 50) * 1000:8.2f}{_percentile(spells, 99) * 1000:8.2f}"
            print(
                f"{name:11}{sum(map(len, spells)):7}{times}{ratios[-1]:7.2f}{self._cpu[name] / seconds:12.0%}  {flood}"
            )
        halves = _percentile(quiet[::2], 99) / _percentile(quiet[1::2] or quiet, 99)
        print(f"Noise: half of the quiet spells against the other half give a ratio of {halves:.2f}.")
        print(f"The load average is {os.getloadavg()[0]:.1f}, on {os.cpu_count()} cores.")
        return max(ratios)


def _percentile(spells, percent):
    return statistics.quantiles([each for spell in spells for each in spell], n=100)[percent - 1]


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
        measurement = Measurement(server, pool, arguments.seconds)
        await measurement.run(arguments.flood or list(FLOODS), arguments.rounds, long_table, eve.token)
    return measurement.report()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--flood", choices=FLOODS, action="append", help="only this kind")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=3, help="the length of a spell")
    parser.add_argument("--records", type=int, default=5000, help="the length of the game that the flooder reads")
    fill_cache()  # Or the server would compile while it is timed.
    if (worst := asyncio.run(measure(parser.parse_args()))) > TARGET:
        sys.exit(f"The worst ratio is {worst:.1f}, and the target {TARGET}.")


if __name__ == "__main__":
    main()
