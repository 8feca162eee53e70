"""Beginner looks at one move only, and like a person it fails to notice some lines, the slanted ones above all."""

import random

from boardroom_server.bots.cubes.position import LINES_THROUGH, PILE_COUNT, Position, fields_of
from boardroom_server.bots.cubes.verdict import Verdict
from boardroom_server.games.cubes.board import LINES

# The chance to notice a line during one move, by the number of axes that it runs along.
_NOTICED_WITHIN_A_PLANE = {1: 0.95, 2: 0.8}
_NOTICED_ACROSS_PLANES = {1: 0.95, 2: 0.55, 3: 0.4}
# How often it asks what its cube would let the opponent play on top.
_LOOKS_ABOVE = 0.5
# The appeal of a field for each open line through it, by the cubes already on that line.
_BUILDING = (1, 3, 8, 10_000)
_BLOCKING = (0, 2, 6, 1_000)
_GIVING_AWAY = 300
_WHIM = 8


def _chance_to_notice(line: int) -> float:
    first, second, *_ = fields_of(line)
    across, back, up = (first >> shift & 3 != second >> shift & 3 for shift in (0, 2, 4))
    return (_NOTICED_ACROSS_PLANES if up else _NOTICED_WITHIN_A_PLANE)[across + back + up]


_CHANCES = {line: _chance_to_notice(line) for line in LINES}


def choose(position: Position, chance: random.Random) -> Verdict:
    noticed = {line for line in LINES if chance.random() < _CHANCES[line]}
    looks_above = chance.random() < _LOOKS_ABOVE

    def appeal(field: int) -> float:
        gives_away = looks_above and _completes(position.other, field + PILE_COUNT, noticed)
        return _worth(position, field, noticed) - _GIVING_AWAY * gives_away + chance.uniform(0, _WHIM)

    field = max(fields_of(position.playable), key=appeal)
    wins = position.own_threats >> field & 1
    return Verdict(field % PILE_COUNT, "win" if wins else None, depth=1, nodes=position.playable.bit_count())


def _worth(position: Position, field: int, noticed: set[int]) -> int:
    worth = 0
    for line in noticed.intersection(LINES_THROUGH[field]):
        own, other = (position.own & line).bit_count(), (position.other & line).bit_count()
        if not other:
            worth += _BUILDING[own]
        elif not own:
            worth += _BLOCKING[other]
    return worth


def _completes(cubes: int, field: int, noticed: set[int]) -> bool:
    return any(line & ~cubes == 1 << field for line in noticed)
