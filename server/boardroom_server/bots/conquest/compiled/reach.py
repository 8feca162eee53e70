"""How far the seats could get in their next turns. One army in the way stops nothing."""

import math

from boardroom_server.bots.conquest.compiled import survey as s
from boardroom_server.bots.conquest.compiled.jit import Memory, called
from boardroom_server.bots.conquest.compiled.odds import LOSS_FOR_A_DEFENDER
from boardroom_server.bots.conquest.compiled.records import NONE
from boardroom_server.bots.conquest.compiled.survey import prevails

# The armies that it takes to take a country that has one.
_COST_OF_A_WEAK_COUNTRY = 1.6
_SINGLE, _WEAK = 1.6, 2.5


@called
def _march(world: Memory, position: Memory, seat: int) -> int:
    """Fills `world.queue` with what it can attack, and `assault` with the armies that it would have for each."""
    for country in range(world.size):
        world.assault[country] = 0
    side, source, done, found = world.side[seat], int(world.spearhead[seat]), 0, 0
    force = position.armies[source] - 1 + world.tally[s.FRESH, seat]
    while True:
        for border in range(world.neighbours_at[source], world.neighbours_at[source + 1] if force >= 1 else 0):
            near = world.neighbours[border]
            if force > world.assault[near] and world.side[position.owners[near]] != side:
                if not world.assault[near]:
                    world.queue[found], found = near, found + 1
                world.assault[near] = force
        if done == found:
            return found
        source, done = int(world.queue[done]), done + 1
        force = world.assault[source] - LOSS_FOR_A_DEFENDER * position.armies[source] - 1


@called
def _count_reach(world: Memory, position: Memory, seat: int) -> None:
    tally, weak = world.tally, 0.0
    for continent in range(world.continents):
        world.entering[continent, 0] = world.entering[continent, 1] = 0
    for number in range(_march(world, position, seat)):
        country = world.queue[number]
        owner, continent, force = position.owners[country], world.continent_of[country], world.assault[country]
        chance = prevails(force, position.armies[country] + 0.3)
        weak += chance * (position.armies[country] < _WEAK)
        world.reached[seat, owner] += chance
        world.arriving[seat, owner] = max(world.arriving[seat, owner], force)
        world.entering[continent, 0] = max(world.entering[continent, 0], force)
        world.entering[continent, 1] = max(world.entering[continent, 1], chance)
    tally[s.SWEEP, seat] = min(weak, (tally[s.LARGEST, seat] + tally[s.FRESH, seat]) / _COST_OF_A_WEAK_COUNTRY)
    for other in range(world.seats):
        tally[s.OVERRUN, other] += world.reached[seat, other] * tally[s.SWEEP, seat] / (weak + 1)
    for continent in range(world.continents):
        force, holder, bonus = world.entering[continent, 0], world.holder[continent], world.bonus[continent]
        if not force:
            continue
        side = world.side[seat]
        cost = LOSS_FOR_A_DEFENDER * (world.all_in[continent] - world.armies_in[continent, side])
        cost += world.extent[continent] - world.held_in[continent, side]
        tally[s.BEST_CONQUEST, seat] = max(tally[s.BEST_CONQUEST, seat], bonus * prevails(force, cost))
        if holder != NONE and tally[s.WAIT, seat] < tally[s.PAYDAY, holder]:
            tally[s.RAIDS, seat] += bonus * world.entering[continent, 1]
            world.unbroken[continent] *= 1 - world.entering[continent, 1]


@called
def _count_open(world: Memory, position: Memory) -> None:
    """Whatever the forces, which the fog may hide: people take single armies, and leave the rest alone."""
    tally, found, done = world.tally, 0, 0
    for continent in range(world.continents):
        world.thinnest[continent] = math.inf
    for country in range(world.size):
        owner, continent, is_front = position.owners[country], world.continent_of[country], False
        for border in range(world.approaches_at[country], world.approaches_at[country + 1]):
            other = position.owners[world.approaches[border]]
            is_front |= world.side[other] != world.side[owner] and other != world.seats
        if is_front:
            world.thinnest[continent] = min(world.thinnest[continent], position.armies[country])
        world.is_open[country] = is_front and position.armies[country] < _SINGLE
        if world.is_open[country]:
            world.queue[found], found = country, found + 1
            tally[s.THIN_FRONT, owner] += 1
    while done < found:
        country, done = world.queue[done], done + 1
        tally[s.OPEN, position.owners[country]] += 1
        for border in range(world.neighbours_at[country], world.neighbours_at[country + 1]):
            near = world.neighbours[border]
            if not world.is_open[near] and position.armies[near] < _SINGLE:
                world.is_open[near], world.queue[found], found = True, near, found + 1
    for continent in range(world.continents):
        if world.holder[continent] != NONE:
            walled = 1 - 1 / max(1.0, world.thinnest[continent])
            tally[s.WALLED_BONUS, world.holder[continent]] += world.bonus[continent] * walled


@called
def count_reach(world: Memory, position: Memory) -> None:
    """After a survey."""
    _count_open(world, position)
    for continent in range(world.continents):
        world.unbroken[continent] = 1
    for seat in range(world.seats):
        for other in range(world.seats + 1):
            world.arriving[seat, other] = world.reached[seat, other] = 0
        if world.spearhead[seat] != NONE:
            _count_reach(world, position, seat)
    for continent in range(world.continents):
        if world.holder[continent] != NONE:
            world.tally[s.LASTING_BONUS, world.holder[continent]] += world.bonus[continent] * world.unbroken[continent]
