"""Teams at a real table: seating, sight, ratings, rematches and saved games."""

import pytest

from boardroom_server.ratings.outcome import Placing
from boardroom_server.ratings.rater import rated
from boardroom_server.store.ratings import Rating
from tests.support.conquest import C
from tests.support.fixed_position import FixedPosition
from tests.support.ratings import RESIGN, gain, look, own
from tests.support.wire_client import eager_intent

FOUR = ["me", "open", "open", "open"]


async def test_teams_keep_in_step_as_seats_come_and_go(server):
    ada, _ = await server.table(["bot:master", "me", "open"], start=False, options={"teams": [1, 2, 1]})
    await ada.ok("set_seat", table=ada.table, seat=3, kind="open")
    assert (await look(ada))["teams"] == [1, 2, 1, 2]
    await ada.ok("set_options", table=ada.table, options={}, seat_count=6)
    await ada.ok("remove_seat", table=ada.table, seat=0)
    assert (await look(ada))["teams"] == [2, 1, 2, 1, 2]

    await ada.ok("set_options", table=ada.table, options={"teams": None}, seat_count=2)
    assert [seat["name"] for seat in (await look(ada))["seats"]] == ["P0", "P1"]
    assert "teams" not in ada.snapshot


async def test_a_preset_for_fewer_seats_sends_nobody_away(server):
    ada, *_ = await server.table(FOUR, start=False)
    refusal = await ada.refused("set_options", table=ada.table, options={"neutrals": 14}, seat_count=2)
    assert refusal["message"] == "That is for 2 seats, and 4 people sit here."


@pytest.mark.parametrize(
    ("second", "has_come", "added"), [("open", False, "open"), ("open", True, "open"), ("bot:master", False, "bot")]
)
async def test_a_preset_for_more_seats_leaves_them_open_at_a_table_for_friends(server, second, has_come, added):
    ada = await server.player()
    table = (await ada.ok("create", game="conquest", seats=["me", second]))["table"]
    if has_come:
        await (await server.player("Bob")).ok("join", table=table)
    await ada.ok("set_options", table=table, options={"teams": [1, 2, 1, 2]}, seat_count=4)
    assert [seat["control"] for seat in (await look(ada))["seats"][2:]] == [added, added]


@pytest.mark.parametrize(
    ("seat_count", "before", "changes", "after"),
    [
        (2, {"neutrals": 14}, {"map": "spice-islands"}, (6, 0)),
        (2, {"neutrals": 14, "closed": 1}, {"map": "europe"}, (28, 2)),
        (2, {"neutrals": 14, "closed": 4}, {"map": "europe", "neutrals": 14}, (14, 8)),
        (8, {"map": "europe", "neutrals": 28, "closed": 4}, {"map": "spice-islands"}, (3, 1)),
        (2, {"neutrals": 5, "closed": 3}, {"fog": True}, (5, 3)),
    ],
)
async def test_neutral_and_closed_countries_follow_the_size_of_the_map(server, seat_count, before, changes, after):
    (ada,) = await server.table(["me", *["bot:beginner"] * (seat_count - 1)], start=False, options=before)
    await ada.ok("set_options", table=ada.table, options=changes)
    options = (await look(ada))["options"]
    assert (options["neutrals"], options["closed"] or 0) == after


async def test_k28_k34_a_socket_receives_just_what_its_team_may_see(server):
    options = {"rules": "classic", "teams": [1, 2, 1, 2], "fog": True, "deal": "auto", "always_most": True}
    wires = await server.table(FOUR, options=options | {"neutrals": 8, "closed": 4})
    table = server.router.table_cache.tables[wires[0].table]
    for _ in range(80):
        before, up = table.state.position, wires[table.state.progress.waiting_on[0]]
        offers = up.snapshot["view"]["offers"]
        seq = (await up.act({"type": "place_for_me"} if "must_trade" in offers else eager_intent(offers)))["seq"]
        if table.state.progress.finished:
            break
        state = table.state.position
        for seat, wire in enumerate(wires):
            now, team = await wire.until(lambda now, seq=seq: now["seq"] >= seq), (seat % 2, seat % 2 + 2)
            sight, earlier = (
                {near for c, owner in enumerate(owners) if owner in team for near in (c, *state.board.neighbours[c])}
                for owners in (state.owners, before.owners)
            )
            shown = {country for country, armies in enumerate(now["view"]["armies"]) if armies != -2}
            assert shown == sight | state.board.closed
            named = {event.get(key, -2) for event in now["events"] for key in ("country", "source", "target")}
            assert named | {line.get("place", -2) for line in now.get("log", ())} <= sight | earlier | {-2}
            rivals = [player for other, player in enumerate(now["view"]["players"]) if other not in team]
            assert all(set(player.values()) - {player.get("lost_in")} == {-2} for player in rivals)


async def test_a_team_is_rated_together_and_stays_together_in_a_rematch(server):
    wires = await server.table(FOUR, options={"teams": [1, 1, 2, 2]})
    for seat in (1, 2, 3):
        await wires[seat].act(RESIGN)
    assert (await look(wires[0]))["winners"] == [0]
    assert await gain(wires[0]) > 0 > await gain(wires[1])
    assert (await own(wires[0]))["wins"] == 1

    table = (await wires[0].ok("rematch", table=wires[0].table))["table"]
    await wires[0].ok("join", table=table)
    again = await wires[0].until(lambda now: now["table"] == table)
    teams = {seat["name"]: team for seat, team in zip(again["seats"], again["teams"], strict=True)}
    assert (list(teams), teams) == (["P1", "P2", "P3", "P0"], {"P0": 1, "P1": 1, "P2": 2, "P3": 2})


async def test_both_winners_gain_and_their_lists_and_replay_know_the_teams(server):
    wires = await server.table(FOUR, options={"teams": [1, 2, 1, 2]})
    for seat in (1, 3):
        await wires[seat].act(RESIGN)
    assert await gain(wires[0]) == await gain(wires[2]) > 0
    (row,) = (await wires[2].ok("list_tables", finished=True))["tables"]
    assert (row["winners"], row["teams"], row.get("draw")) == ([0, 2], [1, 2, 1, 2], None)
    assert (await wires[2].ok("get_frame", table=row["table"], step=0))["frame"]["teams"] == [1, 2, 1, 2]


async def test_teams_of_different_sizes_are_not_rated(server):
    ada, bob, _ = await server.table(FOUR[:3], options={"teams": [1, 2, 1]})
    await bob.act(RESIGN)
    assert ((await look(ada))["unrated"], await gain(ada)) == ("uneven_teams", None)


def test_a_strong_mate_makes_a_win_worth_less():
    def after_a_win(mate):
        rivals = [Placing(3, level="advanced", team=2)] * 2
        placings = [Placing(1, "ada", team=1), Placing(1, level=mate, team=1), *rivals]
        (new,) = rated(placings, {"ada": Rating("ada", 1200, 100)}, {"advanced": 1200, "master": 1600, "beginner": 800})
        return new.mu - 1200

    assert after_a_win("beginner") > after_a_win("advanced") > after_a_win("master") > 0
    assert after_a_win("beginner") + after_a_win("master") == pytest.approx(2 * after_a_win("advanced"))


def test_a_draw_with_bots_that_were_not_played_gains_nothing_even_beside_a_weak_mate():
    rivals = [Placing(1, level="advanced", is_unplayed=True, team=2) for _ in range(2)]
    placings = [Placing(1, "ada", team=1), Placing(1, level="beginner", team=1), *rivals]
    assert not rated(placings, {"ada": Rating("ada", 1300, 100)}, {"advanced": 1200, "beginner": 700})


@pytest.mark.parametrize("leader", [0, 3])
async def test_ending_early_beats_nobody_who_is_out_and_whose_bot_mate_plays_on(serve, leader):
    held = dict.fromkeys(C, (leader, 1)) | {"Brazil": (0, 9), "Peru": (1, 1), "Japan": (2, 1), "Madagascar": (3, 1)}
    server, seats = await serve(game=FixedPosition(held)), ["me", "open", "bot:advanced", "bot:advanced"]
    ada, bob = await server.table(seats, options={"teams": [1, 2, 1, 2], "luck": "none"})
    await ada.act({"type": "attack", "source": C["Brazil"], "target": C["Peru"], "armies": 8})
    await ada.act({"type": "end_now"})
    assert (await look(bob))["winners"] == [leader % 2, leader % 2 + 2]
    if leader == 0:
        assert [await gain(ada), await gain(bob)] == [None, None]
        assert [(await look(wire))["unrated"] for wire in (ada, bob)] == ["ended_early"] * 2
    else:
        assert await gain(ada) < 0 < await gain(bob)
