import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from boardroom_server.store import checkpoints
from boardroom_server.store.database import CannotOpen, Unavailable
from boardroom_server.store.journal import Journal, Record
from boardroom_server.store.migrations import MIGRATIONS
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
    assert [statement.split()[0] for statement in statements] == ["INSERT"]
    await asyncio.gather(*(journal.append(Record(str(n), 2, None, None, b""), {}) for n in range(200)))
    assert statements.count("COMMIT") == 1
    assert journal._database._db.execute("PRAGMA synchronous").fetchone() == (2,)


async def test_commits_go_on_during_a_checkpoint_and_the_log_stays_short(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "LOG_BYTES", limit := 200_000)
    monkeypatch.setattr("boardroom_server.store.sqlite.LOG_BYTES", limit)
    has_begun, may_end, copy = threading.Event(), threading.Event(), checkpoints.Checkpoints._copy

    def slow_copy(self):
        has_begun.set()
        copy(self)
        assert may_end.wait(30)

    monkeypatch.setattr(checkpoints.Checkpoints, "_copy", slow_copy)
    database, log = SqliteDatabase(tmp_path / "db"), tmp_path / "db-wal"
    journal, records = Journal(database), []

    async def append_until(condition):
        while not condition():
            assert len(records) < 2000
            records.append(Record("t", len(records) + 1, None, None, bytes(10_000)))
            await journal.append(records[-1], {})

    await append_until(has_begun.is_set)
    during = len(records) + 20
    await append_until(lambda: len(records) == during)
    may_end.set()
    await append_until(lambda: log.stat().st_size == limit)
    assert (tmp_path / "db").stat().st_size > during * 10_000
    await database.close()
    database = SqliteDatabase(tmp_path / "db")
    assert await records_in(Journal(database), "t") == records
    await database.close()


async def test_no_checkpoint_begins_on_a_log_that_is_all_copied(tmp_path):
    """A commit could restart that log just then, and older versions of SQLite would lose it."""
    database = SqliteDatabase(tmp_path / "db")
    await Journal(database).append(Record("t", 1, None, None, bytes(checkpoints.LOG_BYTES)), {})
    await database._checkpoints.wait()
    assert (tmp_path / "db").stat().st_size > checkpoints.LOG_BYTES
    await database.write([("DELETE FROM records WHERE seq = 2", ())])
    assert database._checkpoints._copying is None
    await database.close()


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
    with pytest.raises(CannotOpen, match=f"version 99, and this release reads up to {len(MIGRATIONS)}"):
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
