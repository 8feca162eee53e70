import asyncio
import hashlib
import sqlite3
from contextlib import closing

import pytest

from boardroom_server.store import Store
from boardroom_server.store.database import CannotOpen, Conflict, Corrupt, Unavailable
from boardroom_server.store.journal import Journal, Record
from boardroom_server.store.players import Player
from boardroom_server.store.sqlite import SqliteDatabase


@pytest.fixture
async def journal(tmp_path):
    database = SqliteDatabase(tmp_path / "db")
    yield Journal(database)
    await database.close()


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(sql)


async def test_records_files_players_and_the_id_outlast_a_restart(tmp_path):
    first, record = Store(SqliteDatabase(tmp_path / "db")), Record("t", 1, "p", "a\x00é", b"body")
    digest, player = hashlib.sha256(b"map").hexdigest(), Player("p", "Zoë", "127.0.0.1")
    await first.players.add(player, b"hash")
    await first.journal.append(record, {digest: b"map"})
    await first.database.close()

    second = Store(SqliteDatabase(tmp_path / "db"))
    journal = second.journal
    assert second.server_id == first.server_id
    assert (await journal.read("t", 0), await journal.read("t", 1)) == ([record], [])
    assert await journal.find_request("p", "a\x00é") == record
    assert await journal.find_request("q", "a\x00é") is None
    assert (await journal.read_file(digest), await second.players.with_token(b"hash")) == (b"map", player)
    await second.database.close()


async def test_a_conflict_fails_only_its_own_write_in_a_group(journal):
    records = [
        Record("t", 1, "p", "a", b"first"),
        Record("t", 1, "p", "b", b"same seq"),
        Record("u", 1, "p", "a", b"same request"),
        Record("v", 1, None, None, b"fine"),
        Record("w", 1, None, None, b"fine"),
    ]
    outcomes = await asyncio.gather(*(journal.append(record, {}) for record in records), return_exceptions=True)
    assert [isinstance(outcome, Conflict) for outcome in outcomes] == [False, True, True, False, False]
    assert [len(await journal.read(table, 0)) for table in "tuvw"] == [1, 0, 1, 1]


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
    assert await journal.read("t", 0) == [record]


async def test_a_changed_record_is_noticed(journal, tmp_path):
    await journal.append(Record("t", 1, None, None, b"six"), {})
    run_sql(tmp_path / "db", "UPDATE records SET body = CAST('one' AS BLOB)")
    with pytest.raises(Corrupt, match="record 1"):
        await journal.read("t", 0)


async def test_f17_a_newer_database_is_refused_untouched(tmp_path):
    await SqliteDatabase(tmp_path / "db").close()
    run_sql(tmp_path / "db", "UPDATE boardroom SET value = '99' WHERE key = 'schema'")
    before = (tmp_path / "db").read_bytes()
    with pytest.raises(CannotOpen, match="version 99, and this release reads up to 2"):
        SqliteDatabase(tmp_path / "db")
    assert (tmp_path / "db").read_bytes() == before


def test_other_files_are_refused(tmp_path):
    run_sql(tmp_path / "other", "CREATE TABLE recipes (name)")
    (tmp_path / "text").write_text("not a database, but long enough to be read as one" * 9)
    with pytest.raises(CannotOpen, match="another program"):
        SqliteDatabase(tmp_path / "other")
    with pytest.raises(CannotOpen, match="not a database"):
        SqliteDatabase(tmp_path / "text")
