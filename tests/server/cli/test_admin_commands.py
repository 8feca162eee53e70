import json
import logging
import re
import shutil
from pathlib import Path

import pytest

from boardroom_protocol.refusals import Code, Refusal
from boardroom_server.net.addresses import address_of
from boardroom_server.quoting import LogFormatter
from tests.support.commands import command, cubes, sql
from tests.support.servers import running_server

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture(params=["sqlite", "postgres"])
async def dedicated(request, tmp_path, url):
    """A server, and a function that runs a command on it."""
    where = ["--data", tmp_path, *(["--database", url] if url else [])]
    async with running_server(tmp_path, database=url) as server:
        yield server, lambda *arguments: command(*arguments, *where)


@pytest.fixture
def url(request):
    is_postgres = request.node.callspec.params["dedicated"] == "postgres"
    return request.getfixturevalue("postgres_url").replace("boardroom@", "boardroom:secret@") if is_postgres else None


async def test_open_gives_a_program_the_cause_of_a_refusal(dedicated, tmp_path):
    _, run = dedicated
    (file := tmp_path / "notes.boardroom").write_text("Buy milk.")
    ran = await run("open", "--json", file)
    assert (ran.code, f"{file} cannot be opened. {json.loads(ran.out)['error']}") == (1, ran.err.strip())


async def test_each_command_names_its_database_and_never_the_password(dedicated, tmp_path, url):
    server, run = dedicated
    table = (await cubes(server)).table
    place = "postgresql://127.0.0.1:" if url else str(tmp_path / "boardroom.db")
    for arguments in (["tables"], ["ban"], ["ban", "Ada"], ["check"], ["delete", table]):
        ran = await run(*arguments)
        assert (ran.code, f"Database: {place}" in ran.out, ran.err, "secret" in ran.out) == (0, True, "", False)
    saved = SAMPLES / "game-v1-cubes.boardroom"
    for arguments in (["tables", "--json"], ["check", "--json"], ["open", saved], ["ban", "Nobody"]):
        ran = await run(*arguments)
        assert (f"Database: {place}" in ran.err, "Database:" in ran.out) == (True, False)
        assert "secret" not in ran.out + ran.err


async def test_without_data_a_command_says_that_it_used_the_windows_games(tmp_path, monkeypatch):
    monkeypatch.setattr("boardroom_server.cli.data_folder.default_folder", lambda: tmp_path)
    async with running_server(tmp_path):
        for arguments in (["backup", tmp_path / "copy"], ["ban", "10.0.0.9"]):
            assert f"{tmp_path / 'boardroom.db'} (that of this computer's window" in (await command(*arguments)).out


async def test_an_address_is_lifted_with_its_last_player_and_what_still_keeps_one_out_is_named(dedicated):
    server, run = dedicated
    ann, bob = [(await server.player(name)).welcome["player"] for name in ("Ann", "Bob")]
    await run("ban", "Ann", "--address")
    assert (await run("ban", "Ann", "--lift")).out.count("no longer banned") == 2
    assert await server.store.players.bans() == set()

    for name in ("Ann", "Bob"):
        await run("ban", name, "--address")
    said = (await run("ban", "Ann", "--lift")).out
    assert f'"Ann" ({ann}) is still kept out by the ban of 127.0.0.1, banned with "Bob" ({bob}).' in said
    assert "no longer" not in said
    await run("ban", "127.0.0.0/8")
    assert "still kept out by the ban of 127.0.0.0/8." in (await run("ban", "Bob", "--lift")).out
    assert "no ban of its own, but is still kept out" in (await run("ban", "Ann", "--lift")).err
    assert await server.store.players.bans() == {"127.0.0.0/8"}

    for arguments in (["127.0.0.0/8", "--lift"], ["127.0.0.1"], ["Ann", "--address"], ["Ann", "--lift"]):
        await run("ban", *arguments)
    assert await server.store.players.bans() == {"127.0.0.1"}


async def test_an_address_that_release_1_banned_with_a_player_is_lifted_with_them(tmp_path):
    database = shutil.copy(SAMPLES / "database-v2.db", tmp_path / "boardroom.db")
    player, address = sql(database, "SELECT id, address FROM players")[0]
    sql(database, "INSERT INTO bans VALUES (?), (?), ('10.0.0.9')", player, address)
    async with running_server(tmp_path) as server:
        await command("ban", player, "--lift", "--data", tmp_path)
        assert await server.store.players.bans() == {"10.0.0.9"}


async def test_restore_keeps_the_bans_as_they_are_now(tmp_path):
    async with running_server(tmp_path) as server:
        await command("ban", "10.0.0.9", "--data", tmp_path)
        await command("backup", tmp_path / "copy", "--data", tmp_path)
        eve = (await server.player("Eve")).welcome["player"]
        await command("ban", "Eve", "--address", "--data", tmp_path)
        await command("ban", "10.0.0.9", "--lift", "--data", tmp_path)
    await command("restore", tmp_path / "copy", "--data", tmp_path)
    assert set(sql(tmp_path / "boardroom.db", "SELECT * FROM bans")) == {(eve,), ("127.0.0.1",)}
    await command("ban", "Eve", "--lift", "--data", tmp_path)
    assert sql(tmp_path / "boardroom.db", "SELECT * FROM bans") == []

    (tmp_path / "boardroom.db").write_bytes(b"ruined" * 999)
    ran = await command("restore", tmp_path / "copy", "--data", tmp_path)
    assert (ran.code, "bans and password of the database that was there cannot be read" in ran.err) == (0, True)


async def test_every_table_is_listed_with_creator_and_size_and_can_be_deleted(dedicated):
    server, run = dedicated
    ada, eve = await cubes(server), await server.player("Eve")
    closed = (await eve.ok("create", game="cubes", seats=["me", "open"]))["table"]
    await eve.ok("leave", table=closed)
    opened = (await run("open", SAMPLES / "game-v1-cubes.boardroom")).out.strip()

    async def listed(*flags):
        return {each["table"]: each for each in json.loads((await run("tables", "--json", *flags)).out)}

    every = await listed("--all")
    assert (list(await listed()), set(every)) == ([ada.table], {ada.table, closed, opened})
    assert (every[closed]["status"], every[opened]["creator"]) == ("closed", None)
    assert every[closed]["creator"] == {"name": "Eve", "player": eve.welcome["player"], "address": "127.0.0.1"}
    bodies = [record.body async for record in server.journal.scan(ada.table, 0)]
    assert (every[ada.table]["records"], every[ada.table]["bytes"]) == (len(bodies), sum(map(len, bodies)))
    assert re.search(rf'{closed} .* closed .* \d+ bytes +"Eve"', (await run("tables", "--all")).out)

    assert "nothing was deleted" in (await run("delete", closed, ada.table[:5])).err
    assert set(await listed("--all")) == set(every)
    assert (await run("delete", closed, ada.table[:6])).code == 0
    assert (list(await listed("--all")), set(await server.store.deleted_lately())) == ([opened], {closed, ada.table})


@pytest.mark.parametrize("name", ['Ann", from 10.0.0.9 "', "Ann”, from 10.0.0.9 “", "Ann\\", 'A" (0123456789abcdef)'])
async def test_a_name_ends_only_where_its_quotes_do(server, tmp_path, caplog, name):
    caplog.set_level(logging.INFO)
    player = (await cubes(server, name)).welcome["player"]
    quoted, address = re.search(r'is (["“].*?["”]), from (\S+)', caplog.text).groups()
    assert (json.loads(quoted), address) == (name, "127.0.0.1")
    server.admission.report(address_of("127.0.0.1"), Refusal(Code.BAD_NAME, name))
    assert f"Refused 127.0.0.1: {quoted}\n" in caplog.text
    for arguments in (["tables"], ["ban", player], ["ban"]):
        assert f"{quoted} ({player})" in (await command(*arguments, "--data", tmp_path)).out


def test_no_text_in_a_message_or_an_exception_starts_a_line_of_the_log():
    rude = "x\r\nINFO fake\u2028INFO fake\x1b[2K\u202e"
    record = logging.LogRecord("", logging.ERROR, "", 0, "Failed: %s", (rude,), (ValueError, ValueError(rude), None))
    first, *rest = LogFormatter("%(levelname)s %(message)s").format(record).splitlines()
    assert (first.count("fake"), [line[:4] for line in rest]) == (2, ["    "] * 2)
    assert all(line.isprintable() for line in (first, *rest))
