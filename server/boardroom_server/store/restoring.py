"""What a restored backup takes over from the database that it replaces: the bans and the password."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from msgspec import Struct

from boardroom_server.store.database import CannotOpen, placeholders
from boardroom_server.store.migrations import PASSWORD, SET_VALUE
from boardroom_server.store.reading import reading_sqlite
from boardroom_server.store.sqlite import migrate, stored_values

_BANNED_PLAYERS = "SELECT players.* FROM bans CROSS JOIN players WHERE id = target"


class KeptSettings(Struct):
    """`bans` has the rows for each part of the database. What could not be read is None."""

    values: dict[str, str] | None = None
    bans: dict[str, list[Any]] | None = None


def read_hosts_word(present: Path) -> KeptSettings:
    """The present database may be damaged: that is the usual reason for a restore."""
    word = KeptSettings()
    with suppress(sqlite3.Error, CannotOpen), reading_sqlite(present) as db:
        word.values = stored_values(db)
        version = int(word.values.get("schema", 0))
        queries = {"bans": "SELECT * FROM bans", "players": _BANNED_PLAYERS} if version >= 2 else {}
        queries |= {"banned_with": "SELECT * FROM banned_with"} if version >= 3 else {}
        word.bans = {name: db.execute(sql).fetchall() for name, sql in queries.items()}
    return word


def carry_over(word: KeptSettings, copy: Path) -> None:
    """It also brings the copy up to date. Only a backup of the same server loses a ban or a password that it has."""
    with closing(sqlite3.connect(copy)) as db:
        values, later = stored_values(db), word.values or {}
        is_same_server = migrate(db, values) == later.get("server_id")
        with db:
            if later.get(PASSWORD) or (is_same_server and PASSWORD in later):
                db.execute(SET_VALUE, (PASSWORD, later[PASSWORD]))
            for name, rows in (word.bans or {}).items():
                if is_same_server and name != "players":
                    db.execute(f"DELETE FROM {name}")
                for row in rows:
                    db.execute(f"INSERT OR IGNORE INTO {name} VALUES ({placeholders(row)})", row)
