"""Proofs without search: what the side that just moved gets by answering every move with its partner field.

The empty fields are paired from the top of each pile down, and the playable fields left over with each other.
A pile ends below a threat of the follower, since whoever plays there loses. If the pairs come out even, the side
to move runs out of moves first. A threat on the third layer takes three fields out of play, and so changes who that is.
"""

from boardroom_server.bots.cubes.compiled.bitboard import (
    THIRD_LAYER,
    UP,
    has_line,
    playable_fields,
    without_lowest,
)
from boardroom_server.bots.cubes.compiled.intrinsics import count_bits
from boardroom_server.bots.cubes.compiled.jit import Bits, inlined

NOTHING_PROVED, CANNOT_WIN, LOSES = range(3)


@inlined
def fate_of_mover(own: Bits, other: Bits, other_threats: Bits) -> int:
    """For a position in which no threat can be played."""
    empty = ~(own | other)
    closed = _and_above(other_threats >> UP)
    if count_bits(empty & ~closed) & 1:
        other_threats = other_threats & ~THIRD_LAYER | without_lowest(other_threats & THIRD_LAYER)
        closed = _and_above(other_threats >> UP)
        if count_bits(empty & ~closed) & 1:
            return NOTHING_PROVED
    free = empty & ~closed
    tops = free & ~(free >> UP)
    uppers = (tops | tops >> UP >> UP) & free & ~playable_fields(own | other)
    fatal = closed & ~(closed << UP)
    if has_line(own | free & ~uppers | fatal):
        return NOTHING_PROVED
    return LOSES if other_threats or has_line(other | uppers) else CANNOT_WIN


@inlined
def _and_above(fields: Bits) -> Bits:
    fields |= fields << UP
    return fields | fields << UP << UP
