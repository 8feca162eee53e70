import asyncio
import json
import sqlite3
import subprocess
import tracemalloc
from contextlib import closing
from pathlib import Path

import pytest

from boardroom_server.cli.failure import Failure
from boardroom_server.cli.settings import load
from tests.support.servers import SERVER_COMMAND, ServerProcess
from tests.support.systems import needs_unix

SAMPLE = Path(__file__).parents[2] / "samples" / "settings-v1.toml"
RUDE = "\x1b]0;x\x07[red]Ева\r\nERROR"


async def run(folder, *arguments):
    command = [*SERVER_COMMAND, *map(str, arguments), "--data", str(folder)]
    ran = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True, timeout=60)
    assert ran.stderr.count("\n") == bool(ran.returncode or "--json" in arguments)
    return ran.stderr if ran.returncode else ran.stdout


async def cubes_for_two(process, name="Ada", **hello):
    wire = await process.player(name, **hello)
    await wire.ok("start", table=(await wire.ok("create", game="cubes", seats=["me", "me"]))["table"])
    await wire.act({"type": "drop", "pile": "a1"})
    return wire


def test_the_settings_file_of_format_1_opens_whole_and_flags_win_over_it():
    settings = load(SAMPLE, port=1, host=None)
    assert (settings.host, settings.port, settings.name, settings.password) == ("0.0.0.0", 1, "Café Zoë", "open sesame")
    assert (settings.link_start(1), settings.folder) == ("boardrooms://games.example.org:443/", SAMPLE.parent / "games")
    assert list(map(str, settings.proxies())) == ["127.0.0.1/32", "10.0.0.0/24"]
    assert (settings.announce, settings.keep_played_days, settings.limits.tables_a_player) == (False, 365, 50)


@pytest.mark.parametrize(("written", "meant"), [("games.db", "club/games.db"), ("~/games.db", "home/games.db")])
def test_a_database_named_in_a_settings_file_is_the_same_from_any_folder(tmp_path, monkeypatch, written, meant):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    (tmp_path / "club").mkdir()
    (tmp_path / "club/s.toml").write_text(f'database = "sqlite:///{written}"')
    assert load(tmp_path / "club/s.toml").database_path == tmp_path / meant


def test_a_map_is_added_to_the_folder_that_the_settings_file_names(tmp_path):
    (tmp_path / "s.toml").write_text('data = "games"')
    command = [*SERVER_COMMAND, "map", "add", SAMPLE.parent / "map-v1.toml", "--config", tmp_path / "s.toml"]
    subprocess.run(command, check=True, capture_output=True)
    assert len(list(tmp_path.glob("games/maps/*.boardmap"))) == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_settings_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "settings.toml").write_bytes(SAMPLE.read_bytes())
    clean = load(None, data=tmp_path)
    text = SAMPLE.read_text("utf-8").replace("port", "Port").replace("public_address", "PUBLIC-ADDRESS")
    (tmp_path / "settings.toml").write_bytes(text.replace("\n", "\r\n\r\n").encode(encoding))
    assert load(None, data=tmp_path) == clean
    assert clean.name == "Café Zoë"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('name = "x"\npassword = secret', "line 2"),
        ('pasword = "secret"', '"pasword". Did you mean password?'),
        ('port = "many"', "at port: Expected int"),
        ("[limits]\nconnections = 0", "at limits.connections"),
        ('[limits]\npassword = "secret"', "Move it above"),
        ("connections = 5", "under [limits]"),
        ("format = 2", "format 2, and this release reads up to 1"),
    ],
)
def test_a_mistake_in_the_settings_names_its_line_or_key(tmp_path, text, cause):
    (tmp_path / "s.toml").write_text(text)
    with pytest.raises(Failure, match=r"s\.toml") as failure:
        load(tmp_path / "s.toml")
    assert cause in str(failure.value)
    assert "secret" not in str(failure.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a." * 30_000 + "a = 1", "too many dots, in line 1"),
        ("port = 1\n[" + "a . " * 15_000 + "a]", "too many dots, in line 2"),
        ("[[" + '\'a,\'."\\"".' * 6_000 + "a]]", "too many dots"),
        ("x = {b = 1, " + "a." * 30_000 + "a = 1}", "too many dots"),
        ("x = " + "[" * 60_000, "nested too deeply"),
        ("x = " + "{a=" * 20_000, "nested too deeply"),
        ("a" * 60_000 + " = 1", "unknown key"),
        (f"[{'a' * 30_000}]\n" * 2, "line 2"),
        ("port = " + "9" * 60_000, "not valid TOML"),
    ],
    ids=lambda value: value[:12],
)
def test_deep_or_long_settings_are_refused_briefly_in_little_memory(tmp_path, text, cause):
    (tmp_path / "s.toml").write_text(text)
    tracemalloc.start()
    try:
        with pytest.raises(Failure, match=cause) as failure:
            load(tmp_path / "s.toml")
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()
    assert len(str(failure.value)) < 400


def test_many_dots_in_values_are_no_deep_key(tmp_path):
    proxies = [f"10.0.0.{n}" for n in range(200)]
    (tmp_path / "s.toml").write_text(f'trusted_proxies = {proxies}\nlimits.connections = 5\npassword = "{"a." * 99}"')
    settings = load(tmp_path / "s.toml")
    assert (len(settings.proxies()), settings.limits.connections, settings.password) == (200, 5, "a." * 99)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--trusted-proxies", "caddy"], "trusted_proxies"),
        (["--public-address", "two words"], "public_address"),
        (["--certificate", __file__], "must be PEM"),
        (["--config", "nowhere.toml"], "Cannot read nowhere.toml"),
    ],
)
async def test_a_wrong_flag_stops_the_start_with_one_line(tmp_path, flags, cause):
    assert cause in await run(tmp_path, "serve", "--port", 0, *flags)


async def test_a_backup_taken_while_playing_restores_and_nothing_is_overwritten(process, tmp_path):
    ada, file = await cubes_for_two(process), tmp_path / "copy.db"
    assert (
        await run(process.folder, "backup", file)
        == f"Saved 1 table in {file}\nDatabase: {process.folder / 'boardroom.db'}\n"
    )
    assert "already there" in await run(process.folder, "backup", file)
    await ada.act({"type": "drop", "pile": "b2"})
    assert "Stop it first" in await run(process.folder, "restore", file)
    process.kill()

    assert "Restored 1 table" in await run(process.folder, "restore", file)
    process.start()
    again = await process.player(token=ada.token)
    await again.ok("join", table=ada.table)
    assert (await again.until())["view"]["moves"] == ["a1"]
    (aside,) = process.folder.glob("boardroom.db.before-*[0-9]")
    with closing(sqlite3.connect(aside)) as kept:
        assert kept.execute("SELECT max(seq) FROM records").fetchone() == (ada.snapshot["seq"],)


@pytest.mark.parametrize(
    ("damage", "cause"), [("newer", "version 99"), ("cut", "malformed"), ("text", "not a database")]
)
async def test_f17_restore_refuses_a_bad_backup_and_touches_nothing(tmp_path, damage, cause):
    whole = (SAMPLE.parent / "database-v1.db").read_bytes()
    (tmp_path / "boardroom.db").write_bytes(whole)
    file = tmp_path / "copy"
    file.write_bytes({"newer": whole, "cut": whole[: len(whole) // 2], "text": b"hello" * 999}[damage])
    if damage == "newer":
        with closing(sqlite3.connect(file)) as db, db:
            db.execute("UPDATE boardroom SET value = '99' WHERE key = 'schema'")
    assert cause in await run(tmp_path, "restore", file)
    assert [path.read_bytes() for path in tmp_path.glob("boardroom.db*") if path.suffix != ".lock"] == [whole]


@needs_unix
async def test_tables_ban_and_the_log_keep_names_as_text_and_the_log_has_no_secret(tmp_path):
    with (tmp_path / "log").open("w") as log:
        process = ServerProcess(tmp_path / "data", "--password", "open sesame", stderr=log)
    try:
        eve = await cubes_for_two(process, RUDE, password="open sesame")
        name, player = "]0;x[red]Ева ERROR", eve.welcome["player"]
        listed = await run(process.folder, "tables")
        assert all(part in listed for part in (eve.table, "move 1", f'"{name}" ({player})'))
        assert [table["table"] for table in json.loads(await run(process.folder, "tables", "--json"))] == [eve.table]

        assert "neither" in await run(process.folder, "ban", "Ada")
        assert (await run(process.folder, "ban", name.upper())).endswith(f'\n"{name}" ({player}) is banned.\n')
        assert (await eve.next("refused"))["code"] == "banned"
        assert "no longer" in await run(process.folder, "ban", player, "--lift")
        assert (await run(process.folder, "ban")).endswith("\nNobody is banned.\n")
        process.popen.terminate()
        assert await asyncio.to_thread(process.popen.wait, 30) == 0
    finally:
        process.kill()
    written = (tmp_path / "log").read_text()
    assert f'Player {player} is "{name}", from 127.0.0.1' in written
    assert not any(secret in written for secret in (eve.token, eve.table, "sesame", "\x1b", "\nERROR", "Traceback"))
    assert written.endswith("Stopped\n")
