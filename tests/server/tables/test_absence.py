import asyncio

import pytest

from boardroom_server.tables.timeouts import Timing
from tests.support.conquest import C
from tests.support.fixed_position import FixedPosition
from tests.support.wire_client import eager_intent

FRONT = {"Peru": (0, 9), "Brazil": (1, 5), "Japan": (2, 1)}
DUEL = {"Peru": (0, 9), "Brazil": (1, 5)}
ATTACK = {"type": "attack", "source": C["Peru"], "target": C["Brazil"], "armies": 3}
END_TURN = {"type": "end_turn"}


def stand_ins(snapshot):
    return [seat.get("stand_in") for seat in snapshot["seats"]]


async def look(wire):
    await wire.ok("join", table=wire.table)
    return await wire.next("snapshot")


async def reach(phase, ada, bob):
    """Plays until the game waits for Bob in that phase."""
    if phase == "defend":
        await ada.act(ATTACK)
    else:
        await ada.act(END_TURN)
    if phase == "occupy":
        await ada.act({"type": "prefer", "always_most": True})
        await bob.act({"type": "blitz", "source": C["Brazil"], "target": C["Peru"]})
    if phase in ("place", "vote"):
        await bob.act(END_TURN)
        for intent in ("place_for_me", "next_player"):
            await ada.act({"type": intent})
    if phase == "vote":
        for intent in ("place_for_me", "next_player"):
            await bob.act({"type": intent})
        await ada.act({"type": "vote", "choice": "go_on"})
    snapshot = await look(ada)
    assert (snapshot["view"]["phase"], snapshot["waiting_on"]) == (phase, [1])
    return snapshot


@pytest.mark.parametrize("phase", ["place", "vote", "attack", "defend", "occupy"])
async def test_f1_a_client_dies_the_other_plays_on_and_it_comes_back_to_what_it_missed(serve, phase):
    server = await serve(
        game=FixedPosition({"Peru": (0, 2), "Japan": (0, 9), "Brazil": (1, 99)} if phase == "occupy" else DUEL)
    )
    ada, bob = await server.table(["me", "open"])
    left_at = await reach(phase, ada, bob)
    await server.loses(bob)
    await ada.act({"type": "prefer", "always_most": True})
    await server.skip(61)
    await ada.until(lambda now: now["seats"][1].get("stand_in") == "absence")
    await ada.until(lambda now: now["waiting_on"] != [1])

    again = await server.player("P1", bob.token)
    await again.ok("join", table=ada.table)
    back = await again.until()
    assert (back["you"], back["seats"][1]["control"], stand_ins(back)) == ([1], "person", [None, None])
    missed = (await again.ok("get_history", table=ada.table))["history"]["records"]
    assert [record for record in missed if record["seq"] > left_at["seq"]]


async def test_the_table_sets_the_grace_time_and_the_creator_can_change_it(server):
    ada, bob = await server.table(["open", "me"], game="cubes", terms={"grace": 300}, company=True)
    await server.loses(bob)
    presence = await ada.next("presence", lambda message: message["grace_left"])
    assert 270 < presence["grace_left"][bob.welcome["player"]] <= 300
    await server.skip(200)
    assert stand_ins(await look(ada)) == [None, None]

    await ada.ok("set_terms", table=ada.table, terms={"grace": None})
    await server.skip(9999)
    assert (await look(ada))["view"]["moves"] == []
    await ada.ok("set_terms", table=ada.table, terms={"grace": 30})
    assert stand_ins(await ada.until(lambda now: now["view"]["moves"])) == ["absence", None]


async def test_no_grace_runs_while_everybody_is_gone(server):
    ada, bob = await server.table(["open", "me"], game="cubes")
    watcher = await server.player("Wes")
    await watcher.ok("join", table=ada.table)
    await server.loses(bob)
    await server.loses(ada)
    await server.skip(9999)
    again = await server.player("P0", ada.token)
    await again.ok("join", table=ada.table)
    await server.skip(30)
    assert stand_ins(await again.until(lambda now: now["seats"][0]["control"] == "absent")) == [None, None]
    await server.skip(31)
    await again.until(lambda now: now["view"]["moves"])


async def test_f13_the_others_hand_a_seat_to_a_bot_and_its_owner_takes_it_back(serve):
    server = await serve(game=FixedPosition(FRONT))
    ada, bob, cy = await server.table(["me", "open", "open"], pace="slow")
    assert "Give P0 a moment" in (await bob.refused("hand_over", table=ada.table, seat=0))["message"]
    await server.skip(12)
    assert 0 < (await look(bob))["hand_over_in"] <= 8
    await server.skip(9)
    assert "hand_over_in" not in await look(bob)
    assert "not waiting for them" in (await bob.refused("hand_over", table=ada.table, seat=2))["message"]
    await bob.ok("hand_over", table=ada.table, seat=0)
    await cy.ok("hand_over", table=ada.table, seat=0)
    motion = (await ada.until(lambda now: len(now.get("motion", {}).get("agreed", ())) == 2))["motion"]
    assert (motion["seat"], stand_ins(ada.snapshot)) == (0, [None] * 3)

    await server.skip(16)
    handed = await bob.until(lambda now: now["seats"][0].get("stand_in"))
    assert (stand_ins(handed), "motion" in handed) == (["vote", None, None], False)
    await bob.until(lambda now: now["events"])
    assert stand_ins(await look(ada))[0] == "vote", "A window that only reconnects shows no person."
    await ada.ok("reclaim", table=ada.table)
    assert stand_ins(await look(ada)) == [None] * 3


@pytest.mark.parametrize("objection", ["a move", "reclaim", "no"])
async def test_f13_any_objection_ends_the_vote(serve, objection):
    server = await serve(game=FixedPosition(FRONT))
    ada, bob, cy = await server.table(["me", "open", "open"])
    await server.skip(21)
    await bob.ok("hand_over", table=ada.table, seat=0)
    if objection == "a move":
        await ada.act(ATTACK | {"armies": 1})
    elif objection == "reclaim":
        await ada.ok("reclaim", table=ada.table)
    else:
        await cy.ok("hand_over", table=ada.table, seat=0, agree=False)
    assert "a moment" in (await bob.refused("hand_over", table=ada.table, seat=0))["message"]
    await server.skip(99)
    snapshot = await look(bob)
    assert ("motion" in snapshot, stand_ins(snapshot)) == (False, [None] * 3)


async def test_f13_a_vote_on_someone_who_is_gone_passes_at_once_and_ends_with_their_return(serve):
    server = await serve(timing=Timing(absent_after=0))
    ada, bob = await server.table(["open", "me"], game="cubes", terms={"grace": None})
    watcher = await server.player("Wes")
    bob.cut()
    await ada.until(lambda now: now["seats"][0]["control"] == "absent")
    assert (await watcher.refused("hand_over", table=ada.table, seat=0))["code"] == "not_your_seat"
    await ada.ok("hand_over", table=ada.table, seat=0)
    await ada.until(lambda now: now["view"]["moves"])
    again = await server.player("P1", bob.token)
    await again.ok("join", table=ada.table)
    assert stand_ins(await again.until()) == [None, None]


async def test_there_is_no_vote_at_a_table_with_a_clock(server):
    ada, bob = await server.table(["me", "open"], game="cubes", terms={"clock": 600})
    await server.skip(30)
    assert "clock" in (await bob.refused("hand_over", table=ada.table, seat=0))["message"]


@pytest.mark.parametrize(("pace", "least", "most"), [("instant", 0, 0), ("fast", 0.5, 8), ("normal", 2, 20)])
async def test_f20_a_round_of_five_bots_takes_seconds_at_the_pace_that_is_set(server, monkeypatch, pace, least, most):
    """Time stands still, and the pauses are added up instead of made, so this machine's speed plays no part."""
    monkeypatch.setattr(server.router.services.served_time, "now", lambda: 0.0)
    pauses, loop, call_later = {}, asyncio.get_running_loop(), asyncio.get_running_loop().call_later

    def at_once(delay, callback, *arguments, **options):
        if is_bots := getattr(callback, "__name__", "") == "_begin" and arguments[0].func.__name__ == "_play_bot":
            state = arguments[0].args[0]
            pauses[state.position.round, state.seq] = delay
        return call_later(0 if is_bots else delay, callback, *arguments, **options)

    monkeypatch.setattr(loop, "call_later", at_once)
    (ada,) = await server.table(["me"] + ["bot:advanced"] * 5, pace=pace)
    while (await ada.until_up())["view"]["round"] < 4 and ada.snapshot["status"] == "playing":
        await ada.act(eager_intent(ada.snapshot["view"]["offers"]))
    assert len(pauses) > 30
    assert least <= sum(pause for (number, _), pause in pauses.items() if number < 4) / 3 <= most


async def test_f20_each_pace_pauses_for_longer_after_the_same_move(server, monkeypatch):
    monkeypatch.setattr(server.router.services.served_time, "now", lambda: 0.0)
    monkeypatch.setattr(server.router.services.games["cubes"], "pause_after", lambda events: 1000)
    pauses = []
    for pace in ("fast", "normal", "slow"):
        (ada,) = await server.table(["me", "bot:beginner"], game="cubes", pace=pace)
        await ada.act({"type": "drop", "pile": "a1"})
        timer = server.router.table_cache.tables[ada.table].scheduler._timer
        pauses.append(timer.when() - asyncio.get_running_loop().time())
    assert pauses == pytest.approx([350, 1000, 2000], rel=0.1)


@pytest.mark.parametrize(("offer", "options"), [("claim", {"deal": "draft"}), ("capital", {"goal": "capitals"})])
async def test_f1_a_client_that_dies_in_a_draft_or_before_naming_a_capital_is_played_for(server, offer, options):
    wires = await server.table(["me", "open"], options={"rules": "classic", "deal": "auto"} | options)
    gone = next(iter([wire for wire in wires if offer in (await look(wire))["view"]["offers"]]))
    stays, seat = wires[1 - wires.index(gone)], gone.snapshot["seat"]
    await server.loses(gone)
    await server.skip(61)
    assert (await stays.until(lambda now: now.get("played_for") == seat))["seats"][seat]["stand_in"] == "absence"
