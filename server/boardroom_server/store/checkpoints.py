"""Copies SQLite's write-ahead log into the database, while commits go on."""

import asyncio
import os
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path

LOG_BYTES = 8 * 2**20
CHECKPOINT = "PRAGMA wal_checkpoint(PASSIVE)"
_MOST_ROUNDS = 3
_SMALL_REST_BYTES = 256 * 2**10


class Checkpoints:
    """The writer must cut the log back to `LOG_BYTES` when it begins it anew, so that its size tells how full it is.

    The log can begin anew only when all of it is copied. So `finish` has the writer copy what it has added during
    a round of copying. Answers wait for that, so a large rest gets another round first.
    """

    def __init__(
        self, path: Path, finish: Callable[[], Awaitable[object]], on_error: Callable[[sqlite3.Error], None]
    ) -> None:
        self._path, self._log = path.resolve(), f"{path.resolve()}-wal"
        self._finish, self._on_error = finish, on_error
        self._copying: asyncio.Task[None] | None = None
        self._copied_at_size = self._rounds = 0
        self._file: int | None = None

    def after_commit(self) -> None:
        if self._copying is not None:
            return
        # Only with new pages. Before 3.51.3, SQLite can lose a commit that restarts the log as a checkpoint begins.
        if (size := self._log_size()) <= LOG_BYTES:
            self._copied_at_size = self._rounds = 0
        elif size != self._copied_at_size:
            self._copying = asyncio.create_task(self._checkpoint())

    async def wait(self) -> None:
        if self._copying is not None:
            await self._copying

    def close(self) -> None:
        """Only after the connections: closing a file ends all of this process's locks on it."""
        if self._file is not None:
            os.close(self._file)
            self._file = None

    def _log_size(self) -> int:
        try:
            return os.stat(self._log).st_size  # noqa: PTH116 - Three times as fast, and every commit asks.
        except OSError:
            return 0

    async def _checkpoint(self) -> None:
        """If it fails, as on a full disk, the log keeps everything, and a later commit tries again."""
        try:
            if await self._copy_a_round():
                await self._finish()
        except sqlite3.Error as error:
            self._on_error(error)
        finally:
            self._copied_at_size, self._copying = self._log_size(), None

    async def _copy_a_round(self) -> bool:
        """Whether the writer must now copy the rest."""
        size = self._log_size()
        try:
            if not await asyncio.to_thread(self._copy):
                return False
        except (OSError, sqlite3.Error):  # As when no more files can be opened. The writer has its own.
            return True
        self._rounds += 1
        added = self._log_size() - size
        return added > 0 and (added <= _SMALL_REST_BYTES or self._rounds >= _MOST_ROUNDS)

    def _copy(self) -> bool:
        """False if a reader, such as a backup, has held some of the log back."""
        if self._file is None:
            self._file = os.open(self._path, os.O_RDWR)
        # If the database has been moved away, SQLite would make an empty one and delete the log.
        if not os.path.samestat(os.fstat(self._file), self._path.stat()):
            raise FileNotFoundError(self._path)
        with closing(sqlite3.connect(self._path, isolation_level=None)) as db:
            db.execute("PRAGMA synchronous = FULL")
            db.execute("PRAGMA checkpoint_fullfsync = ON")
            is_busy, pages, copied = db.execute(CHECKPOINT).fetchone()
        # SQLite syncs the database only when it has copied the whole log, which would leave the wait to the writer.
        os.fsync(self._file)
        return bool(not is_busy and copied == pages)
