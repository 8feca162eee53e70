"""What one address can make a server store, work and send."""

import asyncio

import msgpack
import pytest

from boardroom_protocol import codec
from boardroom_protocol.answers import Ok, Piece
from boardroom_server.history.queries import BYTES_A_PAGE
from boardroom_server.limits import MEGABYTE, Limits
from boardroom_server.tables import table_requests
from tests.support.conquest import C
from tests.support.cubes import DRAW
from tests.support.fixed_position import FixedPosition
from tests.support.ratings import RESIGN

HOME = "127.0.0.1"
BLITZ = {"type": "blitz", "source": C["Peru"], "target": C["Brazil"]}
HUGE_ARMIES = {"Peru": (0, 10**5), "Brazil": (1, 10**5)}


async def test_copies_of_a_game_stop_at_their_limit_and_new_games_do_not(serve):
    server = await serve(game=FixedPosition(HUGE_ARMIES), limits=Limits(copied_megabytes_an_hour=1))
    ada, _ = await server.table(["me", "open"], options={"always_most": True})
    for intent in (BLITZ, BLITZ, BLITZ, RESIGN):
        await ada.act(intent)
    copy = {"table": ada.table, "step": 3, "seats": ["me", "me"]}
    answers = [await ada.ask("play_on", **copy) for _ in range(6)]
    assert [answer.get("code") for answer in answers] == [None] * 4 + ["rate_limited"] * 2
    assert "1 MB" in (await ada.refused("open_moves", game="cubes", moves=DRAW))["message"]
    await ada.ok("create", game="cubes", seats=["me", "me"])


async def test_an_address_that_has_stored_its_share_can_only_look_leave_and_finish_usual_games(serve, monkeypatch):
    monkeypatch.setattr(table_requests, "RECORDS_PAST_THE_QUOTA", 5)
    server = await serve(game=FixedPosition(HUGE_ARMIES), limits=Limits(stored_megabytes_a_day=1))
    ada, bob = await server.table(["me", "open"], options={"always_most": True})
    while (answer := await ada.ask("act", table=ada.table, intent=BLITZ))["type"] == "ok":
        pass
    ((size,),) = await server.store.database.query("SELECT sum(length(body)) FROM records")
    assert (answer["code"], size) == ("rate_limited", pytest.approx(MEGABYTE, rel=0.1))
    assert "1 MB a day" in (await ada.refused("create", game="cubes", seats=["me", "me"]))["message"]
    await ada.refused("say", table=ada.table, text="Hello")
    await bob.act(RESIGN)
    for kind in ("get_replay", "join", "leave"):
        await ada.ok(kind, table=ada.table)


async def test_tables_of_bots_alone_wait_while_their_address_has_no_seconds_and_games_with_people_do_not(serve):
    server = await serve(limits=Limits())
    server.router.services.bots_alone._seconds[HOME].charge(1000)
    (watcher,) = await server.table(["bot:beginner"] * 2, game="cubes")
    (ada,) = await server.table(["bot:beginner", "me"], game="cubes")
    for _ in range(3):
        await ada.act({"type": "drop", "pile": (await ada.until_up())["view"]["offers"]["drop"][0]})
    assert (await watcher.ok("get_replay", table=watcher.table))["replay"]["steps"] == 1


async def test_tables_of_bots_alone_use_up_their_addresss_seconds(serve):
    server = await serve(limits=Limits(bots_alone_seconds_a_minute=1))
    for _ in range(8):
        await server.table(["bot:beginner"] * 4)
    async with asyncio.timeout(30):
        while not server.router.services.bots_alone._seconds[HOME].wait:
            await asyncio.sleep(0.001)
    assert server.router.services.bots.asked <= 1


async def test_pages_of_history_are_cut_by_bytes_and_leave_nothing_out(serve):
    server = await serve(game=FixedPosition(HUGE_ARMIES))
    ada, _ = await server.table(["me", "open"], options={"always_most": True})
    seqs = [ada.snapshot["seq"]]
    for number in range(40):
        seqs.append((await ada.act(BLITZ if number % 4 == 0 else BLITZ | {"type": "attack", "armies": 1}))["seq"])
    pages = [(await ada.ok("get_history", table=ada.table))["history"]]
    while pages[0]["more"]:
        pages.insert(0, (await ada.ok("get_history", table=ada.table, before=pages[0]["records"][0]["seq"]))["history"])
    assert [record["seq"] for page in pages for record in page["records"]] == seqs
    assert BYTES_A_PAGE / 2 < max(len(msgpack.packb(page)) for page in pages) < BYTES_A_PAGE + 100


def test_an_answer_too_large_for_a_client_becomes_a_refusal():
    answer = codec.read_answer(codec.encode_answer(Ok("big", piece=Piece(bytes(codec.MAX_ANSWER_BYTES), 1))))
    assert (answer.id, answer.code) == ("big", "too_many")


async def test_a_snapshot_too_large_for_a_client_comes_without_its_events(serve, monkeypatch):
    server = await serve(game=FixedPosition(HUGE_ARMIES))
    ada, _ = await server.table(["me", "open"], options={"always_most": True})
    monkeypatch.setattr(codec, "MAX_ANSWER_BYTES", 20_000)
    snapshot = await ada.act(BLITZ)
    assert (snapshot["events"], snapshot["view"]["armies"][C["Peru"]] < 10**5) == ([], True)
    monkeypatch.setattr(codec, "MAX_ANSWER_BYTES", 500)
    await ada.ok("act", table=ada.table, intent=BLITZ)
    assert "too large" in (await ada.next("dismissed"))["message"]
