import random
import subprocess
import sys
import threading

import pytest

from boardroom_protocol.cubes.notation import PILES
from boardroom_protocol.seats import LEVELS
from boardroom_server.bots.cubes import lookahead
from boardroom_server.bots.cubes.levels import think, warm_up
from boardroom_server.bots.cubes.position import FIELD_COUNT, Position
from boardroom_server.games.cubes.board import Board, read_game
from tests.server.bots.cubes.known import solved_positions

# So long that only a proof, a fixed depth or the stop signal can end a search.
NO_HURRY = 3600.0
SEARCHING_LEVELS = ["advanced", "master"]


def verdict_on(game, level, seconds=NO_HURRY, seed=0, stop=None):
    moves = read_game(game) if isinstance(game, str) else game
    warm_up()
    return think(moves, level, seconds, seed, stop or threading.Event())


def winner(levels, seed, seconds=NO_HURRY):
    board, moves = Board(), []
    while not board.completed and not board.is_full:
        moves.append(verdict_on(moves, levels[board.turn], seconds, seed * FIELD_COUNT + len(moves)).move)
        board.check_room(moves[-1])
        board = board.with_cube(moves[-1])
    return levels[1 - board.turn] if board.completed else None


@pytest.mark.parametrize("level", SEARCHING_LEVELS)
def test_winning_comes_before_blocking(level):
    verdict = verdict_on("a1 a2 b1 b2 c1 c2", level)
    assert (PILES[verdict.move], verdict.value) == ("d1", "win")


@pytest.mark.parametrize("level", SEARCHING_LEVELS)
def test_a_forced_block_does_not_use_up_the_time(level):
    assert PILES[verdict_on("a1 a4 b1 d4 c1", level).move] == "d1"


@pytest.mark.parametrize("level", SEARCHING_LEVELS)
def test_a_double_threat_is_made_and_known_to_win(level):
    verdict = verdict_on("b1 b1 c1 c1 a2 a2 a3 a3", level)
    assert (PILES[verdict.move], verdict.value) == ("a1", "win")


@pytest.mark.parametrize("level", SEARCHING_LEVELS)
def test_facing_a_double_threat_it_admits_the_loss_and_still_blocks(level):
    verdict = verdict_on("b1 b1 c1 c1 a2 a2 a3 a3 a1", level)
    assert verdict.value == "loss"
    assert PILES[verdict.move] in {"d1", "a4"}


@pytest.mark.parametrize("level", LEVELS)
def test_the_seed_changes_the_opening(level):
    assert len({verdict_on("", level, seconds=0.02, seed=seed).move for seed in range(12)}) > 1


@pytest.mark.parametrize("level", LEVELS)
def test_with_no_time_at_all_the_move_is_still_legal(level):
    assert PILES[verdict_on("a1 a1 a1 a1", level, seconds=0).move] != "a1"


def test_with_no_time_at_all_master_still_sees_a_short_win():
    assert verdict_on("b1 b1 c1 c1 a2 a2 a3 a3", "master", seconds=0)[:2] == (PILES.index("a1"), "win")


def test_another_thread_can_stop_master():
    verdict_on("", "master", seconds=0)
    stop = threading.Event()
    threading.Timer(0.05, stop.set).start()
    assert verdict_on("a1", "master", stop=stop).value is None


def test_beginner_overlooks_a_slanted_line_more_often_than_a_row():
    def blocks(game, pile):
        return sum(PILES[verdict_on(game, "beginner", seed=seed).move] == pile for seed in range(200))

    assert blocks("a1 a4 b1 d4 c1", "d1") > 180
    assert 80 < blocks("a1 b1 b1 c1 d1 c1 c1 d1 a4 d1 b4", "d1") < 160


@pytest.mark.slow
def test_advanced_beats_beginner():
    pairing = ["advanced", "beginner"]
    winners = [winner(pairing if seed % 2 else pairing[::-1], seed) for seed in range(20)]
    assert winners.count("advanced") >= 17


def test_master_proves_endgames_and_keeps_their_value():
    for known in solved_positions():
        if len(known.moves) >= 36:
            verdict = verdict_on(known.moves, "master")
            assert verdict.value == known.value
            assert verdict.move in known.best_moves


def test_the_plain_python_search_proves_late_endgames():
    for known in solved_positions():
        position = Position.after(known.moves)
        if len(known.moves) == 48 and position.safe.bit_count() > 1:
            verdict = lookahead.choose(position, random.Random(0), FIELD_COUNT, is_time_up=lambda: False)
            assert verdict.value == known.value
            assert verdict.move in known.best_moves


def test_an_unknown_level_is_an_error():
    with pytest.raises(ValueError, match="no level 'expert'"):
        verdict_on("", "expert")


def test_the_lower_levels_load_neither_numba_nor_numpy():
    script = """
import sys, threading
from boardroom_server.bots.cubes.levels import think
for level in ("beginner", "advanced"):
    think([0], level, 1, 0, threading.Event())
print(sorted({"numba", "numpy"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True, timeout=60).strip() == "[]"
