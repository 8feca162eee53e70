"""The transposition table, which the search and the solver share."""

import numpy as np

from boardroom_server.bots.cubes.compiled.jit import Bits, Memory, inlined
from boardroom_server.bots.cubes.compiled.state import NO_FIELD, SLOWEST_WIN, TABLE_BITS

# Flags: an exact score has both.
AT_LEAST, AT_MOST = 1, 2
# The depth of an entry that rests on no estimate.
SOLVED = 127

_MIXERS = (np.uint64(0x9E3779B97F4A7C15), np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB))
_HALF = np.uint64(32)
_SLOT_MASK = (1 << TABLE_BITS) - 1


@inlined
def key_of(own: Bits, other: Bits) -> int:
    key = (own ^ own >> _HALF) * _MIXERS[0]
    key = (key ^ key >> _HALF) * _MIXERS[1] + other
    key = (key ^ key >> _HALF) * _MIXERS[2]
    return int(np.int64(key ^ key >> _HALF))


@inlined
def recall(state: Memory, key: int, depth: int, alpha: int, beta: int) -> tuple[bool, int, int]:
    """Whether the table settles this search, with what score, and the best field found earlier."""
    slot = key & _SLOT_MASK
    entry = state.table[slot, 1]
    if state.table[slot, 0] != key or not entry:
        return False, 0, NO_FIELD
    score, known_depth, bound, field = entry >> 24, entry >> 16 & 0xFF, entry >> 8 & 0xFF, entry & 0xFF
    deep_enough = known_depth >= depth
    if bound & AT_LEAST and score >= beta and (deep_enough or score >= SLOWEST_WIN):
        return True, score, field
    if bound & AT_MOST and score <= alpha and (deep_enough or score <= -SLOWEST_WIN):
        return True, score, field
    return bound == AT_LEAST | AT_MOST and (deep_enough or abs(score) >= SLOWEST_WIN), score, field


@inlined
def remember(state: Memory, key: int, depth: int, alpha: int, beta: int, score: int, field: int) -> None:
    bound = (AT_LEAST if score > alpha else 0) | (AT_MOST if score < beta else 0)
    slot = key & _SLOT_MASK
    state.table[slot, 0] = key
    state.table[slot, 1] = score << 24 | depth << 16 | bound << 8 | field
