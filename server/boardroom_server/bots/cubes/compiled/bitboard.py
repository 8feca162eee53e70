"""Moves, lines and threats, for all fields at once."""

import numpy as np

from boardroom_server.bots.cubes import position
from boardroom_server.bots.cubes.compiled.jit import Bits, inlined
from boardroom_server.bots.cubes.position import FIELD_COUNT, LINES_THROUGH, fields_of
from boardroom_server.games.cubes.board import LINES

NONE, ONE = np.uint64(0), np.uint64(1)
UP = np.uint64(position.PILE_COUNT)
FIRST_LAYER, THIRD_LAYER = np.uint64(position.LAYERS[0]), np.uint64(position.LAYERS[2])

# Rows of one length make a loop without branches. The filler is a line that nobody can complete.
_SLOTS = 8
_LINES_THROUGH = np.array(
    [[*lines, *[position.BOARD] * (_SLOTS - len(lines))] for lines in LINES_THROUGH], dtype=np.uint64
)


def _directions() -> dict[int, int]:
    """For each step from one field of a line to the next, the fields at which such lines start."""
    starts: dict[int, int] = {}
    for line in LINES:
        first, second, *_ = fields_of(line)
        starts[second - first] = starts.get(second - first, 0) | 1 << first
    return starts


_STEPS = np.array(list(_directions()), dtype=np.uint64)
_STARTS = np.array(list(_directions().values()), dtype=np.uint64)
_DIRECTION_COUNT = len(_STEPS)


@inlined
def bit(field: int) -> Bits:
    return ONE << np.uint64(field & (FIELD_COUNT - 1))


@inlined
def without_lowest(bits: Bits) -> Bits:
    return bits & (bits - ONE)


@inlined
def playable_fields(taken: Bits) -> Bits:
    return (taken << UP | FIRST_LAYER) & ~taken


@inlined
def safe_fields(playable: Bits, other_threats: Bits) -> Bits:
    """The moves after which the opponent cannot win at once."""
    due = playable & other_threats
    if without_lowest(due):
        return NONE
    return (due if due else playable) & ~(other_threats >> UP)


@inlined
def threats_after(own: Bits, other: Bits, threats: Bits, field: int) -> Bits:
    """The empty fields that would complete a line for `own`, once it has played `field`."""
    own |= bit(field)
    for slot in range(_SLOTS):
        missing = _LINES_THROUGH[field, slot] & ~own
        threats |= NONE if without_lowest(missing) else missing
    return threats & ~(own | other)


@inlined
def has_line(cubes: Bits) -> bool:
    found = NONE
    for direction in range(_DIRECTION_COUNT):
        step = _STEPS[direction]
        pairs = cubes & cubes >> step
        found |= pairs & pairs >> (step + step) & _STARTS[direction]
    return bool(found)


@inlined
def gaps_of_pairs(own: Bits, gaps: Bits) -> Bits:
    """Those of `gaps` that lie on a line of two own cubes and two of `gaps`."""
    found, either = NONE, own | gaps
    for direction in range(_DIRECTION_COUNT):
        step = _STEPS[direction]
        twice = step + step
        halves = either & either >> step
        both, any_of = own & own >> step, own | own >> step
        two = both | both >> twice | any_of & any_of >> twice
        starts = halves & halves >> twice & two & _STARTS[direction]
        starts |= starts << step
        found |= starts | starts << twice
    return found & gaps
