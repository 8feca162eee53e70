"""Random changes to a plan. `ending` is the position that the plan led to before the change."""

from boardroom_server.bots.conquest.compiled import campaign
from boardroom_server.bots.conquest.compiled.jit import Memory, called
from boardroom_server.bots.conquest.compiled.luck import below, fraction
from boardroom_server.bots.conquest.compiled.records import MOST_ATTACKS, MOST_POSTS, NONE
from boardroom_server.bots.conquest.compiled.simulator import is_enemy, list_destinations

_CAMPAIGN, _ADD, _DROP, _CUT, _REROUTE, _REORDER, _SHARE, _POST, _MOVE, _TRADE, _GARRISON = range(11)
# Each change is drawn as often as it is listed.
_CHANGES = (
    *(_CAMPAIGN, _ADD, _POST, _MOVE) * 4,
    *(_DROP, _CUT, _SHARE, _SHARE) * 2,
    *(_REROUTE, _REORDER, _TRADE, _GARRISON),
)
_LONGEST_SHORT_SWEEP = 6


@called
def _own_country(world: Memory, position: Memory, at_front: bool, needs_armies: bool) -> int:
    return _country_of(world, position, position.turn, at_front, needs_armies)


@called
def front_of_the_side(world: Memory, position: Memory) -> int:
    """Mostly an own one."""
    seat = below(world, world.seats) if world.has_teams else position.turn
    return _country_of(
        world, position, seat if world.side[seat] == world.side[position.turn] else position.turn, True, False
    )


@called
def _country_of(world: Memory, position: Memory, seat: int, at_front: bool, needs_armies: bool) -> int:
    """A random one, or NONE. One with more armies is likelier."""
    chosen, total = NONE, 0.0
    for country in range(world.size):
        if position.owners[country] != seat or (needs_armies and position.armies[country] < 2):
            continue
        fits = not at_front
        for border in range(world.neighbours_at[country], world.neighbours_at[country + 1]):
            fits |= is_enemy(world, position, world.neighbours[border])
        if at_front and not needs_armies:
            for border in range(world.approaches_at[country], world.approaches_at[country + 1]):
                fits |= is_enemy(world, position, world.approaches[border])
        if fits:
            weight = position.armies[country] ** 0.5
            total += weight
            if fraction(world) * total < weight:
                chosen = country
    return chosen


@called
def _enemy_beside(world: Memory, position: Memory, country: int) -> int:
    chosen, count = NONE, 0
    for border in range(world.neighbours_at[country], world.neighbours_at[country + 1]):
        if is_enemy(world, position, world.neighbours[border]):
            count += 1
            if not below(world, count):
                chosen = world.neighbours[border]
    return chosen


@called
def add_campaign(world: Memory, start: Memory, plan: Memory, aim: int, subject: int) -> None:
    campaign.choose_goals(world, start, aim, subject)
    is_short = aim == campaign.SWEEP and below(world, 3) > 0
    most = 1 + below(world, _LONGEST_SHORT_SWEEP) if is_short else MOST_ATTACKS
    is_for_a_count = aim == campaign.MISSION and world.quota[start.turn] > 0
    if is_for_a_count:
        plan.left_behind = world.garrison[start.turn]
    campaign.extend(world, start, plan, most, aim == campaign.SWEEP or is_for_a_count)


@called
def add_any_campaign(world: Memory, start: Memory, plan: Memory, ending: Memory) -> None:
    seat, subject = start.turn, below(world, world.size)
    has_goal = world.rival[seat] != NONE or world.quota[seat] > 0 or world.wanted_count[seat] > 0
    aim = below(world, campaign.AIMS if has_goal else campaign.MISSION)
    base = _own_country(world, ending, True, False) if aim != campaign.RAID or below(world, 2) else NONE
    if base != NONE and _enemy_beside(world, ending, base) != NONE:
        subject = _enemy_beside(world, ending, base)
    add_campaign(world, start, plan, aim, subject)


@called
def _add_attack(world: Memory, start: Memory, plan: Memory, ending: Memory) -> bool:
    source = _own_country(world, ending, True, not start.reserve or below(world, 2) == 0)
    target = NONE if source == NONE else _enemy_beside(world, ending, source)
    if target == NONE or plan.attacks == MOST_ATTACKS:
        return False
    plan.source[plan.attacks], plan.target[plan.attacks], plan.share[plan.attacks] = source, target, NONE
    plan.attacks += 1
    return True


@called
def _bring_forward(plan: Memory, step: int, place: int) -> None:
    source, target, share = plan.source[step], plan.target[step], plan.share[step]
    for later in range(step, place, -1):
        plan.source[later], plan.target[later] = plan.source[later - 1], plan.target[later - 1]
        plan.share[later] = plan.share[later - 1]
    plan.source[place], plan.target[place], plan.share[place] = source, target, share


@called
def _change_attack(world: Memory, plan: Memory, ending: Memory, kind: int) -> bool:
    step = below(world, plan.attacks)
    target = plan.target[step]
    if kind == _DROP:
        # Tidying takes it away, with all that depended on it.
        plan.target[step] = plan.source[step]
    elif kind == _CUT:
        plan.attacks = max(step, below(world, plan.attacks))
    elif kind == _REROUTE:
        first = int(world.approaches_at[target])
        source = world.approaches[first + below(world, int(world.approaches_at[target + 1]) - first)]
        if source == plan.source[step] or ending.owners[source] != ending.turn:
            return False
        plan.source[step] = source
    else:
        earliest = step
        while earliest and plan.target[earliest - 1] != plan.source[step]:
            earliest -= 1
        if earliest == step:
            return False
        _bring_forward(plan, step, earliest)
    return True


@called
def _any_share(world: Memory) -> float:
    kind = below(world, 5)
    return 0.0 if kind == 0 else NONE if kind == 1 else fraction(world)


@called
def _change_posts(world: Memory, start: Memory, plan: Memory) -> bool:
    reserve = start.reserve + start.set_worth * plan.trades
    if not reserve:
        return False
    armies = reserve if below(world, 4) == 0 else 1 + int(reserve * fraction(world) ** 2)
    if plan.posts and below(world, 2):
        number = below(world, plan.posts)
        plan.post_armies[number] = 0 if below(world, 2) else armies
        return True
    country = front_of_the_side(world, start)
    if country == NONE:
        return False
    # The new post goes first, so that it is the others that go short.
    plan.posts = min(plan.posts + 1, MOST_POSTS)
    plan.post[plan.posts - 1], plan.post_armies[plan.posts - 1] = plan.post[0], plan.post_armies[0]
    plan.post[0], plan.post_armies[0] = country, armies
    return True


@called
def _change_move(world: Memory, plan: Memory, ending: Memory) -> bool:
    has_move = plan.move_from != NONE
    if has_move and below(world, 8) == 0:
        plan.move_from = NONE
        return True
    source = plan.move_from if has_move and below(world, 2) else _own_country(world, ending, False, True)
    count = 0 if source == NONE else list_destinations(world, ending, source)
    if not count:
        return False
    target = int(world.queue[1 + below(world, count)])
    if world.moves_along_chains and below(world, 4):
        front = front_of_the_side(world, ending)
        target = front if front not in (NONE, source) and world.marked[front] else target
    plan.move_from, plan.move_to = source, target
    plan.move_share = 1.0 if below(world, 3) else fraction(world)
    return True


@called
def change(world: Memory, start: Memory, plan: Memory, ending: Memory) -> bool:
    """False if the change that it drew does not apply."""
    kind = _CHANGES[below(world, len(_CHANGES))]
    if kind == _CAMPAIGN:
        before = plan.attacks
        if below(world, 3) == 0:
            plan.attacks, before = below(world, plan.attacks), NONE
        add_any_campaign(world, start, plan, ending)
        return bool(plan.attacks != before)
    if kind == _ADD:
        return _add_attack(world, start, plan, ending)
    if kind == _POST:
        return _change_posts(world, start, plan)
    if kind == _MOVE:
        return _change_move(world, plan, ending)
    if kind == _TRADE:
        plan.trades = start.may_trade and not plan.trades
        return bool(start.may_trade)
    if kind == _GARRISON:
        plan.left_behind = 3 - plan.left_behind
        return bool(plan.attacks or start.entered != NONE)
    if kind == _SHARE and start.entered != NONE and (not plan.attacks or below(world, 2)):
        plan.entry_share = _any_share(world)
        return True
    if not plan.attacks:
        return False
    if kind == _SHARE:
        plan.share[below(world, plan.attacks)] = _any_share(world)
        return True
    return _change_attack(world, plan, ending, kind)
