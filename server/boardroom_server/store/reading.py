"""A database of any release, opened only to be read. Its server may be running."""

import itertools
import re
import sqlite3
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from boardroom_server.store.database import CannotOpen, RecordRow, Statement, Unavailable
from boardroom_server.store.migrations import version_of

_NO_ROOM = ("SQLITE_CANTOPEN", "SQLITE_IOERR", "SQLITE_FULL", "SQLITE_READONLY")
_WITHOUT_LOCKS = "win32-none" if sys.platform == "win32" else "unix-none"


class ReadOnlyDatabase:
    server_id = ""

    def __init__(self, fetch: Callable[[str, Sequence[object]], Awaitable[list[Any]]]) -> None:
        self._fetch = fetch

    async def query(self, sql: str, *values: object) -> list[Any]:
        return await self._fetch(sql, values)

    def write(self, statements: Sequence[Statement]) -> Awaitable[None]:
        raise Unavailable("it is open only for reading")

    def append(self, row: RecordRow, extras: Sequence[Statement], lease: str | None) -> Awaitable[None]:
        return self.write(extras)

    async def close(self) -> None:
        """Whoever made the connection closes it."""


@contextmanager
def reading_sqlite(path: Path) -> Iterator[sqlite3.Connection]:
    """Raises `sqlite3.Error` and `CannotOpen`."""
    try:
        db, before = _connect(path, "mode=ro"), None
    except sqlite3.OperationalError as error:
        if not error.sqlite_errorname.startswith(_NO_ROOM):
            raise
        # Even a reader needs a -shm file, which a full or read-only disk denies it. A running server would have one.
        before = _stamps(path)
        # In exclusive mode SQLite keeps that file's content in memory. Read-only, it could not take the lock.
        has_log = Path(f"{path}-wal").exists()
        db = _connect(path, f"mode=ro&vfs={_WITHOUT_LOCKS}" if has_log else "immutable=1", is_exclusive=True)
    with closing(db):
        yield db
        if before is not None and before != _stamps(path):
            raise CannotOpen("it changed while it was read. Try again")


def over_sqlite(db: sqlite3.Connection) -> ReadOnlyDatabase:
    async def fetch(sql: str, values: Sequence[object]) -> list[Any]:
        try:
            return db.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise Unavailable(str(error)) from error

    return ReadOnlyDatabase(fetch)


@asynccontextmanager
async def reading_postgres(url: str) -> AsyncIterator[ReadOnlyDatabase]:
    # Imported here, since the driver is an extra.
    import asyncpg

    from boardroom_server.store.postgres import connected

    async with connected(url) as connection:

        async def fetch(sql: str, values: Sequence[object]) -> list[Any]:
            numbers = itertools.count(1)
            try:
                return await connection.fetch(re.sub(r"\?", lambda _: f"${next(numbers)}", sql), *values)
            except asyncpg.InternalServerError as error:  # The class of damaged data. All else ends the reading.
                raise Unavailable(str(error)) from error

        if await connection.fetchval("SELECT to_regclass('boardroom')") is None:
            raise CannotOpen("it has no tables of Boardroom's. Check its name")
        version_of({row[0]: row[1] for row in await connection.fetch("SELECT key, value FROM boardroom")})
        yield ReadOnlyDatabase(fetch)


def _connect(path: Path, parameters: str, *, is_exclusive: bool = False) -> sqlite3.Connection:
    # SQLite refuses a host in a URI, so that of a network drive goes into the path.
    parts = urlsplit(path.resolve().as_uri())
    place = f"//{parts.netloc}{parts.path}" if parts.netloc else parts.path
    db = sqlite3.connect(f"file://{place}?{parameters}", uri=True, isolation_level=None)
    db.text_factory = lenient_text  # Damaged text must not end the reading.
    try:
        if is_exclusive:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
        db.execute("SELECT count(*) FROM sqlite_master").fetchall()
    except sqlite3.Error:
        db.close()
        raise
    except UnicodeDecodeError:  # SQLite's complaint quotes the damaged bytes.
        db.close()
        raise CannotOpen("its schema is damaged") from None
    return db


def _stamps(path: Path) -> list[tuple[int, int]]:
    found = [file.stat() for file in (path, Path(f"{path}-wal")) if file.exists()]
    return [(each.st_size, each.st_mtime_ns) for each in found]


def lenient_text(data: bytes) -> str:
    return data.decode(errors="replace")
