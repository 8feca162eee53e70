"""Moves that are tried in a review of Cubes, and Master's answers."""

import pytest

from boardroom_protocol.words import Text, in_english
from boardroom_server.limits import Limits
from tests.support.cubes import DRAW
from tests.support.puzzles import play

GAME = "a1 d4 d4 d1 b2 a4 c2 b4 b1 c4"


def said(part):
    return " ".join(in_english(Text(each["key"], each.get("args", {}))) for each in part["sentences"])


async def opened(wire, moves=GAME):
    return (await wire.ok("open_moves", game="cubes", moves=moves))["table"]


async def once_loaded(wire, request, **fields):
    while (answer := await wire.ask(request, **fields)).get("code") == "unavailable":
        pass
    return answer


async def tried(wire, table, step, moves):
    return await once_loaded(wire, "try_moves", table=table, step=step, moves=moves)


async def test_master_punishes_a_line_left_open_and_plays_on_after_the_block(server):
    ada = await server.player()
    table = await opened(ada)
    lost = (await tried(ada, table, 8, "a2"))["trial"]
    assert (lost["answer"], lost["value"], lost["score"], lost["view"]["result"]["winner"]) == ("c4", "loss", 0, 1)
    assert said(lost) == "Master answers a2 with c4. Red has four in a row."
    assert lost["explanation"]["kind"] == "not_blocked"
    assert lost["explanation"]["threats"] == [
        {
            "seat": 1,
            "fields": [{"pile": pile, "level": 1} for pile in ("a4", "b4", "c4", "d4")],
            "gap": {"pile": "c4", "level": 1},
        }
    ]
    held = (await tried(ada, table, 8, "c4"))["trial"]
    assert held["view"]["moves"] == [*GAME.split()[:8], "c4", held["answer"]]
    assert "result" not in held["view"]
    assert (await ada.ok("get_replay", table=table))["replay"]["summary"]["moves"] == GAME.split()


async def test_a_line_that_ends_the_game_gets_no_answer(server):
    ada = await server.player()
    won = (await tried(ada, await opened(ada), 0, "a1 b1 a1 b1 a1 b1 a1"))["trial"]
    assert ("answer" in won, won["value"], said(won)) == (False, "win", "White has four in a row.")
    drawn = (await tried(ada, await opened(ada, DRAW), 62, "a3"))["trial"]
    assert (drawn["value"], said(drawn)) == ("draw", "Master answers a3 with a3. The board is full, with no line.")


@pytest.mark.parametrize(
    ("step", "moves", "code", "cause"),
    [
        (0, "a1 e9", "illegal_move", "no pile"),
        (3, "d4 d4 d4", "illegal_move", "Pile d4 is full"),
        (0, " ", "illegal_move", "no moves"),
        (10, "a1", "game_over", "over"),
        (11, "a1", "no_such_step", "11"),
        (0, "a1 " * 400, "malformed", "1000"),
    ],
    ids=lambda value: str(value)[:12],
)
async def test_bad_moves_are_refused_with_their_cause(server, step, moves, code, cause):
    ada = await server.player()
    refusal = await ada.refused("try_moves", table=await opened(ada), step=step, moves=moves)
    assert (refusal["code"], cause in refusal["message"]) == (code, True)


async def test_no_answer_helps_in_a_running_game_whichever_way_it_is_turned_or_reached(server):
    ada, bob = await server.table(["me", "open"], game="cubes")
    for wire, pile in zip((ada, bob, ada, bob), ("a1", "b1", "a2", "c3"), strict=True):
        await wire.act({"type": "drop", "pile": pile})
    assert (await tried(ada, ada.table, 4, "a3"))["code"] == "no_review"
    other = await opened(ada, "b2")
    for moves in ("a1 b1 a2 c3", "a1 b1 a2 c3 a3", "d1 c1 d2 b3 d3", "a3 c3 a2 b1 a1"):
        assert (await tried(ada, other, 0, moves))["code"] == "no_hints"
    await ada.ok("forget", table=ada.table)
    assert (await tried(ada, other, 0, "a1 b1 a2 c3"))["code"] == "no_hints"
    assert "trial" in await tried(ada, other, 0, "a1 b1 a2 c4")
    await bob.act({"type": "resign"})
    assert "trial" in await tried(ada, other, 0, "a1 b1 a2 c3")


async def test_a_game_against_the_computer_bars_answers_only_while_it_can_raise_the_rating(server):
    (ada,) = await server.table(["me", "bot:beginner"], game="cubes")
    await ada.act({"type": "drop", "pile": "a1"})
    moves, other = " ".join((await ada.until_up())["view"]["moves"]), await opened(ada)
    assert (await tried(ada, other, 0, moves))["code"] == "no_hints"
    await ada.ok("export", table=ada.table)
    assert "trial" in await tried(ada, other, 0, moves)


async def test_the_pasted_moves_of_a_running_game_have_no_review_while_it_can_raise_the_rating(server):
    ada, bob = await server.table(["me", "open"], game="cubes")
    await play((ada, bob), "a1 d4 d4 d1 b2 a4")
    copy = await opened(ada, "a1 d4 d4 d1 b2 a4")
    assert (await ada.refused("get_review", table=copy, step=6))["code"] == "no_hints"
    assert "review" in await once_loaded(ada, "get_review", table=await opened(ada), step=10)
    await ada.ok("export", table=ada.table)
    assert "review" in await once_loaded(ada, "get_review", table=copy, step=6)
    assert (await bob.refused("get_review", table=copy, step=6))["code"] == "no_hints"


async def test_answers_use_up_the_askers_thinking_time(serve):
    server = await serve(limits=Limits(bot_seconds_an_hour=1))
    ada = await server.player()
    table = await opened(ada)
    for _ in range(20):
        if "code" in (answer := await tried(ada, table, 0, "a1")):
            break
    assert answer["code"] == "too_many"
    assert "trial" in await tried(await server.player("Bob"), table, 0, "a1")


async def test_the_review_of_a_line_left_open_is_proved_and_keeps_the_released_answer(server):
    ada = await server.player()
    table, game = await opened(ada), {"next_step": 10}
    while "next_step" in game:
        review = (await once_loaded(ada, "get_review", table=table, step=game["next_step"]))["review"]
        game = review["game"]
        if len(review["moves"]) == 9:
            assert (review["score"], review["value"], review["best"]) == (1, "win", "c4")
    verdict = game["verdict"]
    assert (said({"sentences": [verdict]}), verdict["proved"]) == (
        "White’s b1 in move 5 did not block the line a4 to d4 on level 1.",
        True,
    )
