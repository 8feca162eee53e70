"""The review of Conquest over the wire, and what all reviews share."""

import asyncio

import pytest

from boardroom_server.bots.conquest import bot
from boardroom_server.bots.conquest.review import judging, passes
from boardroom_server.bots.cubes import review as cubes_review
from boardroom_server.tables.review_queue import ReviewQueue
from tests.support.saved import export, open_on

OPTIONS = {"rules": "classic", "map": "spice-islands", "deal": "auto", "fog": True, "round_limit": 3}


@pytest.fixture
def glances(monkeypatch):
    """The first step of each choice that Master has glanced at."""
    bot.prepare(["master"])
    seen, glance_at = [], judging.glance_at
    monkeypatch.setattr(
        judging, "glance_at", lambda choice, seats: seen.append(choice.first) or glance_at(choice, seats)
    )
    return seen


async def review(wire, table, step):
    while (answer := await wire.ask("get_review", table=table, step=step)).get("code") in (
        "unavailable",
        "rate_limited",
    ):
        await asyncio.sleep(0.05)
    return answer["review"]


async def whole_review(wire, table, step):
    while "next_step" in (game := (await review(wire, table, step))["game"]):
        step = game["next_step"]
    return game


async def test_two_askers_share_one_review_that_stops_while_nobody_asks(server, glances, monkeypatch):
    (ada,) = await server.table(["me", "bot:beginner", "bot:advanced"], options=OPTIONS)
    await ada.play_to_the_end()
    replay = (await ada.ok("get_replay", table=ada.table))["replay"]
    last = replay["steps"] - 1
    assert replay["has_review"]
    middle = await review(ada, ada.table, last // 2)
    assert (list(middle), len(middle["chances"]), glances) == (["chances"], 3, [])
    assert sum(middle["chances"]) == pytest.approx(1, abs=0.001)
    assert (await ada.refused("get_review", table=ada.table, step=last + 1))["code"] == "no_such_step"

    with monkeypatch.context() as patch:  # Or a fast machine would glance at the whole game in one piece.
        patch.setattr(passes, "_SECONDS_A_REQUEST", 0)
        while not glances:
            begun = await review(ada, ada.table, last)
    assert [seat for seat, chance in enumerate(begun["chances"]) if chance] == ada.snapshot["winners"]
    assert 0 < begun["game"]["progress"] < 1
    so_far = list(glances)
    await asyncio.sleep(0.2)
    assert glances == so_far != []

    await ada.ok("forget", table=ada.table)  # A record that is no step.
    watcher = await server.player("Wanda")
    own, watched = await asyncio.gather(whole_review(ada, ada.table, last), whole_review(watcher, ada.table, last))
    assert len(glances) == len(set(glances)) > len(so_far)
    assert (own["points"], own["seats"][1:]) == (watched["points"], watched["seats"][1:])
    assert own["summary"]["key"] == watched["seats"][0]["text"]["key"].replace("review_", "review_you_")
    assert watched["summary"] == watched["seats"][ada.snapshot["winners"][0]]["text"]


async def test_a_running_game_has_no_review_and_nor_has_its_file(server):
    (ada,) = await server.table(["me", "bot:beginner"], options=OPTIONS)
    await ada.until_up()
    for table in (ada.table, await open_on(server, await export(ada))):
        assert not (await ada.ok("get_replay", table=table))["replay"]["has_review"]
        assert (await ada.refused("get_review", table=table, step=0))["code"] == "no_review"


async def test_both_players_of_cubes_share_masters_thought_about_a_position(server, monkeypatch):
    thoughts, opinion = [], cubes_review.opinion
    ada, bob = await server.table(["me", "open"], game="cubes")
    await ada.act({"type": "drop", "pile": "a1"})
    await bob.act({"type": "resign"})
    first = await review(ada, ada.table, 1)
    monkeypatch.setattr(cubes_review, "opinion", lambda *args: thoughts.append(args) or opinion(*args))
    assert ((await review(bob, ada.table, 1))["score"], thoughts) == (first["score"], [])
    await review(bob, ada.table, 0)
    assert len(thoughts) == 1


async def test_a_review_waits_for_the_bots_and_addresses_take_turns():
    thinking, order = [1], []
    queue = ReviewQueue(lambda: thinking[0], cores=2)

    async def piece(address):
        async with queue.turn(address):
            order.append(address)

    pieces = asyncio.gather(*map(piece, "aaab"))
    await asyncio.sleep(0.05)
    assert order == []
    thinking[0] = 0
    await pieces
    assert order == list("abaa")
