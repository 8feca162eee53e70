"""The server's end of one worker: a process that is started, asked and stopped."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress

import msgspec

from boardroom_botkit.pipes import LENGTH, framed
from boardroom_server.bots.question import STOP, Envelope, Question, Reply

FAILURES = (OSError, EOFError, RuntimeError, msgspec.DecodeError)


class WorkerProcess:
    """`start` and `ask` can raise one of `FAILURES`. After that, or a cancellation, it must be stopped."""

    def __init__(self, command: Sequence[str]) -> None:
        self._command = command
        self._process: asyncio.subprocess.Process | None = None
        self._has_files: set[str] = set()
        self.is_wanted = True

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.returncode is None

    async def start(self, game: str, level: str) -> None:
        """Returns when it is ready to play at that level."""
        pipe = asyncio.subprocess.PIPE
        self._process = await asyncio.create_subprocess_exec(*self._command, stdin=pipe, stdout=pipe)
        self._has_files.clear()
        await self.ask(Question(game, level, 0, None, {}, 0), {})

    async def ask(self, question: Question, digests: Mapping[str, str]) -> Reply:
        assert self._process is not None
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
