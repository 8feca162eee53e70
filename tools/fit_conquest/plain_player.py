"""A seat that minds its own continent, attacks whenever the odds are good, and costs next to nothing to play."""

import math

from boardroom_server.bots.conquest.compiled import survey
from boardroom_server.bots.conquest.compiled.jit import Memory, called
from boardroom_server.bots.conquest.compiled.luck import fraction
from boardroom_server.bots.conquest.compiled.odds import foresee
from boardroom_server.bots.conquest.compiled.records import NONE
from boardroom_server.bots.conquest.compiled.simulator import has_won, is_enemy, shift, trade
from boardroom_server.games.conquest.rules.cards import FULL_HAND, OVERFULL_HAND
from tools.fit_conquest.dice import blitz

_USUAL_ODDS, _ODDS_FOR_A_PRIZE = 0.78, 0.6
_GUARD_SHARE = 0.8
_PULL_OF_A_WANTED_COUNTRY = 6
_NEARLY_OUT = 2
_WHIM = 0.05


@called
def best_continent(world: Memory, position: Memory) -> int:
    """The continent that pays best for the effort. It leaves the holdings counted in `world`."""
    survey.count_holdings(world, position)
    seat, best, most = position.turn, NONE, 0.0
    for country in range(world.size):
        if position.owners[country] != seat:
            continue
        for border in range(world.neighbours_at[country], world.neighbours_at[country + 1]):
            near, side = world.neighbours[border], world.side[seat]
            if is_enemy(world, position, near):
                continent = int(world.continent_of[near])
                present = world.armies_in[continent, side]
                cost = world.all_in[continent] - present + world.extent[continent] - world.held_in[continent, side]
                appeal = (
                    (world.bonus[continent] + 1) / (world.gates[continent] + 1) * (1 + 2 * world.wanted[seat, near])
                )
                appeal *= (present + 2) / (present + cost) / math.sqrt(cost)
                if appeal > most:
                    best, most = continent, appeal
    return best


@called
def outlook(world: Memory, position: Memory, country: int, aim: int) -> tuple[float, int, int]:
    """The largest enemy force beside it, how many targets it has, and how many of those it wants."""
    threat, targets, wanted = 0.0, 0, 0
    for border in range(world.neighbours_at[country], world.neighbours_at[country + 1]):
        near = world.neighbours[border]
        if is_enemy(world, position, near):
            threat, targets = max(threat, position.armies[near]), targets + 1
            wanted += world.continent_of[near] == aim
    return threat, targets, wanted


@called
def _is_whole(world: Memory, country: int) -> bool:
    return bool(world.holder[world.continent_of[country]] != NONE)


@called
def place(world: Memory, position: Memory) -> None:
    """Up to half of the armies guard its continents, and the rest go where it attacks next."""
    while position.set_worth or position.cards[position.turn] >= FULL_HAND:
        trade(world, position, position.next_trade)
    aim, base, most = best_continent(world, position), NONE, -1.0
    for_guards = position.reserve // 2
    for country in range(world.size):
        if position.owners[country] != position.turn:
            continue
        threat, targets, wanted = outlook(world, position, country, aim)
        if _is_whole(world, country) or world.wanted[position.turn, country]:
            guards = max(0, min(for_guards, int(threat * _GUARD_SHARE - position.armies[country])))
            position.armies[country] += guards
            position.reserve, for_guards = position.reserve - guards, for_guards - guards
        promise = (position.armies[country] + wanted) * (1.0 if wanted else 1e-3 if targets else 0.0)
        if promise > most:
            base, most = country, promise
    position.armies[base] += position.reserve
    position.reserve = 0


@called
def _best_attack(world: Memory, position: Memory, aim: int, caution: float) -> tuple[int, int]:
    seat, best_source, best_target, most = position.turn, NONE, NONE, 0.0
    for source in range(world.size):
        if position.owners[source] != seat or position.armies[source] < 2:
            continue
        for border in range(world.neighbours_at[source], world.neighbours_at[source + 1]):
            target = int(world.neighbours[border])
            owner, continent = position.owners[target], world.continent_of[target]
            if not is_enemy(world, position, target):
                continue
            prize = 1.0 * (continent == aim) + _is_whole(world, target) * world.bonus[continent] / 3
            prize += (position.held[owner] <= _NEARLY_OUT) * (1 + position.cards[owner] / 3)
            prize += (position.next_trade > 0 and not position.has_conquered) / 3
            odds = foresee(world, position.armies[source] - 1, 0.0, position.armies[target])[0]
            worth = odds * (1 + prize) + _WHIM * fraction(world)
            if odds >= (_ODDS_FOR_A_PRIZE if prize else _USUAL_ODDS) + caution and worth > most:
                best_source, best_target, most = source, target, worth
    return best_source, best_target


@called
def _pull(world: Memory, position: Memory, country: int, aim: int) -> float:
    threat, targets, wanted = outlook(world, position, country, aim)
    return threat * (1 + _is_whole(world, country)) + targets + _PULL_OF_A_WANTED_COUNTRY * wanted


@called
def march(world: Memory, position: Memory) -> None:
    """The largest idle force goes a step nearer to the front, or all the way where the rules allow."""
    survey.survey(world, position)
    source, most = NONE, 1.0
    for country in range(world.size):
        if position.owners[country] == position.turn and world.depth[country] > 1 and position.armies[country] > most:
            source, most = country, position.armies[country]
    target = source
    for _ in range(0 if source == NONE else world.depth[source] - 1 if world.moves_along_chains else 1):
        if position.owners[target] != position.turn:
            break
        for border in range(world.neighbours_at[target], world.neighbours_at[target + 1]):
            if world.depth[world.neighbours[border]] == world.depth[target] - 1:
                target = int(world.neighbours[border])
                break
    if target != source:
        shift(position, source, target, most - 1)


@called
def attack(world: Memory, position: Memory, caution: float, cares: float) -> None:
    """One battle at a time while the odds are good, and then the last move.

    It asks for odds that are better by `caution`, and after its first conquest by `cares` more.
    """
    aim = best_continent(world, position)
    while True:
        source, target = _best_attack(world, position, aim, caution + cares * position.has_conquered)
        if source == NONE:
            march(world, position)
            return
        if blitz(world, position, source, target):
            if has_won(world, position):
                return
            aim = best_continent(world, position)
            behind, ahead = _pull(world, position, source, aim) ** 2, _pull(world, position, target, aim) ** 2
            share = ahead / (ahead + behind) if behind else 1.0
            shift(position, source, target, float(round((position.armies[source] - 1) * share)))
            if position.cards[position.turn] >= OVERFULL_HAND:
                place(world, position)
