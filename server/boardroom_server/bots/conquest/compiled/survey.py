"""Counts up a position for each seat, as the seat that is up ends its turn or placing. The sums go to `world.tally`."""

from boardroom_server.bots.conquest.compiled.jit import Memory, called, inlined
from boardroom_server.bots.conquest.compiled.records import NONE
from boardroom_server.bots.conquest.compiled.simulator import armies_for_countries, earns_card

(
    ARMIES,
    BONUS,
    INCOME,
    CARDS,
    READY_TRADE,  # The armies that it can expect from a set in its next turn.
    FRESH,  # Those and its income.
    WAIT,  # How many turns come before its next.
    PAYDAY,  # How many turns come before its next income.
    FRONT,  # Its countries that can be attacked.
    EXPOSED,  # How many of them it stands to lose.
    PICKINGS,  # How many countries it stands to win.
    LARGEST,  # Its largest force that can attack.
    SPARE,  # All its armies that can attack.
    MOBILE,  # Its spare armies, which count for less the further they are from a target.
    EASIEST,  # Its best chance of a conquest.
    PIECES,  # Roughly, how many separate parts it has.
    GUARDED_BONUS,  # What will last against the armies that stand next to it.
    SAFE_BONUS,  # What will last when those have been reinforced.
    BREAKABLE,  # The others' bonuses that it can spoil.
    PROSPECTS,  # The bonuses that it may come to hold.
    BEST_PROSPECT,
    GARRISONS,  # Its countries with two armies or more.
    TALLEST,  # Its largest force anywhere.
    PRESSURE,  # The rivals' armies that can attack it.
    IN_SIGHT,  # The countries that it holds or borders on.
    # The rest are counted in reach.py.
    SWEEP,  # How many weakly held countries its largest force could take.
    OVERRUN,  # How many of its own could be taken so.
    LASTING_BONUS,  # What will last against the rivals' largest forces.
    RAIDS,  # The others' bonuses that its own can spoil.
    BEST_CONQUEST,  # The best bonus that it can win in one turn.
    THIN_FRONT,  # Its countries that can be attacked, and have one army.
    OPEN,  # Those, and all with one army behind them.
    WALLED_BONUS,  # Its bonuses, by the armies on the weakest front of each.
    TALLIES,
) = range(34)

# The chance that so many cards hold a set.
_SET_IN_THREE, _SET_IN_FOUR = 0.42, 0.82
# An attacker has many uses for new armies, so only part of them counts against any one country.
_FRESH_AT_A_FRONT = 0.3
_COST_OF_AN_EXTRA_GATE = 0.15


@inlined
def prevails(force: float, against: float) -> float:
    """A cheap curve from 0 to 1, in the shape of a battle's odds."""
    cubed = force * force * force
    return cubed / (cubed + against * against * against)


@called
def survey(world: Memory, position: Memory) -> None:
    count_holdings(world, position)
    _count_turns_and_cards(world, position)
    _count_fronts(world, position)
    _count_reserves(world, position)
    _count_continents(world)


@called
def count_holdings(world: Memory, position: Memory) -> None:
    for row in range(TALLIES):
        for seat in range(world.seats + 1):
            world.tally[row, seat] = 0
    for continent in range(world.continents):
        world.safety[continent, 0] = world.safety[continent, 1] = 1
        world.breaker[continent] = world.holder[continent] = NONE
        world.all_in[continent] = 0
        for seat in range(world.seats + 1):
            world.held_in[continent, seat] = world.own_in[continent, seat] = 0
            world.armies_in[continent, seat] = 0
    for country in range(world.size):
        continent, owner, armies = world.continent_of[country], position.owners[country], position.armies[country]
        world.own_in[continent, owner] += armies > 0  # A closed country has none.
        world.held_in[continent, world.side[owner]] += armies > 0
        world.armies_in[continent, world.side[owner]] += armies
        world.all_in[continent] += armies
        world.tally[ARMIES, owner] += armies
        world.tally[GARRISONS, owner] += armies >= 2
        world.tally[TALLEST, owner] = max(world.tally[TALLEST, owner], armies)
    for continent in range(world.continents):
        seat, most = world.first, 0
        for _ in range(world.seats):
            is_whole = world.held_in[continent, world.side[seat]] == world.extent[continent]
            if is_whole and world.own_in[continent, seat] > most:
                world.holder[continent], most = seat, world.own_in[continent, seat]
            seat = seat + 1 if seat + 1 < world.seats else 0
        if most:
            world.tally[BONUS, world.holder[continent]] += world.bonus[continent]


@called
def _count_turns_and_cards(world: Memory, position: Memory) -> None:
    tally, turns, round_ends_in = world.tally, 0, 0
    seat = world.first - 1 if world.is_placing else position.turn
    for _ in range(world.seats):
        seat = seat + 1 if seat + 1 < world.seats else 0
        if seat == world.first:
            round_ends_in = turns
        if not position.held[seat]:
            continue
        is_up = seat == position.turn
        cards = position.cards[seat] + (is_up and earns_card(world, position))
        has_set = 1.0 if cards > 4 else _SET_IN_FOUR if cards == 4 else _SET_IN_THREE if cards == 3 else 0.0
        tally[CARDS, seat] = cards
        tally[READY_TRADE, seat] = position.next_trade * (1.0 if is_up and position.set_worth else has_set)
        tally[INCOME, seat] = armies_for_countries(position.held[seat]) + tally[BONUS, seat]
        tally[FRESH, seat] = tally[INCOME, seat] + tally[READY_TRADE, seat]
        tally[WAIT, seat] = tally[PAYDAY, seat] = turns
        turns += 1
    for seat in range(world.seats):
        if not world.reinforces_each_turn:
            tally[PAYDAY, seat] = turns if world.is_placing else round_ends_in
            tally[FRESH, seat] *= tally[WAIT, seat] >= tally[PAYDAY, seat]
        if world.is_placing:
            tally[FRESH, seat] += world.to_place[seat]
            tally[ARMIES, seat] += world.to_place[seat]


@called
def _count_fronts(world: Memory, position: Memory) -> None:
    tally = world.tally
    for country in range(world.size):
        owner, armies, continent = position.owners[country], position.armies[country], world.continent_of[country]
        if owner == world.seats:
            continue
        # `raid` and `assault` come before the owner's payday, without and with fresh armies.
        threat = raid = assault = 0.0
        taker = breaker = NONE
        friends = 0
        for border in range(world.approaches_at[country], world.approaches_at[country + 1]):
            near = world.approaches[border]
            other = position.owners[near]
            if world.side[other] == world.side[owner] or other == world.seats:
                friends += other == owner
                continue
            spare, fresh = position.armies[near] - 1, tally[FRESH, other]
            if spare + _FRESH_AT_A_FRONT * fresh >= threat:
                threat, taker = spare + _FRESH_AT_A_FRONT * fresh, other
            if tally[WAIT, other] < tally[PAYDAY, owner] and spare + fresh >= assault:
                assault, breaker = spare + fresh, other
            if tally[WAIT, other] < tally[PAYDAY, owner]:
                raid = max(raid, spare)
        tally[PIECES, owner] += 1.0 if friends == 0 else 0.5 if friends == 1 else 0.0
        if taker == NONE:
            continue
        risk = prevails(threat, armies + 0.5)
        tally[FRONT, owner] += 1
        tally[EXPOSED, owner] += risk
        tally[PICKINGS, taker] += risk
        if breaker != NONE and world.holder[continent] != NONE:
            lasts = 1 - prevails(assault, armies + 1)
            if lasts < world.safety[continent, 1]:
                world.safety[continent, 1], world.breaker[continent] = lasts, breaker
            world.safety[continent, 0] *= 1 - prevails(raid + 1, armies + 1)


@called
def _count_reserves(world: Memory, position: Memory) -> None:
    """Walks inland from the countries that can attack."""
    tally, found = world.tally, 0
    for seat in range(world.seats):
        world.spearhead[seat] = NONE
        for other in range(world.seats):
            world.facing[seat, other] = 0
    for country in range(world.size):
        owner, spare = position.owners[country], position.armies[country] - 1
        faced, weakest = 0, 1e9
        for border in range(world.neighbours_at[country], world.neighbours_at[country + 1]):
            near = world.neighbours[border]
            if world.side[position.owners[near]] != world.side[owner]:
                faced |= 1 << position.owners[near]
                weakest = min(weakest, position.armies[near])
        world.depth[country] = 1 if faced or owner == world.seats else 0
        tally[IN_SIGHT, position.turn] += owner == position.turn or faced >> position.turn & 1
        if not faced or owner == world.seats:
            continue
        if world.spearhead[owner] == NONE or spare > tally[LARGEST, owner]:
            world.spearhead[owner] = country
        world.queue[found] = country
        found += 1
        tally[EASIEST, owner] = max(tally[EASIEST, owner], (spare + 2) / (spare + 2 + 2 * weakest))
        if spare > 0:
            tally[SPARE, owner] += spare
            tally[LARGEST, owner] = max(tally[LARGEST, owner], spare)
            for other in range(world.seats):
                world.facing[owner, other] += spare * (faced >> other & 1)
                tally[PRESSURE, other] += spare * (faced >> other & 1)
    done = 0
    while done < found < world.size:
        country = world.queue[done]
        done += 1
        for border in range(world.approaches_at[country], world.approaches_at[country + 1]):
            near = world.approaches[border]
            if not world.depth[near]:
                world.depth[near], world.queue[found] = world.depth[country] + 1, near
                found += 1
                tally[MOBILE, position.owners[near]] += (position.armies[near] - 1) / world.depth[near]


@called
def _count_continents(world: Memory) -> None:
    tally = world.tally
    for continent in range(world.continents):
        bonus, extent, armies = world.bonus[continent], world.extent[continent], world.all_in[continent]
        prize = bonus / (1 + _COST_OF_AN_EXTRA_GATE * max(0, world.gates[continent] - 1))
        for seat in range(world.seats):
            held, own = world.held_in[continent, world.side[seat]], world.armies_in[continent, world.side[seat]]
            if seat == world.holder[continent]:
                tally[GUARDED_BONUS, seat] += bonus * world.safety[continent, 0]
                tally[SAFE_BONUS, seat] += bonus * world.safety[continent, 1]
                if world.breaker[continent] != NONE:
                    tally[BREAKABLE, world.breaker[continent]] += bonus * (1 - world.safety[continent, 1])
            elif world.own_in[continent, seat] and held < extent:
                cost, share = armies - own + extent - held, (own + held) / (armies + extent)
                tally[PROSPECTS, seat] += prize * share * share
                chance = prevails(own - held + tally[INCOME, seat], cost + 1)
                tally[BEST_PROSPECT, seat] = max(tally[BEST_PROSPECT, seat], prize * chance)
