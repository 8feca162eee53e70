"""Results are rated many to a commit, on both databases."""

import asyncio
import random

import msgspec
import pytest

from boardroom_protocol.codec import encode
from boardroom_server.bots.catalogue import BOT_RATINGS
from boardroom_server.ratings.outcome import Placing
from boardroom_server.ratings.rater import FIRST_RATING, Rater, rated
from boardroom_server.store.players import Player
from boardroom_server.store.ratings import Rating, Result, queueing

PLAYERS = [f"p{number}" for number in range(90)]


@pytest.mark.parametrize("nodes", [1, 2])
async def test_batches_give_what_rating_one_by_one_would(opened, nodes):
    stores, luck = [await opened() for _ in range(nodes)], random.Random(1)
    await asyncio.gather(*(stores[0].players.add(Player(each, each, ""), each.encode()) for each in PLAYERS))
    expected = {game: {each: Rating(each, FIRST_RATING, 200) for each in PLAYERS} for game in BOT_RATINGS}
    results, changes = [Result("damaged", "cubes", 70.5, b"\xc1")], {"damaged": {}}
    for number in range(150):
        game = luck.choice(list(BOT_RATINGS))
        placings = [Placing(place, each) for place, each in enumerate(luck.sample(PLAYERS, luck.randint(2, 4)), 1)]
        results.append(Result(f"t{number}", game, number, encode(placings)))
        after = {new.player: new for new in rated(placings, expected[game], BOT_RATINGS[game])}
        changes[f"t{number}"] = {
            each: {"before": round(expected[game][each].mu), "after": round(new.mu)} for each, new in after.items()
        }
        expected[game] |= after
    await stores[0].database.write(list(map(queueing, results)))
    commits, write = [], stores[0].database.write
    stores[0].database.write = lambda statements: commits.append(statements) or write(statements)

    await asyncio.gather(*(Rater(store.ratings, BOT_RATINGS).catch_up() for store in stores))

    assert len(commits) <= 3
    for game, ratings in expected.items():
        stored = {each.player: (each.mu, each.games) for each in await stores[0].ratings.best(game, 100)}
        assert stored == {each.player: (each.mu, each.games) for each in ratings.values() if each.games}
    rows = await stores[0].database.query("SELECT table_id, changes FROM rated ORDER BY number")
    assert [table for table, _ in rows] == [each.table for each in sorted(results, key=lambda each: each.ended)]
    assert {table: msgspec.msgpack.decode(packed) for table, packed in rows} == changes
    assert await stores[0].ratings.oldest_results() == []


@pytest.mark.parametrize(
    ("game", "rival"), [("cubes", Placing(2, level="mastez")), ("cubez", Placing(2, level="master"))]
)
async def test_a_result_that_can_be_read_but_not_rated_holds_up_no_other(opened, caplog, game, rival):
    store = await opened()
    await store.players.add(Player("p", "Zoë", ""), b"hash")
    good, bad = (encode([Placing(1, "p"), other]) for other in (Placing(2, level="master"), rival))
    results = [Result("before", "cubes", 1, good), Result("odd", game, 2, bad), Result("after", "cubes", 3, good)]
    await store.database.write(list(map(queueing, results)))

    await Rater(store.ratings, BOT_RATINGS).catch_up()

    assert (await store.ratings.of("cubes", "p")).games == 2
    assert await store.ratings.oldest_results() == []
    assert caplog.text.count("its result is damaged") == 1
