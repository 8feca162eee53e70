import asyncio

import msgpack
import pytest
from websockets.asyncio.server import serve as serve_anonymously

from boardroom_client.net.connection import Connection, Trouble
from boardroom_client.net.dialling import CannotConnect
from boardroom_client.profile.keyring import ProfileKeyring
from boardroom_client.profile.profile import Profile
from boardroom_protocol.answers import SERVER_ID_HEADER
from boardroom_protocol.links import Link
from boardroom_protocol.requests import Act, Create, Hello, Join, Leave, Start
from boardroom_server.limits import Limits
from boardroom_server.store.database import Unavailable
from tests.support.servers import FaultyJournal, records_in

WELCOME = {"type": "welcome", "protocol": 1, "server": "s", "games": [], "features": [], "player": "p", "token": "t"}


def serve_websockets(*arguments):
    return serve_anonymously(*arguments, process_response=lambda _, __, to: to.headers.update({SERVER_ID_HEADER: "s"}))


def connection_to(port, folder, news):
    async def locate():
        return Link("127.0.0.1", port)

    return Connection(locate, Hello(1, "Ada"), ProfileKeyring(Profile(folder), is_own_server=False), news.append)


@pytest.mark.parametrize("fault", ["cut", "unavailable"])
async def test_f3_an_unanswered_move_is_sent_again_by_itself_and_played_once(serve, tmp_path, monkeypatch, fault):
    monkeypatch.setenv("ws_proxy", "http://127.0.0.1:9")
    server, news = await serve(journal_kind=FaultyJournal), []
    connection = connection_to(server.port, tmp_path, news)
    running = asyncio.create_task(connection.run())
    table = (await connection.request(Create("c", "conquest", ("me", "me")))).table
    await connection.request(Start("s", table))

    async def fail(record):
        if fault == "unavailable":
            raise Unavailable("disk I/O error")
        for viewer in server.router.table_cache.tables[table].audience.viewers.values():
            viewer._outbox._abort()

    server.journal.after = fail
    assert (await connection.request(Act("a", table, {"type": "place_for_me"}))).seq == 3
    assert len(await records_in(server.journal, table)) == 3
    assert any(isinstance(item, Trouble) for item in news)
    running.cancel()


async def test_a_table_that_was_left_is_not_joined_again_after_a_break(server, tmp_path):
    (ada,), news = await server.table(["me", "me"], game="cubes"), []
    connection = connection_to(server.port, tmp_path, news)
    running = asyncio.create_task(connection.run())
    await connection.request(Join("j", ada.table))
    viewers = server.router.table_cache.tables[ada.table].audience.viewers
    outbox = list(viewers.values())[-1]._outbox
    await connection.request(Leave("l", ada.table))
    outbox._abort()
    await connection.request(Create("c", "cubes", ("me", "me")))
    assert len(viewers) == 1
    running.cancel()


async def test_a_move_that_must_be_sent_again_is_not_overtaken_and_the_trouble_ends(serve, tmp_path):
    server, news = await serve(journal_kind=FaultyJournal), []
    connection = connection_to(server.port, tmp_path, news)
    running = asyncio.create_task(connection.run())
    table = (await connection.request(Create("c", "cubes", ("me", "me")))).table
    await connection.request(Start("s", table))

    async def fail(record):
        raise Unavailable("disk I/O error")

    server.journal.before = fail
    drops = [connection.request(Act(pile, table, {"type": "drop", "pile": pile})) for pile in ("a1", "b1", "c1")]
    assert [answer.seq for answer in await asyncio.gather(*drops)] == [3, 4, 5]
    assert [item.message is None for item in news if isinstance(item, Trouble)] == [False, True]
    running.cancel()


async def test_a_break_between_the_ok_and_the_first_snapshot_is_followed_by_a_join(tmp_path):
    heard = asyncio.Queue()

    async def answer_and_drop(socket):
        await socket.recv()
        await socket.send(msgpack.packb(WELCOME))
        heard.put_nowait(request := msgpack.unpackb(await socket.recv()))
        await socket.send(msgpack.packb({"type": "ok", "id": request["id"], "table": "t"}))

    async with serve_websockets(answer_and_drop, "127.0.0.1", 0) as mock, asyncio.timeout(30):
        connection = connection_to(mock.sockets[0].getsockname()[1], tmp_path, [])
        running = asyncio.create_task(connection.run())
        await connection.request(Create("c", "cubes", ("me", "me")))
        assert [(await heard.get())["type"] for _ in range(2)] == ["create", "join"]
        running.cancel()


async def test_a_server_that_drops_each_connection_is_not_hammered(tmp_path, monkeypatch):
    waits, sleep = [], asyncio.sleep

    async def welcome_and_drop(socket):
        await socket.recv()
        await socket.send(msgpack.packb(WELCOME))
        await socket.close(4001 if len(waits) == 6 else 1001, "enough")

    async def note_wait(seconds):
        is_ours = asyncio.current_task() is running
        waits.extend([seconds] * is_ours)
        await sleep(0 if is_ours else seconds)

    monkeypatch.setattr(asyncio, "sleep", note_wait)
    async with serve_websockets(welcome_and_drop, "127.0.0.1", 0) as mock:
        running = asyncio.create_task(connection_to(mock.sockets[0].getsockname()[1], tmp_path, []).run())
        with pytest.raises(CannotConnect, match="enough"):
            await running
    assert waits[:4] == sorted(waits[:4])
    assert 0.1 < waits[0] < 2 < waits[-1] <= 3


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (b"\xc1", "cannot read"),
        (msgpack.packb({"type": "refused", "code": "later", "message": "Update \x1b[31mfirst."}), r"Update \[31mfirst"),
    ],
)
async def test_garbage_or_a_refusal_ends_the_attempt_with_a_plain_sentence(tmp_path, answer, message):
    async def reply(socket):
        await socket.send(answer)
        await socket.wait_closed()

    async with serve_websockets(reply, "127.0.0.1", 0) as mock:
        with pytest.raises(CannotConnect, match=message):
            await connection_to(mock.sockets[0].getsockname()[1], tmp_path, []).run()


@pytest.mark.parametrize("is_approved", [False, True])
async def test_a_server_that_names_itself_only_in_its_welcome_cannot_replace_a_known_token(tmp_path, is_approved):
    hellos, profile = [], Profile(tmp_path)

    async def claim_a_known_id(socket):
        hellos.append(hello := msgpack.unpackb(await socket.recv()))
        await socket.send(msgpack.packb(WELCOME | {"token": hello.get("token", "planted")}))
        await socket.close(4001, "enough")

    async with serve_anonymously(claim_a_known_id, "127.0.0.1", 0) as mock:
        port = mock.sockets[0].getsockname()[1]
        profile.keep_token("s", "mine", f"ws://127.0.0.1:{port if is_approved else 1}")
        with pytest.raises(CannotConnect, match="is not a Boardroom server"):
            await connection_to(port, tmp_path, []).run()
    assert hellos == []
    assert Profile(tmp_path).identity("s").token == "mine"


async def test_moves_past_the_rate_limit_are_sent_again_in_their_order(serve, tmp_path):
    server = await serve(limits=Limits(requests_a_second=2))
    connection = connection_to(server.port, tmp_path, [])
    running = asyncio.create_task(connection.run())
    table = (await connection.request(Create("c", "cubes", ("me", "me")))).table
    await connection.request(Start("s", table))
    piles = [pile for pile in ("a1", "b2", "d3") for _ in range(4)][:10]
    drops = [connection.request(Act(str(n), table, {"type": "drop", "pile": pile})) for n, pile in enumerate(piles)]
    assert [answer.seq for answer in await asyncio.gather(*drops)] == list(range(3, 13))
    running.cancel()
