"""Copies an SQLite database into PostgreSQL."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from boardroom_server.store.database import CannotOpen
from boardroom_server.store.migrations import LASTING_TABLES
from boardroom_server.store.postgres import connected, prepare

_ROWS_A_COPY = 5000


async def copy_to_postgres(source: Path, url: str, advance: Callable[[int, int], object]) -> int:
    """All or nothing. `advance` is told the rows done and their total. Returns the number of tables."""
    async with connected(url) as target, target.transaction():
        await prepare(target, may_migrate=True)
        await target.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        if await target.fetchval("SELECT EXISTS (SELECT FROM players) OR EXISTS (SELECT FROM nodes)"):
            raise CannotOpen("a server or an earlier move has used it already. Give an empty database")
        await target.execute("DELETE FROM boardroom")
        try:
            with closing(sqlite3.connect(source)) as db:
                total = sum(db.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in LASTING_TABLES)
                done = 0
                for name in LASTING_TABLES:
                    is_switch = [kind == "BOOLEAN" for _, _, kind, *_ in db.execute(f"PRAGMA table_info({name})")]
                    cursor = db.execute(f"SELECT * FROM {name}")
                    while rows := cursor.fetchmany(_ROWS_A_COPY):
                        typed = [
                            [bool(v) if flag else v for v, flag in zip(row, is_switch, strict=True)] for row in rows
                        ]
                        await target.copy_records_to_table(name, records=typed)
                        advance(done := done + len(rows), total)
                return int(db.execute("SELECT count(*) FROM records WHERE seq = 1").fetchone()[0])
        except (sqlite3.Error, TypeError) as error:
            raise CannotOpen(f"nothing was copied, because {source} is damaged ({error})") from None
