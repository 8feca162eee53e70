"""Copies what can still be read of an SQLite file with damaged pages."""

import math
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from boardroom_server.store.file_uses import KEEP_ALL_FILES
from boardroom_server.store.migrations import LASTING_TABLES
from boardroom_server.store.pages import is_damage
from boardroom_server.store.sqlite import migrate, stored_values

# Rows are tried one by one past a damaged page. So many in vain mean that the rest is out of reach.
_MOST_MISSES = 200_000
# No body has this checksum.
_MARK_LOST = "INSERT OR IGNORE INTO records VALUES (?, ?, NULL, NULL, x'', -1)"


def salvage(source: sqlite3.Connection, copy: sqlite3.Connection) -> list[str]:
    """`copy` is empty, and gets the same schema. Returns the names of the database's parts that lost rows."""
    migrate(copy, {}, int(stored_values(source)["schema"]))
    present = {name for (name,) in copy.execute("SELECT name FROM sqlite_master")}
    lost: set[str] = set()
    with copy:
        copy.execute("DELETE FROM boardroom")
        for name in (name for name in LASTING_TABLES if name in present):
            marks = ", ".join("?" for _ in copy.execute(f"PRAGMA table_info({name})"))
            copy.executemany(f"INSERT OR IGNORE INTO {name} VALUES ({marks})", _readable_rows(source, name, lost))
        # The key's index still knows the lost records. Without a mark, a game that lost its last would seem whole.
        with suppress(sqlite3.DatabaseError):
            keys = source.execute("SELECT table_id, seq FROM records INDEXED BY sqlite_autoindex_records_1")
            if copy.executemany(_MARK_LOST, keys).rowcount:
                lost.add("records")
        if lost & {"tables", "members"}:  # The server then makes these anew from the records.
            copy.execute("DELETE FROM boardroom WHERE key = 'indexed'")
        if "file_uses" in lost:
            copy.execute(KEEP_ALL_FILES)
    return sorted(lost - {"tables", "members", "file_uses"})


def _readable_rows(db: sqlite3.Connection, name: str, lost: set[str]) -> Iterator[list[Any]]:
    first, misses, last = 0, 0, math.inf
    with suppress(sqlite3.DatabaseError):  # The key's index knows where the rows end, unless it is damaged too.
        last = max(
            (row for (row,) in db.execute(f"SELECT rowid FROM {name} INDEXED BY sqlite_autoindex_{name}_1")), default=0
        )
    while misses < _MOST_MISSES and not (misses and first > last):
        try:
            for number, *row in db.execute(f"SELECT rowid, * FROM {name} WHERE rowid >= ? ORDER BY rowid", (first,)):
                first, misses = number + 1, 0
                yield row
            return
        except sqlite3.Error as error:
            if not is_damage(error):
                raise
        lost.add(name)
        # A cursor reads one row ahead, so the last one before the damage has not been handed over.
        with suppress(sqlite3.DatabaseError):
            yield from map(list, db.execute(f"SELECT * FROM {name} WHERE rowid = ?", (first,)).fetchall())
        first, misses = first + 1, misses + 1
