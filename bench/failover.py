"""Two nodes behind Caddy, while one is killed, one is frozen, and PostgreSQL crashes: python -m bench.failover

The players use the window's own connection. At half of the tables they play Cubes against a bot, and at the rest
against each other. Some have a clock. A table's stall is its longest time without an answered move, from the fault
until every table is moving again.
"""

import argparse
import asyncio
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path

from boardroom_client.net.connection import Connection, new_id
from boardroom_client.net.dialling import Unreachable
from boardroom_protocol import PROTOCOL_VERSION, requests
from boardroom_protocol.answers import Snapshot
from boardroom_protocol.links import Link
from boardroom_protocol.refusals import Refusal
from boardroom_server.bots.catalogue import BOT_RATINGS
from boardroom_server.games.catalogue import GAMES
from boardroom_server.model.loading import load
from boardroom_server.ratings.rater import Rater
from boardroom_server.store import Store
from boardroom_server.store.postgres import PostgresDatabase
from tests.support.engines import fill_caches
from tests.support.ports import reserved_port
from tests.support.postgres import running_postgres
from tests.support.proxies import caddy
from tests.support.servers import ServerProcess

TARGET_SECONDS = 10
_THINK_SECONDS = 0.5


class Player:
    def __init__(self, port):
        self._link, self._token, self.snapshot = Link("127.0.0.1", port), None, None
        self.has_news = asyncio.Event()
        self.connection = Connection(self._locate, requests.Hello(PROTOCOL_VERSION, "P"), self, self._hear)

    def secrets_for(self, server, link):
        return self._token, None

    def keep(self, link, welcome):
        self._token = welcome.token

    async def stay_connected(self):
        while True:
            try:
                await self.connection.run()
            except Unreachable:  # Only a first attempt gives up.
                await asyncio.sleep(0.2)

    async def ask(self, kind, *fields, **named):
        return await self.connection.request(kind(new_id(), *fields, **named))

    async def _locate(self):
        return self._link

    def _hear(self, news):
        if isinstance(news, Snapshot):
            self.snapshot = news
            self.has_news.set()


class Table:
    """One game after another. `answered` has the table, seq and pile of each move that was acknowledged."""

    def __init__(self, port, has_bot, has_clock):
        self._terms = {"clock": 300} if has_clock else None
        self.players = [Player(port) for _ in range(2 - has_bot)]
        self.answered, self.moved_at, self.is_stopping = [], [], False

    async def play(self):
        host, *guests = self.players
        while not self.is_stopping:
            seats = ("me", "open" if guests else "bot:beginner")
            table = (await host.ask(requests.Create, "cubes", seats, terms=self._terms)).table
            for guest in guests:
                await guest.ask(requests.Join, table)
            await host.ask(requests.Start, table)
            await asyncio.gather(*(self._play_seat(player, table) for player in self.players))
            for player in self.players:
                await player.ask(requests.Leave, table)

    async def _play_seat(self, player, table):
        seq = 0
        while not self.is_stopping:
            now = player.snapshot
            if now is not None and now.table == table and now.status == "finished":
                return
            if now is None or now.table != table or now.seq < seq or now.seat not in now.waiting_on:
                player.has_news.clear()
                await player.has_news.wait()
                continue
            await asyncio.sleep(random.uniform(0, 2 * _THINK_SECONDS))
            pile = random.choice(now.view["offers"]["drop"])
            try:
                seq = (await player.ask(requests.Act, table, {"type": "drop", "pile": pile}, None, now.prompt)).seq
            except Refusal:  # A stand-in has moved meanwhile.
                continue
            self.answered.append((table, seq, pile))
            self.moved_at.append(time.monotonic())

    def stall(self, since, until):
        moments = [since, *(each for each in self.moved_at if since < each < until), until]
        return max(later - earlier for earlier, later in pairwise(moments))

    def stop(self):
        self.is_stopping = True
        for player in self.players:
            player.has_news.set()


async def audit(url, tables):
    """Returns what is wrong: the journal must hold the acknowledged moves and no others, and rate each game once."""
    store, stored, finished = Store(await PostgresDatabase.open(url)), [], 0
    try:
        await Rater(store.ratings, BOT_RATINGS).catch_up()
        for (table,) in await store.database.query("SELECT id FROM tables"):
            async for state, entry in load(store.journal, GAMES, table):
                stored += [(table, state.seq, entry.intent["pile"])] if entry.cause == "act" else []
            finished += len(state.players) * (state.decided is not None)
        ((rated,),) = await store.database.query("SELECT coalesce(sum(games), 0) FROM ratings")
    finally:
        await store.database.close()
    answered, stored = Counter(move for table in tables for move in table.answered), Counter(stored)
    print(f"{answered.total():,} moves were acknowledged, and {finished} results rated.")
    faults = {"lost": (answered - stored).total(), "doubled": (stored - answered).total(), "misrated": rated - finished}
    return {name: count for name, count in faults.items() if count}


async def play_through_failures(postgres, nodes, port, count, seconds):
    """Returns the worst stall after each fault, and the audit's faults."""
    tables, stalls = [Table(port, has_bot=number % 2, has_clock=number % 4 < 2) for number in range(count)], {}
    connections = {player: asyncio.create_task(player.stay_connected()) for table in tables for player in table.players}
    playing = asyncio.gather(*(table.play() for table in tables))

    async def until_all_move():
        since = time.monotonic()
        async with asyncio.timeout(60):
            while not all(table.moved_at and table.moved_at[-1] > since for table in tables):
                assert not playing.done(), playing.exception()
                await asyncio.sleep(0.1)

    async def watch(name, seconds=0):
        began = time.monotonic()
        await asyncio.sleep(seconds)
        await until_all_move()
        stalls[name] = max(table.stall(began, time.monotonic()) for table in tables)

    await until_all_move()
    await watch("no fault")
    nodes[0].kill()
    await watch("a node is killed", seconds)
    await asyncio.to_thread(nodes[0].start)
    await asyncio.sleep(2)  # Caddy finds it healthy.
    for table in tables:  # So that tables are split between the nodes again.
        connections[guest := table.players[-1]].cancel()
        connections[guest] = asyncio.create_task(guest.stay_connected())
    await until_all_move()
    nodes[1].popen.send_signal(signal.SIGSTOP)
    await watch("the other is frozen", seconds)
    nodes[1].popen.send_signal(signal.SIGCONT)
    await watch("it wakes", seconds / 3)
    await asyncio.to_thread(postgres.crash)
    await asyncio.sleep(seconds)
    await asyncio.to_thread(postgres.start)
    await watch("PostgreSQL is back", seconds / 3)
    for table in tables:
        table.stop()
    await asyncio.wait_for(playing, 60)
    for connection in connections.values():
        assert not connection.done(), connection.exception()
        connection.cancel()
    for node in nodes:
        node.kill()
    return stalls, await audit(postgres.url, tables)


def run(count, seconds, log=subprocess.DEVNULL):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="boardroom-")))
        postgres, nodes = stack.enter_context(running_postgres()), []
        for _ in range(2):
            flags = ["--no-rate-limits", "--database", postgres.url]
            nodes.append(ServerProcess(folder, *flags, port=stack.enter_context(reserved_port()), stderr=log))
            stack.callback(nodes[-1].kill)
        port = stack.enter_context(reserved_port())
        stack.callback(caddy(folder, port, *(node.port for node in nodes), log=log).kill)
        return asyncio.run(play_through_failures(postgres, nodes, port, count, seconds))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=15, help="how long each fault lasts")
    parser.add_argument("--log", action="store_true", help="show the nodes' logs")
    arguments = parser.parse_args()
    fill_caches()
    stalls, faults = run(arguments.tables, arguments.seconds, None if arguments.log else subprocess.DEVNULL)
    for name, seconds in stalls.items():
        print(f"{name:22} the worst stall is {seconds:.1f} s")
    if faults or max(stalls.values()) > TARGET_SECONDS:
        sys.exit(f"Faults: {faults or 'none'}. The target for a stall is {TARGET_SECONDS} s.")
    print("None was lost or doubled.")


if __name__ == "__main__":
    main()
