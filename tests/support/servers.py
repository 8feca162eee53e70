"""Real servers for tests: in the test's event loop, on a thread, or as a process."""

import asyncio
import subprocess
import sys
import threading
import time
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress

import psutil

from boardroom_server.bots.pool import BotPool
from boardroom_server.cli.assembly import assembled
from boardroom_server.cli.database import open_database
from boardroom_server.cli.settings import Settings
from boardroom_server.games.catalogue import GAMES
from boardroom_server.store import Store
from boardroom_server.store.journal import Journal
from boardroom_server.tables.timeouts import Timing
from tests.support.wire_client import WireClient


async def records_in(journal, table, after=0):
    return [record async for record in journal.scan(table, after)]


class FaultyJournal(Journal):
    """The real database, with hooks before and after the next write."""

    before = after = None

    async def append(self, record, *rest):
        before, after, self.before, self.after = self.before, self.after, None, None
        if before:
            await before(record)
        await super().append(record, *rest)
        if after:
            await after(record)


class Server:
    def __init__(self, parts):
        self.port, self.router, self.admission, self.housekeeper = (
            parts.link.port,
            parts.router,
            parts.admission,
            parts.housekeeper,
        )
        self.store = self.router.services.store
        self.journal, self.sqlite = self.store.journal, getattr(self.store.database, "_db", None)
        self.wires = []

    async def skip(self, seconds):
        """Lets time pass for the tables."""
        self.router.services.served_time.offset += seconds
        for table in list(self.router.table_cache.tables.values()):
            table.after_change()
        await self.housekeeper.wake_due_tables()

    async def notices(self, condition):
        async with asyncio.timeout(30):
            while not condition():
                await asyncio.sleep(0.005)

    async def loses(self, wire):
        """Cuts the connection, and waits until the server has seen that."""
        player, table = wire.welcome["player"], self.router.table_cache.tables[wire.table]
        wire.cut()
        await self.notices(lambda: player not in table.audience.present)

    async def open(self, **options):
        self.wires.append(wire := await WireClient.open(self.port, **options))
        return wire

    async def player(self, name="Ada", token=None, **fields):
        wire = await self.open()
        await wire.hello(name, token, **fields)
        return wire

    async def table(self, seats, *, game="conquest", start=True, company=False, **create):
        """Its creator and a guest for each open seat, each with the latest snapshot."""
        wires = [await self.player("P0", company=company)]
        table = (await wires[0].ok("create", game=game, seats=seats, **create))["table"]
        for number in range(seats.count("open")):
            wires.append(guest := await self.player(f"P{number + 1}", company=company))
            await guest.ok("join", table=table)
        if start:
            await wires[0].ok("start", table=table)
        for wire in wires:
            await wire.until(lambda snapshot: not start or snapshot["status"] != "waiting")
        return wires


@asynccontextmanager
async def running_server(
    folder, *, game=None, journal_kind=Journal, bots=None, timing=None, for_window=None, **settings
):
    settings = Settings(**{"port": 0, "data": str(folder), "no_rate_limits": "limits" not in settings} | settings)
    store = Store(await open_database(settings, may_migrate=True))
    store.journal = journal_kind(store.database)
    games = GAMES | {game.name: game} if game else GAMES
    async with assembled(settings, store, games, bots or BotPool(), timing or Timing(), for_window) as parts:
        server = Server(parts)
        yield server
        for wire in server.wires:
            wire.cut()


@contextmanager
def server_thread(folder, **parts):
    """For tests that drive a window. Yields the server, and a function that runs a coroutine beside it."""
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()

    def run(coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, loop).result(30)

    stack = AsyncExitStack()
    try:
        yield run(stack.enter_async_context(running_server(folder, **parts))), run
    finally:
        run(stack.aclose())
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


SERVER_COMMAND = [sys.executable, "-m", "boardroom_server"]


def assert_ended(processes):
    """An orphan that has ended may linger as a zombie."""
    deadline = time.monotonic() + 30
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            while process.status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < deadline, process.cmdline()
                time.sleep(0.02)


class ServerProcess:
    def __init__(self, folder, *flags, port=0, stderr=None, command=SERVER_COMMAND):
        self._flags, self._stderr = list(map(str, flags or ["--no-rate-limits"])), stderr
        self._command = command
        self.folder = folder
        self.port = port
        self.start()

    def start(self):
        """On the same port, the second time."""
        arguments = ["serve", "--port", str(self.port), "--data", str(self.folder), *self._flags]
        self.popen = subprocess.Popen(
            [*self._command, *arguments], stdout=subprocess.PIPE, stderr=self._stderr, text=True
        )
        with self.popen.stdout:
            self.first_line = self.popen.stdout.readline()
        self.port = int(self.first_line.rpartition(":")[2])

    def kill(self):
        self.popen.kill()
        self.popen.wait()

    async def player(self, name="Ada", token=None, **fields):
        wire = await WireClient.open(self.port)
        await wire.hello(name, token, **fields)
        return wire
