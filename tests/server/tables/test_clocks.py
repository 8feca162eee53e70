import asyncio
import time

import pytest

from boardroom_server.games.catalogue import GAMES
from boardroom_server.model.loading import load
from tests.support.conquest import C
from tests.support.fixed_position import FixedPosition
from tests.support.servers import FaultyJournal, running_server

FRONT = {"Peru": (0, 30), "Brazil": (1, 30)}
ATTACK = {"type": "attack", "source": C["Peru"], "target": C["Brazil"], "armies": 3}
DROP = {"type": "drop", "pile": "b2"}
DAY = 86400


def about(seconds):
    return pytest.approx(seconds, abs=10)


async def look(wire, table=None):
    await wire.ok("join", table=table or wire.table)
    return await wire.next("snapshot")


async def test_when_the_clock_runs_out_a_bot_finishes_that_turn_and_no_more(serve):
    server = await serve(game=FixedPosition(FRONT, grants=(9, 3)))
    ada, _ = await server.table(["me", "open"], terms={"clock": 120}, pace="slow")
    await server.skip(70)
    placed = await ada.act({"type": "place", "country": C["Peru"]})
    assert placed["clock"] == {"seat": 0, "left": about(50), "running": True}
    await server.skip(51)
    await ada.until(lambda now: now["seats"][0].get("stand_in") == "clock")
    assert (await ada.refused("act", table=ada.table, intent={"type": "undo"}))["code"] == "out_of_time"

    await ada.ok("set_pace", table=ada.table, pace="instant")
    bobs = await ada.until(lambda now: now["waiting_on"] == [1])
    assert ("stand_in" in bobs["seats"][0], bobs["view"]["players"][0].get("to_place", 0)) == (False, 0)
    assert bobs["clock"] == {"seat": 1, "left": about(120), "running": True}


async def test_waiting_for_a_defender_costs_the_attacker_nothing_and_cannot_last(serve):
    server = await serve(game=FixedPosition(FRONT))
    ada, bob = await server.table(["me", "open"], terms={"clock": 100})
    await server.skip(30)
    asked = await ada.act(ATTACK)
    assert (asked["clock"], asked["seconds_left"]) == ({"seat": 0, "left": about(70), "running": False}, about(20))
    await server.skip(15)
    assert (await bob.act({"type": "defend", "armies": 1}))["clock"]["left"] == about(70)

    await ada.act(ATTACK)
    await server.skip(500)
    rolled = await ada.until(lambda now: now["waiting_on"] == [0])
    assert (len(rolled["events"][0]["defence"]), rolled["clock"]["left"]) == (2, about(70))


@pytest.mark.parametrize(
    ("arrival", "outcomes"), [("before", {"ok"}), ("at", {"ok", "out_of_time"}), ("after", {"out_of_time"})]
)
async def test_f8_a_move_at_the_clocks_end_with_a_slow_write_has_one_outcome(serve, arrival, outcomes):
    server = await serve(journal_kind=FaultyJournal)
    ada, bob = await server.table(["me", "open"], game="cubes", terms={"clock": 60})
    writing, released = asyncio.Event(), asyncio.Event()

    async def slow(record):
        writing.set()
        await released.wait()

    server.journal.before = slow
    move = {"id": "m", "table": ada.table, "intent": DROP, "prompt": ada.snapshot["prompt"]}
    if arrival == "after":
        await server.skip(60)
        await writing.wait()
    await ada.send("act", **move)
    if arrival == "before":
        await writing.wait()
    if arrival != "after":
        await server.skip(60)
    await asyncio.sleep(0.05)
    released.set()

    answer = await ada.answer("m")
    assert answer.get("code", answer["type"]) in outcomes
    is_played = answer["type"] == "ok"
    seen = await bob.until(lambda now: now["waiting_on"] == [1])
    assert (seen["clock"]["left"], "stand_in" in str(seen["seats"])) == (about(60), False)
    steps = [step async for step in load(server.journal, GAMES, ada.table)]
    causes = [entry.cause for _, entry in steps]
    assert causes[causes.index("start") + 1 :] == (["act"] if is_played else ["clock", "bot"])
    assert list(GAMES["cubes"].view(steps[-1][0].position, (), None).moves) == seen["view"]["moves"]


@pytest.mark.parametrize("clock", [300, DAY])
async def test_f8_time_that_the_server_was_down_is_not_charged(tmp_path, monkeypatch, clock):
    async with running_server(tmp_path, game=FixedPosition(FRONT)) as server:
        ada, _ = await server.table(["me", "open"], terms={"clock": clock})
        await server.skip(100)
        await ada.act(ATTACK | {"armies": 1})
    for reading in ("time", "monotonic"):
        real = getattr(time, reading)
        monkeypatch.setattr(time, reading, lambda real=real: real() + 30 * DAY)
    async with running_server(tmp_path) as server:
        await server.housekeeper.wake_due_tables()
        snapshot = await look(await server.player("P0", ada.token), ada.table)
    assert snapshot["clock"] == {"seat": 0, "left": about(clock - 100), "running": True}


async def test_a_short_clock_stands_still_when_the_people_have_all_left(server):
    ada, bob = await server.table(["me", "open"], game="cubes", terms={"clock": 100})
    await server.skip(40)
    for wire in (ada, bob):
        await server.loses(wire)
    await server.notices(lambda: not server.router.table_cache.tables)
    await server.skip(DAY)
    assert (await look(await server.player("P0", ada.token), ada.table))["clock"]["left"] == about(60)


async def test_a_long_clock_runs_with_nobody_there_and_only_it_brings_in_a_bot(server):
    ada, bob = await server.table(["me", "open"], game="cubes", terms={"clock": DAY})
    await server.loses(ada)
    await server.skip(DAY / 2)
    assert "stand_in" not in str((await bob.until(lambda now: now["seats"][0]["control"] == "absent"))["seats"])
    await bob.ok("leave", table=ada.table)
    assert not server.router.table_cache.tables
    assert [table.get("your_turn") for table in (await bob.ok("list_tables"))["tables"]] == [None]

    await server.skip(DAY / 2)
    await server.notices(lambda: not server.router.table_cache.tables)
    assert [table.get("your_turn") for table in (await bob.ok("list_tables"))["tables"]] == [True]
    await server.skip(3600)
    snapshot = await look(bob)
    assert (len(snapshot["view"]["moves"]), snapshot["clock"]["left"]) == (1, about(DAY - 3600))


async def test_with_a_long_clock_the_bots_play_on_after_everyone_has_left(server):
    (ada,) = await server.table(["me", "bot:beginner"], game="cubes", terms={"clock": DAY}, pace="slow")
    await ada.act(DROP)
    await ada.ok("leave", table=ada.table)
    await server.notices(lambda: not server.router.table_cache.tables)
    assert (await ada.ok("list_tables"))["tables"][0]["your_turn"]


async def test_with_a_long_clock_nobody_is_asked_to_defend_or_vote(serve):
    server = await serve(game=FixedPosition(FRONT, grants=(1, 1)))
    ada, bob = await server.table(["me", "open"], terms={"clock": 3600})
    for wire in (ada, bob):
        for intent in ("place_for_me", "next_player"):
            await wire.act({"type": intent})
    assert len((await ada.act(ATTACK))["events"][-1]["defence"]) == 2
    assert not {"vote", "defend"} & {m["view"]["phase"] for m in ada.received if m["type"] == "snapshot"}


async def test_a_clock_is_from_a_minute_up_and_fixed_at_the_start(server):
    ada, bob = await server.table(["me", "open"], game="cubes")
    assert "clock" in (await ada.refused("create", game="cubes", seats=["me", "me"], terms={"clock": 5}))["message"]
    assert "clok" in (await ada.refused("set_terms", table=ada.table, terms={"clok": 60}))["message"]
    assert (await ada.refused("set_terms", table=ada.table, terms={"clock": 60}))["code"] == "already_started"
    assert (await bob.refused("set_terms", table=ada.table, terms={}))["code"] == "not_creator"


async def test_changes_to_the_terms_add_up(server):
    (ada,) = await server.table(["me", "me"], start=False)
    for change in ({"public": True}, {"clock": 60}):
        await ada.ok("set_terms", table=ada.table, terms=change)
    assert (await ada.next("snapshot"))["terms"] == {"public": True, "clock": 60}


async def test_bots_alone_do_not_play_for_nobody_even_with_a_long_clock(server):
    (ada,) = await server.table(["bot:beginner"] * 2, game="cubes", terms={"clock": DAY}, pace="slow")
    await ada.ok("leave", table=ada.table)
    await server.notices(lambda: not server.router.table_cache.tables)
    assert await server.store.index.due(1e12) == []
    assert (await ada.ok("list_tables"))["tables"][0]["status"] == "playing"
