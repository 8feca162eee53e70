import asyncio
import sqlite3
import threading
from contextlib import closing
from uuid import uuid4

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


async def test_after_a_crowd_writes_gather_for_a_commit_but_a_lone_writer_never_waits(journal, monkeypatch):
    statements, loop, skipped = [], asyncio.get_running_loop(), 0
    clock = loop.time
    monkeypatch.setattr(loop, "time", lambda: clock() + skipped)
    monkeypatch.setattr("boardroom_server.store.sqlite._GATHER_SECONDS_A_WRITE", 3600)
    for _ in range(5):
        await grow(journal, 1)
    await asyncio.gather(*(grow(journal, 1) for _ in range(3)))

    journal._database._db.set_trace_callback(statements.append)
    late = []
    for _ in range(2):
        late.append(asyncio.create_task(grow(journal, 1)))
        await asyncio.sleep(0.005)
    skipped = 3 * 3600
    await asyncio.gather(*late)
    assert [statement.split()[0] for statement in statements] == ["INSERT"]


@pytest.fixture
def limit(monkeypatch):
    """Of the log, for a database that is opened afterwards."""
    monkeypatch.setattr(checkpoints, "LOG_BYTES", 200_000)
    monkeypatch.setattr("boardroom_server.store.sqlite.LOG_BYTES", 200_000)
    return 200_000


async def grow(journal, size):
    await journal.append(Record(uuid4().hex, 1, None, None, bytes(size)), {})


def writers_checkpoints(journal):
    """Gets the log's size at each."""
    database, sizes = journal._database, []
    database._db.set_trace_callback(
        lambda sql: sql == checkpoints.CHECKPOINT and sizes.append(database._checkpoints._log_size())
    )
    return sizes


async def test_commits_go_on_during_a_checkpoint_and_the_log_stays_short(tmp_path, monkeypatch, limit):
    has_begun, may_end, copy = threading.Event(), threading.Event(), checkpoints.Checkpoints._copy

    def slow_copy(self):
        has_begun.set()
        is_whole = copy(self)
        assert may_end.wait(30)
        return is_whole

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


async def test_the_log_stays_short_when_no_more_files_can_be_opened(limit, journal, tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise sqlite3.OperationalError("unable to open database file")

    monkeypatch.setattr(sqlite3, "connect", refuse)
    for _ in range(8):
        await grow(journal, limit // 2)
        await journal._database._checkpoints.wait()
    assert (tmp_path / "db-wal").stat().st_size < 2 * limit


async def test_the_writer_is_not_left_what_a_backup_has_held_back(limit, journal, tmp_path, monkeypatch):
    by_writer, copy = writers_checkpoints(journal), checkpoints.Checkpoints._copy
    with closing(sqlite3.connect(tmp_path / "db", check_same_thread=False)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT count(*) FROM records")
        monkeypatch.setattr(checkpoints.Checkpoints, "_copy", lambda self: (copy(self), backup.rollback())[0])
        for size in (5 * limit, 1, 1):
            await grow(journal, size)
            await journal._database._checkpoints.wait()
    assert not by_writer
    assert (tmp_path / "db-wal").stat().st_size == limit


@pytest.mark.parametrize(("added_meanwhile", "rounds"), [([1], 1), ([300_000, 1], 2), ([300_000] * 9, 3)])
async def test_the_writer_copies_a_large_rest_only_if_that_does_not_shrink(
    journal, tmp_path, monkeypatch, added_meanwhile, rounds
):
    by_writer, copy, sizes = writers_checkpoints(journal), checkpoints.Checkpoints._copy, iter(added_meanwhile)
    loop = asyncio.get_running_loop()

    def copy_while_moves_come(self):
        # The reader keeps the copy to the pages that were there when it began.
        with closing(sqlite3.connect(tmp_path / "db")) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT count(*) FROM records")
            asyncio.run_coroutine_threadsafe(grow(journal, next(sizes)), loop).result(30)
            copy(self)
        return True

    monkeypatch.setattr(checkpoints.Checkpoints, "_copy", copy_while_moves_come)
    for size in [checkpoints.LOG_BYTES] + [1] * (rounds - 1):
        assert not by_writer
        await grow(journal, size)
        await journal._database._checkpoints.wait()
    assert len(by_writer) == 1
    await grow(journal, 1)
    assert (tmp_path / "db-wal").stat().st_size == checkpoints.LOG_BYTES


@needs_unix
async def test_a_database_that_is_moved_away_in_use_keeps_its_log(limit, journal, tmp_path):
    for _ in range(2):
        await grow(journal, 2 * limit)
        await journal._database._checkpoints.wait()
    (tmp_path / "db").rename(tmp_path / "elsewhere")
    await grow(journal, 3 * limit)
    await journal._database._checkpoints.wait()
    assert (tmp_path / "db-wal").exists()
    assert not (tmp_path / "db").exists()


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
