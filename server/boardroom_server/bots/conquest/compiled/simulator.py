"""The rules over again, for speed. tests/server/bots/conquest/test_simulator.py holds them to the real ones."""

from boardroom_server.bots.conquest.compiled.jit import Memory, called, inlined
from boardroom_server.bots.conquest.compiled.records import ESCALATING, NO_CARDS, NONE
from boardroom_server.games.conquest.board import COUNTRIES_PER_ARMY, FEWEST_NEW_ARMIES


@called
def copy_position(world: Memory, position: Memory, copy: Memory) -> None:
    for country in range(world.size):
        copy.armies[country], copy.owners[country] = position.armies[country], position.owners[country]
    for seat in range(world.seats + 1):
        copy.held[seat], copy.cards[seat] = position.held[seat], position.cards[seat]
        copy.put_out_by[seat] = position.put_out_by[seat]
    copy.round, copy.turn, copy.next_trade = position.round, position.turn, position.next_trade
    copy.reserve, copy.set_worth, copy.may_trade = position.reserve, position.set_worth, position.may_trade
    copy.has_conquered, copy.has_moved = position.has_conquered, position.has_moved
    copy.entered_from, copy.entered = position.entered_from, position.entered


@inlined
def is_enemy(world: Memory, position: Memory, country: int) -> bool:
    """Whether the seat that is up may attack it."""
    return bool(world.side[position.owners[country]] != world.side[position.turn])


@called
def held_by_side(world: Memory, position: Memory, seat: int) -> int:
    held = 0
    for other in range(world.seats):
        held += position.held[other] * (world.side[other] == world.side[seat])
    return held


@called
def all_armies(world: Memory, position: Memory) -> float:
    armies = float(position.reserve)
    for country in range(world.size):
        armies += position.armies[country]
    return armies


@inlined
def armies_for_countries(held: int) -> int:
    return max(FEWEST_NEW_ARMIES, held // COUNTRIES_PER_ARMY)


@called
def call_up(position: Memory, seat: int, reserve: int) -> None:
    position.turn, position.reserve, position.set_worth, position.entered = seat, reserve, 0, NONE
    position.has_conquered = position.has_moved = position.may_trade = False


@inlined
def next_worth(paid: int) -> int:
    return paid + (2 if paid < 12 else 3 if paid < 15 else 5)


@called
def trade(world: Memory, position: Memory, worth: int) -> None:
    """K25 and K41."""
    position.reserve += worth
    position.cards[position.turn] -= 3
    position.set_worth = 0
    if world.card_rule == ESCALATING:
        position.next_trade = min(world.card_cap, next_worth(position.next_trade))


@called
def conquer(position: Memory, source: int, target: int, armies: float) -> None:
    """K10 and K25: that many move in."""
    seat, loser = position.turn, position.owners[target]
    position.owners[target], position.armies[target] = seat, armies
    position.armies[source] -= armies
    position.held[seat] += 1
    position.held[loser] -= 1
    position.has_conquered = True
    if not position.held[loser]:
        position.put_out_by[loser] = seat
        position.cards[seat] += position.cards[loser]
        position.cards[loser] = 0


@inlined
def earns_card(world: Memory, position: Memory) -> bool:
    return bool(position.has_conquered and world.card_rule != NO_CARDS)


@inlined
def shift(position: Memory, source: int, target: int, armies: float) -> None:
    position.armies[source] -= armies
    position.armies[target] += armies


@called
def list_destinations(world: Memory, position: Memory, source: int) -> int:
    """K11, K26 and K35. They are in `world.queue` from place 1 on, and this is how many there are."""
    for country in range(world.size):
        world.marked[country] = False
    world.marked[source], world.queue[0] = True, source
    done, found = 0, 1
    while done < (found if world.moves_along_chains else 1):
        country = world.queue[done]
        done += 1
        if position.owners[country] != position.turn:
            continue
        for border in range(world.neighbours_at[country], world.neighbours_at[country + 1]):
            near = world.neighbours[border]
            if not is_enemy(world, position, near) and not world.marked[near]:
                world.marked[near], world.queue[found] = True, near
                found += 1
    return found - 1


@called
def has_won(world: Memory, position: Memory) -> bool:
    """K13, K27, K36 and K39, for the side that is up."""
    seat, rivals = position.turn, 0
    for other in range(world.seats):
        rivals += world.side[other] != world.side[seat] and position.held[other] > 0 and not world.resigned[other]
    if not rivals:
        return True
    if position.round < world.first_round_judged:
        return False
    if world.rival[seat] != NONE:
        return bool(position.put_out_by[world.rival[seat]] == seat)
    needed = world.quota[seat] + world.wanted_count[seat]
    if not needed or held_by_side(world, position, seat) < needed:
        return False
    for country in range(world.size):
        counts = position.armies[country] >= world.garrison[seat] if world.quota[seat] else world.wanted[seat, country]
        needed -= counts and not is_enemy(world, position, country)
    return bool(needed <= 0)
