import asyncio
import os
import random
import subprocess
import sys
import time
from contextlib import suppress
from importlib.metadata import version

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from boardroom_protocol.links import Link
from boardroom_server.cli.serve import _where_players_go
from boardroom_server.cli.settings import Settings
from tests.support.servers import SERVER_COMMAND, ServerProcess, assert_ended
from tests.support.systems import needs_unix


def failure_of(*arguments, **variables):
    ran = subprocess.run(
        [*SERVER_COMMAND, *map(str, arguments)], capture_output=True, text=True, env=os.environ | variables, timeout=60
    )
    assert ran.returncode != 0
    assert (ran.stdout, ran.stderr.count("\n")) == ("", 1)
    return ran.stderr


def test_it_says_where_it_listens(process):
    assert process.first_line == f"listening on ws://127.0.0.1:{process.port}\n"


def test_it_compiles_masters_engine_from_the_start_and_the_compiler_ends_with_it(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDROOM_CACHE", str(tmp_path / "empty"))
    process = ServerProcess(tmp_path / "data")
    deadline = time.monotonic() + 30
    while not any(tmp_path.glob("empty/*/compiling.lock")) and time.monotonic() < deadline:
        time.sleep(0.02)
    children = psutil.Process(process.popen.pid).children()
    process.kill()
    assert len(children) == 1
    assert_ended(children)
    assert not any(tmp_path.glob("empty/*/compiled-for.txt"))


def test_a_port_or_folder_in_use_is_one_line_that_says_what_to_do(process, tmp_path):
    assert "--port" in failure_of("serve", "--port", process.port, "--data", tmp_path / "other")
    assert "in use" in failure_of("serve", BOARDROOM_PORT=str(process.port), BOARDROOM_DATA=str(tmp_path / "other"))
    assert "Another Boardroom server" in failure_of("serve", "--port", 0, "--data", process.folder)
    assert (process.folder / "address").read_text().startswith(f"boardroom://127.0.0.1:{process.port}/")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--port", "many"], "--port"),
        (["--colour"], "--colour"),
        (["--database", "mysql://user:secret@db"], "sqlite:///FILE"),
        (["--database", "sqlite:///no/such/folder/db"], "Cannot open the database"),
        (["--data", __file__], "Cannot use the data folder"),
    ],
)
def test_a_mistake_is_one_line(tmp_path, arguments, cause):
    line = failure_of("serve", "--port", 0, "--data", tmp_path, *arguments)
    assert cause in line
    assert "secret" not in line


async def busy_tables(process, count, seats):
    wires = [await process.player(f"P{n}") for n in range(count)]
    for wire in wires:
        table = (await wire.ok("create", game="conquest", seats=seats))["table"]
        await wire.ok("start", table=table)
    return wires


async def play_until_cut(wire):
    with suppress(ConnectionClosed):
        await wire.play_to_the_end()


async def come_back(process, wire):
    """Checks that all which the old connection had heard of is still there."""
    again = await process.player(token=wire.token)
    await again.ok("join", table=wire.table)
    acknowledged = max(message.get("seq", 0) for message in wire.received)
    assert (await again.until())["seq"] >= acknowledged
    heard = {m["seq"]: m["events"] for m in wire.received if m["type"] == "snapshot" and m["events"]}
    page = (await again.ok("get_history", table=wire.table, before=wire.snapshot["seq"] + 1))["history"]
    stored = {record["seq"]: record["events"] for record in page["records"]}
    assert all(stored[seq] == heard[seq] for seq in sorted(heard)[-100:])
    return again


@pytest.mark.slow
async def test_f4_killed_at_random_moments_it_loses_nothing_and_play_resumes(process):
    luck, wires = random.Random(4), await busy_tables(process, 5, ["me", "bot:master", "bot:master"])
    for _ in range(4):
        playing = asyncio.gather(*map(play_until_cut, wires))
        await asyncio.sleep(luck.uniform(0.2, 0.7))
        workers = psutil.Process(process.popen.pid).children(recursive=True)
        process.kill()
        await playing
        process.start()
        wires = [await come_back(process, wire) for wire in wires]
        assert_ended(workers)
    await asyncio.gather(*map(play_until_cut, wires))
    assert {wire.snapshot["status"] for wire in wires} == {"finished"}


@needs_unix
@pytest.mark.slow
async def test_f4_stopped_with_100_tables_writing_it_ends_cleanly_and_loses_nothing(process):
    wires = await busy_tables(process, 100, ["me", "me"])
    deaf = await process.player("Deaf")
    await deaf.ok("join", table=wires[0].table)
    deaf.socket.transport.pause_reading()
    playing = asyncio.gather(*map(play_until_cut, wires))
    await asyncio.sleep(0.5)
    process.popen.terminate()
    await playing
    assert await asyncio.to_thread(process.popen.wait, 30) == 0
    deaf.cut()

    process.start()
    for wire in wires:
        (await come_back(process, wire)).cut()


def test_two_servers_cannot_share_one_file_from_two_folders(process, tmp_path):
    flags = ["--port", "0", "--data", tmp_path / "other", "--database", f"sqlite:///{process.folder}/boardroom.db"]
    second = subprocess.run([*SERVER_COMMAND, "serve", *flags], capture_output=True, text=True, timeout=60)
    assert (second.returncode, "is using" in second.stderr) == (3, True)


@pytest.mark.parametrize("module", ["boardroom_server", "boardroom_client", "boardroom_client.scripting.bot_command"])
def test_each_command_names_its_release(module):
    printed = subprocess.check_output([sys.executable, "-m", module, "--version"], text=True, timeout=60)
    assert printed == f"Boardroom {version('boardroom-games')}\n"


@pytest.mark.parametrize(
    ("settings", "ending"),
    [
        ({}, ": http://127.0.0.1:7474/"),
        ({"public_address": "https://games.example.org", "trusted_proxies": ("::1",)}, ": https://games.example.org/"),
        ({"public_address": "games.example.org", "certificate": "a.pem"}, ": https://games.example.org:7474/"),
        ({"trusted_proxies": ("::1",)}, "such as https://games.example.org"),
    ],
)
def test_it_says_where_the_page_is_and_guesses_no_http_address_behind_a_proxy(settings, ending):
    assert _where_players_go(Settings(**settings), Link("127.0.0.1", 7474)).endswith(ending)
