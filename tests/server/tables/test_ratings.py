import asyncio

import pytest

from boardroom_server.bots.catalogue import BOT_RATINGS
from boardroom_server.ratings.outcome import Placing
from boardroom_server.ratings.rater import FIRST_RATING, Rater, rated
from boardroom_server.store.ratings import Rating, Result, queueing
from tests.support.ratings import RESIGN, board, own


async def test_a_game_is_rated_once_when_it_first_ends(server):
    ada, bob = await server.table(["me", "open"], game="cubes")
    for wire, pile in [(ada, "a1"), (bob, "b1")] * 3 + [(ada, "a1")]:
        await wire.act({"type": "drop", "pile": pile})
    winner, loser = await own(ada), await own(bob)
    assert winner["rating"] > FIRST_RATING > loser["rating"]
    assert (winner["games"], winner["wins"], winner["provisional"], loser.get("wins")) == (1, 1, True, None)
    assert (await board(ada))["change"] == {"before": FIRST_RATING, "after": winner["rating"]}

    await bob.act({"type": "take_back"})
    await ada.act({"type": "consent", "agree": True})
    assert "unrated" not in await ada.act(RESIGN)
    assert (await own(ada), await own(bob)) == (winner, loser)


async def test_cancelling_is_a_loss_and_the_bots_ratings_stay(server):
    (ada,) = await server.table(["me", "bot:advanced"], game="cubes")
    await ada.act(RESIGN)
    standings = (await board(ada))["standings"]
    assert [row["name"] for row in standings] == ["Master", "Advanced", "P0", "Beginner"]
    assert {row["level"]: row["rating"] for row in standings if "level" in row} == BOT_RATINGS["cubes"]
    assert (await own(ada))["rating"] < FIRST_RATING


@pytest.mark.parametrize("way", ["resign", "forget"])
async def test_no_way_out_of_conquest_against_bots_spares_the_loss(server, way):
    (ada,) = await server.table(["me", "bot:beginner", "bot:beginner"], pace="slow")
    await (ada.ok("forget", table=ada.table) if way == "forget" else ada.act({"type": way}))
    assert (await own(ada))["rating"] < FIRST_RATING


@pytest.mark.parametrize(
    ("action", "why"),
    [
        ({"type": "take_back"}, "take_back"),
        ({"type": "change_sides"}, "seats"),
        ({"type": "set_strength", "level": "advanced"}, "seats"),
    ],
)
async def test_changing_a_game_against_the_computer_makes_it_unrated(server, action, why):
    (ada,) = await server.table(["me", "bot:beginner"], game="cubes")
    await ada.act({"type": "drop", "pile": "a1"})
    assert "unrated" not in await ada.until_up()
    await ada.act(action)
    assert (await ada.act(RESIGN))["unrated"] == why
    assert await own(ada) is None


async def test_two_at_one_screen_and_a_rematch_that_one_never_joined_are_unrated(server):
    (shared,) = await server.table(["me", "me"], game="cubes")
    assert shared.snapshot["unrated"] == "shared_screen"
    ada, _ = await server.table(["me", "open"], game="cubes")
    await ada.act(RESIGN)
    await ada.ok("start", table=(table := (await ada.ok("rematch", table=ada.table))["table"]))
    assert (await ada.until(lambda now: now["table"] == table))["unrated"] == "seats"


async def test_the_first_to_remove_a_game_from_their_list_loses_it(server):
    ada, bob = await server.table(["me", "open"], game="cubes")
    for wire in (bob, ada):
        await wire.ok("forget", table=wire.table)
    assert (await own(ada))["rating"] > FIRST_RATING > (await own(bob))["rating"]


async def test_games_that_end_at_once_and_a_second_rater_lose_and_double_nothing(server):
    ada = await server.player()
    tables = [(await ada.ok("create", game="cubes", seats=["me", "bot:beginner"]))["table"] for _ in range(6)]
    for table in tables:
        await ada.ok("start", table=table)
        await ada.ok("act", table=table, intent=RESIGN)
    await asyncio.gather(*(Rater(server.store.ratings, BOT_RATINGS).catch_up() for _ in range(3)))
    changes = [(await ada.ok("get_ratings", game="cubes", table=table))["ratings"]["change"] for table in tables]
    assert [change["before"] for change in changes[1:]] == [change["after"] for change in changes[:-1]]
    assert (await own(ada))["games"] == 6


def test_a_draw_lifts_the_weaker_and_ratings_settle_near_where_elo_would_put_them():
    me, bots = Rating("me", FIRST_RATING, 200), {"advanced": 1500}
    assert rated([Placing(1, "me"), Placing(1)], {"me": me}, bots)[0].mu > FIRST_RATING
    for game in range(1100):
        (me,) = rated([Placing(1 if game % 11 == 5 else 3, "me"), Placing(2)], {"me": me}, bots)
    assert me.mu == pytest.approx(1100, abs=60)


def test_p18_a_newcomers_draw_with_master_at_cubes():
    newcomer = {"me": Rating("me", FIRST_RATING, 200)}
    (me,) = rated([Placing(1, "me"), Placing(1, level="master")], newcomer, BOT_RATINGS["cubes"])
    assert round(me.mu) == 1269


async def test_a_banned_player_leaves_the_leaderboard_until_the_ban_is_lifted(server):
    ada, bob = await server.table(["me", "open"], game="cubes")
    await ada.act(RESIGN)
    for sql, names in (
        ("INSERT INTO bans (target) VALUES (?)", ["P0"]),
        ("DELETE FROM bans WHERE target = ?", ["P1", "P0"]),
    ):
        await server.store.database.write([(sql, (bob.welcome["player"],))])
        assert [row["name"] for row in (await board(ada))["standings"] if "player" in row] == names


async def test_f10_a_damaged_result_does_not_hold_up_the_later_ones(server):
    await server.store.database.write([queueing(Result("damaged", "cubes", 0, b"\xc1"))])
    (ada,) = await server.table(["me", "bot:advanced"], game="cubes")
    await ada.act(RESIGN)
    assert (await own(ada))["rating"] < FIRST_RATING
