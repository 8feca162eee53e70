"""Asks bots in worker processes. Unlike concurrent.futures, it can stop one worker that overruns."""

import asyncio
import os
import sys
import time
from collections.abc import Callable, Collection, Mapping, Sequence

from boardroom_server.bots.puzzle_work import PUZZLE_LEVEL
from boardroom_server.bots.question import NotReady, Question, Reply
from boardroom_server.bots.worker_group import WorkerGroup
from boardroom_server.bots.worker_process import FAILURES, WorkerProcess

# -P: a stray random.py in the folder that the host started from must not replace the real one.
WORKER_COMMAND = (sys.executable, "-P", "-m", "boardroom_server.bots.worker")
DEADLINE_SECONDS = 10.0
IDLE_SECONDS = 45.0
_FEWEST_WORKERS, _MOST_WORKERS = 2, 8
_MASTER = "master"


class BotFault(Exception):
    pass


class BotPool:
    """Each game's Master and the puzzles have workers of their own, so that none holds up the quick bots, who share.

    The `deadline` runs from when a worker is ready. One that nothing has needed for `idle` seconds leaves.
    """

    def __init__(
        self, command: Sequence[str] = WORKER_COMMAND, deadline: float = DEADLINE_SECONDS, idle: float = IDLE_SECONDS
    ) -> None:
        self._command, self._deadline, self._idle_seconds = command, deadline, idle
        self._most = min(_MOST_WORKERS, max(_FEWEST_WORKERS, os.cpu_count() or 1))
        self._groups: dict[str | None, WorkerGroup] = {}
        self._jobs: set[asyncio.Task[Reply]] = set()

    def keep_ready(self, table: str, game: str, levels: Collection[str]) -> None:
        """For that table, until it names other levels."""
        needed = {self._group(game, level) for level in levels}
        for group in self._groups.values():
            (group.keep_for if group in needed else group.release)(table)

    async def ask(
        self,
        question: Question,
        digests: Mapping[str, str],
        asker: str = "",
        charge: Callable[[float], None] | None = None,
    ) -> Reply:
        """A reply whose intent is a map, still unchecked. Cancelling it stops the bot.

        `digests` names the attachments. Askers take turns, however many questions each has. `charge` is told the
        seconds for which a worker thought.
        """
        group = self._group(question.game, question.level)
        worker = await group.take(asker)
        worker.is_wanted = True
        self._jobs.add(job := asyncio.create_task(self._consult(group, worker, question, digests, charge)))
        job.add_done_callback(self._jobs.discard)
        try:
            # The worker is free only when it has replied, and is kept: a new one would start cold.
            reply = await asyncio.shield(job)
        except asyncio.CancelledError:
            if not job.done():
                worker.interrupt()
            raise
        if reply.not_ready is not None:
            raise NotReady(reply.not_ready)
        if not isinstance(reply.intent, dict):
            raise BotFault(reply.fault or "its answer was no intent")
        return reply

    async def close(self) -> None:
        for job in self._jobs:
            job.cancel()
        await asyncio.gather(*self._jobs, return_exceptions=True)
        await asyncio.gather(*(group.close() for group in self._groups.values()))

    def _new_worker(self) -> WorkerProcess:
        return WorkerProcess(self._command)

    def _group(self, game: str, level: str) -> WorkerGroup:
        key = game if level == _MASTER else level if level == PUZZLE_LEVEL else None
        if key not in self._groups:
            most_kept = self._most if level == _MASTER else 1
            self._groups[key] = WorkerGroup(self._new_worker, game, level, self._most, most_kept, self._idle_seconds)
        return self._groups[key]

    async def _consult(
        self,
        group: WorkerGroup,
        worker: WorkerProcess,
        question: Question,
        digests: Mapping[str, str],
        charge: Callable[[float], None] | None,
    ) -> Reply:
        began = None
        try:
            if not worker.is_running:
                await group.start(worker)
            if not worker.is_wanted:
                return Reply()
            began = time.monotonic()
            async with asyncio.timeout(self._deadline):
                return await worker.ask(question, digests)
        except FAILURES as error:
            await worker.stop()
            is_late = isinstance(error, TimeoutError) and began is not None
            return Reply(
                fault=f"no answer within {self._deadline:g} s" if is_late else f"its process failed: {error!r}"
            )
        finally:
            if charge is not None and began is not None:
                charge(time.monotonic() - began)
            group.give_back(worker)
