import asyncio
import sqlite3
from contextlib import closing

import pytest

from boardroom_server.store.database import CannotOpen, Unavailable
from boardroom_server.store.journal import Journal, Record
from boardroom_server.store.sqlite import SqliteDatabase
from tests.support.servers import records_in
from tests.support.systems import needs_unix


@pytest.fixture
async def journal(tmp_path):
    database = SqliteDatabase(tmp_path / "db")
    yield Journal(database)
    await database.close()


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(sql)


async def test_writes_that_arrive_together_share_a_synced_commit(journal):
    statements = []
    journal._database._db.set_trace_callback(statements.append)
    await asyncio.gather(*(journal.append(Record(str(n), 1, None, None, b""), {}) for n in range(50)))
    assert statements.count("COMMIT") == 1
    assert journal._database._db.execute("PRAGMA synchronous").fetchone() == (2,)


async def test_a_full_disk_is_unavailable_and_writing_goes_on_afterwards(journal):
    record = Record("t", 1, None, None, bytes(100_000))
    journal._database._db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(Unavailable, match="full"):
        await journal.append(record, {})
    journal._database._db.execute("PRAGMA max_page_count = 100000")
    await journal.append(record, {})
    assert await records_in(journal, "t") == [record]


async def test_f17_a_newer_database_is_refused_untouched(tmp_path):
    await SqliteDatabase(tmp_path / "db").close()
    run_sql(tmp_path / "db", "UPDATE boardroom SET value = '99' WHERE key = 'schema'")
    before = (tmp_path / "db").read_bytes()
    with pytest.raises(CannotOpen, match="version 99, and this release reads up to 5"):
        SqliteDatabase(tmp_path / "db")
    assert (tmp_path / "db").read_bytes() == before


def test_other_files_are_refused(tmp_path):
    run_sql(tmp_path / "other", "CREATE TABLE recipes (name)")
    (tmp_path / "text").write_text("not a database, but long enough to be read as one" * 9)
    with pytest.raises(CannotOpen, match="another program"):
        SqliteDatabase(tmp_path / "other")
    with pytest.raises(CannotOpen, match="not a database"):
        SqliteDatabase(tmp_path / "text")


@needs_unix
def test_a_place_without_shared_memory_is_refused_with_the_cause(tmp_path, monkeypatch):
    connect = sqlite3.connect
    # SQLite's own driver for folders that cannot lock or share memory.
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, **how: connect(f"file:{path}?vfs=unix-dotfile", uri=True, **how)
    )
    with pytest.raises(CannotOpen, match="write-ahead log, as on a network drive"):
        SqliteDatabase(tmp_path / "db")


async def test_a_value_that_cannot_be_stored_fails_only_its_own_write(journal):
    writes = [journal._database.write([("INSERT INTO bans VALUES (?)", (value,))]) for value in (2**70, "a")]
    assert [type(each) for each in await asyncio.gather(*writes, return_exceptions=True)] == [Unavailable, type(None)]
