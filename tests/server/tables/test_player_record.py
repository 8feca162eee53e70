"""One's own rating over time, and one's wins by game and level."""

import json
import random
import shutil
from itertools import accumulate
from pathlib import Path

import pytest
from msgspec.structs import replace

from boardroom_protocol.player_record import RatingPoint
from boardroom_protocol.seats import Seat
from boardroom_server.cli.database import open_database
from boardroom_server.cli.settings import Settings
from boardroom_server.games.catalogue import GAMES
from boardroom_server.games.interface import Setup
from boardroom_server.limits import Limits
from boardroom_server.model.entries import Decided
from boardroom_server.model.player_results import player_results
from boardroom_server.model.state import TableState
from boardroom_server.ratings.player_record import MOST_POINTS, thinned
from boardroom_server.store import played_games
from boardroom_server.store.moving import copy_to_postgres
from tests.support.ratings import RESIGN, own
from tests.support.saved import export, open_on

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    return request.getfixturevalue("postgres_url") if request.param == "postgres" else None


async def record(wire, game="cubes"):
    return next(each for each in (await wire.ok("get_record"))["record"] if each["game"] == game)


async def results(wire, game="cubes"):
    rows = {row.pop("level"): row for row in (await record(wire, game))["results"]}
    return {level: row for level, row in rows.items() if row}


async def resign_against(wire, *bots, game="cubes"):
    table = (await wire.ok("create", game=game, seats=["me", *bots], pace="slow"))["table"]
    await wire.ok("start", table=table)
    await wire.ok("act", table=table, intent=RESIGN)
    return table


async def test_the_record_follows_the_rating_and_counts_by_game_and_level(serve, database, monkeypatch):
    monkeypatch.setattr(played_games, "_ROWS_A_QUERY", 2)
    server = await serve(database=database)
    ada, bob = await server.table(["me", "open"], game="cubes")
    assert (await results(ada), "rating" in await record(ada)) == ({}, False)
    await bob.act(RESIGN)
    ratings = [1200, (await own(ada))["rating"]]
    for level in ("master", "beginner", "master"):
        await resign_against(ada, f"bot:{level}")
        ratings.append((await own(ada))["rating"])
    await resign_against(ada, "bot:beginner", "bot:advanced", game="conquest")

    cubes = await record(ada)
    assert [(point["games"], point["rating"]) for point in cubes["ratings"]] == list(enumerate(ratings))
    assert (times := [point["time"] for point in cubes["ratings"]]) == sorted(times)
    assert (cubes["rating"], cubes["provisional"], cubes["bots"]["master"]) == (ratings[-1], True, 2050)
    assert await results(ada) == {"people": {"won": 1}, "beginner": {"lost": 1}, "master": {"lost": 2}}
    assert await results(ada, "conquest") == {"advanced": {"lost": 1}}
    assert await results(bob) == {"people": {"lost": 1}}


async def test_the_games_of_release_1_are_in_the_record(serve, tmp_path, database):
    shutil.copy(SAMPLES / "database-v2.db", tmp_path / "boardroom.db")
    if database is not None:
        await (await open_database(Settings(data=str(tmp_path)), may_migrate=True)).close()
        await copy_to_postgres(tmp_path / "boardroom.db", database, lambda done, total: None)
    server = await serve(database=database)
    tables = json.loads((SAMPLES / "database-v2.json").read_text("utf-8"))
    wires = [await server.player(token=token) for token in {each["token"] for each in tables}]
    (rated,) = [wire for wire in wires if "rating" in await record(wire)]
    assert [point["rating"] for point in (await record(rated))["ratings"]] == [1200, 1260]
    assert await results(rated) == {"people": {"won": 1}}


async def test_a_loss_stays_one_after_a_take_back_and_a_change_of_sides_and_strength(server):
    (ada,) = await server.table(["me", "bot:beginner"], game="cubes")
    for pile in ("a1", "b2"):
        await ada.act({"type": "drop", "pile": pile})
        await ada.until_up()
    for intent in (
        RESIGN,
        {"type": "take_back"},
        {"type": "change_sides"},
        {"type": "set_strength", "level": "master"},
    ):
        await ada.ok("act", table=ada.table, intent=intent)
    assert await results(ada) == {"beginner": {"lost": 1}}


async def test_an_opened_file_adds_nothing_and_a_shared_screen_or_a_removal_is_not_counted(server):
    (ada,) = await server.table(["me", "me"], game="cubes")
    await ada.act(RESIGN, seat=0)
    await open_on(server, await export(ada))
    assert await results(ada) == {"people": {"uncounted": 1}}

    host, guest = await server.table(["me", "open"], game="cubes")
    await host.ok("remove_guest", table=host.table, player=guest.welcome["player"])
    await host.ok("act", table=host.table, intent=RESIGN)
    assert (await results(host), await results(guest)) == ({"people": {"lost": 1}}, {"people": {"uncounted": 1}})
    assert [point["rating"] for point in (await record(guest))["ratings"]] == [1200, 1260]


async def test_a_game_taken_off_the_list_is_lost_and_a_deleted_one_leaves_only_its_rating(server):
    ada = await server.player()
    first = await resign_against(ada, "bot:beginner")
    second = (await ada.ok("create", game="cubes", seats=["me", "bot:advanced"]))["table"]
    for request in ("start", "forget"):
        await ada.ok(request, table=second)
    whole = await record(ada)
    await server.store.delete_table(first)
    assert await results(ada) == {"advanced": {"lost": 1}}
    assert [each | {"time": 0} for each in (await record(ada))["ratings"]] == [
        each | {"time": 0} for each in whole["ratings"][1:]
    ]


async def test_a_damaged_row_is_left_out(server):
    ada = await server.player()
    damaged, _ = [await resign_against(ada, "bot:beginner") for _ in range(2)]
    await server.store.database.write([("UPDATE tables SET summary = ? WHERE id = ?", (b"\xc1", damaged))])
    assert await results(ada) == {"beginner": {"lost": 1}}


async def test_its_rows_count_against_what_an_address_may_read(serve):
    ada = await (await serve(limits=Limits(records_read_a_minute=2))).player()
    for _ in range(3):
        await resign_against(ada, "bot:beginner")
    await ada.ok("get_record")
    assert (await ada.refused("get_record"))["code"] == "rate_limited"


def result_at(sitters, places, teams=None, weakened=None, **decided):
    """Of the first seat. A sitter is a bot's level or a player."""
    seats = tuple(
        Seat("person", player=each) if each.istitle() else Seat("bot", level=each) for each in sitters.split()
    )
    game = GAMES["conquest"]
    setup = game.configure({"rules": "classic", "teams": teams}, len(seats)) if teams else Setup({}, {})
    state = TableState("t", game if teams else GAMES["cubes"], setup=setup, weakened=weakened or {})
    result = player_results(replace(state, decided=Decided(places, **decided), seats_when_decided=seats))["Ada"]
    return result.level, result.outcome


def test_the_level_is_that_of_the_strongest_rival_and_only_first_place_wins():
    assert result_at("Ada beginner master advanced", (1, 2, 3, 4)) == ("master", "won")
    assert result_at("Ada beginner master", (2, 1, 3)) == ("master", "lost")
    assert result_at("Ada master Bob", (1, 1, 3)) == ("people", "drawn")
    assert result_at("Ada beginner Bob beginner", (1, 2, 1, 2), teams=[1, 2, 1, 2]) == ("beginner", "won")


def test_a_win_counts_only_as_the_ratings_count_it_and_a_loss_in_full():
    assert result_at("Ada master", (1, 2), weakened={1: "advanced"}) == ("advanced", "won")
    assert result_at("Ada master", (2, 1), weakened={1: "advanced"}) == ("master", "lost")
    assert result_at("Ada master", (1, 2), no_gain={"Ada": "hint"}) == ("master", "uncounted")
    assert result_at("Ada master", (2, 1), no_gain={"Ada": "hint"}) == ("master", "lost")
    assert result_at("Ada master", (2, 1), unrated="take_back") == ("master", "uncounted")


@pytest.mark.parametrize("count", [MOST_POINTS + 1, 5000])
def test_a_long_history_is_thinned_and_keeps_its_ends_its_peak_and_its_low(count):
    chance = random.Random(count)
    walk = accumulate((chance.randint(-20, 20) for _ in range(count - 1)), initial=1200)
    points = [RatingPoint(number, number, rating) for number, rating in enumerate(walk)]
    kept = thinned(points)
    assert MOST_POINTS / 2 < len(kept) <= MOST_POINTS
    assert (kept[0], kept[-1]) == (points[0], points[-1])
    assert list(kept) == [points[number] for number in sorted({each.games for each in kept})]
    for pick in (min, max):
        assert pick(each.rating for each in kept) == pick(each.rating for each in points)
