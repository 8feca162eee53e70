"""Asks a bot's file for moves. It runs in a process of its own, which is the only way to stop one that hangs."""

import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any

import msgspec

from boardroom_botkit import messages, pipes

SECONDS_A_MOVE = 10.0
MOST_BREAKDOWNS_A_GAME = 3
_SECONDS_TO_LOAD = 60.0
_SECONDS_TO_TELL = 1.0


class BotFault(Exception):
    """The message is one line."""

    def __init__(self, message: str, traceback: str = "") -> None:
        super().__init__(message)
        self.traceback = traceback


class BotFile:
    def __init__(self, path: Path, seconds: float = SECONDS_A_MOVE) -> None:
        self.path = path
        self._seconds = seconds
        self._process: subprocess.Popen[bytes] | None = None
        self._replies: SimpleQueue[bytes | None] = SimpleQueue()
        self._has: Mapping[str, bytes] | None = None
        self.breakdowns = 0
        """How often in this game it has hung or died."""

    @property
    def is_given_up(self) -> bool:
        """Waiting for it on every move would stall the game."""
        return self.breakdowns >= MOST_BREAKDOWNS_A_GAME

    def load(self) -> None:
        """Raises `BotFault` if the file is no bot."""
        if self._process is not None:
            return
        if not self.path.is_file():
            raise BotFault("There is no such file.")
        command = [sys.executable, "-P", "-m", "boardroom_botkit.child", str(self.path)]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._replies, self._has = SimpleQueue(), None
        Thread(target=_listen, args=(self._process.stdout, self._replies), daemon=True).start()
        try:
            self._reply(_SECONDS_TO_LOAD)
        except BotFault:
            self.close()
            raise

    def choose(self, game: str, view: object, attachments: Mapping[str, bytes], seed: int) -> dict[str, Any]:
        """The intent, which the rules have yet to judge. Raises `BotFault`."""
        self.load()
        assert self._process is not None
        assert self._process.stdin is not None
        new, self._has = None if attachments == self._has else dict(attachments), attachments
        with suppress(OSError):  # If it has died, the reply says so.
            pipes.write(self._process.stdin, messages.Question(game, view, new, seed))
        intent: dict[str, Any] = self._reply(self._seconds)
        return intent

    def close(self) -> None:
        process, self._process = self._process, None
        if process is not None and process.stdin is not None:
            process.kill()
            process.wait()
            with suppress(OSError):
                process.stdin.close()

    def _reply(self, seconds: float) -> Any:
        try:
            data, trouble, where = self._replies.get(timeout=seconds), "Its process ended.", ""
        except Empty:
            data, trouble, where = None, f"It gave no answer within {seconds:g} s.", self._whereabouts()
        if data is None:
            self.close()
            self.breakdowns += 1
            raise BotFault(trouble + " It is not asked again in this game." * self.is_given_up, where)
        reply = msgspec.msgpack.decode(data, type=messages.Reply)
        if reply.fault is not None:
            raise BotFault(reply.fault, reply.traceback)
        return reply.intent

    def _whereabouts(self) -> str:
        if self._process is not None and self._process.stdin is not None:
            with suppress(OSError, Empty):
                pipes.write(self._process.stdin, messages.Prod())
                if data := self._replies.get(timeout=_SECONDS_TO_TELL):
                    return msgspec.msgpack.decode(data, type=messages.Reply).traceback
        return ""


def _listen(source: IO[bytes], replies: SimpleQueue[bytes | None]) -> None:
    with source:
        while (reply := pipes.read(source)) is not None:
            replies.put(reply)
    replies.put(None)
