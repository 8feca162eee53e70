"""Replays, exports, opened files and playing on, over the wire."""

import gzip

import pytest

from boardroom_protocol.terms import HOUR
from tests.support.saved import checked, export, frames, lines_of, open_on
from tests.support.wire_client import eager_intent

SMALL = {"map": "spice-islands", "round_limit": 3}
SECRETS = SMALL | {"rules": "classic", "deal": "auto", "goal": "missions", "fog": True}
LONGER = SECRETS | {"map": "world", "round_limit": 5}
MIXES = [
    SMALL,
    SECRETS,
    SMALL | {"rules": "classic", "deal": "draft", "goal": "capitals", "cards": "fixed"},
    SMALL | {"cards": "escalating", "fog": True, "fortify": "connected", "battle": "classic"},
]
LINE = ["a1", "b1", "a1", "b1", "a1", "b1", "a1"]


def intent_for(snapshot):
    offers = snapshot["view"]["offers"]
    is_choice = {"claim", "capital", "must_trade"} & offers.keys()
    return {"type": "place_for_me"} if is_choice else eager_intent(offers)


async def play(wires, moves=10_000):
    """Returns the views that the first has seen after each record with events."""
    first = wires[0]
    for _ in range(moves):
        own = {seat: wire for wire in wires for seat in wire.snapshot["you"]}
        seq = first.snapshot["seq"]
        up = [
            w for w in wires if (await w.until(lambda s, seq=seq: s["seq"] >= seq))["seat"] in w.snapshot["waiting_on"]
        ]
        if first.snapshot["status"] == "finished":
            break
        if up and up[0] in own.values():
            seq = (await up[0].act(intent_for(up[0].snapshot), seat=up[0].snapshot["seat"]))["seq"] - 1
        await first.until(lambda now, seq=seq: now["seq"] > seq)
    snapshots = [message for message in first.received if message["type"] == "snapshot"]
    return [(position(each["view"]) | {"offers": {}}, each["events"]) for each in snapshots if each["events"]]


def position(view):
    """A replay names the seat whose player was told "you"."""
    return view | {"mission_texts": []}


async def told(wire, table, seat):
    """Under fog, a seat is told nothing of some steps."""
    return [(position(view), events) for view, events in await frames(wire, table, seat=seat) if events]


async def review(wire, step):
    while (answer := await wire.ask("get_review", table=wire.table, step=step)).get("code") == "unavailable":
        pass
    return answer["review"]


async def drop(wire, piles):
    for pile in piles:
        await wire.act({"type": "drop", "pile": pile})


@pytest.mark.parametrize("options", MIXES)
async def test_the_game_its_replay_and_its_opened_file_agree_at_every_step(server, options):
    ada, bob = await server.table(["me", "open", "bot:beginner"], options=options)
    seen = await play([ada, bob])
    assert await told(ada, ada.table, 0) == seen

    data = await export(bob)
    assert checked(data).legal == len(lines_of(data)) - 1
    opened, stranger = await open_on(server, data), await server.player()
    assert await told(stranger, opened, 0) == seen
    assert await frames(stranger, opened, open=True) == await frames(ada, ada.table, open=True)
    assert (await stranger.refused("join", table=opened))["code"] == "table_closed"


async def test_cubes_with_a_take_back_and_a_change_of_sides_comes_back_from_its_file(server):
    (ada,) = await server.table(["me", "bot:beginner"], game="cubes")
    for intent in ("a1", "take_back", "b2", "change_sides", "resign"):
        await ada.until_up()
        await ada.act({"type": "drop", "pile": intent} if len(intent) == 2 else {"type": intent})
    opened = await open_on(server, await export(ada))
    replayed = await frames(ada, opened)
    assert replayed == await frames(ada, ada.table)
    assert [len(view["moves"]) for view, _ in replayed] == [0, 1, 2, 0, 1, 2, 1, 1]


async def test_absence_votes_and_time_outs_all_pass_the_check(server):
    ada, bob, cy = await server.table(["me", "open", "open"], options=SMALL)
    while ada.snapshot["view"]["phase"] != "vote":
        await play([ada, bob, cy], 1)
    await server.skip(11)
    await ada.until(lambda now: now["view"]["phase"] != "vote")
    await server.loses(cy)
    await server.skip(70)
    await bob.until(lambda now: now["seats"][2].get("stand_in"))
    await play([ada, bob])
    steps = lines_of(data := await export(ada))[1:]
    assert any(step.get("timed_out") for step in steps)
    assert checked(data).legal == len(steps)


async def test_the_answers_that_a_long_clock_gives_for_people_pass_the_check(server):
    wires = await server.table(["me", "open"], options=SMALL, terms={"clock": HOUR})
    await play(wires, 6)
    await server.skip(HOUR + 1)
    await wires[0].next("snapshot", lambda now: now.get("played_for") is not None)
    await wires[0].until(lambda now: not any(seat.get("stand_in") for seat in now["seats"]))
    await play(wires)
    assert checked(await export(wires[0])).is_finished


async def test_a_running_game_keeps_its_secrets_in_replays_and_in_its_file(server):
    ada, bob = await server.table(["me", "open", "bot:beginner"], options=LONGER)
    seen, table, watcher = await play([ada, bob], 12), ada.table, await server.player()
    assert (await ada.ok("get_replay", table=table))["replay"]["viewers"] == [0]
    assert (await ada.refused("get_frame", table=table, step=0, seat=1))["code"] == "not_your_seat"
    assert (await watcher.refused("get_frame", table=table, step=0, seat=0))["code"] == "not_your_seat"
    assert (await ada.refused("get_frame", table=table, step=0, open=True))["code"] == "wrong_phase"
    assert (await ada.refused("play_on", table=table, step=0, seats=["me"] * 3))["code"] == "wrong_phase"
    assert (await watcher.refused("export", table=table))["code"] == "not_your_seat"

    data = await export(ada)
    header, *steps = lines_of(data)
    assert "seed" not in header["chance"]
    assert {key for step in steps for key in step} <= {"revision", "seats", "views", "stage"}
    assert gzip.decompress(data).count(b"mission_given") == 1
    opened = await open_on(server, data)
    assert (await told(watcher, opened, 0))[: len(seen)] == seen
    assert (await watcher.refused("get_frame", table=opened, step=0))["code"] == "not_your_seat"
    assert (await ada.refused("play_on", table=opened, step=0, seats=["me"] * 3))["code"] == "wrong_phase"
    digest = (await ada.ok("export", table=table))["digest"]
    assert (await bob.refused("get_attachment", table=table, digest=digest))["code"] == "unknown_attachment"


async def test_a_game_alone_is_saved_without_its_seed_and_goes_on_from_any_step_with_fresh_dice(server):
    (ada,) = await server.table(["me", "bot:beginner", "bot:beginner"], options=LONGER)
    await play([ada], 10)
    seen, first = await frames(ada, ada.table, seat=0), ada.snapshot
    data = await export(ada)
    assert "seed" not in lines_of(data)[0]["chance"]
    opened, bob = await open_on(server, data), await server.player("Bob", flag="bars")

    request = {"id": "on", "table": opened, "step": 9, "seats": ["me", "bot:advanced", "open"]}
    table = (await bob.ok("play_on", **request))["table"]
    assert (await bob.ok("play_on", **request))["table"] == table
    assert (await bob.refused("set_options", table=table, options={"fog": False}))["code"] == "already_started"
    assert (await bob.until())["seats"][0]["flag"] == first["seats"][0]["flag"]
    await bob.ok("add_entropy", table=table, entropy="01")
    await bob.ok("start", table=table)
    began = await bob.until(lambda now: now["status"] == "playing")
    assert began["view"] | {"offers": {}} == seen[9][0]
    assert [seat["flag"] for seat in began["seats"]] == [seat["flag"] for seat in first["seats"]]
    assert (began["unrated"], began["chance"]["hash"] == first["chance"]["hash"]) == ("played_on", False)

    await play([bob])
    assert (await frames(bob, table, seat=0))[:10] == seen[:10]
    check = checked(await export(bob))
    assert (check.is_finished, check.inherited) == (True, 10)


async def test_a_pasted_list_of_moves_replays_and_a_wrong_one_names_its_move(server):
    ada = await server.player()
    table = (await ada.ok("open_moves", game="cubes", moves="1. A1 b1, 2. a1\r\nb1 3. a1 b1 4. a1"))["table"]
    replay = (await ada.ok("get_replay", table=table))["replay"]
    assert (replay["steps"], replay["playable"], replay["finished"]) == (8, 7, True)
    assert (await ada.refused("play_on", table=table, step=7, seats=["me", "me"]))["code"] == "game_over"
    assert (await ada.refused("get_frame", table=table, step=8))["code"] == "no_such_step"
    await ada.ok("start", table=(await ada.ok("play_on", table=table, step=3, seats=["me", "me"]))["table"])
    assert (await ada.until(lambda now: now["status"] == "playing"))["view"]["moves"] == LINE[:3]
    for moves, cause in (("a1 e5", 'Move 2, "e5"'), ("a1 " * 5, "Move 5"), (" ", "no moves")):
        assert cause in (await ada.refused("open_moves", game="cubes", moves=moves))["message"]


async def test_finished_games_are_listed_with_their_winners(server):
    (ada,) = await server.table(["me", "me"], game="cubes")
    assert (await ada.ok("list_tables", finished=True))["tables"] == []
    await drop(ada, LINE)
    (listing,) = (await ada.ok("list_tables", finished=True))["tables"]
    assert (listing["table"], listing["winners"]) == (ada.table, [0])


async def test_the_summary_counts_every_army_against_its_exact_expectation(server):
    (ada,) = await server.table(["me", "bot:beginner"], options=SMALL | {"rules": "classic"})
    seen = await play([ada])
    rolls = [event for _, events in seen for event in events if event["type"] == "rolled"]
    summary, players = (await ada.ok("get_replay", table=ada.table))["replay"]["summary"], seen[-1][0]["players"]
    for figure in ("countries", "armies", "income"):
        assert [each[-1] for each in summary[figure]] == [player[figure] for player in players]
        assert len(summary[figure][0]) == ada.snapshot["view"]["round"] + 1
    # The defenders that a roll destroys on average, from the well-known tables.
    mean = {(1, 1): 15 / 36, (2, 1): 125 / 216, (3, 1): 855 / 1296, (1, 2): 55 / 216, (2, 2): 1010 / 1296}
    mean[3, 2] = 8391 / 7776
    won = expected = 0
    for roll in rolls:
        kills = mean[len(roll["attack"]), len(roll["defence"])]
        won += roll["wins"].count(roll["seat"] == 0)
        expected += kills if roll["seat"] == 0 else len(roll["wins"]) - kills
    assert rolls
    assert (summary["luck"][0]["won"], summary["luck"][1]["lost"]) == (won, won)
    assert summary["luck"][0]["expected"] == pytest.approx(expected)


async def test_master_reviews_a_game_only_when_it_is_over(server):
    (ada,) = await server.table(["me", "me"], game="cubes")
    await drop(ada, LINE[:-1])
    assert (await ada.refused("get_review", table=ada.table, step=1))["code"] == "no_review"
    await drop(ada, LINE[-1:])
    early, blunder, end = [await review(ada, n) for n in (1, 6, 7)]
    assert "value" not in early
    assert 0 < early["score"] < 1
    assert (blunder["value"], blunder["best"], end["value"]) == ("win", "a1", "loss")
