"""Counts move sequences with the engine's own bitboards: python -m bench.cubes_perft [DEPTH]"""

import sys
import time

from numba import int64, uint64

from boardroom_server.bots.cubes.compiled.bitboard import bit, playable_fields, threats_after, without_lowest
from boardroom_server.bots.cubes.compiled.intrinsics import count_bits, lowest_field
from boardroom_server.bots.cubes.compiled.jit import Bits, compiled
from boardroom_server.bots.cubes.position import Position
from tests.server.bots.cubes.known import move_counts


@compiled(int64(uint64, uint64, uint64, uint64, int64))
def perft(own: Bits, other: Bits, own_threats: Bits, other_threats: Bits, depth: int) -> int:
    """A move that wins is counted only as the last one."""
    playable = playable_fields(own | other)
    if depth == 1:
        return count_bits(playable)
    count, moves = 0, playable & ~own_threats
    while moves:
        field = lowest_field(moves)
        moves = without_lowest(moves)
        threats = threats_after(own, other, own_threats, field)
        count += perft(other, own | bit(field), other_threats & ~bit(field), threats, depth - 1)
    return count


def main(most_depth: int) -> None:
    for moves, depth, expected in move_counts(most_depth):
        started = time.perf_counter()
        count = perft(*Position.after(moves), depth)
        outcome = "matches" if count == expected else f"should be {expected:,}"
        print(f"{len(moves)} cubes, depth {depth}: {count:,} {outcome} ({time.perf_counter() - started:.3f} s)")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 6)
