"""Workers that can stand in for each other. They start before they are needed, and leave when they no longer are."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from heapq import nlargest
from weakref import WeakValueDictionary

from boardroom_server.bots.worker_process import FAILURES, WorkerProcess

START_SECONDS = 60.0
# A question that has waited this long for a busy worker has another one started. It takes whichever is free first.
_PATIENCE_SECONDS = 0.1
_LOOKS_WHILE_IDLE = 10


class WorkerGroup:
    """Its workers warm up for that game and level. It keeps one for each of its `tables`, up to `most_kept`."""

    def __init__(
        self, new_worker: Callable[[], WorkerProcess], game: str, level: str, most: int, most_kept: int, idle: float
    ) -> None:
        self._new_worker, self._game, self._level = new_worker, game, level
        self._most, self._most_kept, self._idle_seconds = most, most_kept, idle
        self.needed_at: dict[WorkerProcess, float] = {}
        """Has all of its workers."""
        self._tables: set[str] = set()
        # Last in, first out, so that those which are not needed stay idle and leave.
        self._idle = asyncio.LifoQueue[WorkerProcess]()
        self._next_in_line = WeakValueDictionary[str, asyncio.Lock]()
        self._waiting = 0
        self._starting: set[asyncio.Task[None]] = set()
        self._dismisser: asyncio.Task[None] | None = None

    def keep_for(self, table: str) -> None:
        self._tables.add(table)
        if len(self.needed_at) < self._kept:
            self._add_worker()

    def release(self, table: str) -> None:
        if table in self._tables:
            # The dismisser's looks miss a table that needs a worker only for a moment.
            for worker in nlargest(self._kept, self.needed_at, key=self.needed_at.__getitem__):
                self.needed_at[worker] = time.monotonic()
            self._tables.remove(table)

    async def take(self, asker: str) -> WorkerProcess:
        """Askers take turns, however many questions each has. It must be given back."""
        if not self.needed_at:
            self._add_worker()
        self._waiting += 1
        impatience = asyncio.get_running_loop().call_later(_PATIENCE_SECONDS, self._grow)
        try:
            async with self._next_in_line.setdefault(asker, asyncio.Lock()):
                return await self._idle.get()
        finally:
            self._waiting -= 1
            impatience.cancel()

    def give_back(self, worker: WorkerProcess) -> None:
        if worker.is_running:
            self._rest(worker)
        else:
            self._starting.add(task := asyncio.create_task(self._start_ahead(worker)))
            task.add_done_callback(self._starting.discard)

    async def start(self, worker: WorkerProcess) -> None:
        try:
            async with asyncio.timeout(START_SECONDS):
                await worker.start(self._game, self._level)
        except FAILURES:
            await worker.stop()
            raise

    async def close(self) -> None:
        tasks = [*self._starting, *filter(None, [self._dismisser])]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await asyncio.gather(*(worker.stop() for worker in self.needed_at))

    @property
    def _kept(self) -> int:
        return min(len(self._tables), self._most_kept)

    def _grow(self) -> None:
        if self._waiting > len(self._starting) and len(self.needed_at) < self._most:
            self._add_worker()

    def _add_worker(self) -> None:
        self.needed_at[worker := self._new_worker()] = time.monotonic()
        self.give_back(worker)
        if self._dismisser is None or self._dismisser.done():
            self._dismisser = asyncio.create_task(self._dismiss_the_idle())

    async def _start_ahead(self, worker: WorkerProcess) -> None:
        with suppress(*FAILURES):  # Its first question tries again, and reports the cause.
            await self.start(worker)
        self._rest(worker)

    def _rest(self, worker: WorkerProcess) -> None:
        self.needed_at[worker] = time.monotonic()
        self._idle.put_nowait(worker)

    async def _dismiss_the_idle(self) -> None:
        while self.needed_at:
            await asyncio.sleep(self._idle_seconds / _LOOKS_WHILE_IDLE)
            now, leaving = time.monotonic(), []
            for worker in reversed([self._idle.get_nowait() for _ in range(self._idle.qsize())]):
                is_needed = self._waiting or len(self.needed_at) <= self._kept
                if is_needed or now - self.needed_at[worker] < self._idle_seconds:
                    self._idle.put_nowait(worker)
                else:
                    del self.needed_at[worker]
                    leaving.append(worker)
            await asyncio.gather(*(worker.stop() for worker in leaving))
