"""Claims a country in a draft: it deals the rest at random many times, and judges how each claim turns out."""

import math

from numba import int64

from boardroom_server.bots.conquest.compiled.jit import Memory, called, compiled
from boardroom_server.bots.conquest.compiled.judgement import judge
from boardroom_server.bots.conquest.compiled.luck import below
from boardroom_server.bots.conquest.compiled.records import Position, World
from boardroom_server.bots.conquest.compiled.search import START, TRIAL
from boardroom_server.bots.conquest.compiled.simulator import copy_position


@called
def _deal_the_rest(world: Memory, position: Memory, free: Memory, claimed: int, armies: int) -> None:
    """The same luck deals the same, but for the claim. Everybody then has the starting armies still to place."""
    for number in range(len(free)):
        other = below(world, number + 1)
        world.queue[number] = world.queue[other]
        world.queue[other] = free[number]
    for number in range(len(free)):
        if world.queue[number] == claimed:
            world.queue[number], world.queue[0] = world.queue[0], claimed
    for number in range(len(free)):
        country, seat = world.queue[number], (position.turn + number) % world.seats
        position.owners[country], position.armies[country] = seat, 1
        position.held[seat] += 1
    position.held[world.seats] -= len(free)
    for seat in range(world.seats):
        world.to_place[seat] = armies - position.held[seat]


@compiled(int64(World, Position[::1], int64[::1], int64, int64))
def search_claim(world: Memory, positions: Memory, free: Memory, armies: int, work: int) -> int:
    """From the START position. `armies` is what each seat starts with."""
    best, most, luck = free[0], -math.inf, world.luck
    world.is_placing, world.is_finishing, world.armies_at_start = True, False, math.inf
    for country in free:
        world.luck, total = luck, 0.0
        for _ in range(1 + work // len(free)):
            copy_position(world, positions[START], positions[TRIAL])
            _deal_the_rest(world, positions[TRIAL], free, country, armies)
            total += judge(world, positions[TRIAL])
        if total > most:
            best, most = country, total
    world.is_placing = False
    return int(best)
