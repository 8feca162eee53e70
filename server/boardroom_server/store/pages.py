"""Damage to an SQLite file itself, below the records."""

import asyncio
import logging
import re
import sqlite3
import threading
import time
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from boardroom_server.store.database import CannotOpen
from boardroom_server.store.reading import reading_sqlite

log = logging.getLogger(__name__)

ADVICE = (
    "Stop the server. `boardroom-server check` names the damaged tables. "
    "Then `restore` an earlier backup, or take a `backup`, which saves all that can be read, and `restore` that."
)
LEAST_REST_SECONDS = 1.0
# Looking for damage takes at most one part in so many of one core.
_REST_FACTOR = 100
_WAIT_SECONDS = 1.0
_STEPS_BETWEEN_STOPS = 100_000
_ODD_RECORD = re.compile(r"row (\d+) missing from index (?:requests|sqlite_autoindex_records_1)")
_TABLE_OF_ROW = "SELECT table_id FROM records INDEXED BY sqlite_autoindex_records_1 WHERE +rowid = ?"


class PageDamage(Struct, frozen=True):
    """`faults` are in SQLite's words. `tables` have a record that disagrees with an index."""

    faults: tuple[str, ...] = ()
    tables: tuple[str, ...] = ()


def is_damage(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def page_damage(db: sqlite3.Connection) -> PageDamage:
    faults, tables = _faults(db, "integrity_check"), list[str]()
    for row in _ODD_RECORD.findall("\n".join(faults)):
        with suppress(sqlite3.Error):
            tables += [str(table) for (table,) in db.execute(_TABLE_OF_ROW, (int(row),))]
    return PageDamage(tuple(faults), tuple(tables))


def _faults(db: sqlite3.Connection, check: str) -> list[str]:
    try:
        lines = [line for (text,) in db.execute(f"PRAGMA {check}") for line in text.splitlines()]
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
        return [str(error)]
    return [line for line in lines if line != "ok" and not line.startswith("***")]


class PageWatch:
    """Knows whether a running server's file is damaged. Once it is, it stays so until the server stops."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._is_damaged = False
        self._is_closed = threading.Event()
        self._looking: asyncio.Task[None] | None = None
        self._rests_until = 0.0

    def notice(self, error: sqlite3.Error) -> None:
        if is_damage(error):
            self._found(str(error))

    def look(self) -> None:
        """Reads all pages on a thread, unless that was done lately."""
        is_idle = self._looking is None or self._looking.done()
        if is_idle and not self._is_damaged and time.monotonic() >= self._rests_until:
            self._looking = asyncio.create_task(asyncio.to_thread(self._read_all))

    async def is_damaged(self) -> bool:
        self.look()
        if self._looking is not None and not self._looking.done():
            await asyncio.wait([self._looking], timeout=_WAIT_SECONDS)
        return self._is_damaged

    async def close(self) -> None:
        self._is_closed.set()
        if self._looking is not None:
            await self._looking

    def _read_all(self) -> None:
        started = time.monotonic()
        try:
            # A connection of its own, which holds up no move, and has no page in its cache.
            with suppress(CannotOpen, OSError), reading_sqlite(self._path) as db:
                db.set_progress_handler(self._is_closed.is_set, _STEPS_BETWEEN_STOPS)
                if faults := _faults(db, "quick_check(1)"):
                    self._found(faults[0])
        except sqlite3.Error as error:
            self.notice(error)
        now = time.monotonic()
        self._rests_until = now + max(LEAST_REST_SECONDS, (now - started) * _REST_FACTOR)

    def _found(self, fault: str) -> None:
        if not self._is_damaged:
            self._is_damaged = True
            log.error("The database %s is damaged (%s). %s", self._path, fault, ADVICE)
