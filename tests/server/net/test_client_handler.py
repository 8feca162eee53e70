import asyncio
import socket
import sqlite3
import urllib.error
import urllib.request

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from boardroom_protocol import requests
from boardroom_server.dispatch.server_queries import ServerQuery
from boardroom_server.dispatch.table_creation import Creation
from boardroom_server.history.queries import HistoryQuery
from boardroom_server.history.reviews import ReviewQuery
from boardroom_server.limits import Limits
from boardroom_server.model.decisions.by_request import TableChange
from boardroom_server.net import outbox
from boardroom_server.puzzles.queries import PuzzleQuery


async def is_closed(wire):
    with pytest.raises(ConnectionClosed) as closed:
        await wire.receive()
    return closed.value.rcvd.code


async def status_of(server, path):
    def fetch():
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with opener.open(f"http://127.0.0.1:{server.port}{path}") as response:
                return response.status
        except urllib.error.HTTPError as error:
            return error.code

    return await asyncio.to_thread(fetch)


async def test_a_token_brings_the_same_player_back_and_is_stored_only_as_a_hash(server, tmp_path):
    first = await server.player("Ada")
    assert set(first.welcome) == {"type", "protocol", "server", "games", "features", "player", "token", "name"}
    assert (first.welcome["protocol"], first.welcome["games"]) == (1, ["conquest", "cubes"])
    assert first.socket.response.headers["Boardroom-Server"] == first.welcome["server"]
    assert (await server.player("Ada", first.token)).welcome == first.welcome
    assert (await server.player("Ada")).welcome["player"] != first.welcome["player"]
    assert not any(first.token.encode() in file.read_bytes() for file in tmp_path.iterdir())


async def test_f6_a_public_id_or_an_empty_token_resumes_nothing(server):
    ada = await server.player()
    for token in (ada.welcome["player"], "", ada.token[:-1]):
        thief = await server.player("Ada", token)
        assert (thief.welcome["type"], thief.welcome["code"]) == ("refused", "bad_token")
        assert await is_closed(thief) == 4000


@pytest.mark.parametrize(
    ("kind", "fields", "code"),
    [
        ("hello", {"protocol": 2, "name": "Ada"}, "unsupported_protocol"),
        ("hello", {"protocol": 1, "name": " "}, "bad_name"),
        ("join", {"id": "1", "table": "t"}, "hello_first"),
    ],
)
async def test_a_bad_opening_is_refused_and_closed(server, kind, fields, code):
    wire = await server.open()
    await wire.send(kind, **fields)
    assert (await wire.receive())["code"] == code
    assert await is_closed(wire) == 4000


async def test_a_silent_connection_is_closed(serve):
    server = await serve(limits=Limits(seconds_to_say_hello=0.5))
    assert (await (await server.open()).receive())["code"] == "hello_first"


async def test_garbage_and_oversized_messages_affect_only_their_sender(server):
    ada, bob = await server.table(["me", "open"])
    for garbage in (b"\xc1\xff", "text", b"\x91" * 9000):
        await bob.socket.send(garbage)
        assert (await bob.receive())["code"] == "malformed"
    assert (await bob.refused("dance"))["code"] == "unknown_request"
    await bob.ok("join", table=bob.table)
    await bob.receive()

    await bob.socket.send(bytes(100_000))
    assert await is_closed(bob) == 1009
    assert (await ada.act({"type": "prefer", "always_most": True}))["view"]["always_most"]


async def test_f9_a_watcher_that_stops_reading_is_dropped_and_the_game_goes_on(server, monkeypatch):
    monkeypatch.setattr(outbox, "MOST_QUEUED_BYTES", 50_000)
    (ada,) = await server.table(["me", "bot:master"])
    small = socket.socket()
    small.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    small.connect(("127.0.0.1", server.port))
    watcher = await server.open(sock=small)
    await watcher.hello("Wes")
    await watcher.ok("join", table=ada.table)
    audience = server.router.table_cache.tables[ada.table].audience.viewers.values()
    stalled = next(viewer for viewer in audience if viewer.person.name == "Wes")
    stalled._outbox._socket.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    watcher.socket.transport.pause_reading()

    for _ in range(300):
        await ada.act({"type": "prefer"})
    assert [viewer.person.name for viewer in audience] == ["P0"]


async def test_a_web_page_cannot_reach_the_server(server):
    with pytest.raises(InvalidStatus, match="403"):
        await server.open(origin="https://example.org")


async def test_healthz_answers_200_only_while_the_store_is_writable(server, tmp_path):
    assert (await status_of(server, "/healthz"), await status_of(server, "/")) == (200, 200)
    blocker = sqlite3.connect(tmp_path / "boardroom.db")
    blocker.execute("BEGIN EXCLUSIVE")
    await asyncio.sleep(0.2)
    assert await status_of(server, "/healthz") == 503
    blocker.close()
    assert await status_of(server, "/healthz") == 200


def test_every_request_has_somebody_who_answers_it():
    own = requests.Join | requests.Say | requests.AskForSeat | requests.Rematch | requests.GetHint | requests.Export
    own |= requests.SayToTeam | requests.SayToPlayer | requests.Point | requests.GetRecord
    known = (
        own
        | requests.Ping
        | requests.GetMoveCode
        | TableChange
        | HistoryQuery
        | ReviewQuery
        | PuzzleQuery
        | ServerQuery
        | Creation
    )
    kinds = [kind for kind in requests.REQUESTS if issubclass(kind, requests.Request)]
    assert (len(kinds) > 20, [kind for kind in kinds if not issubclass(kind, known)]) == (True, [])
