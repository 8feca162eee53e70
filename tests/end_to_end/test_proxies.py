"""F12, and what else a host behind a real proxy relies on. Clients are told apart by their loopback addresses."""

import asyncio
import sys
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from boardroom_protocol.links import Link
from boardroom_server.limits import Limits
from boardroom_server.net import metered
from tests.support import proxies
from tests.support.ports import reserved_port
from tests.support.servers import server_thread
from tests.support.window_driver import drop
from tests.support.wire_client import WireClient

pytestmark = pytest.mark.slow

IDLE_SECONDS = 2


def needs(name):
    return pytest.mark.skipif(sys.platform != "linux" or not proxies.program(name), reason=f"It needs {name}.")


behind_each = pytest.mark.parametrize("kind", [pytest.param(name, marks=needs(name)) for name in ("nginx", "caddy")])


@pytest.fixture
def proxy_to(tmp_path):
    with ExitStack() as stack:

        def start(server, kind, **options):
            proxy = getattr(proxies, kind)(tmp_path, stack.enter_context(reserved_port()), server.port, **options)
            stack.callback(proxy.kill)
            return proxy

        yield start


async def welcome(port, source, claimed=None):
    headers = {"X-Forwarded-For": claimed} if claimed else {}
    wire = await WireClient.open(port, local_addr=(source, 0), additional_headers=headers)
    try:
        return await wire.hello()
    finally:
        wire.cut()


async def thinker(port):
    """It sends no pings, like many a script."""
    wire = await WireClient.open(port, ping_interval=None)
    await wire.hello()
    await wire.ok("start", table=(await wire.ok("create", game="cubes", seats=["me", "me"]))["table"])
    return wire


@needs("nginx")
async def test_f12_the_servers_pings_carry_a_long_think_past_the_idle_timeout(serve, proxy_to, monkeypatch):
    monkeypatch.setattr(metered, "PING_SECONDS", IDLE_SECONDS / 10)
    ada = await thinker(proxy_to(await serve(), "nginx", idle_seconds=IDLE_SECONDS).port)
    await asyncio.sleep(IDLE_SECONDS * 2)
    assert (await ada.act({"type": "drop", "pile": "a1"}))["view"]["moves"] == ["a1"]
    ada.cut()


@needs("nginx")
async def test_without_pings_that_proxy_ends_a_long_think(serve, proxy_to, monkeypatch):
    monkeypatch.setattr(metered, "PING_SECONDS", 3600)
    ada = await thinker(proxy_to(await serve(), "nginx", idle_seconds=IDLE_SECONDS).port)
    with pytest.raises(ConnectionClosed):
        await ada.next("nothing")


@behind_each
def test_f12_after_the_proxy_restarts_a_window_resumes_its_seat(tmp_path, new_window, proxy_to, kind):
    with server_thread(tmp_path, trusted_proxies=("127.0.0.1",)) as (server, run):
        proxy, ada, bob = proxy_to(server, kind), run(server.player("Ada")), new_window("Bob")
        table = run(ada.ok("create", game="cubes", seats=["open", "me"]))["table"]
        bob.type(str(Link("127.0.0.1", proxy.port, table, server.store.server_id)))
        bob.click("Join")
        bob.wait_for(lambda: bob.app.table and bob.app.table.has_arrived)
        run(ada.ok("start", table=table))
        drop(bob, "a1")

        proxy.kill()
        bob.wait_for(lambda: bob.app.table.trouble)
        run(ada.act({"type": "drop", "pile": "b2"}))
        proxy.start()
        drop(bob, "c3")
        assert bob.view.moves == ("a1", "b2", "c3")
        assert run(ada.until(lambda now: len(now["view"]["moves"]) == 3))["seats"][0]["name"] == "Bob"


@behind_each
async def test_behind_the_named_proxy_each_address_is_counted_and_links_are_public(serve, proxy_to, kind):
    limits, public = Limits(new_players_an_hour=1), "https://games.example.org"
    server = await serve(limits=limits, trusted_proxies=("127.0.0.1",), public_address=public)
    port = proxy_to(server, kind).port
    assert (await welcome(port, "127.0.0.2"))["address"] == "boardrooms://games.example.org:443/"
    assert (await welcome(port, "127.0.0.3"))["type"] == "welcome"
    assert (await welcome(port, "127.0.0.2"))["code"] == "rate_limited"

    # A header of the client's own is worth nothing, through the proxy or past it.
    assert (await welcome(port, "127.0.0.2", claimed="127.0.0.4"))["code"] == "rate_limited"
    assert (await welcome(server.port, "127.0.0.2", claimed="127.0.0.4"))["code"] == "rate_limited"
    assert {player.address for player in await server.store.players.everyone()} == {"127.0.0.2", "127.0.0.3"}


@behind_each
async def test_behind_a_proxy_that_is_not_named_everyone_has_its_address(serve, proxy_to, kind):
    server = await serve(limits=Limits(new_players_an_hour=1), trusted_proxies=("127.0.0.9",))
    port = proxy_to(server, kind).port
    assert [(await welcome(port, source))["type"] for source in ("127.0.0.2", "127.0.0.3")] == ["welcome", "refused"]
