import asyncio
import json
import random
import shutil
import subprocess
import urllib.error
import urllib.request
from pathlib import Path

import pytest

from tests.support.commands import command, cubes, sql
from tests.support.postgres import run_sql
from tests.support.servers import SERVER_COMMAND, running_server

SAMPLES = Path(__file__).parents[2] / "samples"
PAGE = 4096
ROUNDS = 25


@pytest.fixture
async def games(tmp_path):
    """The database of a stopped server, a game of Conquest in it, and twelve of Cubes."""
    async with running_server(tmp_path) as server:
        (conquest,) = await server.table(["me", "me"])
        wires = [await cubes(server, moves=("a1", "b2", "c3", "d4", "a2", "a3")) for _ in range(12)]
        await wires[0].ok("say", table=wires[0].table, text="hello")
    return tmp_path / "boardroom.db", conquest.table, [wire.table for wire in wires]


async def damaged(*arguments):
    ran = await command("check", "--json", *arguments)
    report = json.loads(ran.out)
    assert ran.code == (not report["ok"]) == bool(report["damaged"] or report["faults"])
    return {each["table"]: each["fault"] for each in report["damaged"]}


def overwrite_page_with(database, table):
    """Returns the tables that had a record there."""
    data = bytearray(database.read_bytes())
    (body,) = sql(database, "SELECT body FROM records WHERE table_id = ? ORDER BY seq DESC", table)[0]
    start = max(n for n in range(0, len(data), PAGE) if data[n] == 0x0D and body in data[n : n + PAGE])
    page = bytes(data[start : start + PAGE])
    hit = {each for each, body in sql(database, "SELECT table_id, body FROM records") if body in page}
    with database.open("r+b") as file:
        file.seek(start)
        file.write(b"\xff" * PAGE)
    return hit


async def health(server):
    def ask():
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with opener.open(f"http://127.0.0.1:{server.port}/healthz") as answer:
                return answer.status
        except urllib.error.HTTPError as error:
            with error:
                return error.code

    return await asyncio.to_thread(ask)


@pytest.mark.parametrize(
    ("harm", "fault"),
    [
        ("UPDATE records SET checksum = checksum + 1 WHERE seq = 3 AND table_id = ?", "record 3 does not match"),
        ("DELETE FROM records WHERE seq = 3 AND table_id = ?", "record 3 is missing"),
        ("DELETE FROM records WHERE seq = 1 AND table_id = ?", "record 1 is missing"),
        ("DELETE FROM records WHERE seq > 3 AND table_id = ?", "after record 3 are missing"),
        ("DELETE FROM records WHERE table_id = ?", "record 1 is missing"),
        ("UPDATE tables SET summary = x'c1' WHERE id = ?", "row in the index"),
    ],
)
async def test_check_backup_and_restore_name_a_damaged_table_and_keep_the_rest(games, tmp_path, harm, fault):
    database, _, (table, *others) = games
    sql(database, harm, table)
    before, file = database.read_bytes(), tmp_path / "copy"
    found = await damaged("--data", tmp_path)
    assert (list(found), fault in found[table], database.read_bytes()) == ([table], True, before)
    for arguments in (["backup", file, "--data", tmp_path], ["restore", file, "--data", tmp_path / "new"]):
        ran = await command(*arguments)
        assert (ran.code, [each for each in (table, *others) if each in ran.err]) == (0, [table])
    assert await damaged(file) == await damaged("--data", tmp_path / "new") == found
    assert (await command("delete", table, "--data", tmp_path)).code == 0
    assert await damaged("--data", tmp_path) == {}


async def test_a_damaged_file_names_the_tables_on_that_map(games, tmp_path):
    sql(games[0], "UPDATE files SET data = x'00'")
    assert list(await damaged("--data", tmp_path)) == [games[1]]


@pytest.mark.parametrize("version", [1, 2])
async def test_an_older_database_is_checked_and_saved_as_it_is_and_restored_with_the_mark(tmp_path, version):
    shutil.copy(SAMPLES / f"database-v{version}.db", database := tmp_path / "boardroom.db")
    before = database.read_bytes()
    assert await damaged("--data", tmp_path) == {}
    assert (await command("backup", tmp_path / "copy", "--data", tmp_path)).err == ""
    assert (await command("restore", database, "--data", tmp_path / "new")).err == ""
    for file in (tmp_path / "copy", tmp_path / "new/boardroom.db"):
        assert sql(file, "SELECT value FROM boardroom WHERE key = 'restored'") == [("1",)]
    assert database.read_bytes() == before


async def test_check_works_beside_a_server_on_postgres_and_a_move_keeps_the_mark(games, tmp_path, postgres_url):
    await command("backup", tmp_path / "copy", "--data", tmp_path)
    await command("restore", tmp_path / "copy", "--data", tmp_path)
    assert (await command("move-to", postgres_url, "--data", tmp_path)).code == 0
    assert (await run_sql(postgres_url, "SELECT value FROM boardroom WHERE key = 'restored'"))[0][0] == "1"
    async with running_server(tmp_path, database=postgres_url):
        assert await damaged("--database", postgres_url, "--data", tmp_path) == {}
        await run_sql(postgres_url, "UPDATE records SET body = body || 'x' WHERE table_id = $1", games[2][3])
        assert list(await damaged("--database", postgres_url, "--data", tmp_path)) == [games[2][3]]


@pytest.mark.parametrize("number", [5, -1])
async def test_a_damaged_page_costs_only_the_tables_on_it(games, tmp_path, number):
    database, conquest, tables = games
    records = set(sql(database, "SELECT * FROM records"))
    hit, file = overwrite_page_with(database, tables[number]), tmp_path / "copy"
    assert set(await damaged("--data", tmp_path)) == hit < {conquest, *tables}
    refused = await command("restore", database, "--data", tmp_path / "new")
    assert (refused.code, tables[number] in refused.err, (tmp_path / "new/boardroom.db").exists()) == (1, True, False)

    saved = await command("backup", file, "--data", tmp_path)
    assert (saved.code, {table for table in (conquest, *tables) if table in saved.err}) == (1, hit)
    assert {record[0] for record in records - set(sql(file, "SELECT * FROM records"))} == hit
    assert (await command("restore", file, "--data", tmp_path)).code == 0
    assert set(await damaged("--data", tmp_path)) == hit
    async with running_server(tmp_path) as server:
        assert await health(server) == 200


async def test_healthz_fails_on_a_damaged_page_that_nobody_has_asked_for(games, tmp_path, caplog, monkeypatch):
    monkeypatch.setattr("boardroom_server.store.pages._REST_FACTOR", 0)
    monkeypatch.setattr("boardroom_server.store.pages.LEAST_REST_SECONDS", 0)
    async with running_server(tmp_path) as server:
        assert await health(server) == 200
        overwrite_page_with(games[0], games[2][5])
        assert [await health(server), await health(server)] == [503, 503]
    async with running_server(tmp_path) as server:
        assert await health(server) == 503
    assert caplog.text.count("is damaged (") == caplog.text.count("`boardroom-server check`") == 2


async def test_no_flipped_bit_ends_a_command_in_a_traceback_or_changes_a_move_unnoticed(games, tmp_path):
    whole, rng = games[0].read_bytes(), random.Random(1)
    moves = "SELECT table_id, seq, player, body FROM records ORDER BY 1, 2"
    right, noticed = sql(games[0], moves), 0
    spots = [n for n, byte in enumerate(whole) if byte]
    for turn in range(ROUNDS):
        data = bytearray(whole)
        data[rng.choice(spots)] ^= 1 << rng.randrange(8)
        (file := tmp_path / f"flipped{turn}").write_bytes(data)
        saved = await command("backup", f"{file}.copy", "--database", f"sqlite:///{file}", "--data", tmp_path)
        noticed += bool(saved.err)
        assert saved.err or sql(f"{file}.copy", moves) == right
    assert noticed


@pytest.mark.parametrize(("right", "wrong"), [(b"TABLE chat", b"T\xc1BLE chat"), (b"schema2", b"schemar")])
async def test_a_damaged_schema_is_refused_in_one_line(tmp_path, right, wrong):
    (tmp_path / "boardroom.db").write_bytes((SAMPLES / "database-v2.db").read_bytes().replace(right, wrong))
    for words in (["check"], ["backup", tmp_path / "copy"], ["tables"]):
        ran = await command(*words, "--data", tmp_path)
        assert (ran.code, "is damaged" in ran.err, ran.err.count("\n")) == (1, True, 1)


@pytest.fixture
def mount_namespaces():
    if not shutil.which("unshare") or subprocess.run(["unshare", "--mount", "true"], check=False).returncode:
        pytest.skip("It needs a mount namespace, and so root.")


@pytest.mark.usefixtures("mount_namespaces")
@pytest.mark.parametrize("trouble", ["full", "read-only"])
@pytest.mark.parametrize("end", ["stopped", "killed"])
@pytest.mark.slow
async def test_backup_and_check_need_no_room_on_the_servers_disk(process, tmp_path, trouble, end):
    wire = await cubes(process)
    process.popen.kill() if end == "killed" else process.popen.terminate()
    await asyncio.to_thread(process.popen.wait)
    (process.folder / "boardroom.db-shm").unlink(missing_ok=True)
    (tmp_path / "disk").mkdir()
    spoil = "(cat /dev/zero > disk/filler || true)" if trouble == "full" else "mount -o remount,ro disk"
    script = f"""mount -t tmpfs -o size=4m none disk && cp data/* disk && {spoil} && ! (echo > disk/more) &&
        "$@" backup copy --data disk && "$@" check --data disk && cmp data/boardroom.db disk/boardroom.db"""
    run = ["unshare", "--mount", "sh", "-c", script, "sh", *SERVER_COMMAND]
    ran = await asyncio.to_thread(subprocess.run, run, cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert sql(tmp_path / "copy", "SELECT max(seq) FROM records") == [(wire.snapshot["seq"],)]
