import csv
from collections import Counter
from pathlib import Path

import pytest

from boardroom_protocol.cubes import events
from boardroom_protocol.cubes.intents import ChangeSides, Consent, Drop, Resign, SetStrength, TakeBack
from boardroom_protocol.refusals import Refusal
from boardroom_server.games.cubes.board import LINES, read_game
from tests.support.cubes import DRAW, GAME, after

FIRST_WINS = "a1 a2 b1 b2 c1 c2 d1"
SECOND_WINS = "a1 a2 b1 b2 c1 c2 a4 d2"


def moves_of(match):
    return " ".join(match.view(None).moves)


def perft(state, seats, depth):
    seat = state.board.turn
    piles = GAME.view(state, seats, seat).offers.drop
    if depth == 1:
        return len(piles)
    count = 0
    for pile in piles:
        following = state
        for event in GAME.decide(state, seats, seat, Drop(pile), None):
            following = GAME.evolve(following, event)
        count += perft(following, seats, depth - 1)
    return count


def test_c1_c2_move_counts_match_the_reference_to_depth_4():
    with (Path(__file__).parents[3] / "data/cubes-perft.tsv").open() as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if int(row["depth"]) <= 4]
    matches = [after(row["moves"]) for row in rows]
    counts = [perft(match.state, match.seats, int(row["depth"])) for match, row in zip(matches, rows, strict=True)]
    assert len(rows) == 16
    assert counts == [int(row["count"]) for row in rows]


def test_c1_the_sides_take_turns_and_cubes_stack_up():
    assert after("A1 a1 d4 a1").view(None).piles == {"a1": (0, 1, 1), "d4": (0,)}


def test_c2_there_are_76_lines_seven_through_each_corner_and_centre_and_four_through_the_rest():
    assert len(set(LINES)) == 76
    assert Counter(sum(line >> field & 1 for line in LINES) for field in range(64)) == {7: 16, 4: 48}


@pytest.mark.parametrize(
    ("moves", "line"),
    [
        (FIRST_WINS, "a1:1 b1:1 c1:1 d1:1"),
        ("b2 a1 b2 a1 b2 a1 b2", "b2:1 b2:2 b2:3 b2:4"),
        ("a1 b2 b2 c3 d4 c3 c3 d4 a4 d4 d4", "a1:1 b2:2 c3:3 d4:4"),
    ],
)
def test_c2_four_in_a_line_win_at_once(moves, line):
    match = after(moves)
    assert " ".join(f"{field.pile}:{field.level}" for field in match.view(1).result.line) == line
    assert (match.progress.winners, match.progress.waiting_on) == ((0,), ())


def test_c3_a_full_board_with_no_line_is_a_draw():
    assert after(DRAW).view(0).result == events.Ended(None, "full_board", winners=(0, 1), draw=True)


@pytest.mark.parametrize(
    ("moves", "seat", "drop", "cause"),
    [
        ("a1 a1 a1 a1", 0, Drop("a1"), "full"),
        ("a1 b1", 0, Drop("a1", level=3), "nothing under"),
        ("a1 b1", 0, Drop("a1", level=1), "taken"),
        ("a1", 0, Drop("b1"), "Wait for"),
        ("", 0, Drop("e5"), 'no pile "e5"'),
        (FIRST_WINS, 1, Drop("d2"), "over"),
    ],
)
def test_c4_an_illegal_move_is_refused_with_its_cause(moves, seat, drop, cause):
    assert cause in after(moves).refusal(seat, drop).message


@pytest.mark.parametrize(("controls", "you", "left"), [("a*", 0, ""), ("*a", 1, "a1")])
def test_c5_take_back_repeats_until_no_own_cube_is_left(controls, you, left):
    match = after(f"{left} b1 b2 c1 c2", controls)
    match.play(you, TakeBack())
    assert (moves_of(match), match.progress.waiting_on) == (f"{left} b1 b2".strip(), (you,))
    match.play(you, TakeBack())
    assert moves_of(match) == left
    assert "no cube" in match.refusal(you, TakeBack()).message


@pytest.mark.parametrize(
    ("moves", "controls", "you", "cubes"), [(FIRST_WINS, "a*", 0, 1), (SECOND_WINS, "a*", 0, 2), (DRAW, "*a", 1, 1)]
)
def test_c5_take_back_reopens_a_finished_game_at_your_move(moves, controls, you, cubes):
    match = after(moves, controls)
    prompt = match.progress.prompt
    match.play(you, TakeBack())
    assert moves_of(match).split() == moves.split()[:-cubes]
    assert (match.progress.finished, match.progress.waiting_on) == (False, (you,))
    assert match.progress.prompt != prompt


@pytest.mark.parametrize("moves", ["a1 b1", SECOND_WINS, DRAW])
def test_c6_changing_sides_removes_the_computers_cube_and_exchanges_the_seats(moves):
    match = after(moves)
    match.play(0, ChangeSides())
    assert moves_of(match).split() == moves.split()[:-1]
    assert ([seat.control for seat in match.seats], match.progress.waiting_on) == (["bot", "person"], (1,))


@pytest.mark.parametrize("moves", ["", "a1", FIRST_WINS])
def test_c6_at_any_other_time_changing_sides_is_refused(moves):
    assert "last cube is the computer's" in after(moves).refusal(0, ChangeSides()).message


@pytest.mark.parametrize("moves", ["", "a1", SECOND_WINS])
def test_c7_the_strength_can_be_changed_at_any_stage(moves):
    match = after(moves)
    match.play(0, SetStrength("master"))
    assert (match.seats[1].level, moves_of(match)) == ("master", moves)


def test_c9_between_people_taking_back_needs_consent():
    match = after("a1 b1", "ab")
    assert match.play(0, TakeBack()) == [events.TakeBackAsked(0)]
    assert "Nobody is asking you" in match.refusal(0, Consent(True)).message
    match.play(1, Consent(False))
    assert moves_of(match) == "a1 b1"
    match.play(0, TakeBack())
    match.play(1, Consent(True))
    assert moves_of(match) == ""


def test_c9_a_wish_to_take_back_lapses_with_the_next_cube():
    match = after("a1", "ab")
    match.play(0, TakeBack())
    match.play(1, Drop("b1"))
    assert match.refusal(1, Consent(True)).code == "wrong_phase"


def test_c9_between_people_there_is_no_changing_sides_and_ending_is_resigning():
    match = after("a1 b1", "ab")
    assert "two people" in match.refusal(0, ChangeSides()).message
    assert match.play(0, Resign()) == [events.Ended(1, "resigned")]


def test_a_written_game_reads_whatever_its_case_and_commas_and_a_bad_move_is_named():
    assert read_game(" A1,d4, a1\t") == [0, 15, 0]
    with pytest.raises(Refusal, match='Move 5, "a1": Pile a1 is full'):
        read_game("a1 a1 a1 a1 a1 b1")
    with pytest.raises(Refusal, match='Move 7, "d1": It completes a line'):
        read_game(FIRST_WINS)
    with pytest.raises(Refusal, match='Move 8, "d2": The game was already over'):
        read_game(f"{FIRST_WINS} d2")
