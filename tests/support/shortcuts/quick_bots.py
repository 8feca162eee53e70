"""The real bots for tests that only need opponents: on threads, which spares a process, and with little time."""

import asyncio
import io
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import msgspec

from boardroom_botkit import pipes
from boardroom_server.bots import worker
from boardroom_server.bots.pool import BotPool
from boardroom_server.bots.question import Question, Reply

THINKING_SECONDS = 0.05
# An engine thinks about one position at a time.
_threads = defaultdict(lambda: ThreadPoolExecutor(1, thread_name_prefix="bot"))


class _Thinker:
    is_running = True

    def __init__(self):
        self.is_wanted, self._stop = True, Event()

    async def ask(self, question, digests):
        question = msgspec.msgpack.decode(pipes.framed(question)[pipes.LENGTH.size :], type=Question)
        if not question.reviewing:
            question = msgspec.structs.replace(question, seconds=THINKING_SECONDS)
        self._stop, replies = Event(), io.BytesIO()
        thread = _threads[question.game, question.level]
        await asyncio.wrap_future(thread.submit(worker._answer, question, self._stop, replies))
        replies.seek(0)
        return msgspec.msgpack.decode(pipes.read(replies), type=Reply)

    def interrupt(self):
        self.is_wanted = False
        self._stop.set()

    async def stop(self):
        self._stop.set()


class QuickBots(BotPool):
    def __init__(self):
        super().__init__()
        self._most = 1

    def _new_worker(self):
        return _Thinker()
