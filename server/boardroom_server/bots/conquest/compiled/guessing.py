"""Fills in what the fog hides, so that Master has a whole map to plan on."""

import math

from boardroom_server.bots.conquest.compiled import survey
from boardroom_server.bots.conquest.compiled.jit import Memory, called, inlined
from boardroom_server.bots.conquest.compiled.records import NONE
from boardroom_server.bots.conquest.compiled.simulator import armies_for_countries

# The part of an unseen force that is still there a round later, and the chance that a country's owner is.
LASTING, _OWNER_LASTING = 0.5, 0.75
# A rival keeps about this many rounds' income in the field, and this part of a trade outlasts its turn.
_ROUNDS_OF_INCOME, LEFT_OF_A_TRADE = 0.5, 0.35
# The part of a rival's unseen armies that stands in one stack. The rest is spread evenly.
_IN_ONE_STACK = 0.6
# How much of the belief about a country comes from its neighbours, and how often that is passed on.
_LIKE_ITS_NEIGHBOURS, _SWEEPS = 0.95, 4


@inlined
def _is_rival(world: Memory, position: Memory, owner: int) -> bool:
    is_seat = 0 <= owner < world.seats
    return bool(is_seat and world.side[owner] != world.side[position.turn] and position.put_out_by[owner] == NONE)


@called
def _spread_beliefs(world: Memory, position: Memory, known: Memory, rivals: int) -> None:
    """Each rival's chance to hold each country: from who held it last, and who holds those around it."""
    for country in range(world.size):
        for seat in range(world.seats):
            world.belief[country, seat] = 1 / rivals if known.is_hidden[country] else position.owners[country] == seat
    for sweep in range(_SWEEPS):
        for number in range(world.size):
            country = world.size - 1 - number if sweep % 2 else number
            if not known.is_hidden[country]:
                continue
            last, total = known.last_owner[country], 1e-9
            age = position.round - known.last_round[country] + 0.5
            trust = _OWNER_LASTING**age if _is_rival(world, position, last) else 0.0
            for seat in range(world.seats):
                world.by_seat[seat] = 0
                for border in range(world.neighbours_at[country], world.neighbours_at[country + 1]):
                    world.by_seat[seat] += world.belief[world.neighbours[border], seat]
                total += world.by_seat[seat] * _is_rival(world, position, seat)
            for seat in range(world.seats):
                likely = _LIKE_ITS_NEIGHBOURS * world.by_seat[seat] / total + (1 - _LIKE_ITS_NEIGHBOURS) / rivals
                world.belief[country, seat] = (1 - trust) * likely + trust * (seat == last)


@called
def _guess_owners(world: Memory, position: Memory, known: Memory) -> None:
    rivals = 0
    for seat in range(world.seats + 1):
        position.held[seat] = 0
        rivals += _is_rival(world, position, seat)
    _spread_beliefs(world, position, known, max(1, rivals))
    for country in range(world.size):
        if known.is_hidden[country]:
            owner, most = int(world.seats), -math.inf
            for seat in range(0 if known.last_owner[country] == world.seats else world.seats):
                if world.belief[country, seat] > most and _is_rival(world, position, seat):
                    owner, most = seat, world.belief[country, seat]
            position.owners[country] = owner
        position.held[position.owners[country]] += 1
    for seat in range(world.seats):
        if _is_rival(world, position, seat) and not position.held[seat] and not world.resigned[seat]:
            _give_a_country(world, position, known, seat)


@called
def _give_a_country(world: Memory, position: Memory, known: Memory, seat: int) -> None:
    """A living rival must be somewhere."""
    best, most = NONE, -1.0
    for country in range(world.size):
        owner = position.owners[country]
        is_spare = known.is_hidden[country] and (
            owner == world.seats or position.held[owner] > 1 or world.resigned[owner]
        )
        if is_spare and world.belief[country, seat] > most:
            best, most = country, world.belief[country, seat]
    if best != NONE:
        position.held[position.owners[best]] -= 1
        position.owners[best], position.held[seat] = seat, 1


@called
def _hiding_place(world: Memory, position: Memory, known: Memory, seat: int) -> tuple[int, float]:
    """Where its stack was last seen and what may be left of it, or else a place deep in the fog."""
    best, most, largest = 0, -math.inf, 0.0
    for country in range(world.size):
        if known.is_hidden[country] and position.owners[country] == seat:
            left = (known.last_armies[country] - 1) * LASTING ** (position.round - known.last_round[country])
            appeal = left = left * (known.last_owner[country] == seat)
            for border in range(world.neighbours_at[country], world.neighbours_at[country + 1]):
                near = world.neighbours[border]
                appeal += 0.2 * (position.owners[near] != seat) if known.is_hidden[near] else -1.0
            if appeal > most:
                best, most, largest = country, appeal, left
    return best, largest


@called
def guess(world: Memory, position: Memory, known: Memory) -> None:
    """It reads nothing that `position` has for a hidden country, nor the rivals' cards."""
    _guess_owners(world, position, known)
    for seat in range(world.seats + 1):
        world.guessed[seat] = 0
    for country in range(world.size):
        if known.is_hidden[country]:
            owner = position.owners[country]
            position.armies[country] = (
                known.last_armies[country] if owner == known.last_owner[country] == world.seats else 1
            )
            world.guessed[owner] += 1
    survey.count_holdings(world, position)
    for seat in range(world.seats):
        world.by_seat[seat] = 0
        if _is_rival(world, position, seat):
            position.cards[seat] = known.cards[seat]
        if _is_rival(world, position, seat) and world.guessed[seat]:
            place, remembered = _hiding_place(world, position, known, seat)
            income = armies_for_countries(position.held[seat]) + world.tally[survey.BONUS, seat]
            in_sight = world.tally[survey.ARMIES, seat] - position.held[seat]
            unseen = max(0.0, _ROUNDS_OF_INCOME * income + known.savings[seat] - in_sight)
            stack = max(remembered - in_sight, unseen * _IN_ONE_STACK)
            position.armies[place] += stack
            world.by_seat[seat] = max(0.0, unseen - stack) / world.guessed[seat]
        world.guessed[seat] /= max(1, position.held[seat])
    for country in range(world.size):
        if known.is_hidden[country] and position.owners[country] < world.seats:
            position.armies[country] += world.by_seat[position.owners[country]]
