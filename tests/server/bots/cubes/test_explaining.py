"""Every explanation is checked with the game's own board, which shares no search with it."""

from collections import Counter
from threading import Event

import pytest

from boardroom_protocol.cubes.explanations import Kind
from boardroom_protocol.cubes.notation import PILES, pile_number
from boardroom_protocol.cubes.views import Appraisal
from boardroom_protocol.words import Text, in_english
from boardroom_server.bots.cubes.blunders import verdict_on
from boardroom_server.bots.cubes.explaining import Proofs, explain_mistake, explain_position
from boardroom_server.bots.cubes.levels import think
from boardroom_server.bots.cubes.opinion import explained
from boardroom_server.bots.cubes.position import Position, position_after
from boardroom_server.games.cubes.board import LINES, Board
from tests.server.bots.cubes.known import solved_positions


def words(explanation):
    return " ".join(map(in_english, explanation.sentences))


def mistake_in(game, proofs=None):
    *before, played = game.split()
    return explain_mistake(position_after(tuple(before)), played, None, proofs or Proofs())


@pytest.mark.parametrize(
    ("game", "kind", "told"),
    [
        (
            "a1 d4 d4 d1 b2 a4 c2 b4 b1",
            Kind.NOT_BLOCKED,
            "b1 loses at once: the line a4 to d4 on level 1 is not blocked, and Red completes it at c4.",
        ),
        (
            "d1 c2 a1 a3 c2 c1 c3 d4 c3 c3 c1 d4 d4 c4",
            Kind.UNDER_WINNING_FIELD,
            "c4 loses at once: it is right under a winning field, where White completes the line c1 to c4 on level 2.",
        ),
        (
            "b1 b1 c1 c1 a2 a2 a3 a3 d4",
            Kind.MISSED_WIN,
            "d4 misses a win by a double threat. "
            "After White’s a1, a4 and d1 each complete a line, and only one can be blocked.",
        ),
        (
            "b1 b1 c1 c1 a2 a2 a3 a3",
            Kind.ALLOWED_DOUBLE_THREAT,
            "a3 allows a double threat. After White’s a1, a4 and d1 each complete a line, and only one can be blocked.",
        ),
        (
            "d1 b3 b3 a3 d3 d4 d3 a4 a3",
            Kind.ALLOWED_WIN,
            "a3 allows a forced win. Red plays a1 and b4, each of which forces a block. "
            "After Red’s b2, b1 and c3 each complete a line, and only one can be blocked.",
        ),
        (
            "a1 d4 a1 d4 a1 d4 b2",
            Kind.MISSED_WIN,
            "b2 misses a win: a1 completes the line up pile a1. "
            "b2 loses at once: the line up pile d4 is not blocked, and Red completes it at d4.",
        ),
    ],
)
def test_a_mistake_is_named(game, kind, told):
    explanation = mistake_in(game)
    assert (explanation.kind, words(explanation)) == (kind, told)


def test_nobody_is_blamed_for_a_move_against_a_double_threat():
    game = "b1 b1 c1 c1 a2 a2 a3 a3 a1"
    assert [mistake_in(f"{game} {pile}") for pile in ("a4", "d4")] == [None, None]
    assert words(explain_position(position_after(tuple(game.split())), you=1)) == (
        "Red has a double threat: a4 and d1 each complete a line, and only one can be blocked."
    )


def test_what_only_the_engine_can_prove_is_said_with_its_first_move():
    assert words(mistake_in("a1 b2", Proofs(None, "loss", "d4", "d1"))) == (
        "b2 loses: Master has proved a win for White, which begins with d1."
    )
    assert mistake_in("a1 b2", Proofs("win", "draw", "d4")).kind == Kind.MISSED_WIN
    assert mistake_in("a1 b2", Proofs("win", None, "d4")) is None
    assert mistake_in("a1 b2", Proofs("loss", "loss", "d4", "d1")) is None


def line_of(game, score, value=None):
    """As if Master had the same opinion of each of the loser's positions, and none of the winner's."""
    moves = tuple(game.split())
    line = [explained(len(moves), Appraisal(moves, 0.0, "loss"), None, None, None)]
    line.insert(0, explained(0, Appraisal(moves[:-1], 1.0, "win", moves[-1]), line[0], moves[-1], None))
    for cubes in reversed(range(len(moves) - 1)):
        own = (score, value) if cubes == len(moves) - 2 else (0.5, None)
        line.insert(0, explained(cubes, Appraisal(moves[:cubes], *own, "c4"), line[0], moves[cubes], None))
    return line


@pytest.mark.parametrize(("score", "value"), [(0.6, None), (0.05, None), (0.0, "loss")])
def test_a_move_that_loses_at_once_is_proved_however_bad_the_position_seemed(score, value):
    line = line_of("a1 d4 d4 d1 b2 a4 c2 b4 b1 c4", score, value)
    verdict = verdict_on(line)
    assert (line[8].mistake, line[8].best, verdict.cubes, verdict.proved) == (True, "c4", 8, True)
    assert in_english(Text(verdict.key, verdict.args)) == (
        "White’s b1 in move 5 did not block the line a4 to d4 on level 1."
    )


def after_each_move(board):
    return [board.with_cube(pile) for pile in range(len(PILES)) if board.height(pile) < 4]


def wins_at_once(board):
    return any(after.completed for after in after_each_move(board))


def bit(field):
    return 1 << pile_number(field.pile) + 16 * (field.level - 1)


def check_what_is_drawn(board, explanation):
    """Each block is the only move that holds, the last cube leaves none, and each threat lacks only its gap."""
    for number, cube in enumerate(explanation.cubes):
        after = board.with_cube(pile_number(cube.field.pile))
        assert (cube.seat, bit(cube.field)) == (board.turn, 1 << after.fields[-1])
        assert not wins_at_once(after)
        if number % 2:
            assert all(wins_at_once(other) for other in after_each_move(board) if other != after)
        board = after
    if explanation.cubes:
        assert all(map(wins_at_once, after_each_move(board)))
    assert explanation.threats
    for threat in explanation.threats:
        line = sum(map(bit, threat.fields))
        assert line in LINES
        assert line & ~board.cubes[threat.seat] == bit(threat.gap)
        assert not bit(threat.gap) & board.cubes[1 - threat.seat]


def test_in_beginners_games_every_loss_at_once_and_missed_line_is_explained_and_all_that_is_drawn_is_true():
    seen = Counter()
    for seed in range(60):
        board, moves = Board(), []
        while not (board.completed or board.is_full):
            pile = think(moves, "beginner", 1, 100 * seed + len(moves), Event()).move
            position, after = Position.after(moves), board.with_cube(pile)
            mistake = explain_mistake(position, PILES[pile], None, Proofs())
            if after.completed:
                assert mistake is None
            elif wins_at_once(board):
                assert mistake.kind == Kind.MISSED_WIN
            elif wins_at_once(after) and not all(map(wins_at_once, after_each_move(board))):
                assert mistake.kind in (Kind.NOT_BLOCKED, Kind.UNDER_WINNING_FIELD)
                is_on_top = any(b.completed and b.fields[-1] == after.fields[-1] + 16 for b in after_each_move(after))
                assert is_on_top or mistake.kind == Kind.NOT_BLOCKED
            for explanation in filter(None, (mistake, explain_position(position, None))):
                is_allowed = explanation.kind in (Kind.ALLOWED_WIN, Kind.ALLOWED_DOUBLE_THREAT)
                check_what_is_drawn(after if is_allowed else board, explanation)
                assert all(map(in_english, explanation.sentences))
                seen[explanation.kind] += 1
            board, moves = after, [*moves, pile]
    assert set(seen) >= set(Kind) - {Kind.NO_SAFE_MOVE}


def test_a_forced_win_is_claimed_only_where_the_exhaustive_search_found_that_move_to_win():
    claims = [(solved, explain_position(Position.after(solved.moves), None)) for solved in solved_positions()]
    wins = [(solved, found) for solved, found in claims if found and found.cubes]
    assert len(wins) > 10
    for solved, found in wins:
        assert solved.value == "win"
        assert pile_number(found.cubes[0].field.pile) in solved.best_moves
