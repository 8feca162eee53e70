"""K27: guesses each rival's mission from what it has conquered, and how near it is to meeting that."""

import math

from boardroom_server.bots.conquest.compiled import survey as s
from boardroom_server.bots.conquest.compiled.jit import Memory, called, inlined
from boardroom_server.bots.conquest.compiled.survey import prevails

# The part of a player's conquests that serves their mission. One leads to the next, so each is weak evidence.
_PURPOSEFUL, _WEIGHT_OF_A_CONQUEST = 0.5, 0.4
_FOR_A_COUNTRY, _FOR_A_WEAK_COUNTRY = 1.5, 2.6
_BROUGHT_FROM_AFAR = 0.4


@inlined
def _likelihood(fitting: float, conquests: float, by_chance: float) -> float:
    """Against that of a mission that any conquest serves."""
    evidence = fitting * math.log(_PURPOSEFUL / by_chance + 1 - _PURPOSEFUL)
    return math.exp(_WEIGHT_OF_A_CONQUEST * (evidence + (conquests - fitting) * math.log(1 - _PURPOSEFUL)))


@called
def suspect(world: Memory, position: Memory, known: Memory) -> None:
    """The four kinds of mission are dealt equally often."""
    for seat in range(world.seats):
        conquests, total = 0.0, 2.0
        for defender in range(world.seats + 1):
            conquests += known.taken_from[seat, defender]
        for pair in range(world.pair_count):
            one, other = world.pairs[pair, 0], world.pairs[pair, 1]
            fitting = known.taken_in[seat, one] + known.taken_in[seat, other]
            part = (world.extent[one] + world.extent[other]) / world.in_play
            world.suspects_pair[seat, pair] = _likelihood(fitting, conquests, part) / world.pair_count
            total += world.suspects_pair[seat, pair]
        for rival in range(world.seats):
            part, may_be = 1 / (world.seats - 1), rival != seat and position.held[rival] > 0
            world.suspects_rival[seat, rival] = (
                may_be * part * _likelihood(known.taken_from[seat, rival], conquests, part)
            )
            total += world.suspects_rival[seat, rival]
        for pair in range(world.pair_count):
            world.suspects_pair[seat, pair] /= total
        for rival in range(world.seats):
            world.suspects_rival[seat, rival] /= total
        world.suspects_count[seat] = 1 / total


@inlined
def within_reach(force: float, cost: float) -> float:
    return prevails(force + 0.5, max(0.0, cost))


@called
def mission_threat(world: Memory, position: Memory, seat: int) -> float:
    """The chance that it meets its mission in its next turn. `facing` must hold the chances of putting others out."""
    tally, threat = world.tally, 0.0
    for pair in range(world.pair_count):
        force, cost = tally[s.FRESH, seat] + _BROUGHT_FROM_AFAR * tally[s.LARGEST, seat], 0.0
        for end in range(2):
            continent = world.pairs[pair, end]
            lacking = world.extent[continent] - world.held_in[continent, seat]
            force += (world.armies_in[continent, seat] - world.held_in[continent, seat]) * (lacking > 0) / 2
            cost += world.all_in[continent] - world.armies_in[continent, seat] + _FOR_A_COUNTRY * lacking
        threat += world.suspects_pair[seat, pair] * within_reach(force, cost)
    for rival in range(world.seats):
        threat += (
            world.suspects_rival[seat, rival] * world.facing[seat, rival] * (rival != seat) * (position.held[rival] > 0)
        )
    force, held = tally[s.FRESH, seat] + tally[s.SPARE, seat] * 0.7, position.held[seat]
    to_garrison = max(0, world.counts[1] - held) * _FOR_A_WEAK_COUNTRY + 1.5 * (
        world.counts[1] - tally[s.GARRISONS, seat]
    )
    chances = within_reach(force, (world.counts[0] - held) * _FOR_A_WEAK_COUNTRY) + within_reach(force, to_garrison)
    return float(threat + world.suspects_count[seat] * chances)
