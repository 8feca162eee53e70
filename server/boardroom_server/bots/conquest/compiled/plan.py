"""Plays a plan through on the odds, and weighs what it comes to with what each lost battle would."""

import math

from boardroom_server.bots.conquest.compiled.jit import Memory, called, inlined
from boardroom_server.bots.conquest.compiled.judgement import judge
from boardroom_server.bots.conquest.compiled.odds import LOSS_FOR_A_DEFENDER, foresee
from boardroom_server.bots.conquest.compiled.records import NONE
from boardroom_server.bots.conquest.compiled.simulator import (
    conquer,
    copy_position,
    has_won,
    is_enemy,
    list_destinations,
    shift,
    trade,
)
from boardroom_server.games.conquest.dice import MOST_ATTACKERS
from boardroom_server.games.conquest.rules.cards import FULL_HAND, OVERFULL_HAND

# Lost battles are judged once their chances add up to this. Past a battle that is this unlikely, the plan ends.
_RISK_WORTH_JUDGING, _LEAST_HOPE = 0.025, 0.04
# Of two plans that are as good, the one with fewer intents to watch.
_COST_OF_AN_INTENT = 0.0004
_HANDFULS = 10
# When finishing, a larger force than this may wear down a stack that it cannot beat.
_WORTH_THROWING_IN = 5


@inlined
def cost_of_taking(world: Memory, armies: float) -> float:
    return (LOSS_FOR_A_DEFENDER if world.has_dice else 1.0) * armies + 1


@called
def clear_plan(plan: Memory) -> None:
    plan.trades, plan.posts, plan.attacks, plan.left_behind = False, 0, 0, 1
    plan.entry_share = plan.move_from = NONE


@called
def copy_plan(plan: Memory, copy: Memory) -> None:
    copy.value, copy.hope, copy.trades = plan.value, plan.hope, plan.trades
    copy.posts, copy.attacks = plan.posts, plan.attacks
    copy.entry_share, copy.left_behind, copy.moving_in = plan.entry_share, plan.left_behind, plan.moving_in
    copy.move_from, copy.move_to, copy.move_share = plan.move_from, plan.move_to, plan.move_share
    for number in range(plan.posts):
        copy.post[number], copy.post_armies[number] = plan.post[number], plan.post_armies[number]
    for step in range(plan.attacks):
        copy.source[step], copy.target[step], copy.share[step] = plan.source[step], plan.target[step], plan.share[step]


@called
def tidy(world: Memory, start: Memory, plan: Memory) -> None:
    """Drops the attacks from countries that it will not hold, and on those that it will. `marked` is all it holds."""
    for country in range(world.size):
        world.marked[country] = start.owners[country] == start.turn
    kept = 0
    for step in range(plan.attacks):
        source, target = plan.source[step], plan.target[step]
        if world.marked[source] and not world.marked[target] and not start.has_moved:
            world.marked[target] = True
            plan.source[kept], plan.target[kept], plan.share[kept] = source, target, plan.share[step]
            kept += 1
    plan.attacks = kept


@called
def _count_needs(world: Memory, start: Memory, plan: Memory) -> None:
    """The armies that all attacks out of each country take, and at each conquest those still to come on either side."""
    for country in range(world.size):
        world.need[country] = world.variance[country] = 0
    for step in range(plan.attacks - 1, -1, -1):
        source, target = plan.source[step], plan.target[step]
        world.need_ahead[step], world.need_behind[step] = world.need[target], world.need[source]
        world.need[source] += cost_of_taking(world, start.armies[target]) + plan.left_behind - 1 + world.need[target]


@called
def _place(world: Memory, position: Memory, plan: Memory, step: int) -> None:
    """The reserve goes by handfuls to whichever attack, from that step on, is least sure of having enough."""
    handful = 1 + position.reserve // _HANDFULS
    while position.reserve:
        neediest, least = NONE, math.inf
        for later in range(step, plan.attacks):
            source = plan.source[later]
            if position.owners[source] == position.turn:
                need = world.need_behind[later] + world.need_ahead[later]
                need += cost_of_taking(world, position.armies[plan.target[later]])
                margin = (position.armies[source] - 1 - need) / math.sqrt(need)
                if margin < least:
                    neediest, least = source, margin
        if neediest == NONE:
            neediest, handful = _strongest_front(world, position), position.reserve
        armies = min(handful, position.reserve)
        position.armies[neediest] += armies
        position.reserve -= armies


@called
def _fill_garrisons(world: Memory, position: Memory, plan: Memory) -> None:
    """K27: on as many countries as the mission will still lack after the attacks."""
    lacking = world.quota[position.turn] - plan.attacks
    for country in range(world.size):
        lacking -= position.owners[country] == position.turn and position.armies[country] >= plan.left_behind
    for country in range(world.size):
        is_thin = position.owners[country] == position.turn and position.armies[country] < plan.left_behind
        if is_thin and lacking > 0 and position.reserve:
            position.armies[country] += 1
            position.reserve -= 1
            lacking -= 1


@called
def _strongest_front(world: Memory, position: Memory) -> int:
    best, most = 0, -1.0
    for country in range(world.size):
        if position.owners[country] == position.turn and position.armies[country] > most:
            if most < 0:
                best, most = country, 0.0
            for border in range(world.neighbours_at[country], world.neighbours_at[country + 1]):
                if is_enemy(world, position, world.neighbours[border]):
                    best, most = country, position.armies[country]
    return best


@called
def _follow_in(
    position: Memory, plan: Memory, source: int, target: int, share: float, ahead: float, behind: float
) -> float:
    """Moves armies after a conquest, and returns the share of the spare ones that went."""
    spare = position.armies[source] - 1
    if share >= 0:
        armies = share * spare
    elif behind:
        # Both get what they need, and the rest goes as luck could spread their losses.
        surplus = spare + position.armies[target] - 1 - ahead - behind
        part = math.sqrt(ahead) / (math.sqrt(ahead) + math.sqrt(behind))
        armies = ahead + surplus * part + 1 - position.armies[target]
    else:
        armies = spare + 1 - plan.left_behind
    armies = min(spare, max(0.0, math.floor(armies + 0.5))) if armies < spare - 0.5 else spare
    shift(position, source, target, armies)
    return float(armies / max(1.0, spare))


@called
def deploy(world: Memory, start: Memory, plan: Memory, position: Memory) -> None:
    """Makes `position` what the plan has before its first attack: cards traded, armies placed or moved in."""
    copy_position(world, start, position)
    tidy(world, start, plan)
    _count_needs(world, start, plan)
    if start.entered != NONE:
        source, target = start.entered_from, start.entered
        _follow_in(position, plan, source, target, plan.entry_share, world.need[target], world.need[source])
    plan.trades = plan.trades and start.may_trade
    if plan.trades:
        trade(world, position, start.set_worth)
    kept = 0
    for number in range(plan.posts):
        country, armies = plan.post[number], min(plan.post_armies[number], position.reserve)
        if armies > 0 and not is_enemy(world, start, country):
            position.armies[country] += armies
            position.reserve -= armies
            plan.post[kept], plan.post_armies[kept] = country, armies
            kept += 1
    plan.posts = kept
    if plan.left_behind == world.garrison[start.turn] > 1:
        _fill_garrisons(world, position, plan)
    _place(world, position, plan, 0)


@called
def _cash_in(world: Memory, position: Memory, plan: Memory, step: int) -> None:
    """K25: the trades that a rival's cards force."""
    if position.cards[position.turn] >= OVERFULL_HAND:
        while position.cards[position.turn] >= FULL_HAND:
            trade(world, position, position.next_trade)
        _place(world, position, plan, step)


@called
def _move(world: Memory, position: Memory, plan: Memory) -> None:
    source = plan.move_from
    if source == NONE:
        return
    if position.owners[source] == position.turn and position.armies[source] >= 2 and source != plan.move_to:
        list_destinations(world, position, source)
        if world.marked[plan.move_to]:
            spare = position.armies[source] - 1
            armies = spare if plan.move_share >= 1 else max(1.0, math.floor(spare * plan.move_share))
            shift(position, source, plan.move_to, armies)
            return
    plan.move_from = NONE


@called
def weigh(world: Memory, start: Memory, plan: Memory, position: Memory) -> None:
    """Sets the plan's value, cuts off what cannot be played, and leaves in `position` how it ends if all goes well."""
    deploy(world, start, plan, position)
    if start.entered != NONE:
        _cash_in(world, position, plan, 0)
    value, hope, risk = 0.0, 1.0, 0.0
    for step in range(plan.attacks):
        source, target = plan.source[step], plan.target[step]
        armies, defenders = position.armies[source], position.armies[target]
        chance, survivors, variance, holdouts = foresee(world, armies - 1, world.variance[source], defenders)
        if hope * chance < _LEAST_HOPE or has_won(world, position):
            wears_down = world.is_finishing and world.has_dice and armies > _WORTH_THROWING_IN
            plan.attacks = step
            if wears_down and not has_won(world, position):
                position.armies[source], position.armies[target], plan.attacks = 1, holdouts, step + 1
            break
        risk += hope * (1 - chance)
        hope *= chance
        if risk > _RISK_WORTH_JUDGING:
            position.armies[source], position.armies[target] = 1, holdouts
            value += risk * judge(world, position)
            risk = 0.0
        position.armies[source] = survivors + 1
        conquer(position, source, target, min(survivors, MOST_ATTACKERS if world.has_classic_battles else 1))
        ahead, behind = world.need_ahead[step], world.need_behind[step]
        share = _follow_in(position, plan, source, target, plan.share[step], ahead, behind)
        share = share if position.armies[source] > 1 else 1.0
        plan.moving_in = plan.moving_in if step else position.armies[target]
        world.variance[target], world.variance[source] = variance * share**2, variance * (1 - share) ** 2
        _cash_in(world, position, plan, step + 1)
    _move(world, position, plan)
    world.work += plan.attacks // _HANDFULS
    ending = judge(world, position)
    intents = plan.attacks + plan.posts + (plan.move_from != NONE)
    value += hope * ending + risk * min(ending, world.value_of_waiting)
    plan.hope, plan.value = hope, value - _COST_OF_AN_INTENT * intents / world.size
