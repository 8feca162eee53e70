"""The database in one SQLite file. One thread talks to it, and commits the writes of all tables in groups."""

import asyncio
import os
import secrets
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, compress
from pathlib import Path
from typing import Any

from boardroom_protocol.files import PRIVATE_FILE
from boardroom_server.store.checkpoints import CHECKPOINT, LOG_BYTES, Checkpoints
from boardroom_server.store.database import (
    INSERT_RECORD,
    CannotOpen,
    Conflict,
    RecordRow,
    Statement,
    Unavailable,
    for_rows,
)
from boardroom_server.store.database_thread import DatabaseThread, settle
from boardroom_server.store.migrations import MIGRATIONS, SET_VALUE, version_of
from boardroom_server.store.pages import ADVICE, PageWatch, is_damage
from boardroom_server.store.reading import lenient_text

_BUSY_SECONDS = 2.0
# A commit costs more processor time than the move in it. So when this many writes come together, commits keep apart.
_CROWD = 3
# The larger the crowd, the longer the gap. At 10,000 tables the time saved shortens the slowest answers.
_GATHER_SECONDS_A_WRITE, _MOST_COUNTED_WRITES = 0.0015, 8
_NO_WAL = (
    "its folder cannot hold SQLite's write-ahead log, as on a network drive. "
    "Keep the database on a disk of this computer, with --data or --database"
)


class SqliteDatabase:
    def __init__(self, path: Path, *, may_migrate: bool = True) -> None:
        """Only whoever holds the data folder may migrate: an older server could be using it."""
        with suppress(OSError):  # SQLite would make it readable to all. Its other files get the rights of this one.
            os.close(os.open(path, os.O_CREAT | os.O_EXCL, PRIVATE_FILE))
        try:
            self._db = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        except sqlite3.Error as error:
            raise CannotOpen(f"Cannot open the database {path}: {error}.") from None
        # Otherwise damaged text fails the whole query, with a message that quotes it, seed and all.
        self._db.text_factory = lenient_text
        try:
            self.server_id = _prepare(self._db, may_migrate)
        except (sqlite3.Error, CannotOpen) as error:
            self._db.close()
            advice = f" {ADVICE}" if is_damage(error) else ""
            raise CannotOpen(f"Cannot open the database {path}: {error}.{advice}") from None
        self.pages = PageWatch(path)
        self._thread = DatabaseThread()
        self._checkpoints = Checkpoints(path, self._finish_checkpoint, self.pages.notice)
        self._waiting: list[tuple[Sequence[Statement], asyncio.Future[None]]] = []
        self._committer: asyncio.Task[None] | None = None

    async def close(self) -> None:
        if self._committer is not None:
            await self._committer
        await self._checkpoints.wait()
        await self.pages.close()
        await self._thread.run(self._db.close)
        self._thread.stop()
        self._checkpoints.close()

    async def query(self, sql: str, *values: object) -> list[Any]:
        try:
            return await self._thread.run(lambda: self._db.execute(sql, values).fetchall())
        except sqlite3.Error as error:
            self.pages.notice(error)
            raise Unavailable(str(error)) from error

    def write(self, statements: Sequence[Statement]) -> asyncio.Future[None]:
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((statements, done))
        if self._committer is None:
            self._committer = asyncio.create_task(self._commit_waiting())
        return done

    def append(self, row: RecordRow, extras: Sequence[Statement], lease: str | None) -> asyncio.Future[None]:
        """One server at a time has this database, so there is no lease to check."""
        return self.write(((INSERT_RECORD, row), *extras))

    async def _commit_waiting(self) -> None:
        """What arrives during one commit goes into the next."""
        loop = asyncio.get_running_loop()
        try:
            while self._waiting:
                batch, self._waiting, began = self._waiting, [], loop.time()
                errors = await self._thread.run(partial(self._commit, [write for write, _ in batch]))
                for (_, done), error in zip(batch, errors, strict=True):
                    settle(done, None, error)
                self._checkpoints.after_commit()
                if (writes := len(batch) + len(self._waiting)) >= _CROWD:
                    gap = _GATHER_SECONDS_A_WRITE * min(writes, _MOST_COUNTED_WRITES)
                    await asyncio.sleep(began + gap - loop.time())
        finally:
            self._committer = None

    async def _finish_checkpoint(self) -> None:
        await self._thread.run(lambda: self._db.execute(CHECKPOINT).fetchall())

    def _commit(self, writes: Sequence[Sequence[Statement]]) -> list[Exception | None]:
        """The records go first, all together. If that fails, they are tried one by one like the other writes."""
        is_record = [bool(write) and write[0][0] is INSERT_RECORD for write in writes]
        together = _merged(chain.from_iterable(compress(writes, is_record)))
        try:
            if len(together) == 1 and all(is_record) and self._attempt(together) is None:  # It commits by itself.
                return [None] * len(writes)
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                stored = is_record if self._attempt(together) is None else [False] * len(writes)
                return [None if done else self._attempt(write) for write, done in zip(writes, stored, strict=True)]
        except sqlite3.Error as error:
            self.pages.notice(error)
            return [Unavailable(str(error)) for _ in writes]

    def _attempt(self, statements: Sequence[Statement]) -> Exception | None:
        """A write that fails is undone whole, and the rest of the group goes through."""
        is_several = len(statements) > 1  # One statement undoes itself.
        failure: Exception | None = None
        if is_several:
            self._db.execute("SAVEPOINT write")
        try:
            for sql, values in statements:
                self._db.execute(sql, values)
        except sqlite3.IntegrityError as error:
            failure = Conflict(str(error))
        except (OverflowError, UnicodeEncodeError) as error:  # A value that SQLite cannot hold.
            failure = Unavailable(str(error))
        if is_several:
            if failure is not None:
                self._db.execute("ROLLBACK TO write")
            self._db.execute("RELEASE write")
        return failure


def _merged(statements: Iterable[Statement]) -> list[Statement]:
    """As few as can be, since each must win the GIL back several times."""
    rows = defaultdict[str, list[tuple[object, ...]]](list)
    for sql, values in statements:
        rows[sql].append(values)
    return [statement for sql, each in rows.items() for statement in for_rows(sql, each)]


def stored_values(db: sqlite3.Connection) -> dict[str, str]:
    """Refuses a database that is not ours, or too new. An empty one has no values."""
    tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    if tables and "boardroom" not in tables:
        raise CannotOpen("it belongs to another program")
    values: dict[str, str] = dict(db.execute("SELECT key, value FROM boardroom")) if tables else {}
    version_of(values)
    return values


def migrate(db: sqlite3.Connection, values: Mapping[str, str], to: int = len(MIGRATIONS)) -> str:
    """`values` are those that it has stored. Returns the server's id."""
    version, server_id = version_of(values), values.get("server_id") or secrets.token_hex(6)
    if version < to:
        with db:
            db.execute("BEGIN IMMEDIATE")
            for migration in MIGRATIONS[version:to]:
                for statement in migration:
                    db.execute(statement)
            db.executemany(SET_VALUE, [("schema", str(to)), ("server_id", server_id)])
    return server_id


def _prepare(db: sqlite3.Connection, may_migrate: bool) -> str:
    """Migrates the database and returns the server's id. It writes nothing to a file that it refuses."""
    try:
        values = stored_values(db)
        version_of(values, may_migrate=may_migrate)
        # Where it cannot be had, SQLite answers with the old mode, or fails at its shared memory.
        if db.execute("PRAGMA journal_mode = WAL").fetchone() != ("wal",):
            raise CannotOpen(_NO_WAL)
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # On macOS a plain fsync leaves the data in the drive's cache.
        server_id = migrate(db, values)
        db.execute("PRAGMA wal_autocheckpoint = 0")
        db.execute(f"PRAGMA journal_size_limit = {LOG_BYTES}")
        db.execute("PRAGMA temp_store = MEMORY")  # Or what a statement may have to undo is written to a file.
        return server_id
    except UnicodeDecodeError:  # SQLite's complaint quotes the damaged bytes.
        raise CannotOpen("its schema is damaged") from None
    except sqlite3.OperationalError as error:
        name = getattr(error, "sqlite_errorname", "")
        if name in ("SQLITE_IOERR_SHMMAP", "SQLITE_IOERR_SHMLOCK", "SQLITE_IOERR_LOCK"):
            raise CannotOpen(_NO_WAL) from None
        if name in ("SQLITE_IOERR_SHMSIZE", "SQLITE_IOERR_SHMOPEN"):
            raise CannotOpen("there is no room for SQLite's write-ahead log beside it. Free some space") from None
        raise
