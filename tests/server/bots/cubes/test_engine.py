"""The compiled parts, each against a slow and obvious way to the same answer."""

import random
import sys
from functools import cache
from itertools import combinations, pairwise

import numpy as np
import pytest

from bench.cubes_perft import perft
from boardroom_server.bots.cubes.compiled import bitboard, features, follow_up, network
from boardroom_server.bots.cubes.compiled.deepening import deepen
from boardroom_server.bots.cubes.compiled.follow_up import CANNOT_WIN, LOSES
from boardroom_server.bots.cubes.compiled.master import solve_root
from boardroom_server.bots.cubes.compiled.network import read_weights
from boardroom_server.bots.cubes.compiled.state import SLOWEST_WIN, new_state
from boardroom_server.bots.cubes.engine import ENGINE
from boardroom_server.bots.cubes.position import PILE_COUNT, Position, fields_of
from boardroom_server.games.cubes.board import LINES
from tests.server.bots.cubes.known import move_counts, solved_positions
from tests.support.engines import from_python

VALUES = {1: "win", 0: "draw", -1: "loss"}
line_row, gaps_of_pairs, fate_of_mover, start_sums, advance_sums = (
    from_python(function, ENGINE)
    for function in (
        features.line_row,
        bitboard.gaps_of_pairs,
        follow_up.fate_of_mover,
        network.start_sums,
        network.advance_sums,
    )
)


@pytest.fixture
def state():
    state = new_state(read_weights())
    state["node_limit"] = sys.maxsize
    return state


def careful_game(chance):
    """The positions of a random game in which nobody allows a win, for as long as that can be avoided."""
    position = Position()
    while position.safe:
        yield position
        position = position.play(chance.choice(list(fields_of(position.safe))))


@cache
def late_positions():
    chance = random.Random(1)
    return [position for _ in range(2500) for position in careful_game(chance) if position.cubes >= 54]


@cache
def true_value(position):
    if position.playable & position.own_threats:
        return 1
    best = -1 if position.playable else 0
    for field in fields_of(position.playable):
        if best < 1:
            best = max(best, -true_value(position.play(field)))
    return best


def unsigned(*numbers):
    return map(np.uint64, numbers)


def test_move_counts_match_to_depth_6():
    counts = move_counts(6)
    assert [perft(*Position.after(count.moves), count.depth) for count in counts] == [
        count.expected for count in counts
    ]


def test_every_way_to_hold_part_of_a_line_has_its_own_row():
    parts = [
        (number, sum(1 << field for field in held))
        for number, line in enumerate(LINES)
        for size in (1, 2, 3)
        for held in combinations(fields_of(line), size)
    ]
    rows = {line_row(number, *unsigned(*sides)) for number, held in parts for sides in ((held, 0), (0, held))}
    assert len(rows) == 2 * len(parts)
    assert features.DEAD_LINE_ROW < min(rows) < max(rows) < features.CUBE_ROWS


def test_forcing_moves_are_the_playable_gaps_of_lines_with_two_cubes():
    for position in (position for seed in range(20) for position in careful_game(random.Random(seed))):
        own, playable, expected = position.own, position.playable, 0
        for line in LINES:
            if (line & own).bit_count() >= 2 and not line & ~(own | playable):
                expected |= line & playable
        assert gaps_of_pairs(*unsigned(own, playable)) == expected


def test_sums_kept_move_by_move_equal_sums_made_afresh(state):
    game = list(careful_game(random.Random(3)))
    start_sums(state, *unsigned(0, 0), 0)
    for before, after in pairwise(game):
        (field,) = fields_of(after.other ^ before.own)
        advance_sums(state, *unsigned(after.own, after.other), after.cubes, field)
    last = game[-1]
    kept = state["sums"][last.cubes].copy()
    start_sums(state, *unsigned(last.own, last.other), last.cubes)
    assert kept == pytest.approx(state["sums"][last.cubes], abs=1e-3)


def test_what_following_up_proves_is_true():
    found = {LOSES: set(), CANNOT_WIN: set()}
    for position in late_positions():
        if not position.playable & position.other_threats:
            fate = fate_of_mover(*unsigned(position.own, position.other, position.other_threats))
            if fate in found:
                found[fate].add(true_value(position))
    assert found[LOSES] == {-1}
    assert found[CANNOT_WIN] - {-1} == {0}


def test_the_solver_agrees_with_trying_every_move(state):
    values = set()
    for position in late_positions():
        state["best_field"] = next(fields_of(position.safe))
        values.add(value := solve_root(state, position))
        assert value == VALUES[true_value(position)]
        assert true_value(position.play(int(state["best_field"]))) == -true_value(position)
    assert values == set(VALUES.values())


def test_the_search_claims_only_true_wins_and_losses(state):
    claims = set()
    for position in late_positions():
        state["depth"] = 0
        deepen(state, *position, position.cubes)
        if abs(state["best_score"]) >= SLOWEST_WIN:
            claims.add((int(np.sign(state["best_score"])), true_value(position)))
    assert claims == {(1, 1), (-1, -1)}


def test_a_small_search_finds_a_best_move_in_most_solved_positions(state):
    positions, found = solved_positions(), 0
    for known in positions:
        position = Position.after(known.moves)
        state["nodes"], state["node_limit"], state["depth"] = 0, 20_000, 0
        deepen(state, *position, position.cubes)
        found += state["best_field"] % PILE_COUNT in known.best_moves
    assert found / len(positions) > 0.9
