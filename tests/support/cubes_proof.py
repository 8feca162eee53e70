"""Proves wins at Cubes by trying everything. It shares no code, not even the lines, with the server's prover."""

from itertools import product

import numpy as np
from numba import njit

_WAYS = [way for way in product((-1, 0, 1), repeat=3) if way > (0, 0, 0)]
_RUNS = [
    [(x + step * a, y + step * b, z + step * c) for step in range(4)]
    for x, y, z in product(range(4), repeat=3)
    for a, b, c in _WAYS
]
LINES = [[x + 4 * y + 16 * z for x, y, z in run] for run in _RUNS if all(0 <= at < 4 for field in run for at in field)]
# For each field, the other three of each line through it, as bits. No position has all 64 bits, which fill up a row.
_REST = np.array(
    [
        ([sum(1 << other for other in line if other != field) for line in LINES if field in line] + [2**64 - 1] * 3)[:7]
        for field in range(64)
    ],
    np.uint64,
)
_SLOT_BITS = 20
_known = np.zeros((1 << _SLOT_BITS, 4), np.uint64)


@njit(inline="always")
def _completes(cubes, field):
    is_line = False
    for line in range(7):
        is_line |= cubes & _REST[field, line] == _REST[field, line]
    return is_line


@njit("boolean(uint64, uint64, int64[::1], int64, int64, uint64[:, ::1])")
def _wins_with(own, other, free, pile, moves, known):
    """`free` has each pile's next field, or 64 and more for a full one. `known` keeps results, with whole positions."""
    if _completes(own, free[pile]):
        return True
    if moves == 1:
        return False
    own |= np.uint64(1) << np.uint64(free[pile])
    slot = (own * np.uint64(0x9E3779B97F4A7C15) ^ other * np.uint64(0xC2B2AE3D27D4EB4F)) >> np.uint64(64 - _SLOT_BITS)
    if moves > 2 and known[slot, 0] == own and known[slot, 1] == other and known[slot, 2] == moves:
        return known[slot, 3] == 1
    free[pile] += 16
    is_won, replies, first = True, 0, 0
    for reply in range(16):
        if free[reply] < 64:
            replies += 1
            is_won &= not _completes(other, free[reply])
            first = reply if _completes(own, free[reply]) else first
    for turn in range(16):
        reply = (first + turn) % 16
        if is_won and free[reply] < 64:
            grown = other | np.uint64(1) << np.uint64(free[reply])
            free[reply] += 16
            is_won = False
            for onward in range(16):
                is_won = is_won or (free[onward] < 64 and _completes(own, free[onward]))
            for onward in range(16 if moves > 2 else 0):
                is_won = is_won or (free[onward] < 64 and _wins_with(own, grown, free, onward, moves - 1, known))
            free[reply] -= 16
    free[pile] -= 16
    is_won &= replies > 0
    if moves > 2:
        known[slot, 0], known[slot, 1], known[slot, 2], known[slot, 3] = own, other, moves, is_won
    return is_won


def winning_piles(names, moves):
    """Those with which the side to move has four in a row within so many moves. The game must be legal and open."""
    cubes, free = [0, 0], np.arange(16)
    for number, name in enumerate(names):
        pile = "abcd".index(name[0]) + 4 * "1234".index(name[1])
        assert free[pile] < 64
        assert not _wins_with(cubes[number % 2], cubes[1 - number % 2], free, pile, 1, _known)
        cubes[number % 2] |= 1 << int(free[pile])
        free[pile] += 16
    own, other = cubes[len(names) % 2], cubes[1 - len(names) % 2]
    piles = (
        pile for pile in range(16) if moves and free[pile] < 64 and _wins_with(own, other, free, pile, moves, _known)
    )
    return ["abcd"[pile % 4] + str(pile // 4 + 1) for pile in piles]
