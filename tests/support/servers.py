"""Real servers for tests: in the test's event loop, on a thread, or as a process."""

import asyncio
import subprocess
import sys
import threading
import time
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field

import psutil

from boardroom_server.bots.pool import BotPool
from boardroom_server.games.catalogue import GAMES
from boardroom_server.net.listener import listening
from boardroom_server.store.sqlite import SqliteJournal
from boardroom_server.tables.autopilot import Timing
from boardroom_server.tables.hall import Hall
from tests.support.wire import Wire


class FaultyJournal(SqliteJournal):
    """The real database, with hooks before and after the next write."""

    before = after = None

    async def append(self, record, files):
        before, after, self.before, self.after = self.before, self.after, None, None
        if before:
            await before(record)
        await super().append(record, files)
        if after:
            await after(record)


@dataclass
class Server:
    port: int
    hall: Hall
    journal: SqliteJournal
    wires: list = field(default_factory=list)

    async def open(self, **options):
        self.wires.append(wire := await Wire.open(self.port, **options))
        return wire

    async def player(self, name="Ada", token=None, **fields):
        wire = await self.open()
        await wire.hello(name, token, **fields)
        return wire

    async def table(self, seats, *, game="conquest", start=True, **create):
        """Its creator and a guest for each open seat, each with the latest snapshot."""
        wires = [await self.player("P0")]
        table = (await wires[0].ok("create", game=game, seats=seats, **create))["table"]
        for number in range(seats.count("open")):
            wires.append(guest := await self.player(f"P{number + 1}"))
            await guest.ok("join", table=table)
        if start:
            await wires[0].ok("start", table=table)
        for wire in wires:
            await wire.until(lambda snapshot: not start or snapshot["status"] != "waiting")
        return wires


@asynccontextmanager
async def running_server(folder, *, game=None, journal_kind=SqliteJournal, bots=None, timing=None, rate_limits=False):
    async with AsyncExitStack() as stack:
        journal, bots = journal_kind(folder / "boardroom.db"), bots or BotPool()
        hall = Hall(journal, {game.name: game} if game else GAMES, bots, timing or Timing())
        for part in (journal, bots, hall):
            stack.push_async_callback(part.close)
        port = await stack.enter_async_context(listening(hall, journal, "127.0.0.1", 0, rate_limits=rate_limits))
        server = Server(port, hall, journal)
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
    def __init__(self, folder):
        self.folder = folder
        self.port = 0
        self.start()

    def start(self):
        """On the same port, the second time."""
        arguments = ["serve", "--port", str(self.port), "--data", str(self.folder), "--no-rate-limits"]
        self.popen = subprocess.Popen([*SERVER_COMMAND, *arguments], stdout=subprocess.PIPE, text=True)
        with self.popen.stdout:
            self.first_line = self.popen.stdout.readline()
        self.port = int(self.first_line.rpartition(":")[2])

    def kill(self):
        self.popen.kill()
        self.popen.wait()

    async def player(self, name="Ada", token=None):
        wire = await Wire.open(self.port)
        await wire.hello(name, token)
        return wire
