"""Fills in what the fog hides, so that Master has a whole map to plan on."""

from boardroom_server.bots.conquest.compiled import survey
from boardroom_server.bots.conquest.compiled.jit import Memory, called, inlined
from boardroom_server.bots.conquest.compiled.records import NONE
from boardroom_server.bots.conquest.compiled.simulator import armies_for_countries

# The part of an unseen force that is still there a round later.
LASTING = 0.65
# A rival keeps about this many rounds' income in the field, and this part of a trade outlasts its turn.
_ROUNDS_OF_INCOME, LEFT_OF_A_TRADE = 1.7, 0.4
# The part of a rival's unseen armies that stands in one stack. The rest is spread evenly.
_IN_ONE_STACK = 0.7
# The deal scatters everybody. From this round on, an unknown country is likely its neighbour's.
_SETTLED_ROUND = 3
_MOST_OF_A_FAIR_SHARE = 1.4
_UNKNOWN = 255


@inlined
def _is_rival(world: Memory, position: Memory, owner: int) -> bool:
    is_seat = 0 <= owner < world.seats
    return bool(is_seat and world.side[owner] != world.side[position.turn] and position.put_out_by[owner] == NONE)


@called
def _smallest_rival(world: Memory, position: Memory) -> int:
    """With none left, the hidden countries must be neutral."""
    smallest = int(world.seats)
    for seat in range(world.seats):
        if _is_rival(world, position, seat) and (
            smallest == world.seats or position.held[seat] < position.held[smallest]
        ):
            smallest = seat
    return smallest


@called
def _guess_owners(world: Memory, position: Memory, known: Memory) -> None:
    rivals = found = land = 0
    for seat in range(world.seats + 1):
        position.held[seat] = 0
        rivals += _is_rival(world, position, seat)
    for country in range(world.size):
        if known.is_hidden[country]:
            last = known.last_owner[country]
            position.owners[country] = last if last == world.seats or _is_rival(world, position, last) else _UNKNOWN
        owner = position.owners[country]
        land += owner == _UNKNOWN or _is_rival(world, position, owner)
        if owner != _UNKNOWN:
            position.held[owner] += 1
            world.queue[found], found = country, found + 1
    done = 0
    while done < found:
        country, done = world.queue[done], done + 1
        owner = int(position.owners[country])
        for border in range(world.neighbours_at[country], world.neighbours_at[country + 1]):
            near = world.neighbours[border]
            if position.owners[near] == _UNKNOWN:
                spreads = position.round >= _SETTLED_ROUND and _is_rival(world, position, owner)
                spreads = spreads and position.held[owner] * rivals < _MOST_OF_A_FAIR_SHARE * land
                position.owners[near] = owner if spreads else _smallest_rival(world, position)
                position.held[position.owners[near]] += 1
                world.queue[found], found = near, found + 1
    # One-way borders can leave some out, and a living rival must be somewhere.
    for country in range(world.size - 1, -1, -1):
        owner, smallest = int(position.owners[country]), _smallest_rival(world, position)
        is_spare = owner == _UNKNOWN or (known.is_hidden[country] and position.held[owner] > 1)
        if owner == _UNKNOWN or (is_spare and not position.held[smallest]):
            position.held[min(owner, world.seats)] -= owner != _UNKNOWN
            position.owners[country] = smallest
            position.held[smallest] += 1


@called
def _hiding_place(world: Memory, position: Memory, known: Memory, seat: int) -> int:
    """Where its stack was last seen, or else deep in the fog."""
    best, most = 0, -1e9
    for country in range(world.size):
        if known.is_hidden[country] and position.owners[country] == seat:
            appeal = position.armies[country]
            for border in range(world.neighbours_at[country], world.neighbours_at[country + 1]):
                near = world.neighbours[border]
                appeal += 0.2 * (position.owners[near] != seat) if known.is_hidden[near] else -1.0
            if appeal > most:
                best, most = country, appeal
    return best


@called
def guess(world: Memory, position: Memory, known: Memory) -> None:
    """It reads nothing that `position` has for a hidden country, nor the rivals' cards."""
    _guess_owners(world, position, known)
    for seat in range(world.seats + 1):
        world.guessed[seat] = 0
    for country in range(world.size):
        if known.is_hidden[country]:
            owner, position.armies[country] = position.owners[country], 1
            world.guessed[owner] += 1
            if owner == known.last_owner[country]:
                age = 0 if owner == world.seats else position.round - known.last_round[country]
                position.armies[country] += (known.last_armies[country] - 1) * LASTING**age
    survey.count_holdings(world, position)
    for seat in range(world.seats):
        world.scores[seat] = 0
        if _is_rival(world, position, seat):
            position.cards[seat] = known.cards[seat]
            income = armies_for_countries(position.held[seat]) + world.tally[survey.BONUS, seat]
            expected = position.held[seat] + _ROUNDS_OF_INCOME * income + known.savings[seat]
            unseen = max(0.0, expected - world.tally[survey.ARMIES, seat])
            if world.guessed[seat]:
                position.armies[_hiding_place(world, position, known, seat)] += unseen * _IN_ONE_STACK
                world.scores[seat] = unseen * (1 - _IN_ONE_STACK) / world.guessed[seat]
        world.guessed[seat] /= max(1, position.held[seat])
    for country in range(world.size):
        if known.is_hidden[country] and position.owners[country] < world.seats:
            position.armies[country] += world.scores[position.owners[country]]
