"""Once a game is as good as won, the chance to win tells no plans apart. These rules get it over with."""

from boardroom_server.bots.conquest.compiled import survey
from boardroom_server.bots.conquest.compiled.jit import Memory, called, inlined
from boardroom_server.bots.conquest.compiled.simulator import is_enemy

# Its armies against all of its rivals', counting their cards. Under fog those are a guess.
_LEAD, _LEAD_IN_THE_FOG = 2.0, 2.8
# In rivals' armies: an own army, and a rival's country.
_OWN_ARMY, _RIVAL_COUNTRY = 0.5, 2.5
# How much more the rivals count while no armies are near them, and the largest force's part in that nearness.
_OUT_OF_REACH, _IN_ONE_FORCE = 0.6, 0.25


@inlined
def _is_rivals(world: Memory, position: Memory, country: int) -> bool:
    return bool(is_enemy(world, position, country) and position.owners[country] != world.seats)


@called
def is_far_ahead(world: Memory, position: Memory) -> bool:
    survey.count_holdings(world, position)
    own, rivals = float(position.reserve), 0.0
    for seat in range(world.seats):
        if world.side[seat] == world.side[position.turn]:
            own += world.tally[survey.ARMIES, seat]
        else:
            rivals += world.tally[survey.ARMIES, seat] + position.cards[seat] * position.next_trade / 6
    return bool(own >= rivals * (_LEAD_IN_THE_FOG if world.has_fog else _LEAD))


@called
def headway(world: Memory, position: Memory) -> float:
    """From -1 to 1. An even exchange of armies is a gain, and so is a step towards a rival."""
    found, worth, rivals, tallest, at_hand, largest = 0, 0.0, 0.0, 0.0, 0.0, 0.0
    for country in range(world.size):
        if _is_rivals(world, position, country):
            rivals, tallest = rivals + position.armies[country] + _RIVAL_COUNTRY, max(tallest, position.armies[country])
        elif not is_enemy(world, position, country):
            worth += _OWN_ARMY * position.armies[country]
    # Nearness is to the rivals' main forces. Standing beside a lone army must not pass for it.
    for country in range(world.size):
        world.depth[country] = _is_rivals(world, position, country) and 2 * position.armies[country] >= tallest
        if world.depth[country]:
            world.queue[found], found = country, found + 1
    done = 0
    while done < found:
        country, done = world.queue[done], done + 1
        for border in range(world.approaches_at[country], world.approaches_at[country + 1]):
            near = world.approaches[border]
            if not world.depth[near]:
                world.depth[near], world.queue[found], found = world.depth[country] + 1, near, found + 1
                spare = (position.armies[near] - 1) * (not is_enemy(world, position, near))
                at_hand += spare / world.depth[country] ** 0.5
                largest = max(largest, spare / world.depth[country])
    at_hand += _IN_ONE_FORCE * (largest - at_hand)
    # Nearness is worth no more than the rivals are, or a large stack would rather stand beside one than beat it.
    worth -= rivals * (1 + _OUT_OF_REACH * rivals / (rivals + at_hand + 1))
    worth += position.has_conquered * position.next_trade / 6
    return float(worth / (abs(worth) + 2 * world.armies_at_start))
