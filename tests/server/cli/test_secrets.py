import asyncio
import hashlib
import os
import shutil
import threading
from pathlib import Path

import pytest

from boardroom_server.limits import Limits
from boardroom_server.store.database import CannotOpen
from tests.support.commands import command, cubes, sql
from tests.support.servers import ServerProcess, running_server
from tests.support.systems import needs_unix
from tests.support.wire_client import WireClient

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture(autouse=True)
def quick_hashes(monkeypatch):
    monkeypatch.setattr("boardroom_server.net.password._COST", (2**8, 8, 1))


async def answer_to(server, password):
    wire = await WireClient.open(server.port)
    answer = await wire.hello("Eve", password=password)
    wire.cut()
    return answer.get("code", "welcome")


async def who_gets_in(folder, **settings):
    async with running_server(folder, **settings) as server:
        return [each for each in (None, "old", "new", "old") if await answer_to(server, each) == "welcome"]


def open_to_others(folder):
    return {path.name for path in folder.rglob("*") if path.stat().st_mode & 0o077}


@needs_unix
async def test_all_that_we_write_is_private_and_what_release_1_wrote_is_made_so(tmp_path):
    folder, umask = tmp_path / "club", os.umask(0o022)
    try:
        (folder / "maps").mkdir(parents=True)
        shutil.copyfile(SAMPLES / "database-v2.db", folder / "boardroom.db")
        for name in ("lock", "boardroom.db.lock", "boardroom.db.before-1-wal", "maps/a.boardmap", "notes.txt"):
            (folder / name).touch()
        for each in (folder, tmp_path / "empty"):
            each.mkdir(exist_ok=True)
            process = ServerProcess(each, "--password", "old")
            try:
                await cubes(process, password="old")
                for words in (["open", SAMPLES / "game-v1-cubes.boardroom"], ["map", "add", SAMPLES / "map-v1.toml"]):
                    assert (await command(*words, "--data", each)).code == 0
                await command("backup", each / "copy", "--data", each)
                assert {"address", "host-key", "boardroom.db-wal", "boardroom.db-shm"} < {
                    path.name for path in each.iterdir()
                }
                assert open_to_others(each) == ({"notes.txt"} if each == folder else set())
            finally:
                process.kill()
            assert (await command("restore", each / "copy", "--data", each)).code == 0
            assert open_to_others(each) <= {"notes.txt"}
    finally:
        os.umask(umask)


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    return request.getfixturevalue("postgres_url") if request.param == "postgres" else None


async def test_games_stay_behind_their_password_until_the_host_says_otherwise(tmp_path, database):
    assert await who_gets_in(tmp_path, database=database, password="old") == ["old", "old"]
    assert await who_gets_in(tmp_path, database=database) == ["old", "old"]
    assert await who_gets_in(tmp_path, database=database, password="") == ["old", "old"]
    assert await who_gets_in(tmp_path, database=database, password="new") == ["new"]
    assert await who_gets_in(tmp_path, database=database) == ["new"]
    assert None in await who_gets_in(tmp_path, database=database, no_password=True)
    assert None in await who_gets_in(tmp_path, database=database)


async def test_an_empty_variable_opens_nothing_and_the_flag_does(tmp_path, monkeypatch):
    await who_gets_in(tmp_path, password="old")
    monkeypatch.setenv("BOARDROOM_PASSWORD", "")
    for flag, answer in (("--no-announce", "bad_password"), ("--no-password", "welcome")):
        process = ServerProcess(tmp_path, flag)
        try:
            assert await answer_to(process, None) == answer
        finally:
            process.kill()


async def test_the_password_outlasts_a_restore_and_only_a_salted_hash_is_kept(tmp_path):
    for folder in (tmp_path, tmp_path / "other"):
        folder.mkdir(exist_ok=True)
        await who_gets_in(folder)
        await command("backup", folder / "open", "--data", folder)
        await who_gets_in(folder, password="open sesame")
    stored = "SELECT value FROM boardroom WHERE key = 'password'"
    assert sql(tmp_path / "boardroom.db", stored) != sql(tmp_path / "other/boardroom.db", stored)
    assert b"sesame" not in (tmp_path / "boardroom.db").read_bytes()
    await who_gets_in(tmp_path, password="new")
    for backup in (tmp_path / "open", SAMPLES / "database-v2.db"):
        assert (await command("restore", backup, "--data", tmp_path)).code == 0
        assert await who_gets_in(tmp_path) == ["new"]


async def test_a_damaged_hash_opens_nothing(tmp_path):
    await who_gets_in(tmp_path, password="old")
    sql(tmp_path / "boardroom.db", "UPDATE boardroom SET value = 'scrypt$3' WHERE key = 'password'")
    with pytest.raises(CannotOpen, match="stored password is damaged"):
        await who_gets_in(tmp_path)
    assert await who_gets_in(tmp_path, password="new") == ["new"]


async def test_guesses_sent_together_are_counted_and_hashed_off_the_event_loop(tmp_path, monkeypatch):
    await who_gets_in(tmp_path, password="old")
    threads, scrypt = [], hashlib.scrypt

    def watched(*arguments, **cost):
        threads.append(threading.current_thread())
        return scrypt(*arguments, **cost)

    monkeypatch.setattr(hashlib, "scrypt", watched)
    async with running_server(tmp_path, limits=Limits(wrong_passwords_in_ten_minutes=3)) as server:
        answers = await asyncio.gather(*(answer_to(server, f"guess {n}") for n in range(10)))
    assert (answers.count("bad_password"), answers.count("rate_limited"), len(threads)) == (3, 7, 3)
    assert threading.current_thread() not in threads
