"""Pauses and gifts of time, and the ways in which they could be used to stall."""

import pytest

from tests.support.servers import running_server
from tests.support.talk import drained, joined, talker, talking_table

MINUTE = {"clock": 60}
DAY = 24 * 3600


def is_on(snapshot):
    return snapshot.get("pause", {}).get("is_on", False)


async def paused(*wires):
    for wire in wires:
        await wire.ok("ask_for_pause", table=wire.table)
    await drained(*wires)
    assert is_on(wires[0].snapshot)


async def cubes(server, terms=MINUTE):
    return await talking_table(server, 2, game="cubes", terms=terms)


async def test_asking_stops_nothing_and_a_wish_that_fails_is_used_up(server):
    ada, bob = await cubes(server)
    table = ada.table
    await ada.ok("ask_for_pause", table=table)
    asked = await bob.until(lambda now: "pause" in now)
    assert (asked["pause"]["waiting_for"], asked["clock"]["running"], is_on(asked)) == ([1], True, False)
    await server.skip(31)
    assert (await ada.next("notice"))["key"] == "pause_lapsed"
    assert ada.snapshot["clock"]["left"] < 30
    for ender in (ada, bob):
        await ada.ok("ask_for_pause", table=table)
        await ender.ok("end_pause", table=table)
    assert (await ada.refused("ask_for_pause", table=table))["key"] == "no_pauses_left"
    assert "ask_for_pause" not in ada.snapshot["offers"]
    for _ in range(4):  # One that all agree to costs nothing.
        await paused(bob, ada)
        await ada.ok("end_pause", table=table)


async def test_a_pause_holds_the_clock_and_the_grace_over_a_restart_and_then_runs_out(tmp_path):
    async with running_server(tmp_path) as server:
        ada, bob = await cubes(server)
        await server.skip(20)
        await paused(ada, bob)
        left = ada.snapshot["clock"]["left"]
        await server.skip(300)
    async with running_server(tmp_path) as server:
        ada = await joined(server, ada.table, token=ada.token)
        assert (ada.snapshot["clock"]["left"], ada.snapshot["clock"]["running"]) == (left, False)
        assert left < 40
        to_go = ada.snapshot["pause"]["seconds_left"]
        assert 0 < to_go <= 300
        await server.skip(to_go + 1)
        over = await ada.until(lambda now: now["clock"]["running"])
        assert ("pause" in over, over["clock"]["left"]) == (False, pytest.approx(left, abs=5))
        assert [seat.get("stand_in") for seat in over["seats"]] == [None, None]


async def test_a_move_or_any_player_ends_it_but_no_watcher(server):
    ada, bob = await cubes(server)
    eve = await joined(server, ada.table)
    await paused(ada, bob)
    for kind, fields in (("end_pause", {}), ("ask_for_pause", {}), ("give_time", {"seat": 0})):
        assert (await eve.refused(kind, table=ada.table, **fields))["code"] == "not_your_seat"
    await ada.refused("act", table=ada.table, intent={"type": "drop", "pile": "z9"})
    assert is_on(ada.snapshot)
    assert "pause" not in await ada.act({"type": "drop", "pile": "a1"})
    await paused(ada, bob)
    assert "pause" not in await ada.act({"type": "resign"})


async def test_bots_wait_for_the_end_of_a_pause(server):
    (ada,) = await talking_table(server, 1, game="cubes", bots=1, terms=MINUTE, pace="slow")
    await ada.ok("act", table=ada.table, intent={"type": "drop", "pile": "a1"})
    await paused(ada)
    moves = ada.snapshot["view"]["moves"]
    await server.skip(30)
    assert (await joined(server, ada.table)).snapshot["view"]["moves"] == moves
    await ada.ok("end_pause", table=ada.table)
    await ada.until(lambda now: len(now["view"]["moves"]) == 2)


async def test_pauses_without_somebody_who_is_away_are_few_and_they_can_end_them(server):
    ada, bob = await cubes(server, {"clock": 600})
    await server.loses(bob)
    await ada.ok("ask_for_pause", table=ada.table)
    await server.skip(9)
    await ada.until(is_on)
    for _ in range(2):
        await ada.ok("end_pause", table=ada.table)
        await paused(ada)
    await (await joined(server, ada.table, token=bob.token)).ok("end_pause", table=ada.table)
    assert (await ada.refused("ask_for_pause", table=ada.table))["code"] == "too_many"


async def test_a_long_clock_needs_those_who_are_away_too_and_resumes_with_nobody_there(server):
    ada, bob = await cubes(server, {"clock": DAY})
    table = ada.table
    await server.loses(bob)
    await server.skip(9)
    await ada.ok("ask_for_pause", table=table)
    assert (await ada.until(lambda now: "pause" in now))["pause"]["waiting_for"] == [1]
    await paused(bob := await joined(server, table, token=bob.token))
    for wire in (ada, bob):
        await server.loses(wire)
    for days, is_paused in ((6, True), (1.1, False)):
        await server.skip(days * DAY)
        await server.notices(lambda: table not in server.router.table_cache.tables)
        eve = await joined(server, table)
        assert (is_on(eve.snapshot), eve.snapshot["view"].get("moves", [])) == (is_paused, [])
        await server.loses(eve)


async def test_no_pause_holds_up_a_client_that_could_not_end_it(server):
    ada, bob = await cubes(server)
    await paused(ada, bob)
    await joined(server, ada.table, token=bob.token, features=[])
    await ada.until(lambda now: "pause" not in now)
    assert (await ada.refused("ask_for_pause", table=ada.table))["code"] == "needs_update"


async def test_a_gift_doubles_a_turn_at_most_and_ends_with_it(server):
    ada, bob = await cubes(server)
    table = ada.table
    assert (bob.snapshot["offers"]["give_time"], "give_time" in ada.snapshot["offers"]) == (
        {"seat": 0, "seconds": 30},
        False,
    )
    for wire, seat in ((ada, 0), (ada, 1), (bob, 9)):
        assert (await wire.refused("give_time", table=table, seat=seat))["key"] == "no_time_to_give"
    for pile in ("a1", "b1", "c2"):  # Between two, only the giver waits, so there is no budget.
        for _ in range(2):
            await bob.ok("give_time", table=table, seat=0)
        assert (await bob.refused("give_time", table=table, seat=0))["key"] == "turn_is_long_enough"
        await server.skip(90)
        assert (await ada.act({"type": "drop", "pile": pile}))["clock"]["left"] <= 60
        await bob.act({"type": "drop", "pile": pile})
    await bob.ok("give_time", table=table, seat=0)
    await server.skip(91)
    await bob.until(lambda now: now["seats"][0].get("stand_in") == "clock")


async def test_accomplices_can_give_a_seat_only_four_gifts_in_a_game(server):
    wires = await talking_table(
        server, 3, terms=MINUTE, options={"rules": "classic", "deal": "auto", "always_go_on": True}
    )
    table, seat = wires[0].table, wires[0].snapshot["clock"]["seat"]
    giver = wires[seat - 1]
    for _ in range(2):
        for _ in range(2):
            await giver.ok("give_time", table=table, seat=seat)
        for wire in wires[seat:] + wires[:seat]:
            await wire.act({"type": "place_for_me"})
            if "end_turn" not in wire.snapshot["view"]["offers"]:
                await wire.act({"type": "next_player"})
            await wire.act({"type": "end_turn"})
    assert (await giver.refused("give_time", table=table, seat=seat))["key"] == "extra_time_used_up"


async def test_without_a_clock_there_is_nothing_to_pause(server):
    ada, _ = await cubes(server, {})
    assert (await ada.refused("ask_for_pause", table=ada.table))["key"] == "no_clock"


async def test_a_program_is_not_asked_cannot_ask_and_plays_on(server):
    program, ada = await talker(server, "Prog", bot=True), await talker(server)
    table = (await program.ok("create", game="cubes", seats=["me", "open"], terms=MINUTE))["table"]
    await ada.ok("join", table=table)
    await program.ok("start", table=table)
    await drained(ada)
    assert (await program.refused("ask_for_pause", table=table))["code"] == "not_your_seat"
    await paused(ada)
    assert is_on(await program.act({"type": "drop", "pile": "a1"}))
    for _ in range(2):
        await ada.ok("end_pause", table=table)
        await paused(ada)
    await ada.ok("end_pause", table=table)
    assert (await ada.refused("ask_for_pause", table=table))["code"] == "too_many"


async def test_under_fog_a_gift_shows_no_clock_to_those_who_had_none(server):
    wires = await talking_table(server, 3, terms=MINUTE, options={"rules": "classic", "deal": "auto", "fog": True})
    seat = wires[0].snapshot["waiting_on"][0]
    giver, up = wires[seat - 1], wires[seat]
    await giver.ok("give_time", table=giver.table, seat=seat)
    await drained(giver, up)
    assert ("clock" in giver.snapshot, up.snapshot["clock"]["left"] > 60) == (False, True)
