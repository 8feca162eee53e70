"""Finds a good plan for the rest of a turn: it tries campaigns, improves the best few, and keeps halving those."""

import math

from numba import int64, void

from boardroom_server.bots.conquest.compiled import campaign
from boardroom_server.bots.conquest.compiled.changes import add_any_campaign, add_campaign, change
from boardroom_server.bots.conquest.compiled.finishing import is_far_ahead
from boardroom_server.bots.conquest.compiled.guessing import guess
from boardroom_server.bots.conquest.compiled.jit import Memory, called, compiled
from boardroom_server.bots.conquest.compiled.judgement import judge
from boardroom_server.bots.conquest.compiled.luck import below
from boardroom_server.bots.conquest.compiled.plan import clear_plan, copy_plan, deploy, weigh
from boardroom_server.bots.conquest.compiled.records import Knowledge, Plan, Position, World
from boardroom_server.bots.conquest.compiled.simulator import all_armies, copy_position
from boardroom_server.bots.conquest.compiled.suspicion import suspect

_MOST_CANDIDATES = 8
_WORK_FOR_A_CANDIDATE = 250
_SHARE_FOR_CAMPAIGNS = 0.25
_AS_GOOD_AS_WON = 0.9
# The room that a search needs. The last plan is the one on trial.
PLANS = _MOST_CANDIDATES + 1
START, TRIAL, ENDING, POSITIONS = range(4)


@called
def _admit(plans: Memory, count: int) -> None:
    """The plan on trial replaces a worse one that ends in the same conquest, or else the worst."""
    trial, place = plans[-1], 0
    for number in range(count):
        other = plans[number]
        if other.attacks and trial.attacks and other.target[other.attacks - 1] == trial.target[trial.attacks - 1]:
            place = number
            break
        if other.value < plans[place].value:
            place = number
    if trial.value > plans[place].value:
        copy_plan(trial, plans[place])


@called
def _sow(world: Memory, positions: Memory, plans: Memory, count: int, until: int) -> None:
    start, trial, seat = positions[START], plans[-1], 0
    while seat < world.seats or world.work < until:
        clear_plan(trial)
        trial.trades = start.may_trade and (seat < world.seats or below(world, 2) == 0)
        if seat >= world.seats:
            add_any_campaign(world, start, trial, start)
        elif seat == start.turn:
            add_campaign(world, start, trial, campaign.MISSION, seat)
        else:
            # However little time there is, it sees whether it can put somebody out.
            for country in range(world.size):
                if start.owners[country] == seat:
                    add_campaign(world, start, trial, campaign.PLAYER, country)
                    break
        seat += 1
        world.work += 1
        if trial.attacks:
            weigh(world, start, trial, positions[TRIAL])
            _admit(plans, count)


@called
def _improve(world: Memory, positions: Memory, plan: Memory, trial: Memory, until: int) -> None:
    start, ending = positions[START], positions[ENDING]
    weigh(world, start, plan, ending)
    misses = 0
    while world.work < until:
        copy_plan(plan, trial)
        is_changed = change(world, start, trial, ending)
        if is_changed and below(world, 4) == 0:
            change(world, start, trial, ending)
        if not is_changed:
            misses += 1
            world.work += misses % 4 == 0
            continue
        weigh(world, start, trial, positions[TRIAL])
        if trial.value > plan.value:
            copy_plan(trial, plan)
            copy_position(world, positions[TRIAL], ending)


@called
def _rank(plans: Memory, count: int) -> None:
    for place in range(count):
        for number in range(place + 1, count):
            if plans[number].value > plans[place].value:
                copy_plan(plans[place], plans[-1])
                copy_plan(plans[number], plans[place])
                copy_plan(plans[-1], plans[number])


@compiled(void(World, Position, Knowledge))
def size_up(world: Memory, position: Memory, known: Memory) -> None:
    """Before a search: fills in the fog and the rivals' missions, and sees whether it is time to finish."""
    if world.has_fog:
        guess(world, position, known)
    if world.goals_are_secret:
        suspect(world, position, known)
    world.is_finishing, world.armies_at_start = False, math.inf
    world.is_finishing = judge(world, position) > _AS_GOOD_AS_WON and is_far_ahead(world, position)
    world.armies_at_start = all_armies(world, position)


@compiled(void(World, Position[::1], Plan[::1], int64))
def search(world: Memory, positions: Memory, plans: Memory, work: int) -> None:
    """The first plan is one to start from, which may be outdated, and afterwards the best.

    A unit of work is about one judgement. The TRIAL position is left as the best plan has it before its first attack.
    """
    start, stages = positions[START], 1
    world.work, world.value_of_waiting, world.armies_at_start = 0, math.inf, all_armies(world, start)
    while 1 << stages <= min(_MOST_CANDIDATES, max(2, work // _WORK_FOR_A_CANDIDATE)):
        stages += 1
    count = 1 << stages - 1
    clear_plan(plans[1])
    weigh(world, start, plans[1], positions[TRIAL])
    world.value_of_waiting = plans[1].value
    weigh(world, start, plans[0], positions[TRIAL])
    for number in range(2, count):
        copy_plan(plans[1], plans[number])
    _sow(world, positions, plans, count, int(work * _SHARE_FOR_CAMPAIGNS))
    for stage in range(stages):
        each = (work - world.work) // (stages - stage) // count
        for number in range(count):
            _improve(world, positions, plans[number], plans[-1], world.work + each)
        _rank(plans, count)
        count //= 2
    deploy(world, start, plans[0], positions[TRIAL])
