"""Lengthens a plan with a cheap way to take a set of countries.

A continent or a player's last country pays only at the end of a chain, which single changes would never find.
"""

import math

from boardroom_server.bots.conquest.compiled.jit import Memory, called
from boardroom_server.bots.conquest.compiled.luck import below, fraction
from boardroom_server.bots.conquest.compiled.plan import cost_of_taking, tidy
from boardroom_server.bots.conquest.compiled.records import MOST_ATTACKS, NONE
from boardroom_server.bots.conquest.compiled.simulator import is_enemy
from boardroom_server.games.conquest.rules.cards import OVERFULL_HAND

CONTINENT, PLAYER, RAID, SWEEP, MISSION, AIMS = range(6)

# In armies, what speaks for an attack: going on with the same force, and with one that is already there.
_FOR_GOING_ON, _FOR_OWN_FORCE = 3.0, 1.5
# Corners come first, or they would be cut off. But a force that enters a dead end is spent.
_AGAINST_AN_OPEN_COUNTRY = 0.7
_FOR_A_WEAK_COUNTRY = 0.6
_MOST_WHIM = 4.0
_STEPS_TO_A_UNIT_OF_WORK = 3


@called
def choose_goals(world: Memory, start: Memory, aim: int, subject: int) -> None:
    """`subject` is a country. It stands for its continent or its owner, where the aim is one of those."""
    seat = start.turn
    for country in range(world.size):
        if aim == CONTINENT:
            is_goal = world.continent_of[country] == world.continent_of[subject]
        elif aim == PLAYER:
            is_goal = start.owners[country] == start.owners[subject]
        elif aim == RAID:
            is_goal = country == subject
        elif aim == MISSION and not world.quota[seat]:
            is_goal = world.wanted[seat, country] or start.owners[country] == world.rival[seat]
        else:
            is_goal = True
        world.is_goal[country] = is_goal and is_enemy(world, start, country)


@called
def _measure_distances(world: Memory, start: Memory) -> None:
    """From outside each enemy country, the armies that it takes to have the nearest goal by way of it."""
    for country in range(world.size):
        is_open = world.is_goal[country] and not world.marked[country]
        world.distance[country] = cost_of_taking(world, start.armies[country]) if is_open else math.inf
    is_changing, backwards = True, False
    while is_changing:
        is_changing, backwards = False, not backwards
        for number in range(world.size):
            country = world.size - 1 - number if backwards else number
            if world.marked[country] or not is_enemy(world, start, country):
                continue
            cost = cost_of_taking(world, start.armies[country])
            for border in range(world.neighbours_at[country], world.neighbours_at[country + 1]):
                through = cost + world.distance[world.neighbours[border]]
                if through < world.distance[country]:
                    world.distance[country], is_changing = through, True
    world.work += 1


@called
def _best_attack(
    world: Memory, start: Memory, reserve: float, last: int, whim: float, is_sweep: bool, is_detour: bool
) -> tuple[int, int]:
    best, best_source, best_target = -math.inf, NONE, NONE
    for source in range(world.size):
        if not world.marked[source]:
            continue
        force = max(0.0, world.force[world.root[source]])
        if force + reserve < 1:
            continue
        for border in range(world.neighbours_at[source], world.neighbours_at[source + 1]):
            target = world.neighbours[border]
            if world.marked[target] or not (is_detour or world.is_goal[target]):
                continue
            cost = world.distance[target] if is_detour else cost_of_taking(world, start.armies[target])
            if force + reserve + 1 < cost:
                continue
            appeal = whim * fraction(world) + _FOR_GOING_ON * (source == last)
            appeal += _FOR_OWN_FORCE * math.sqrt(force) - max(0.0, cost - force)
            if is_detour:
                appeal -= cost
            else:
                onward = 0
                for further in range(world.neighbours_at[target], world.neighbours_at[target + 1]):
                    near = world.neighbours[further]
                    onward += world.is_goal[near] and not world.marked[near]
                appeal -= _AGAINST_AN_OPEN_COUNTRY * onward + _FOR_A_WEAK_COUNTRY * cost * is_sweep
            if appeal > best:
                best, best_source, best_target = appeal, source, target
    return best_source, best_target


@called
def _spend(world: Memory, start: Memory, source: int, target: int, reserve: float) -> float:
    """Conquests share the force of the country that they grew from. What that lacks comes out of the reserve."""
    root, loser = world.root[source], start.owners[target]
    world.root[target], world.marked[target] = root, True
    world.force[root] -= cost_of_taking(world, start.armies[target])
    if world.force[root] < 0:
        reserve, world.force[root] = max(0.0, reserve + world.force[root]), 0
    world.by_seat[loser] -= 1
    if not world.by_seat[loser] and start.cards[loser] + start.cards[start.turn] >= OVERFULL_HAND:
        reserve += start.next_trade
    return reserve


@called
def extend(world: Memory, start: Memory, plan: Memory, most: int, is_sweep: bool) -> None:
    """By at most that many attacks, for the goals that were chosen last."""
    tidy(world, start, plan)
    reserve, last = float(start.reserve + start.set_worth * plan.trades), start.entered
    for country in range(world.size):
        world.root[country], world.force[country] = country, start.armies[country] - 1
    # `by_seat` counts the countries that each seat has left.
    for seat in range(world.seats + 1):
        world.by_seat[seat] = start.held[seat]
    if start.entered != NONE:
        world.root[start.entered] = start.entered_from
        world.force[start.entered_from] += world.force[start.entered]
        reserve += start.next_trade * (start.cards[start.turn] >= OVERFULL_HAND)
    for step in range(plan.attacks):
        last = plan.target[step]
        reserve = _spend(world, start, plan.source[step], last, reserve)
    whim = _MOST_WHIM * fraction(world) ** 2 * (1 + below(world, 2) * math.sqrt(reserve) / 2)
    for added in range(min(most, MOST_ATTACKS - plan.attacks)):
        world.work += added % _STEPS_TO_A_UNIT_OF_WORK == 0
        source, target = _best_attack(world, start, reserve, last, whim, is_sweep, False)
        if source == NONE and not is_sweep:
            _measure_distances(world, start)
            source, target = _best_attack(world, start, reserve, last, whim, is_sweep, True)
        if source == NONE:
            return
        plan.source[plan.attacks], plan.target[plan.attacks], plan.share[plan.attacks] = source, target, NONE
        plan.attacks += 1
        last, reserve = target, _spend(world, start, source, target, reserve)
