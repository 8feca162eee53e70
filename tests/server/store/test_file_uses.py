"""A stored file goes with the last table that names it, and never sooner."""

import asyncio
import hashlib
import json
import shutil
import time
from pathlib import Path

import asyncpg
import pytest

from boardroom_protocol.terms import DAY
from boardroom_server.store.database import Conflict
from boardroom_server.store.inventory import Inventory
from boardroom_server.store.journal import Record
from boardroom_server.store.migrations import MIGRATIONS
from tests.support.commands import command, sql
from tests.support.postgres import run_sql
from tests.support.saved import open_on
from tests.support.servers import running_server

SAMPLES = Path(__file__).parents[2] / "samples"
DIGEST = hashlib.sha256(b"map").hexdigest()
TWO = ["me", "me"]


def take_up(node, table, seq=1):
    return node.journal.append(Record(table, seq, None, None, b""), {DIGEST: b"map"})


async def files_in(node):
    return set(await Inventory(node.database).files())


async def swept(node):
    await node.delete_unused_files()
    return await files_in(node)


async def previewing(server, *maps, start=False):
    """A table that has shown these maps in turn, and their digests."""
    (wire,) = await server.table(TWO, options={"map": maps[0]}, start=False)
    digests = {wire.snapshot["attachments"]["map"]}
    for name in maps[1:]:
        await wire.ok("set_options", table=wire.table, options={"map": name})
        await wire.ok("ping")
        digests.add(wire.snapshot["attachments"]["map"])
    if start:
        await wire.ok("start", table=wire.table)
    await server.loses(wire)
    await server.notices(lambda: wire.table not in server.router.table_cache.tables)
    return wire.table, digests


async def checked(*arguments):
    report = json.loads((await command("check", "--json", *arguments)).out)
    return [each["fault"] for each in report["damaged"]] + report["faults"]


async def test_a_file_goes_with_its_last_table_and_is_stored_again_for_the_next(opened):
    first, second = await opened(), await opened()
    await asyncio.gather(take_up(first, "a"), take_up(second, "b"))
    await take_up(first, "a", 2)
    await second.delete_table("a")
    assert await swept(second) == {DIGEST}
    await second.deletions.delete_and_note("b")
    assert await swept(second) == set()
    await take_up(first, "c")  # It still has the file in memory.
    assert await (await opened()).journal.read_file(DIGEST) == b"map"


async def test_a_record_that_is_refused_stores_no_file(store):
    await store.journal.append(Record("a", 1, None, None, b""), {})
    with pytest.raises(Conflict):
        await take_up(store, "a")
    assert await files_in(store) == set()


async def test_a_file_that_is_taken_up_after_it_was_found_unused_stays(opened):
    sweeper, other = await opened(), await opened()
    await take_up(other, "a")
    await other.delete_table("a")
    (found,) = (await sweeper.file_uses.unused()).items()
    await take_up(other, "b")
    await sweeper.file_uses.delete_unless_used_since(*found)
    assert await sweeper.journal.read_file(DIGEST) == b"map"


@pytest.mark.parametrize("settings", ["postgres"], indirect=True)
@pytest.mark.parametrize("is_sweep_first", [False, True])
async def test_a_sweep_and_a_new_use_that_wait_for_one_row_leave_the_file(opened, settings, is_sweep_first):
    sweeper, other = await opened(), await opened()
    await take_up(other, "a")
    await other.delete_table("a")
    waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE '% files %'"
    holder, tasks = await asyncpg.connect(settings.database), []
    async with holder.transaction(), asyncio.timeout(30):
        await holder.execute("SELECT FROM files FOR UPDATE")
        for work in [take_up(other, "b"), sweeper.delete_unused_files()][:: -1 if is_sweep_first else 1]:
            tasks.append(asyncio.create_task(work))
            while (await other.database.query(waiting))[0][0] < len(tasks):
                await asyncio.sleep(0.005)
    await holder.close()
    await asyncio.gather(*tasks)
    assert await swept(sweeper) == {DIGEST}


async def test_maps_go_when_their_tables_expire_or_are_deleted(serve, settings, tmp_path):
    server = await serve(database=settings.database)
    where = ["--data", tmp_path, *(["--database", settings.database] if settings.database else [])]
    _, shown = await previewing(server, "europe", "world")
    played, kept = await previewing(server, "spice-islands", "world", start=True)
    await server.housekeeper.sweep(time.time())
    assert await files_in(server.store) == shown | kept
    await server.housekeeper.sweep(time.time() + 8 * DAY)
    assert (await files_in(server.store), await checked(*where)) == (kept, [])
    assert (await command("delete", played, *where)).code == 0
    await server.housekeeper.follow_deletions()
    async with asyncio.timeout(30):  # The server's own round may have got there first.
        while await files_in(server.store):
            await asyncio.sleep(0.005)


async def test_an_opened_game_keeps_its_map_until_it_is_deleted(server):
    table = await open_on(server, (SAMPLES / "game-v1-conquest.boardroom").read_bytes())
    assert len(await swept(server.store)) == 1
    await server.store.delete_table(table)
    assert await swept(server.store) == set()


@pytest.mark.parametrize("version", [1, 2, 3])
async def test_an_older_databases_files_stay_even_after_a_new_table_has_used_them(serve, tmp_path, version):
    shutil.copy(SAMPLES / f"database-v{version}.db", tmp_path / "boardroom.db")
    files = dict(sql(tmp_path / "boardroom.db", "SELECT digest, data FROM files"))
    server = await serve()
    await server.journal.append(Record("new", 1, None, None, b""), files)
    await server.store.delete_table("new")
    assert (await swept(server.store), await checked("--data", tmp_path)) == (set(files), [])
    assert files


@pytest.mark.parametrize("settings", ["postgres"], indirect=True)
async def test_the_files_of_an_older_postgres_database_stay(opened, settings, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr("boardroom_server.store.postgres.MIGRATIONS", MIGRATIONS[:4])
        await opened()
    await run_sql(settings.database, "INSERT INTO files VALUES ($1, $2)", DIGEST, b"map")
    await take_up(node := await opened(), "new")
    await node.delete_table("new")
    assert await swept(node) == {DIGEST}


@pytest.fixture
async def stopped(tmp_path):
    """A stopped server's database, with a table that has shown two maps."""
    async with running_server(tmp_path) as server:
        return tmp_path / "boardroom.db", *await previewing(server, "world", "spice-islands")


async def test_a_damaged_table_keeps_its_files_when_the_index_is_made_anew(stopped, serve):
    database, _, digests = stopped
    sql(database, "UPDATE records SET checksum = checksum + 1")
    sql(database, "DELETE FROM boardroom WHERE key = 'indexed'")
    server = await serve()
    await server.housekeeper.sweep(time.time() + 8 * DAY)
    assert await files_in(server.store) == digests


async def test_backup_restore_and_a_move_carry_the_uses(stopped, tmp_path, postgres_url):
    _, table, digests = stopped
    await command("backup", tmp_path / "copy", "--data", tmp_path)
    await command("restore", tmp_path / "copy", "--data", tmp_path / "new")
    assert (await command("move-to", postgres_url, "--data", tmp_path / "new")).code == 0
    async with running_server(tmp_path / "new", database=postgres_url) as server:
        assert await swept(server.store) == digests
        await server.store.delete_table(table)
        assert await swept(server.store) == set()


async def test_check_names_a_table_whose_use_is_not_noted(stopped, tmp_path):
    database, _, (digest, _) = stopped
    sql(database, "DELETE FROM file_uses WHERE digest = ?", digest)
    assert await checked("--data", tmp_path) == [f"the note that it uses the stored file {digest} is missing"]


async def test_a_file_that_is_deleted_during_a_check_is_no_damage(tmp_path, postgres_url, monkeypatch):
    async with running_server(tmp_path, database=postgres_url) as server:
        await take_up(server.store, "a")
    await run_sql(postgres_url, "DELETE FROM records")
    listing = Inventory.files

    async def files(self):
        found = await listing(self)
        await run_sql(postgres_url, "DELETE FROM files")
        return found

    monkeypatch.setattr(Inventory, "files", files)
    assert await checked("--database", postgres_url, "--data", tmp_path) == []


def overwrite_first_page(database, name):
    ((page,),) = sql(database, "SELECT rootpage FROM sqlite_master WHERE name = ?", name)
    ((size,),) = sql(database, "PRAGMA page_size")
    with database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


async def test_no_file_is_deleted_while_a_page_is_damaged(stopped, serve):
    database, table, digests = stopped
    overwrite_first_page(database, "ratings")
    server = await serve()
    await server.store.delete_table(table)
    assert await swept(server.store) == digests


async def test_a_backup_that_loses_the_uses_to_a_damaged_page_keeps_all_files(stopped, tmp_path):
    database, _, digests = stopped
    overwrite_first_page(database, "file_uses")
    await command("backup", tmp_path / "copy", "--data", tmp_path)
    assert (await command("restore", tmp_path / "copy", "--data", tmp_path / "new")).code == 0
    async with running_server(tmp_path / "new") as server:
        assert (await swept(server.store), await checked("--data", tmp_path / "new")) == (digests, [])
