"""Seeded random numbers, from a linear congruential generator in the world."""

import numpy as np

from boardroom_server.bots.conquest.compiled.jit import Memory, called, inlined

_MULTIPLIER, _INCREMENT = np.uint64(6364136223846793005), np.uint64(1442695040888963407)
_LOW_BITS = np.uint64(32)


@inlined
def fraction(world: Memory) -> float:
    world.luck = world.luck * _MULTIPLIER + _INCREMENT
    return float(world.luck >> _LOW_BITS) / 2.0**32


@called
def below(world: Memory, count: int) -> int:
    return int(fraction(world) * count)
