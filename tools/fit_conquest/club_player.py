"""A seat that weighs continents, raids, hunts and single attacks in armies, as people do. Its style sets the prices.

It sees through the fog, but then neither hunts nor raids.
"""

import numpy as np

from boardroom_server.bots.conquest.compiled import campaign, survey
from boardroom_server.bots.conquest.compiled.changes import add_campaign
from boardroom_server.bots.conquest.compiled.jit import called
from boardroom_server.bots.conquest.compiled.odds import foresee
from boardroom_server.bots.conquest.compiled.plan import clear_plan, copy_plan, cost_of_taking, deploy
from boardroom_server.bots.conquest.compiled.records import ESCALATING, NONE
from boardroom_server.bots.conquest.compiled.search import START, TRIAL
from boardroom_server.bots.conquest.compiled.simulator import (
    copy_position,
    has_won,
    held_by_side,
    is_enemy,
    shift,
    trade,
)
from boardroom_server.games.conquest.rules.cards import FULL_HAND, OVERFULL_HAND
from tools.fit_conquest import plain_player
from tools.fit_conquest.dice import blitz

_WORTH_OF_A_RIVAL, _WORTH_OF_WINNING, _PREMIUM_ON_BOOTY = 3.0, 10_000.0, 1.3
_TURNS_HELD, _TURNS_BROKEN = 4.0, 2.0
_LEAST_CHANCE, _GOOD_CHANCE = 0.6, 0.85
_GUARD_SHARE, _TEMPTING_SET, _WINNING_SHARE = 0.5, 0.7, 0.6
_PATIENT_ROUNDS, _RECKLESS_ROUND = 15, 27
_COST_OF_SCATTERING = 0.2
_MOST_GOALS = 8


@called
def _threat(world, position, country):
    """The largest force beside it, if it is a gate of one of its side's continents, and how many targets it has."""
    threat, targets, _ = plain_player.outlook(world, position, country, NONE)
    is_guarded = world.holder[world.continent_of[country]] != NONE or world.wanted[position.turn, country]
    return threat * is_guarded, targets


@called
def _staying(world, position, country):
    threat, targets = _threat(world, position, country)
    wanted = np.floor(threat * _GUARD_SHARE) - 1 if targets > 1 and position.round < _RECKLESS_ROUND else 0.0
    return max(0.0, min(wanted, position.armies[country] - 1))


@called
def _take_stock(world, position, style):
    """Notes in `style` what each seat's loss of an army is worth. Returns whether it is winning."""
    survey.count_holdings(world, position)
    total = own = armies = 0.0
    for seat in range(world.seats):
        is_rival = position.held[seat] > 0 and world.side[seat] != world.side[position.turn]
        power = world.tally[survey.ARMIES, seat] + position.held[seat] + 3 * world.tally[survey.BONUS, seat]
        style.rivalry[seat] = is_rival * (1.0 if world.has_fog else power**2)
        total, armies = total + style.rivalry[seat], armies + world.tally[survey.ARMIES, seat]
        own += world.tally[survey.ARMIES, seat] * (not is_rival)
    for seat in range(world.seats + 1):
        style.rivalry[seat] *= (seat < world.seats) / total
    has_land = not world.has_fog or 2 * held_by_side(world, position, position.turn) > world.in_play
    return own > _WINNING_SHARE * armies and has_land


@called
def _chance(world, positions, plan):
    """That all its attacks succeed. The TRIAL position is left as it is before them."""
    trial, chance = positions[TRIAL], 1.0
    deploy(world, positions[START], plan, trial)
    for step in range(plan.attacks):
        source = plan.source[step]
        if trial.owners[source] == trial.turn and world.need_behind[step] == 0:
            defenders = trial.armies[plan.target[step]]
            beyond = world.need[source] - cost_of_taking(world, defenders)
            chance *= foresee(world, max(0.0, trial.armies[source] - 1 - beyond), beyond / 2, defenders)[0]
    return chance


@called
def _consider(world, positions, plans, style, prize, is_hunt):
    """The second plan replaces the first if it is worth more."""
    start, plan, chance = positions[START], plans[1], _chance(world, positions, plans[1])
    gain, losses = prize + start.next_trade / 3 * (not start.has_conquered), 0.0
    for step in range(plan.attacks):
        target = plan.target[step]
        gain += style.land + (start.armies[target] + style.land) * style.rivalry[start.owners[target]]
        losses += cost_of_taking(world, start.armies[target]) - 1.3 + _COST_OF_SCATTERING
    price = min(1.0, max(0, _RECKLESS_ROUND - start.round) / (_RECKLESS_ROUND - _PATIENT_ROUNDS))
    plan.value = chance * gain - price * losses
    if plan.attacks and chance >= _LEAST_CHANCE and plan.value > plans[0].value:
        copy_plan(plan, plans[0])
        style.is_hunting = is_hunt


@called
def _takes_all(world, start, plan, aim, subject):
    clear_plan(plan)
    add_campaign(world, start, plan, aim, subject)
    for country in range(world.size):
        if world.is_goal[country] and not world.marked[country]:
            return False
    return plan.attacks > 0


@called
def _consider_hunts(world, positions, plans, style, force):
    start, seat, tried = positions[START], positions[START].turn, 0
    has_goal = world.wanted_count[seat] or world.rival[seat] != NONE
    if has_goal and _takes_all(world, start, plans[1], campaign.MISSION, seat):
        _consider(world, positions, plans, style, _WORTH_OF_WINNING, True)
    for country in range(0 if world.has_fog else world.size):
        prey = int(start.owners[country])
        if prey == world.seats or tried >> prey & 1 or not is_enemy(world, start, country):
            continue
        tried |= 1 << prey
        is_small = start.held[prey] <= style.largest_prey and world.tally[survey.ARMIES, prey] < force
        if is_small and _takes_all(world, start, plans[1], campaign.PLAYER, country):
            booty = start.cards[prey] * start.next_trade / 3 * _PREMIUM_ON_BOOTY
            _consider(world, positions, plans, style, _WORTH_OF_A_RIVAL + booty, True)


@called
def _consider_continent(world, positions, plans, style, force, country):
    start, plan, continent = positions[START], plans[1], world.continent_of[country]
    side, bonus = world.side[start.turn], world.bonus[continent]
    lacking = world.extent[continent] - world.held_in[continent, side]
    cost = cost_of_taking(world, world.all_in[continent] - world.armies_in[continent, side]) + lacking
    if lacking <= _MOST_GOALS and cost <= force + 2 and _takes_all(world, start, plan, campaign.CONTINENT, country):
        threat, left = 0.0, max(0.0, start.armies[plan.source[0]] + start.reserve - cost) + 2
        for other in range(world.size):
            for border in range(world.neighbours_at[other], world.neighbours_at[other + 1]):
                if world.continent_of[world.neighbours[border]] == continent != world.continent_of[other]:
                    threat += (start.armies[other] - 1) * is_enemy(world, start, other)
                    break
        prize = (bonus + _WORTH_OF_A_RIVAL * world.wanted[start.turn, country]) * _TURNS_HELD
        _consider(world, positions, plans, style, prize * left / (left + threat / 2 + world.gates[continent]), False)


@called
def _choose(world, positions, plans, style, truth, only_hunts):
    """Makes the first plan its best aim, which may have no attacks. START is left without the guards that stay."""
    start, plan, force = positions[START], plans[1], float(truth.reserve)
    copy_position(world, truth, start)
    start.entered, plans[0].value = NONE, 0.0
    clear_plan(plans[0])
    for country in range(world.size):
        force += (start.armies[country] - 1) * (start.owners[country] == start.turn)
    _consider_hunts(world, positions, plans, style, force)
    if only_hunts or plans[0].attacks:
        return
    for country in range(world.size):
        if start.owners[country] == start.turn:
            start.armies[country] -= _staying(world, truth, country)
    for continent in range(world.continents):
        style.is_weighed[continent] = False
    for target in range(world.size):
        source, continent = NONE, world.continent_of[target]
        for border in range(world.approaches_at[target], world.approaches_at[target + 1]):
            near = int(world.approaches[border])
            if start.owners[near] == start.turn and (source == NONE or start.armies[near] > start.armies[source]):
                source = near
        if source == NONE or not is_enemy(world, start, target):
            continue
        holder = world.holder[continent]
        if not style.is_weighed[continent]:
            style.is_weighed[continent] = True
            _consider_continent(world, positions, plans, style, force, target)
        if start.armies[source] + start.reserve > start.armies[target]:
            clear_plan(plan)
            plan.attacks, plan.source[0], plan.target[0], plan.share[0] = 1, source, target, NONE
            raid = 0.0 if holder == NONE or world.has_fog else world.bonus[continent] * style.rivalry[holder]
            prize = _TURNS_BROKEN * raid + style.land * (continent == style.aim)
            _consider(world, positions, plans, style, prize, False)


@called
def _trade(world, positions, plans, style, truth, is_winning):
    while truth.cards[truth.turn] >= FULL_HAND:
        trade(world, truth, truth.next_trade)
    if not truth.set_worth or truth.has_conquered:
        return
    can_wait = world.card_rule == ESCALATING and world.seats > 2 and style.hoards and not is_winning
    if can_wait and truth.set_worth <= _TEMPTING_SET * world.tally[survey.ARMIES, truth.turn]:
        truth.reserve += truth.set_worth
        _choose(world, positions, plans, style, truth, True)
        truth.reserve -= truth.set_worth
        if not plans[0].attacks:
            return
    trade(world, truth, truth.set_worth)


@called
def place(world, positions, plans, style, truth):
    """What its aim needs, then the gates that it can make safe, and the rest on one stack."""
    style.aim = plain_player.best_continent(world, truth)
    is_winning, start = _take_stock(world, truth, style), positions[START]
    _trade(world, positions, plans, style, truth, is_winning)
    clear_plan(plans[0])
    if truth.round > 1 or truth.reserve < truth.held[truth.turn]:
        _choose(world, positions, plans, style, truth, is_winning)
    if plans[0].attacks:
        start.reserve = truth.reserve * style.is_hunting
        while _chance(world, positions, plans[0]) < _GOOD_CHANCE and start.reserve < truth.reserve:
            start.reserve = min(truth.reserve, start.reserve + 1 + start.reserve // 3)
        truth.reserve -= start.reserve
        for country in range(world.size):
            truth.armies[country] += positions[TRIAL].armies[country] - start.armies[country]
    base, most = NONE, -1.0
    for country in range(world.size):
        if truth.owners[country] == truth.turn:
            threat, targets = _threat(world, truth, country)
            lack = round(threat * _GUARD_SHARE + 1 - truth.armies[country])
            if 0 < lack <= truth.reserve and not is_winning:
                truth.armies[country], truth.reserve = truth.armies[country] + lack, truth.reserve - lack
            wanted = plain_player.outlook(world, truth, country, style.aim)[2]
            promise = truth.armies[country] * (targets > 0) * (1 + (wanted > 0))
            if promise > most:
                base, most = country, promise
    truth.armies[base] += truth.reserve
    truth.reserve = 0


@called
def _move_in(world, truth, style, source, target):
    """Both get their guards, and the rest stay together, with a way out."""
    survey.count_holdings(world, truth)
    (threat, targets), (threat_ahead, targets_ahead) = _threat(world, truth, source), _threat(world, truth, target)
    spare = truth.armies[source] - 1
    use = (targets > 0, threat > 0 or plain_player.outlook(world, truth, source, style.aim)[2] > 0, targets)
    ahead = (
        targets_ahead > 0,
        threat_ahead > 0 or plain_player.outlook(world, truth, target, style.aim)[2] > 0,
        targets_ahead,
    )
    if ahead >= use:
        shift(truth, source, target, max(0.0, spare - round(threat * _GUARD_SHARE)))
    else:
        shift(
            truth, source, target, max(0.0, min(spare, round(threat_ahead * _GUARD_SHARE) + 1 - truth.armies[target]))
        )


@called
def _follow(world, positions, plans, style, truth):
    """Whether the first battle could be fought."""
    plan, before = plans[0], truth.armies[plans[0].source[0]] + truth.armies[plans[0].target[0]]
    first, first_target = plan.source[0], plan.target[0]
    while plan.attacks:
        source, target = plan.source[0], plan.target[0]
        staying = 0.0 if style.is_hunting else _staying(world, truth, source)
        truth.armies[source] -= staying
        is_taken = blitz(world, truth, source, target)
        if is_taken and plan.attacks > 1:
            truth.entered_from, truth.entered = source, target
            deploy(world, truth, plan, positions[TRIAL])
            truth.armies[source], truth.armies[target] = (
                positions[TRIAL].armies[source],
                positions[TRIAL].armies[target],
            )
            truth.armies[source], truth.entered = truth.armies[source] + staying, NONE
            continue
        truth.armies[source] += staying
        if is_taken:
            _move_in(world, truth, style, source, target)
        break
    return truth.armies[first] + truth.armies[first_target] < before or not is_enemy(world, truth, first_target)


@called
def play_turn(world, positions, plans, style, truth):
    if truth.reserve:
        place(world, positions, plans, style, truth)
    while not has_won(world, truth):
        if truth.cards[truth.turn] >= OVERFULL_HAND:
            place(world, positions, plans, style, truth)
        style.aim = plain_player.best_continent(world, truth)
        is_winning = _take_stock(world, truth, style)
        _choose(world, positions, plans, style, truth, is_winning)
        if not plans[0].attacks or not _follow(world, positions, plans, style, truth):
            if is_winning:
                plain_player.attack(world, truth, -0.25, 0.0)
            else:
                plain_player.march(world, truth)
            return
