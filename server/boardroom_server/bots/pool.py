"""Asks bots in worker processes. Unlike concurrent.futures, it can stop one worker that overruns."""

import asyncio
import os
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from weakref import WeakValueDictionary

import msgspec

from boardroom_botkit.pipes import LENGTH, framed
from boardroom_server.bots.question import STOP, Envelope, NotReady, Question, Reply

# -P: a stray random.py in the folder that the host started from must not replace the real one.
WORKER_COMMAND = (sys.executable, "-P", "-m", "boardroom_server.bots.worker")
DEADLINE_SECONDS = 10.0
_FEWEST_WORKERS, _MOST_WORKERS = 2, 8


class BotFault(Exception):
    pass


class _Worker:
    def __init__(self, command: Sequence[str]) -> None:
        self._command = command
        self._process: asyncio.subprocess.Process | None = None
        self._has_files: set[str] = set()
        self.is_wanted = True

    async def ask(self, question: Question, digests: Mapping[str, str]) -> Reply:
        if self._process is None or self._process.returncode is not None:
            pipe = asyncio.subprocess.PIPE
            self._process = await asyncio.create_subprocess_exec(*self._command, stdin=pipe, stdout=pipe)
            self._has_files.clear()
        if not self.is_wanted:
            return Reply()
        questions, replies = self._process.stdin, self._process.stdout
        assert questions is not None
        assert replies is not None
        new_files = {
            digest: question.attachments[role] for role, digest in digests.items() if digest not in self._has_files
        }
        self._has_files.update(new_files)
        bare = msgspec.structs.replace(question, attachments={})
        questions.write(framed(Envelope(bare, dict(digests), new_files)))
        await questions.drain()
        header = await replies.readexactly(LENGTH.size)
        return msgspec.msgpack.decode(await replies.readexactly(*LENGTH.unpack(header)), type=Reply)

    def interrupt(self) -> None:
        self.is_wanted = False
        if self._process is not None and self._process.stdin is not None:
            with suppress(OSError, RuntimeError):
                self._process.stdin.write(STOP)

    async def stop(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


class BotPool:
    """Each level of each game has workers of its own, so that a long thinker never holds up a quick one."""

    def __init__(self, command: Sequence[str] = WORKER_COMMAND, deadline: float = DEADLINE_SECONDS) -> None:
        self._command = command
        self._deadline = deadline
        self._workers: list[_Worker] = []
        self._idle: defaultdict[tuple[str, str], asyncio.LifoQueue[_Worker]] = defaultdict(self._new_lane)
        self._next_in_line: WeakValueDictionary[tuple[str, str, str], asyncio.Lock] = WeakValueDictionary()
        self._jobs: set[asyncio.Task[Reply]] = set()

    async def ask(
        self,
        question: Question,
        digests: Mapping[str, str],
        asker: str = "",
        charge: Callable[[float], None] | None = None,
    ) -> Reply:
        """A reply whose intent is a map, still unchecked. Cancelling it stops the bot.

        `digests` names the attachments. Askers take turns, however many questions each has. `charge` is told the
        seconds for which a worker was busy.
        """
        async with self._next_in_line.setdefault((question.game, question.level, asker), asyncio.Lock()):
            worker = await self._idle[question.game, question.level].get()
        worker.is_wanted = True
        job = asyncio.create_task(self._consult(worker, question, digests))
        self._jobs.add(job)
        if charge is not None:
            began = time.monotonic()
            job.add_done_callback(lambda _: charge(time.monotonic() - began))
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
        await asyncio.gather(*(worker.stop() for worker in self._workers))

    def _new_lane(self) -> asyncio.LifoQueue[_Worker]:
        # Last in, first out: a further process starts only when the running ones are all busy.
        lane: asyncio.LifoQueue[_Worker] = asyncio.LifoQueue()
        for _ in range(min(_MOST_WORKERS, max(_FEWEST_WORKERS, os.cpu_count() or 1))):
            self._workers.append(worker := _Worker(self._command))
            lane.put_nowait(worker)
        return lane

    async def _consult(self, worker: _Worker, question: Question, digests: Mapping[str, str]) -> Reply:
        try:
            async with asyncio.timeout(self._deadline):
                return await worker.ask(question, digests)
        except (OSError, EOFError, RuntimeError, msgspec.DecodeError) as error:
            await worker.stop()
            is_late = isinstance(error, TimeoutError)
            return Reply(
                fault=f"no answer within {self._deadline:g} s" if is_late else f"its process failed: {error!r}"
            )
        finally:
            self._idle[question.game, question.level].put_nowait(worker)
