"""Puzzles over the wire: verdicts, progress, missed wins, and no help for a running game."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from boardroom_server.bots.engines.cache import CACHE_VARIABLE
from boardroom_server.limits import Limits
from tests.support.puzzles import MISSED_LINE, drops, first_of, play


async def listed(wire, **fields):
    return (await wire.ok("list_puzzles", game="cubes", **fields))["puzzles"]


async def shipped(wire):
    return [puzzle for each in (await listed(wire))["sets"] for puzzle in each["puzzles"]]


async def tried(wire, puzzle, *piles, **fields):
    return (await wire.ok("play_puzzle", game="cubes", puzzle=puzzle["id"], moves=drops(*piles), **fields))["puzzle"]


async def finished(server, moves=MISSED_LINE):
    wires = await server.table(["me", "open"], game="cubes")
    await play(wires, moves)
    return wires


async def test_a_puzzle_is_failed_retried_and_solved_and_only_its_solver_has_that_progress(server):
    ada, (number, moves, first) = await server.player(), first_of(2)
    puzzles = await shipped(ada)
    puzzle = puzzles[number - 1]
    assert (len(puzzles), puzzle["goal"]) == (200, {"key": "puzzle_cubes_win_in", "args": {"count": 2}})
    opened = await tried(ada, puzzle)
    view = opened["verdict"]["view"]
    assert (view["moves"], opened["puzzle"]["standing"], "hint" in opened["verdict"]) == (moves, "new", False)

    wrong = await tried(ada, puzzle, next(pile for pile in view["offers"]["drop"] if pile != first))
    assert (wrong["verdict"]["outcome"], wrong["verdict"]["view"]) == ("wrong", view)
    assert (wrong["puzzle"]["standing"], (await listed(ada))["next"]) == ("tried", puzzle["id"])

    right = (await tried(ada, puzzle, first))["verdict"]
    assert (right["outcome"], len(right["view"]["moves"])) == ("right", len(moves) + 2)
    ends = [await tried(ada, puzzle, first, pile) for pile in right["view"]["offers"]["drop"]]
    solved = next(each for each in ends if each["verdict"]["outcome"] == "solved")
    assert (solved["puzzle"]["standing"], solved["next"]) == ("solved", puzzles[number]["id"])

    again = await server.player(token=ada.token)
    assert [each["number"] for each in await shipped(again) if each["standing"] == "solved"] == [number]
    assert (await listed(again))["next"] == puzzles[number]["id"]
    assert {each["standing"] for each in await shipped(await server.player("Bob"))} == {"new"}


async def test_help_before_the_solving_is_remembered_and_help_after_it_is_not(server):
    await check_help(server)


async def test_postgresql_keeps_progress_and_missed_wins_too(serve, postgres_url):
    await check_help(await serve(database=postgres_url))


async def check_help(server):
    ada, _ = await finished(server)
    (own,), (number, _, first) = (await listed(ada, search=True))["own"], first_of(1)
    puzzle = (await shipped(ada))[number - 1]
    assert (await tried(ada, puzzle, help="move"))["verdict"]["hint"] == {"type": "drop", "pile": first}
    assert [(await tried(ada, puzzle, first))["puzzle"]["standing"] for _ in range(2)] == ["helped"] * 2
    await tried(ada, own, "d1")
    assert (await tried(ada, own, help="solution"))["puzzle"]["standing"] == "solved"
    assert (await listed(ada))["own"] == [own | {"standing": "solved"}]


async def test_a_missed_win_becomes_a_puzzle_of_the_player_who_missed_it(server):
    ada, bob = await finished(server)
    before = await listed(ada)
    assert (before["own"], before["unsearched"]) == ([], 1)
    after = await listed(ada, search=True)
    (own,) = after["own"]
    assert ("unsearched" in after, own["table"], own["origin"]["args"]) == (False, ada.table, {"names": ["P1"]})
    verdict = (await tried(ada, own, "d1"))["verdict"]
    assert (verdict["outcome"], verdict["detail"][-1]["args"]) == ("solved", {"pile": "a4", "move": 4})

    assert (await listed(bob, search=True))["own"] == []
    assert (await bob.refused("play_puzzle", game="cubes", puzzle=own["id"]))["code"] == "unknown_puzzle"


async def test_a_deleted_game_leaves_only_the_progress_that_is_still_of_use(server):
    await check_deleting(server)


async def test_postgresql_deletes_the_same(serve, postgres_url):
    await check_deleting(await serve(database=postgres_url))


async def check_deleting(server):
    async def rows(name):
        return sorted(row for (row,) in await server.store.database.query(f"SELECT {name} WHERE player = 'ada'"))

    puzzles, (first, _), (second, _) = server.store.puzzles, await finished(server), await finished(server)
    await puzzles.add_found("ada", "cubes", first.table, 1.0, {"once": b"", "twice": b""})
    await puzzles.add_found("ada", "cubes", second.table, 2.0, {"twice": b""})
    for puzzle in ("once", "shipped", "twice"):
        await puzzles.note("ada", "cubes", puzzle, is_solved=True, had_help=False)
    await server.store.delete_table(first.table)
    await puzzles.add_found("ada", "cubes", first.table, 1.0, {"found too late": b""})
    assert await rows("puzzle FROM puzzle_progress") == ["shipped", "twice"]
    assert await rows("table_id FROM found_puzzles") == await rows("table_id FROM puzzle_searches") == [second.table]


async def test_a_running_game_is_not_searched_and_a_reopened_one_withdraws_its_puzzles_until_it_ends(server):
    (ada,) = await server.table(["me", "me"], game="cubes")
    await play((ada, ada), MISSED_LINE.removesuffix(" d2"))
    assert (await listed(ada, search=True))["own"] == []
    await ada.act(*drops("d2"), seat=1)
    (own,) = (await listed(ada, search=True))["own"]

    await ada.act({"type": "take_back"}, seat=1)
    assert (await listed(ada, search=True))["own"] == []
    await ada.refused("play_puzzle", game="cubes", puzzle=own["id"], help="move")
    await ada.act(*drops("d4"), seat=1)
    await ada.act(*drops("d1"), seat=0)
    assert (await listed(ada))["unsearched"] == 1
    assert len((await listed(ada, search=True))["own"]) == 2


async def test_a_puzzle_is_closed_to_whoever_has_its_position_in_a_running_game_even_mirrored(server):
    number, moves, _ = first_of(3)
    ada, bob = await finished(server, " ".join(moves).translate(str.maketrans("abcd", "dcba")))
    puzzles = await shipped(ada)
    for wire in (ada, bob):
        refusal = await wire.refused("play_puzzle", game="cubes", puzzle=puzzles[number - 1]["id"], help="move")
        assert refusal["key"] == "puzzle_in_play"
    await tried(ada, puzzles[number], help="move")
    await bob.act({"type": "resign"})
    await tried(ada, puzzles[number - 1], help="move")


async def test_a_missed_win_stays_open_while_its_position_is_tried_again_against_the_computer(server):
    ada, _ = await finished(server)
    (own,) = (await listed(ada, search=True))["own"]
    table = (await ada.ok("play_on", table=ada.table, step=6, seats=["me", "bot:beginner"]))["table"]
    await ada.ok("start", table=table)
    assert [row.table for row in await server.store.index.running_of(ada.welcome["player"])] == [table]
    assert (await tried(ada, own, "d1"))["verdict"]["outcome"] == "solved"


async def test_a_verdict_waits_behind_no_review_and_no_search(server):
    ada, bob = await finished(server)
    bots, (number, _, first) = server.router.services.bots, first_of(1)
    puzzle = (await shipped(bob))[number - 1]
    async with AsyncExitStack() as places:
        while not bots._reviews._places.locked():
            await places.enter_async_context(bots._reviews._places)
        search = asyncio.create_task(listed(ada, search=True))
        assert (await tried(bob, puzzle, first))["verdict"]["outcome"] == "solved"
        assert not search.done()
    assert len((await search)["own"]) == 1


async def test_bad_requests_are_refused_with_their_cause_and_leave_no_progress(server):
    ada, (number, moves, first) = await server.player(), first_of(1)
    puzzle = (await shipped(ada))[number - 1]["id"]
    floating = next(pile for pile in ("a1", "b1", "c1", "d1", "a2") if moves.count(pile) < 3)
    for fields, code, key in (
        ({"game": "chess"}, "unknown_game", None),
        ({"game": "conquest"}, "unknown_puzzle", "puzzle_none"),
        ({"puzzle": "7"}, "unknown_puzzle", "puzzle_unknown"),
        ({"moves": drops("e9")}, "illegal_move", "cubes_no_such_pile"),
        ({"moves": [{"type": "drop", "pile": floating, "level": 4}]}, "illegal_move", "cubes_nothing_under"),
        ({"moves": [{"type": "resign"}]}, "illegal_move", "puzzle_cubes_only_drops"),
        ({"moves": [{"type": "fly"}]}, "unknown_intent", None),
        ({"moves": drops(first, "a1")}, "illegal_move", "puzzle_ended_earlier"),
        ({"moves": drops(first), "help": "move"}, "illegal_move", "puzzle_ended_earlier"),
        ({"moves": drops("a1") * 33}, "malformed", None),
        ({"help": "everything"}, "malformed", None),
    ):
        refusal = await ada.refused("play_puzzle", **{"game": "cubes", "puzzle": puzzle} | fields)
        assert (refusal["code"], key and refusal["key"]) == (code, key), fields
    assert {each["standing"] for each in await shipped(ada)} == {"new"}


async def test_puzzles_take_the_players_own_thinking_time(serve):
    server = await serve(limits=Limits(bot_seconds_an_hour=1))
    ada, bob = await server.player(), await server.player("Bob")
    puzzle, left = (await shipped(ada))[0], server.router.services.bots._by_player[ada.welcome["player"]]
    await tried(ada, puzzle, help="solution")
    assert left._left < 2
    left.charge(5)
    assert (await ada.refused("play_puzzle", game="cubes", puzzle=puzzle["id"]))["key"] == "no_thinking_time"
    await tried(bob, puzzle)


@pytest.mark.no_shortcuts
async def test_a_real_worker_answers_without_any_compiled_engine(serve, tmp_path, monkeypatch):
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path / "cache"))
    ada, _ = await finished(await serve())
    number, _, first = first_of(5)
    assert (await tried(ada, (await shipped(ada))[number - 1], first))["verdict"]["outcome"] == "right"
    assert len((await listed(ada, search=True))["own"]) == 1
    assert not list((tmp_path / "cache").rglob("*.nb*"))
