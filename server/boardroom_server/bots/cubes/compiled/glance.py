"""Judges a position or a move by the network alone, without a search."""

from numba import int64, uint64

from boardroom_server.bots.cubes.compiled.bitboard import bit, playable_fields, safe_fields, threats_after
from boardroom_server.bots.cubes.compiled.intrinsics import lowest_field
from boardroom_server.bots.cubes.compiled.jit import Bits, Memory, compiled, inlined
from boardroom_server.bots.cubes.compiled.network import advance_sums, estimate
from boardroom_server.bots.cubes.compiled.state import STATE, WIN


@compiled(int64(STATE, uint64, uint64, uint64, uint64, int64))
def judge_position(state: Memory, own: Bits, other: Bits, own_threats: Bits, other_threats: Bits, cubes: int) -> int:
    """The estimate as a function of its own: inlined at every use, it would take longer to compile."""
    return estimate(state, own, other, own_threats, other_threats, cubes)


@inlined
def judge_move(
    state: Memory, own: Bits, other: Bits, own_threats: Bits, other_threats: Bits, cubes: int, field: int
) -> int:
    """The estimate after a move, and after the block that it forces, if any."""
    own_threats = threats_after(own, other, own_threats, field)
    own |= bit(field)
    other_threats &= ~own
    playable = playable_fields(own | other)
    replies = safe_fields(playable, own_threats)
    if not replies:
        return WIN
    advance_sums(state, other, own, cubes + 1, field)
    if not playable & own_threats:
        return -judge_position(state, other, own, other_threats, own_threats, cubes + 1)
    block = lowest_field(replies)
    other_threats = threats_after(other, own, other_threats, block)
    advance_sums(state, own, other | replies, cubes + 2, block)
    return judge_position(state, own, other | replies, own_threats & ~replies, other_threats, cubes + 2)
