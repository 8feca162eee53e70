"""The puzzles that ship, and the tool that makes them."""

from collections import Counter
from itertools import pairwise

import pytest

from boardroom_server.games.cubes.puzzles import CubesPuzzles
from tests.support.puzzles import ROWS
from tools.make_puzzles.__main__ import choose, find, without_twins


def images(moves):
    """Worked out from the piles' names, and not as the server does it."""
    found, piles = set(), [("abcd".index(letter), int(digit) - 1) for letter, digit in moves]
    for _ in range(4):
        piles = [(y, 3 - x) for x, y in piles]
        for image in (piles, [(3 - x, y) for x, y in piles]):
            found.add(frozenset((pile, image[:at].count(pile), at % 2) for at, pile in enumerate(image)))
    return frozenset(found)


def test_there_are_200_in_rising_difficulty_and_none_is_the_image_of_another():
    assert len({images(row["moves"].split()) for row in ROWS}) == len(ROWS) == 200
    assert all(int(before["difficulty"]) <= int(after["difficulty"]) for before, after in pairwise(ROWS))
    assert any(before["win_in"] > after["win_in"] for before, after in pairwise(ROWS))
    assert len(Counter(row["first"] for row in ROWS)) == 16
    assert [len({puzzle.id for puzzle in puzzles}) for _, puzzles in CubesPuzzles().sets()] == [40] * 5


def test_the_tool_makes_the_same_puzzles_from_the_same_seed():
    wanted = {3: 2}
    first, again, other = (choose(find(seed, wanted), wanted) for seed in (7, 7, 8))
    assert first == again != other
    assert sorted(each.win_in for each in first) == [3, 3]
    replaced = without_twins([first[0], first[0]], 7)
    assert (first[0] in replaced, len({each.moves for each in replaced})) == (True, 2)


@pytest.mark.slow
def test_every_shipped_puzzle_is_won_by_one_first_move_and_no_sooner():
    from tests.support.cubes_proof import LINES, winning_piles  # It compiles.

    assert len(LINES) == 76
    tasks = [puzzle.task for _, puzzles in CubesPuzzles().sets() for puzzle in puzzles]
    proved = [(winning_piles(task.moves, task.win_in), winning_piles(task.moves, task.win_in - 1)) for task in tasks]
    assert proved == [([row["first"]], []) for row in ROWS]
