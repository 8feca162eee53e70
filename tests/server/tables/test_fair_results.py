"""One person never voids or worsens another's result, and nobody beats a bot without playing it."""

import random
import sys

import pytest

from boardroom_server.bots.pool import BotPool
from boardroom_server.limits import Limits
from tests.support.conquest import NAMES, C
from tests.support.fixed_position import FixedPosition
from tests.support.ratings import RESIGN, gain, look, own
from tests.support.saved import checked, export, lines_of
from tests.support.wire_client import eager_intent

END = {"type": "end_now"}
QUICK = {"rules": "classic", "deal": "auto", "map": "spice-islands"}
# Seat 0 leads, then comes seat 1, and the others have a country each.
LEAD = dict.fromkeys(NAMES[:30], (0, 1)) | {NAMES[30]: (2, 2), NAMES[31]: (3, 1)}
# Every level of both games plays as simply as it can, and Master may claim to lack its engine.
SIMPLE_BOTS = """
from msgspec.structs import replace
from boardroom_protocol.cubes.intents import Drop
from boardroom_server.bots import worker
from boardroom_server.bots.catalogue import Bot
real = worker.BOTS["conquest"].choose
worker.BOTS["conquest"] = Bot(lambda question, stop: real(replace(question, level="beginner"), stop))
worker.BOTS["cubes"] = Bot(lambda question, stop: {}, lacks_engine=lambda question: {})
worker.answer_questions()
"""
LAST_PILE = 'Drop(question.view["offers"]["drop"][-1 - len(question.view["moves"]) // 2 % 2 * 5])'


def simple_bots(cubes=LAST_PILE, *, lacks_engine=False):
    return BotPool([sys.executable, "-c", SIMPLE_BOTS.format(cubes, lacks_engine)], deadline=60)


async def stake(wire):
    snapshot = await look(wire)
    return snapshot.get("unrated"), snapshot.get("loss_counts", False)


async def win_at_cubes(wire):
    for _ in range(4):
        pile = next(iter((await wire.until_up())["view"]["offers"]["drop"]))
        await wire.act({"type": "drop", "pile": pile})
    assert wire.snapshot["view"]["result"]["winner"] == wire.snapshot["seat"]


async def take_a_bots_seat(server, host, seat):
    friend = await server.player("Friend")
    await friend.ok("join", table=host.table)
    await friend.ok("ask_for_seat", table=host.table, seat=seat)
    await host.ok("give_seat", table=host.table, player=friend.welcome["player"])
    await friend.until(lambda now: now["you"] == [seat])
    return friend


@pytest.mark.parametrize(("help_", "why"), [("get_hint", "hint"), ("export", "export")])
@pytest.mark.parametrize("has_won", [True, False])
async def test_a_hint_or_a_save_takes_away_only_that_players_gain(serve, help_, why, has_won):
    server = await serve(bots=simple_bots())
    ada, bob = await server.table(["me", "open"], game="cubes", terms={"hints": True})
    await ada.ok(help_, table=ada.table)
    assert (await stake(ada), await stake(bob)) == ((why, True), (None, False))
    await (bob if has_won else ada).act(RESIGN)
    assert (await gain(ada), await gain(bob)) == ((None, -60) if has_won else (-60, 60))
    rows = [(await wire.ok("list_tables", finished=True))["tables"][0] for wire in (ada, bob)]
    assert [(row.get("unrated"), row.get("loss_counts")) for row in rows] == [(why, True), (None, None)]


async def test_a_player_who_is_out_saves_the_game_and_keeps_their_place(serve):
    server = await serve(game=FixedPosition({"Peru": (0, 60), "Brazil": (2, 1), "Japan": (3, 1), "China": (4, 1)}))
    ada, bob, cy, *others = await server.table(["me", *["open"] * 4], options={"always_most": True})
    for wire in others:
        await wire.act(RESIGN)
    await ada.act({"type": "blitz", "source": C["Peru"], "target": C["Brazil"]})
    await cy.ok("export", table=cy.table)
    await bob.act(RESIGN)
    assert await stake(cy) == (None, False)
    assert await gain(ada) > await gain(bob) > await gain(cy) == 0 > await gain(others[1])


async def test_a_host_who_has_resigned_removes_only_those_who_are_out_and_changes_no_result(serve):
    server = await serve(game=FixedPosition(LEAD))
    ada, bob, cy, dee = await server.table(["me", "open", "open", "open"], pace="slow")
    for wire in (ada, dee):
        await wire.act(RESIGN)
    refusal = await ada.refused("remove_guest", table=ada.table, player=bob.welcome["player"])
    assert "not in this game" in refusal["message"]
    await ada.ok("remove_guest", table=ada.table, player=dee.welcome["player"])
    await cy.act(RESIGN)
    assert await gain(bob) > await gain(cy) > 0 > await gain(dee) > await gain(ada)


async def test_a_removed_player_has_beaten_all_the_people_at_once_and_the_others_are_rated_as_ever(serve):
    server = await serve(game=FixedPosition(LEAD))
    ada, bob, cy, dee = await server.table(["me", "open", "open", "open"])
    await ada.ok("remove_guest", table=ada.table, player=bob.welcome["player"])
    assert (await gain(bob), await stake(ada), await stake(cy)) == (104, ("seats", True), (None, False))
    assert (await bob.refused("get_replay", table=bob.table))["code"] == "removed"
    assert (await bob.ok("list_tables"))["tables"] == []
    for wire in (ada, cy, dee):
        await wire.act(END)
    assert (await gain(ada), await gain(bob), (await own(bob))["games"]) == (None, 104, 1)
    assert 0 > await gain(cy) > await gain(dee)
    assert "unrated" not in (await bob.ok("list_tables", finished=True))["tables"][0]
    assert (await bob.ok("get_replay", table=bob.table))["replay"]["finished"]


async def test_a_finished_game_belongs_to_all_who_played_it(server):
    ada, bob, cy = await server.table(["me", "open", "open"])
    await cy.act(RESIGN)
    await ada.ok("remove_guest", table=ada.table, player=cy.welcome["player"])
    await ada.act(RESIGN)
    assert (await ada.refused("remove_guest", table=ada.table, player=bob.welcome["player"]))["code"] == "game_over"
    for seat, wire in ((1, bob), (2, cy)):
        assert [row["winners"] for row in (await wire.ok("list_tables", finished=True))["tables"]] == [[1]]
        assert (await wire.ok("get_replay", table=wire.table))["replay"]["you"] == [seat]
        assert ((await look(wire))["winners"], checked(await export(wire)).is_finished) == ([1], True)

    await cy.refused("rematch", table=ada.table)
    await ada.ok("join", table=(rematch := (await ada.ok("rematch", table=ada.table))["table"]))
    assert (await ada.until(lambda now: now["table"] == rematch))["seats"][1] == {"control": "open"}


async def test_a_seat_that_is_given_away_costs_the_host_their_gain_and_nobody_else_anything(serve):
    server = await serve(game=FixedPosition(LEAD))
    ada, bob = await server.table(["me", "open", "bot:master", "bot:master"], pace="slow")
    friends = [await take_a_bots_seat(server, ada, seat) for seat in (2, 3)]
    assert [await stake(wire) for wire in (ada, bob, friends[0])] == [("seats", True), (None, False), ("seats", False)]
    for wire in (*friends, ada):
        await wire.act(RESIGN)
    # Three newcomers were beaten, and no Master.
    assert [await gain(wire) for wire in (ada, bob, *friends)] == [-60, 104, None, None]


async def test_an_agreed_end_beats_no_bot_and_its_winner_loses_nothing(serve):
    server = await serve(game=FixedPosition(LEAD))
    ada, bob = await server.table(["me", "open", "bot:master", "bot:master"])
    for wire in (ada, bob):
        await wire.act(END)
    assert (await gain(ada), await gain(bob)) == (60, -60)

    (alone,) = await server.table(["me", "bot:master", "bot:master", "bot:master"])
    assert (await alone.act(END))["view"]["result"]["winners"] == [0]
    assert (await gain(alone), await stake(alone)) == (None, ("ended_early", True))

    (behind,) = await server.table(["bot:beginner", "me", "bot:beginner", "bot:beginner"], pace="slow")
    await behind.act(END)
    assert await gain(behind) < -60


async def test_a_game_that_a_stand_in_wins_beats_no_bot(serve):
    bots = simple_bots('Drop("a1") if question.level == "advanced" else ' + LAST_PILE)
    server = await serve(bots=bots)
    (ada,) = await server.table(["me", "bot:master"], game="cubes", terms={"clock": 60})
    for moves in range(0, 8, 2):
        await ada.until(lambda now, moves=moves: len(now["view"]["moves"]) == moves)
        await server.skip(61)
    assert (await ada.until(lambda now: now["status"] == "finished"))["view"]["result"]["winner"] == 0
    assert (await gain(ada), await stake(ada)) == (None, ("stand_in", True))


@pytest.mark.parametrize(
    ("state", "counts_as"), [("well", "master"), ("compiling", "advanced"), ("hurried", "advanced")]
)
async def test_a_master_below_its_strength_is_beaten_as_what_it_was(serve, state, counts_as):
    server = await serve(bots=simple_bots(lacks_engine=state == "compiling"), limits=Limits())
    (ada,), (usual,), (loser,) = [
        await server.table(["me", f"bot:{level}"], game="cubes") for level in ("master", counts_as, "master")
    ]
    for wire in (ada, loser) if state == "hurried" else ():
        server.router.services.bots._by_table[wire.table].charge(10**6)
    for wire in (ada, usual):
        await win_at_cubes(wire)
    assert await gain(ada) == await gain(usual) == {"master": 145, "advanced": 96}[counts_as]
    assert sum("one against Advanced" in message.get("message", "") for message in ada.received) == (state != "well")

    await loser.act({"type": "drop", "pile": "a1"})
    await loser.until_up()
    await loser.act(RESIGN)
    assert await gain(loser) == -6


async def test_a_bot_that_fails_is_beaten_as_a_beginner(serve):
    server = await serve(bots=simple_bots("1 / 0"))
    gains = []
    for level in ("master", "beginner"):
        (ada,) = await server.table(["me", f"bot:{level}"], game="cubes")
        for _ in range(4):
            await ada.until_up()
            await ada.act({"type": "drop", "pile": "d4"})
        gains.append(await gain(ada))
    assert 0 < gains[0] == gains[1]


@pytest.mark.parametrize(
    "way_out", [{"type": "take_back"}, {"type": "set_strength", "level": "beginner"}, {"type": "change_sides"}]
)
async def test_a_host_cannot_escape_a_loss_by_removing_their_rival_and_unrating_the_game(server, way_out):
    ada, bob = await server.table(["me", "open"], game="cubes")
    for wire in (ada, bob):
        await wire.act({"type": "drop", "pile": "a1"})
    await ada.ok("remove_guest", table=ada.table, player=bob.welcome["player"])
    await ada.act(way_out)
    assert (await gain(ada) < 0, await gain(bob), await stake(ada)) == (True, 60, ("given_up", False))


async def test_a_host_without_a_seat_removes_nobody_from_a_rated_game(server):
    host, ada, _ = await server.table(["open", "open"], game="cubes")
    assert (await host.refused("remove_guest", table=host.table, player=ada.welcome["player"]))["code"] == "wrong_phase"


async def test_requests_that_move_nothing_do_not_count_as_playing(server):
    (ada,) = await server.table(["me", "bot:beginner"], pace="slow")
    for intent in [{"type": "prefer", "always_most": True}] * 3:
        await ada.act(intent)
    assert server.router.table_cache.tables[ada.table].state.own_moves == {}


async def test_a_rematch_counts_for_one_who_comes_late_but_before_a_bot_has_moved_for_them(server):
    ada, bob = await server.table(["me", "open"], game="cubes")
    await ada.act(RESIGN)
    await ada.ok("start", table=(table := (await ada.ok("rematch", table=ada.table))["table"]))
    await bob.ok("join", table=table)
    for wire in (ada, bob):
        await wire.until(lambda now: now["table"] == table)
    assert "unrated" not in await bob.act(RESIGN)
    assert await gain(bob) < 0 < await gain(ada)


async def test_what_the_creator_has_thought_elsewhere_does_not_weaken_the_bots_of_others(serve):
    server = await serve(limits=Limits())
    tables = [
        await server.table(seats, pace="slow") for seats in (["me", "bot:beginner"], ["me", "open", "bot:beginner"])
    ]
    bots = server.router.services.bots
    for wires in tables:
        bots._by_player[wires[0].welcome["player"]].charge(10**6)
    assert [bots.is_hurried(server.router.table_cache.tables[wires[0].table].state) for wires in tables] == [
        True,
        False,
    ]


async def test_a_rematch_counts_for_those_who_came(server):
    ada, bob, cy = await server.table(["me", "open", "open"])
    for wire in (ada, bob):
        await wire.act(RESIGN)
    games = (await own(cy))["games"]
    table = (await ada.ok("rematch", table=ada.table))["table"]
    for wire in (ada, bob):
        await wire.ok("join", table=table)
    await ada.ok("start", table=table)
    for wire in (ada, bob):
        await wire.until(lambda now: now["table"] == table and now["status"] == "playing")
        assert await stake(wire) == (None, False)
        await wire.act(RESIGN)
    assert (await gain(ada) < 0 < await gain(bob), (await own(cy))["games"]) == (True, games)


async def test_a_player_who_is_out_is_rated_once_the_last_other_person_gives_the_game_up(server):
    ada, bob = await server.table(["me", "open", "bot:beginner", "bot:beginner"], pace="slow")
    await ada.act(RESIGN)
    await bob.ok("forget", table=bob.table)
    assert await gain(ada) < await gain(bob) < 0
    assert await stake(bob) == ("given_up", False)


@pytest.mark.parametrize(("options", "is_given"), [({"goal": "missions"}, False), ({"fog": True}, False), ({}, True)])
@pytest.mark.parametrize("is_rated", [True, False])
async def test_f7_no_seat_is_given_away_whose_secrets_are_in_a_file(server, options, is_given, is_rated):
    (ada,) = await server.table(["me", *["me"] * (not is_rated), "bot:beginner"], options=options, pace="slow")
    friend = await server.player("Friend")
    await friend.ok("join", table=ada.table)
    await friend.ok("ask_for_seat", table=ada.table, seat=2 - is_rated)
    assert "viewers" not in lines_of(await export(ada))[0]
    answer = await ada.ask("give_seat", table=ada.table, player=friend.welcome["player"])
    assert (answer["type"] == "ok", "secrets" in answer.get("message", "")) == (is_given, not is_given)


async def play_at_random(server, luck):
    """Returns the people, the seats that cost themselves their gain, and those that were removed while in the game."""
    people, bots = luck.randint(2, 4), luck.randint(0, 2)
    seats = ["me", *["open"] * (people - 1), *["bot:beginner"] * bots]
    wires = await server.table(seats, options=QUICK | {"always_most": True}, terms={"hints": True, "grace": 1})
    table, helped, removed, barred, away = wires[0].table, set(), set(), set(), set()

    def now():
        return server.router.table_cache.tables[table].state

    async def act(seat, intent):
        return await wires[seat].ask("act", table=table, intent=intent)

    while now().status == "playing" and now().decided is None:
        seat, other = luck.choice([n for n in range(people) if n not in barred]), luck.randrange(people)
        wire, action = (
            wires[seat],
            luck.choice(["move"] * 6 + ["end", "end", "end", "resign", "hint", "save", "remove", "go"]),
        )
        is_in = [now().is_in_the_game(each.welcome["player"]) for each in wires]
        if seat in away:
            away.remove(seat)
            await look(wire)
        elif action == "move" and (up := now().progress.waiting_on[0]) < people and up not in away | barred:
            if offers := (await look(wires[up]))["view"]["offers"]:
                await act(up, {"type": "place_for_me"} if offers.get("must_trade") else eager_intent(offers))
        elif action in ("end", "resign"):
            await act(seat, END if action == "end" else RESIGN)
        elif action in ("hint", "save"):
            answer = await wire.ask("get_hint" if action == "hint" else "export", table=table)
            helped |= {seat} if answer["type"] == "ok" and is_in[seat] else set()
        elif action == "remove":
            answer = await wire.ask("remove_guest", table=table, player=wires[other].welcome["player"])
            if answer["type"] == "ok":
                barred.add(other)
                helped, removed = (helped | {0}, removed | {other}) if is_in[other] else (helped, removed)
        elif action == "go" and len(away | barred | {seat}) < people and seat:
            away.add(seat)
            await wire.ok("leave", table=table)
            await server.skip(2)
    if 0 in away:
        await look(wires[0])
    await wires[0].until(lambda snapshot: snapshot["status"] == "finished")
    return wires, helped, removed


async def test_whatever_people_do_the_ratings_follow_the_result_and_nobody_unrates_another(serve, monkeypatch):
    server, seen = await serve(bots=simple_bots()), set()
    for seed in range(25):
        monkeypatch.setattr("secrets.token_bytes", random.Random(seed).randbytes)
        wires, helped, removed = await play_at_random(server, random.Random(seed))
        result = wires[0].snapshot["view"]["result"]
        places = dict(zip(result["ranking"], result["places"], strict=True))
        seen |= {result["reason"], *["helped"] * bool(helped), *["removed"] * bool(removed)}
        for seat, wire in enumerate(wires):
            change, about = await gain(wire), f"seed {seed}, seat {seat}"
            (row,) = (await wire.ok("list_tables", finished=True))["tables"]
            assert ("unrated" in row) == (seat in helped), about
            assert (change or 0) <= 0 if seat in helped else change is not None, about
            if seat in removed:
                assert seat in helped or change >= 59 * (len(wires) - 1) ** 0.5, about
            elif result["winners"] == [seat]:
                assert change is None if seat in helped else change > 0, about
            elif list(places.values()).count(places[seat]) == 1 and places[seat] == len(places):
                assert change < 0, about
            wire.cut()
    assert {"agreed", "last_one_left", "helped", "removed"} <= seen
