import asyncio
import socket
import ssl
from collections import defaultdict
from types import SimpleNamespace

import msgpack
import pytest
import trustme
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from boardroom_server.limits import Limits, TokenBuckets
from boardroom_server.net import listener
from tests.support.wire_client import WireClient

TABLE = {"game": "cubes", "seats": ["me", "me"]}


async def from_behind_a_proxy(server, forwarded_for):
    wire = await server.open(additional_headers={"X-Forwarded-For": forwarded_for})
    return await wire.hello()


async def test_a_class_of_a_hundred_behind_one_router_meets_no_limit(serve):
    server = await serve(limits=Limits(), password="chalk")

    async def pupil(number):
        if number % 3 == 0:
            assert (await server.player(password="chalj")).welcome["code"] == "bad_password"
        await (await server.player(password="chalk")).ok("watch_lobby")
        wire = await server.player(password="chalk")
        await wire.ok("start", table=(await wire.ok("create", **TABLE))["table"])
        await wire.act({"type": "drop", "pile": "a1"})
        await wire.ok("say", table=wire.table, text="hi")

    await asyncio.gather(*map(pupil, range(100)))


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("connections", "is full"),
        ("connections_an_address", "2 connections from your network"),
        ("new_connections_a_minute", "2 times a minute"),
        ("new_players_an_hour", "2 new players"),
    ],
)
async def test_past_a_limit_a_connection_is_told_why(serve, limit, cause):
    server = await serve(limits=Limits(**{limit: 2}))
    assert [(await server.player()).welcome["type"] for _ in range(2)] == ["welcome"] * 2
    refused = (await server.player()).welcome
    assert (refused["code"], cause in refused["message"]) == ("rate_limited", True)


async def test_sockets_that_never_speak_count_too_and_are_closed(serve):
    server = await serve(limits=Limits(connections_an_address=1, seconds_to_say_hello=2))
    sockets = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(60)]
    await server.notices(lambda: server.admission.connection_count == 33)
    await server.notices(lambda: not server.admission.connection_count)
    assert (await server.player()).welcome["type"] == "welcome"
    for each in sockets:
        each.close()


@pytest.mark.parametrize(
    ("limit", "code", "cause"),
    [
        ("tables_a_player", "too_many", "2 unfinished tables"),
        ("tables_a_connection", "too_many", "follow 2 tables"),
        ("new_tables_an_hour", "rate_limited", "2 tables an hour"),
    ],
)
async def test_past_a_limit_no_table_is_made_but_a_repeat_is_still_answered(serve, limit, code, cause):
    ada = await (await serve(limits=Limits(**{limit: 2}))).player()
    made = [await ada.ok("create", id=name, **TABLE) for name in "ab"]
    refused = await ada.refused("create", **TABLE)
    assert (refused["code"], cause in refused["message"]) == (code, True)
    assert await ada.ok("create", id="b", **TABLE) == made[1]
    await ada.ok("forget", table=made[0]["table"])
    assert (await ada.ask("create", **TABLE))["type"] == ("ok" if code == "too_many" else "refused")


async def test_chat_watchers_and_records_have_limits(serve):
    server = await serve(limits=Limits(chat_lines_a_minute=2, people_a_table=1, records_a_player=3))
    (ada,) = await server.table(**TABLE)
    assert [(await ada.ask("say", table=ada.table, text="hi")).get("code") for _ in "abc"] == [
        None,
        None,
        "rate_limited",
    ]
    assert "full" in (await (await server.player()).refused("join", table=ada.table))["message"]
    await ada.act({"type": "drop", "pile": "a1"})
    assert (await ada.refused("act", table=ada.table, intent={"type": "drop", "pile": "a1"}))["code"] == "too_many"


@pytest.mark.parametrize("limit", ["requests_a_second", "requests_a_second_an_address"])
async def test_a_flood_is_refused_past_the_limit(serve, limit):
    wire = await (await serve(limits=Limits(**{limit: 1}))).player()
    codes = [(await wire.refused("start", table="none"))["code"] for _ in range(10)]
    assert (codes[:5], "rate_limited" in codes) == (["unknown_table"] * 5, True)


async def test_a_move_that_was_limited_twice_does_not_hold_up_the_one_after_it(server, monkeypatch):
    (ada,) = await server.table(["me", "me"], game="cubes")
    move = {"table": ada.table, "intent": {"type": "drop", "pile": "a1"}}
    with monkeypatch.context() as limited:
        limited.setattr(server.admission, "requests", defaultdict(lambda: SimpleNamespace(take=lambda _: False)))
        assert [(await ada.refused("act", id="first", **move))["code"] for _ in "ab"] == ["rate_limited"] * 2
    await ada.ok("act", id="first", **move)
    await ada.ok("act", after="first", **move)


async def test_the_last_move_of_ones_share_can_be_sent_again(serve):
    (ada,) = await (await serve(limits=Limits(records_a_player=3))).table(["me", "me"], game="cubes")
    move = {"table": ada.table, "intent": {"type": "drop", "pile": "a1"}}
    first = await ada.ok("act", id="last", **move)
    assert (await ada.refused("act", **move))["code"] == "too_many"
    assert await ada.ok("act", id="last", **move) == first


async def test_one_guests_spam_uses_up_only_their_own_share_of_the_table(serve):
    ada, eve = await (await serve(limits=Limits(records_a_player=5))).table(["me", "open"], game="cubes")
    codes = [(await eve.ask("set_pace", table=eve.table, pace=pace)).get("code") for pace in ["slow", "fast"] * 3]
    assert codes == [None] * 4 + ["too_many"] * 2
    await ada.act({"type": "drop", "pile": "a1"})


async def test_reading_is_charged_by_the_length_of_the_game_and_never_stops_a_move(serve):
    (ada,) = await (await serve(limits=Limits(records_read_a_minute=5))).table(**TABLE)
    assert [(await ada.ask("get_history", table=ada.table)).get("code") for _ in "abc"] == [None, None, "rate_limited"]
    await ada.act({"type": "drop", "pile": "a1"})


async def test_a_flood_of_pings_is_cut_off(serve):
    server = await serve(limits=Limits())
    wire = await server.player()
    wire.socket.transport.write(b"\x89\x80\0\0\0\0" * 500_000)
    await server.notices(lambda: not server.admission.connection_count)


async def test_a_burst_of_requests_is_answered_whole_and_in_order(serve):
    wire = await (await serve(limits=Limits())).player()
    for number in range(500):
        await wire.send("start", id=str(number), table="none")
    assert [(await wire.receive())["id"] for _ in range(500)] == list(map(str, range(500)))


async def test_deep_nesting_is_refused_wherever_it_is(server):
    (ada,) = await server.table(["me", "me"])
    for kind, field in (("act", "intent"), ("set_options", "options"), ("create", "terms")):
        message = msgpack.packb({"type": kind, "id": "n", "table": ada.table, field: {"x": None}})
        await ada.socket.send(message[:-1] + b"\x91" * 900 + b"\xc0")
        assert "nested" in (await ada.next("refused"))["message"]


async def test_bots_that_have_used_up_their_time_think_briefly_and_the_table_is_told(serve):
    server = await serve(limits=Limits(bot_seconds_an_hour=1))
    (ada,) = await server.table(["me", "bot:master"], game="cubes")
    bot_moves = server.router.services.bots
    await ada.act({"type": "drop", "pile": "a1"})
    await ada.until_up()
    bot_moves._by_table[ada.table].charge(0.999)
    await ada.act({"type": "drop", "pile": "d4"})
    assert "thinking time" in (await ada.next("notice"))["message"]
    assert len((await ada.until_up())["view"]["moves"]) == 4


async def test_the_password_is_asked_of_everyone_and_guessing_locks_out_only_strangers(serve, caplog):
    server = await serve(password="Zoë's", limits=Limits(wrong_passwords_in_ten_minutes=2))
    ada = await server.player(password=" Zoe\u0308's ")
    await ada.ok("create", **TABLE, terms={"public": True})
    assert (await server.player(token=ada.token)).welcome["message"] == "This server needs a password."
    codes = [(await server.player(password=guess)).welcome["code"] for guess in ("one", "two", "Zoë's")]
    assert codes == ["bad_password", "bad_password", "rate_limited"]
    assert (await server.player(token=ada.token, password="Zoë's")).welcome == ada.welcome

    peeker = await server.open()
    await peeker.send("peek")
    lobby = await peeker.receive()
    assert (lobby["has_password"], lobby["tables"]) == (True, [])
    assert "Zoë's" not in caplog.text


async def test_a_forwarded_address_is_believed_only_from_a_named_proxy(serve):
    limits = Limits(new_players_an_hour=1)
    direct = await serve(limits=limits, trusted_proxies=("10.0.0.1",))
    assert [(await from_behind_a_proxy(direct, f"192.0.2.{n}"))["type"] for n in (1, 2)] == ["welcome", "refused"]

    proxied = await serve(limits=limits, trusted_proxies=("127.0.0.1, 10.0.0.0/8",))
    for forwarded_for, answer in [
        ("192.0.2.1", "welcome"),
        ("192.0.2.2, 10.1.1.1", "welcome"),
        ("192.0.2.77, 192.0.2.1", "refused"),
        ("2001:db8::1", "welcome"),
        ("2001:db8::2", "refused"),
    ]:
        assert (await from_behind_a_proxy(proxied, forwarded_for))["type"] == answer


@pytest.mark.parametrize("target", ["player", "127.0.0.0/8"])
async def test_a_ban_ends_the_connection_and_keeps_it_out(serve, monkeypatch, target):
    monkeypatch.setattr(listener, "BAN_SECONDS", 0.01)
    server = await serve()
    eve = await server.player("Eve")
    await server.store.players.set_ban(eve.welcome.get(target, target), is_banned=True)
    assert (await eve.receive())["code"] == "banned"
    with pytest.raises(ConnectionClosed):
        await eve.receive()
    assert (await server.player("Eve", eve.token)).welcome["code"] == "banned"


async def test_with_a_certificate_it_serves_tls_and_links_use_the_public_address(serve, tmp_path):
    authority, trust = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trust)
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "cert.pem")
    server = await serve(certificate=str(tmp_path / "cert.pem"), public_address="games.example.org")
    async with connect(f"wss://127.0.0.1:{server.port}", ssl=trust, proxy=None) as secure:
        assert (await WireClient(secure).hello())["address"] == f"boardrooms://games.example.org:{server.port}/"


def test_buckets_that_have_filled_up_again_are_dropped():
    buckets = TokenBuckets(1, 1e-9)
    for number in range(1000):
        assert buckets[str(number)].take()
    assert len(buckets._by_key) <= 1
