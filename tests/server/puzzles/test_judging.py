"""The prover and the verdicts, against a proof by trying everything."""

import random
from threading import Event

import pytest

from boardroom_protocol.cubes.intents import Drop
from boardroom_protocol.cubes.notation import PILES
from boardroom_protocol.words import in_english
from boardroom_server.bots.cubes.position import Position, fields_of, position_after
from boardroom_server.bots.cubes.puzzles.judging import Try
from boardroom_server.bots.cubes.puzzles.missed import missed_wins
from boardroom_server.bots.cubes.puzzles.prover import GaveUp, Prover
from boardroom_server.bots.cubes.puzzles.work import work_on
from boardroom_server.bots.puzzle_work import PastMove, Searching
from boardroom_server.games.cubes.puzzles import Task
from tests.support.cubes_proof import winning_piles
from tests.support.puzzles import ROWS, drops, first_of


def verdict(moves, win_in, *piles, wish=None):
    return Try(Task(tuple(moves), win_in), Prover()).verdict(drops(*piles), wish)


def said(found):
    return " ".join(map(in_english, (found.title, *found.detail)))


def distance(moves, most):
    return next((count for count in range(1, most + 1) if winning_piles(moves, count)), None)


def test_the_prover_agrees_with_trying_everything_up_to_the_full_board():
    chance, wins, fullest = random.Random(1), 0, 0
    for _ in range(60):
        position, moves, prover = Position(), [], Prover()
        while position.playable:
            for count in (2, 3, 4) if len(moves) % 3 == 0 or len(moves) > 50 else ():
                found = sorted(PILES[field % 16] for field in prover.winning_fields(position, count))
                assert found == sorted(winning_piles(moves, count)), (moves, count)
                wins += bool(found)
            open_fields = position.playable & ~position.own_threats
            if not open_fields:
                break
            field = chance.choice(list(fields_of(position.safe & open_fields or open_fields)))
            position, moves = position.play(field), [*moves, PILES[field % 16]]
        fullest = max(fullest, len(moves))
    assert wins > 100
    assert fullest > 56


@pytest.mark.parametrize("row", ROWS[3:160:6], ids=lambda row: row["difficulty"])
def test_each_move_that_wins_in_time_is_right_and_meets_the_longest_defence_and_each_other_is_refuted(row):
    start, win_in, played = row["moves"].split(), int(row["win_in"]), []
    now = verdict(start, win_in)
    for left in range(win_in, 0, -1):
        winning = winning_piles(now.view.moves, left)
        for pile in now.view.offers.drop:
            found = verdict(start, win_in, *played, pile)
            assert (found.outcome != "wrong") == (pile in winning)
            if found.outcome == "wrong":
                assert found.view == now.view
                last = found.steps[-1]
                is_lost = last.result is not None and last.result.winner != last.seat
                assert is_lost or left == 1 or not winning_piles(last.moves, left - 1)
                assert ("too slow" in said(found)) <= (not is_lost and bool(winning_piles(last.moves, left)))
        played.append(winning[-1])
        now = verdict(start, win_in, *played)
        if now.outcome == "solved":
            break
        before = now.steps[0].moves
        lengths = [distance([*before, pile], left - 1) for pile in PILES if before.count(pile) < 4]
        assert distance(now.view.moves, left - 1) == max(lengths)
    assert (now.outcome, now.view.result.winner) == ("solved", len(start) % 2)


def test_a_later_move_has_several_right_answers_somewhere():
    rows = (row for row in ROWS if row["win_in"] == "3")
    views = ((row, verdict(row["moves"].split(), 3, row["first"]).view) for row in rows)
    row, piles = next((row, piles) for row, view in views if len(piles := winning_piles(view.moves, 2)) > 1)
    assert {verdict(row["moves"].split(), 3, row["first"], pile).outcome for pile in piles} == {"right"}


@pytest.mark.parametrize(
    ("moves", "pile", "words"),
    [
        ("a1 a2 b1 b2 c1 c2", "a4", "a4 is not it It leaves Red’s line open, and Red wins at d2."),
        ("a1 a4 b1 d4 c1 b3", "c2", "c2 is not it It does not make four in a row."),
        ("a1 a2 b1 b2 c1 c2", "d1", "Solved! d1 makes four in a row."),
    ],
)
def test_a_verdict_names_its_cause(moves, pile, words):
    assert said(verdict(moves.split(), 1, pile)) == words


def test_a_hint_gives_the_idea_then_the_move_and_the_solution_ends_in_a_line():
    _, moves, first = first_of(3)
    idea, move, solution = (verdict(moves, 3, wish=wish) for wish in ("idea", "move", "solution"))
    assert (idea.hint, first in said(idea), move.hint) == (None, False, Drop(first))
    assert (len(solution.steps), solution.steps[0].moves[-1]) == (5, first)
    assert solution.steps[-1].result.winner == len(moves) % 2


def test_the_prover_stops_when_it_is_told_to():
    _, moves, _ = first_of(7)
    prover = Prover(lambda: True)
    with pytest.raises(GaveUp):
        prover.distance(position_after(moves), 7)
    assert prover.nodes < 1000


def missed(*tries):
    views = [(Task(tuple(moves), 1), pile) for moves, pile in tries]
    past = tuple(PastMove(task.view_of(task.start), *drops(pile)) for task, pile in views)
    return [(list(each.task.moves), each.task.win_in) for each in work_on(Searching(past), Event()).puzzles]


def test_a_move_misses_a_win_unless_it_wins_at_most_one_move_later():
    counted = {True: 0, False: 0}
    for row in [row for row in ROWS if row["win_in"] == "3"][:12]:
        moves = row["moves"].split()
        keeping = winning_piles(moves, 4)
        for pile in (pile for pile in PILES if moves.count(pile) < 4):
            assert missed((moves, pile)) == ([] if pile in keeping else [(moves, 3)])
            counted[pile in keeping] += pile != row["first"]
    assert min(counted.values()) > 0


def test_the_search_of_a_game_ends_when_it_has_used_its_nodes(monkeypatch):
    monkeypatch.setattr("boardroom_server.bots.cubes.puzzles.missed._NODES_A_GAME", 1000)
    tasks, prover = [Task(tuple(row["moves"].split()), 1) for row in ROWS if int(row["win_in"]) > 5], Prover()
    moves = iter([PastMove(task.view_of(task.start), *drops(task.start.open_piles[0])) for task in tasks])
    missed_wins(moves, prover)
    assert (prover.nodes >= 1000, len(list(moves)) > len(tasks) / 2) == (True, True)


def test_a_win_that_is_overlooked_turn_after_turn_is_one_puzzle():
    moves = ["a1", "a4", "b1", "d4", "c1", "b3"]
    assert missed((moves, "c2"), ([*moves, "c2", "a3"], "d3")) == [(moves, 1)]
