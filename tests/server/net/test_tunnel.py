"""The tunnel of a server that is hosted from a window, against a stand-in for cloudflared."""

import asyncio
import json
import subprocess

import msgspec
import psutil
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from boardroom_protocol import local
from boardroom_protocol.links import parse_link
from boardroom_server.net import listener
from boardroom_server.net.tunnel import TunnelTiming
from tests.support import stand_in_cloudflared
from tests.support.servers import SERVER_COMMAND, assert_ended
from tests.support.wire_client import WireClient

QUICK = TunnelTiming(look=0.02, settle=0.2, outage=0.5)


@pytest.fixture
def tls(tmp_path, monkeypatch):
    return stand_in_cloudflared.install(tmp_path / "bin", monkeypatch)


def wish(folder, **wishes):
    (folder / local.WISHES_FILE).write_bytes(msgspec.json.encode(local.Wishes(**wishes)))


async def status_when(folder, state, wish="a"):
    async with asyncio.timeout(30):
        while ((status := local.read_note(folder / local.TUNNEL_FILE, local.TunnelStatus)).wish, status.state) != (
            wish,
            state,
        ):
            await asyncio.sleep(0.01)
    return status


async def opened(folder, name="a"):
    wish(folder, tunnel=name)
    return parse_link((await status_when(folder, "open", name)).address)


def events(tmp_path):
    return json.loads((tmp_path / "bin" / "events").read_text())


async def guest(link, tls, name, **options):
    wire = WireClient(await connect(link.url, ssl=tls, proxy=None, origin=link.web.rstrip("/"), **options))
    await wire.hello(name)
    return wire


async def test_guests_come_through_it_by_their_own_address_and_nobody_else_is_believed(
    serve, tmp_path, tls, monkeypatch
):
    monkeypatch.setattr(listener, "BAN_SECONDS", 0.02)
    server = await serve(for_window=QUICK, public_address="192.168.1.20")
    link = await opened(tmp_path)
    assert link.web == f"https://localhost:{link.port}/"
    assert (await status_when(tmp_path, "open")).has_answered
    assert events(tmp_path)["visited"] - events(tmp_path)["ready"] >= QUICK.settle

    ada, claim = await server.player("Ada"), {"X-Forwarded-For": "198.51.100.1"}
    table = (await ada.ok("create", game="cubes", seats=["me", "open"]))["table"]
    await ada.ok("watch_lobby")
    (hosted,) = (await ada.next("lobby"))["hosted"]
    bob = await guest(link, tls, "Bob", additional_headers=claim)
    await (await server.open(additional_headers=claim)).hello("Cy")
    addresses = {player.name: player.address for player in await server.store.players.everyone()}
    assert addresses == {"Ada": "127.0.0.1", "Bob": "203.0.113.7", "Cy": "127.0.0.1"}
    assert (ada.welcome["address"], bob.welcome.get("address")) == (f"boardroom://192.168.1.20:{server.port}/", None)

    await bob.ok("watch_lobby")
    assert not (await bob.next("lobby")).get("hosted")
    assert (await bob.refused("ask_to_join", key=hosted["key"]))["key"] == "link_needed"
    await bob.ok("join", table=table)
    assert (await bob.until())["you"] == [1]
    await server.store.players.set_ban("203.0.113.7", is_banned=True)
    assert (await bob.next("refused"))["code"] == "banned"


async def test_it_ends_when_it_is_closed_or_cut_off_or_dies_and_its_name_is_then_a_strangers(serve, tmp_path, tls):
    server = await serve(for_window=QUICK)
    endings = {
        "a": lambda _: wish(tmp_path),
        "b": psutil.Process.kill,
        "c": lambda program: program.parent().kill(),
        "d": lambda _: (tmp_path / "bin" / "down").touch(),
    }
    for name, end in endings.items():
        origin = (await opened(tmp_path, name)).web.rstrip("/")
        await server.open(origin=origin)
        end(program := psutil.Process(events(tmp_path)["pid"]))
        await status_when(tmp_path, "ended", name)
        assert_ended([program])
        with pytest.raises(InvalidStatus):
            await server.open(origin=origin)


async def test_a_name_that_this_computer_cannot_reach_is_shown_as_such(serve, tmp_path, tls, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    await serve(for_window=msgspec.structs.replace(QUICK, settle=0.01))
    await opened(tmp_path)
    assert not (await status_when(tmp_path, "open")).has_answered


async def test_a_wish_that_cannot_be_read_leaves_the_tunnel_open(serve, tmp_path, tls):
    await serve(for_window=QUICK)
    await opened(tmp_path)
    (tmp_path / local.WISHES_FILE).write_bytes(b"")
    await asyncio.sleep(10 * QUICK.look)
    assert local.read_note(tmp_path / local.TUNNEL_FILE, local.TunnelStatus).state == "open"


async def test_an_old_wish_opens_none_and_a_typed_address_is_the_servers_own(serve, tmp_path, tls):
    wish(tmp_path, tunnel="a", address="me.example.org:8000")
    server = await serve(for_window=QUICK)
    await asyncio.sleep(10 * QUICK.look)
    assert local.read_note(tmp_path / local.TUNNEL_FILE, local.TunnelStatus) == local.TunnelStatus("a", "ended")
    await server.open(origin="http://me.example.org:8000")


@pytest.mark.no_shortcuts
async def test_it_goes_on_with_a_kept_server_and_ends_with_a_killed_one(tmp_path, tls):
    command = [*SERVER_COMMAND, "serve", "--port", "0", "--no-announce", "--data", str(tmp_path), "--stop-with-parent"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:  # noqa: ASYNC220
        try:
            server.stdout.readline()
            wish(tmp_path, tunnel="a")
            async with asyncio.timeout(30):
                while not (tmp_path / "bin" / "events").exists():
                    await asyncio.sleep(0.02)
            program = psutil.Process(events(tmp_path)["pid"])
            (tmp_path / local.KEEP_FILE).touch()
            server.stdin.close()
            await asyncio.sleep(0.5)
            assert program.status() != psutil.STATUS_ZOMBIE
        finally:
            server.kill()
    assert_ended([program])


def test_cloudflared_is_found_where_homebrew_puts_it(tmp_path, tls, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(local, "_USUAL_FOLDERS", ())
    assert local.find_cloudflared() is None
    monkeypatch.setattr(local, "_USUAL_FOLDERS", (str(tmp_path / "bin"),))
    assert local.find_cloudflared() == str(tmp_path / "bin" / "cloudflared")


@pytest.mark.parametrize("entry", ["", "."])
def test_cloudflared_is_never_taken_from_the_working_folder(tmp_path, tls, monkeypatch, entry):
    monkeypatch.chdir(tmp_path / "bin")
    monkeypatch.setenv("PATH", f"{entry}:{tmp_path}")
    monkeypatch.setattr(local, "_USUAL_FOLDERS", ())
    assert local.find_cloudflared() is None
