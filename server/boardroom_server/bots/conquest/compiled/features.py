"""The network's inputs for each seat. Nearly all are ratios, so that they mean the same on any map."""

import math

from boardroom_server.bots.conquest.compiled import survey as s
from boardroom_server.bots.conquest.compiled.jit import Memory, called, inlined
from boardroom_server.bots.conquest.compiled.odds import LOSS_FOR_A_DEFENDER
from boardroom_server.bots.conquest.compiled.reach import count_reach
from boardroom_server.bots.conquest.compiled.records import ESCALATING, NONE
from boardroom_server.bots.conquest.compiled.simulator import held_by_side
from boardroom_server.bots.conquest.compiled.survey import prevails, survey
from boardroom_server.bots.conquest.compiled.suspicion import mission_threat, within_reach
from boardroom_server.games.conquest.rules.cards import FULL_HAND, OVERFULL_HAND

# The armies that it takes to put a player out: for each of their countries and separate parts, beside their armies.
_FOR_A_COUNTRY, _FOR_A_PIECE = 1.0, 2.0
# Of a hunter's largest force, wherever that stands.
_BROUGHT_FROM_AFAR = 0.6
_FOR_A_HIDDEN_CAPITAL = 10.0
_ROUNDS_OF_INCOME = 2
USUAL_SIZE, LARGEST_FITTED = 42, 300


@inlined
def _strength(world: Memory, position: Memory, seat: int) -> float:
    in_cards = world.tally[s.CARDS, seat] * position.next_trade / 3
    return float(world.tally[s.ARMIES, seat] + _ROUNDS_OF_INCOME * world.tally[s.INCOME, seat] + in_cards)


@called
def _chances_to_put_out(world: Memory, position: Memory, hunter: int, prey: int) -> tuple[float, float]:
    """By the armies that face the prey, and by how far the hunter's largest force can get."""
    tally = world.tally
    cost = LOSS_FOR_A_DEFENDER * tally[s.ARMIES, prey] + _FOR_A_COUNTRY * position.held[prey]
    cost += _FOR_A_PIECE * tally[s.PIECES, prey]
    if tally[s.WAIT, prey] < tally[s.WAIT, hunter]:
        cost += tally[s.FRESH, prey]
    force = tally[s.FRESH, hunter] + max(world.facing[hunter, prey], _BROUGHT_FROM_AFAR * tally[s.LARGEST, hunter])
    arriving, reached = world.arriving[hunter, prey], world.reached[hunter, prey] / position.held[prey]
    return prevails(force * force, cost * cost), prevails(arriving * arriving, cost * cost) * reached**4


@called
def _hunts(world: Memory, position: Memory, chances: Memory, seat: int) -> tuple[float, float, float, float]:
    """Its chance to be put out; to put a rival out, and so be made to trade; and the armies in the cards to be won."""
    tally, danger, best_hunt, chain, loot = world.tally, 0.0, 0.0, 0.0, 0.0
    for other in range(world.seats):
        if world.side[other] == world.side[seat] or not position.held[other]:
            continue
        danger, chance = max(danger, chances[other, seat]), chances[seat, other]
        for sooner in range(world.seats):
            if position.held[sooner] and sooner != other and tally[s.WAIT, sooner] < tally[s.WAIT, seat]:
                chance *= 1 - chances[sooner, other]
        best_hunt = max(best_hunt, chance)
        chain = max(chain, chance * (tally[s.CARDS, other] + tally[s.CARDS, seat] >= OVERFULL_HAND))
        loot += chance * tally[s.CARDS, other] * position.next_trade / 3
    return danger, best_hunt, chain, loot


@called
def _most_of_a_rival(world: Memory, row: int, seat: int) -> float:
    most = 0.0
    for other in range(world.seats):
        most = max(most, world.tally[row, other] * (world.side[other] != world.side[seat]))
    return most


@called
def _goal_progress(world: Memory, position: Memory, seat: int) -> tuple[float, float, float, float]:
    """Whether its goal is known, the share that is met, its force against the rest's cost, and its chance next turn."""
    rival, quota = world.rival[seat], world.quota[seat]
    if world.goals_are_secret and seat != position.turn:
        return 0.0, 0.0, 0.0, mission_threat(world, position, seat)
    if not (rival != NONE or quota or world.wanted_count[seat]):
        return 0.0, 0.0, 0.0, 0.0
    met, cost = 0, _FOR_A_HIDDEN_CAPITAL * world.wanted_count[seat]
    for country in range(world.size):
        cost -= _FOR_A_HIDDEN_CAPITAL * world.wanted[seat, country]
        is_own = world.side[position.owners[country]] == world.side[seat]
        if quota:
            met += is_own and position.armies[country] >= world.garrison[seat]
        elif is_own:
            met += world.wanted[seat, country]
        elif world.wanted[seat, country] or position.owners[country] == rival:
            cost += position.armies[country] + _FOR_A_PIECE
    if quota:
        cost = max(0, quota - met) + max(0, quota - held_by_side(world, position, seat)) * (
            _FOR_A_PIECE + _FOR_A_COUNTRY
        )
    share = 1 / (1 + position.held[rival]) if rival != NONE else min(1.0, met / (quota + world.wanted_count[seat]))
    force = world.tally[s.SPARE, seat] / 2 + world.tally[s.INCOME, seat] + world.tally[s.READY_TRADE, seat]
    return 1.0, share, force / (force + cost), within_reach(force, cost)


@called
def describe(world: Memory, position: Memory) -> None:
    """Fills `world.inputs` for the seats that hold a country."""
    survey(world, position)
    count_reach(world, position)
    tally, living = world.tally, 0
    all_armies = all_income = all_strength = 0.0
    for seat in range(world.seats):
        living += position.held[seat] > 0
        all_armies += tally[s.ARMIES, seat]
        all_income += tally[s.INCOME, seat]
        all_strength += _strength(world, position, seat)
    # From here on `facing` and `arriving` hold the chances of putting each other out.
    for seat in range(world.seats):
        for other in range(world.seats):
            if world.side[seat] != world.side[other] and position.held[seat] and position.held[other]:
                world.facing[seat, other], world.arriving[seat, other] = _chances_to_put_out(
                    world, position, seat, other
                )
    per_income, per_strength = living / all_income, living / all_strength
    for seat in range(world.seats):
        if not position.held[seat]:
            continue
        best_strength, least_strength, most_held, of_mates, mates = 0.0, all_strength, 0, 0.0, 0
        for other in range(world.seats):
            strength = _strength(world, position, other)
            if position.held[other] and world.side[other] != world.side[seat]:
                best_strength, least_strength = max(best_strength, strength), min(least_strength, strength)
                most_held = max(most_held, position.held[other])
            elif position.held[other] and other != seat:
                of_mates, mates = of_mates + strength, mates + 1
        best_income = _most_of_a_rival(world, s.INCOME, seat)
        danger, best_hunt, chain, loot = _hunts(world, position, world.facing, seat)
        far_danger, far_hunt, _, far_loot = _hunts(world, position, world.arriving, seat)
        strength, armies, income = _strength(world, position, seat), tally[s.ARMIES, seat], tally[s.INCOME, seat]
        held, in_cards = position.held[seat], tally[s.CARDS, seat] * position.next_trade / 3
        has_goal, goal_met, goal_in_reach, wins_next = _goal_progress(world, position, seat)
        # Several tuples, because numba takes none of more than 30.
        on_the_map = (
            math.log(strength * per_strength),
            strength / (strength + best_strength),
            armies / all_armies,
            held / world.in_play,
            math.log(income * per_income),
            income / (income + best_income),
            tally[s.BONUS, seat] * per_income,
            tally[s.GUARDED_BONUS, seat] * per_income,
            tally[s.SAFE_BONUS, seat] * per_income,
            tally[s.BREAKABLE, seat] * per_income,
            tally[s.PROSPECTS, seat] * per_income,
            tally[s.BEST_PROSPECT, seat] * per_income,
            tally[s.EXPOSED, seat] / held,
            tally[s.FRONT, seat] / held,
            tally[s.PIECES, seat] / held,
            tally[s.PICKINGS, seat] * living / world.in_play,
            tally[s.LARGEST, seat] * per_strength,
            tally[s.SPARE, seat] * per_strength,
            tally[s.MOBILE, seat] * per_strength,
            armies * per_strength,
        )
        to_come = (
            tally[s.EASIEST, seat],
            min(tally[s.CARDS, seat], FULL_HAND + 1.0) / FULL_HAND,
            tally[s.READY_TRADE, seat] * per_strength,
            in_cards * per_strength,
            danger,
            danger * in_cards / (in_cards + armies),
            best_hunt,
            loot * per_strength,
            tally[s.WAIT, seat] / (living - 1),
            1.0 if tally[s.WAIT, seat] == 0 else 0.0,
            tally[s.PAYDAY, seat] / living,
            has_goal,
            goal_met,
            goal_in_reach,
            2 / living,
            all_income / (all_income + all_armies),
            position.next_trade / (position.next_trade + all_armies / living),
            1.0 if world.reinforces_each_turn else 0.0,
            1.0 if world.card_rule == ESCALATING else 0.0,
            math.sqrt(per_strength),
        )
        at_this_table = (
            wins_next,
            1.0 if world.goals_are_secret else 0.0,
            chain,
            tally[s.PRESSURE, seat] / (tally[s.PRESSURE, seat] + armies),
            tally[s.TALLEST, seat] / armies,
            tally[s.FRESH, seat] * per_strength,
            income / (income + armies),
            tally[s.GARRISONS, seat] / held,
            of_mates / all_strength,
            mates / living,
            1.0 if world.has_fog else 0.0,
            world.guessed[seat],
            math.log(min(world.in_play, LARGEST_FITTED) / USUAL_SIZE),
            tally[s.ARMIES, world.seats] / (tally[s.ARMIES, world.seats] + all_armies),
            0.0 if world.has_dice else 1.0,
            1.0 if world.moves_along_chains else 0.0,
            1.0 if world.has_classic_battles else 0.0,
            1 / position.round,
        )
        further_afield = (
            tally[s.SWEEP, seat] * living / world.in_play,
            min(1.0, tally[s.OVERRUN, seat] / held),
            tally[s.LASTING_BONUS, seat] * per_income,
            tally[s.RAIDS, seat] * per_income,
            tally[s.BEST_CONQUEST, seat] * per_income,
            far_danger,
            far_hunt,
            far_loot * per_strength,
            _most_of_a_rival(world, s.BEST_CONQUEST, seat) * per_income,
            _most_of_a_rival(world, s.LARGEST, seat) * per_strength,
            _most_of_a_rival(world, s.READY_TRADE, seat) * per_strength,
            most_held / world.in_play,
            least_strength * per_strength,
            tally[s.IN_SIGHT, seat] / world.in_play * world.has_fog,
            1.0 if seat == position.turn else 0.0,
            1.0 if world.is_placing else 0.0,
            tally[s.THIN_FRONT, seat] / held,
            tally[s.OPEN, seat] / held,
            (held - tally[s.OPEN, seat]) * living / world.in_play,
            tally[s.WALLED_BONUS, seat] * per_income,
        )
        inputs = on_the_map + to_come + at_this_table + further_afield
        for number in range(len(inputs)):
            world.inputs[seat, number] = inputs[number]
