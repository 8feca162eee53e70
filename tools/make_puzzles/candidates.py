"""Finds puzzles in games between the weaker bots, and says how hard each is for a person."""

import random
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from boardroom_protocol.cubes.notation import PILES
from boardroom_server.bots.cubes import beginner, lookahead
from boardroom_server.bots.cubes.position import LINES_THROUGH, PILE_COUNT, Position, fields_of, pile_of
from boardroom_server.bots.cubes.puzzles.best_play import Idea, idea_of, is_forcing, main_line
from boardroom_server.bots.cubes.puzzles.prover import GaveUp, Prover

# About a second. It bounds what a server has to search for one answer.
_MOST_NODES = 400_000
_FEWEST_CUBES = 6
# By the puzzle's length. A newcomer cannot read a full board.
_MOST_CUBES, _MOST_CUBES_OF_LONGER = {1: 22, 2: 28, 3: 36, 4: 44}, 50
_FEWEST_CHOICES = 5
# How far a bot looks ahead. At 0 it is Beginner.
_DEPTHS = (0, 1, 1, 2, 2, 3)
# What makes a puzzle hard. A move that threatens nothing is the hardest to find, above all the first.
_A_MOVE, _A_QUIET_MOVE, _A_QUIET_START, _A_FALSE_TRAIL, _A_SLANT, _A_CUBE = 10, 9, 5, 1.5, 2, 0.3


class Candidate(NamedTuple):
    moves: tuple[str, ...]
    win_in: int
    first: str
    difficulty: int
    ideas: tuple[Idea, ...]


def candidates_of(seed: str, longest: int) -> Iterator[Candidate]:
    """Of one game. It goes backwards for each side, and stops after two positions in a row without a win."""
    piles = bots_game(random.Random(seed))
    for last in (len(piles) - 1, len(piles) - 2):
        barren = 0
        for cubes in range(last, _FEWEST_CUBES - 1, -2):
            position, prover, win_in = Position.after(piles[:cubes]), Prover(), None
            with suppress(GaveUp), prover.within(_MOST_NODES):
                win_in = prover.distance(position, longest)
                if win_in and _is_worth_asking(position, win_in) and len(prover.winning_fields(position, win_in)) == 1:
                    yield _rated(piles[:cubes], win_in, main_line(prover, position, win_in))
            if (barren := 0 if win_in else barren + 1) == 2:
                break


def bots_game(chance: random.Random) -> list[int]:
    """Up to and with its last cube."""
    depths, position, piles = (chance.choice(_DEPTHS), chance.choice(_DEPTHS)), Position(), list[int]()
    while position.playable:
        if wins := position.playable & position.own_threats:
            return [*piles, next(fields_of(wins)) % PILE_COUNT]
        depth = depths[len(piles) % 2]
        if not position.safe:
            pile = next(fields_of(position.playable & position.other_threats or position.playable)) % PILE_COUNT
        elif depth:
            pile = lookahead.choose(position, chance, depth, lambda: False).move
        else:
            pile = beginner.choose(position, chance).move
        piles.append(pile)
        position = position.play(position.top_of(pile))
    return piles


def _is_worth_asking(position: Position, win_in: int) -> bool:
    """A move that has to be played anyway is no puzzle."""
    choices = position.playable if win_in == 1 else position.safe
    return position.cubes <= _MOST_CUBES.get(win_in, _MOST_CUBES_OF_LONGER) and choices.bit_count() >= _FEWEST_CHOICES


def _rated(piles: list[int], win_in: int, line: list[int]) -> Candidate:
    position = start = Position.after(piles)
    ideas, slants = [], 0
    for number, field in enumerate(line):
        if number % 2 == 0:
            ideas.append(idea_of(position, field))
            slants += _slant(position, field)
        position = position.play(field)
    quiet = [idea in (Idea.PREPARE, Idea.WAIT) for idea in ideas]
    others = [field for field in fields_of(start.safe) if field != line[0]] if win_in > 1 else []
    false_trails = sum(is_forcing(start, field) for field in others)
    difficulty = (
        _A_MOVE * win_in
        + _A_QUIET_MOVE * sum(quiet)
        + _A_QUIET_START * quiet[0]
        + _A_FALSE_TRAIL * false_trails
        + _A_SLANT * slants
        + _A_CUBE * start.cubes
    )
    names = tuple(PILES[pile] for pile in piles)
    return Candidate(names, win_in, pile_of(line[0]), round(difficulty), tuple(ideas))


def _slant(position: Position, field: int) -> int:
    """Of the hardest line that the move brings to three or four: 0 along an axis, up to 3 through space."""
    slants = [0]
    for line in LINES_THROUGH[field]:
        if not line & position.other and (line & position.own).bit_count() > 1:
            first, second, *_ = fields_of(line)
            across, back, up = (first >> shift & 3 != second >> shift & 3 for shift in (0, 2, 4))
            slants.append(across + back + up - 1 + (up and (across or back)))
    return max(slants)
