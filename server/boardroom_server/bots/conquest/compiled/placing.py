"""K12: places for a round in which others place and attack before Master's own turn.

It draws up a few placings, plays the round on from each as far as its own turn, and keeps halving them.
"""

import numpy as np
from numba import int64, void

from boardroom_server.bots.conquest.compiled import plain, survey
from boardroom_server.bots.conquest.compiled.jit import Memory, called, compiled
from boardroom_server.bots.conquest.compiled.judgement import VICTORY
from boardroom_server.bots.conquest.compiled.luck import below
from boardroom_server.bots.conquest.compiled.plan import clear_plan
from boardroom_server.bots.conquest.compiled.records import MOST_POSTS, UNKNOWN, Knowledge, Plan, Position, World
from boardroom_server.bots.conquest.compiled.search import BEFORE_PLACING, START, TRIAL, rank, search
from boardroom_server.bots.conquest.compiled.simulator import call_up, copy_position, has_won, trade

# The room that it needs. The last is for sorting.
PLACINGS = 9
PLAIN, WHIMSICAL, PLANNED, IN_ONE_FORCE = range(4)
_DRAFTS = (PLAIN, WHIMSICAL, WHIMSICAL, WHIMSICAL, WHIMSICAL, PLANNED, IN_ONE_FORCE, IN_ONE_FORCE)
_WHIM = 6.0
# Trials see only a round ahead, and plain placing builds for later ones.
_FOR_THE_PLAIN = 0.004
_SHARE_FOR_A_DRAFT = 0.02
_WORK_FOR_A_TRIAL = 40


@called
def _others_place(world: Memory, position: Memory, known: Memory) -> None:
    seat, reserve, set_worth, may_trade = position.turn, position.reserve, position.set_worth, position.may_trade
    for other in range(world.seats):
        armies = known.to_place[other]
        if armies == UNKNOWN:
            survey.survey(world, position)
            armies = reserve if position.round == 1 else int(world.tally[survey.INCOME, other])
        if other != seat and armies and position.held[other]:
            call_up(position, other, armies)
            plain.place(world, position, 0.0)
    call_up(position, seat, reserve)
    position.set_worth, position.may_trade = set_worth, may_trade


@called
def _note(world: Memory, before: Memory, after: Memory, placing: Memory) -> None:
    """The armies that the side's countries have gained. What finds no room goes to the first."""
    clear_plan(placing)
    placing.trades, placing.value = after.cards[before.turn] < before.cards[before.turn], 0
    for country in range(world.size):
        added = round(after.armies[country] - before.armies[country])
        if added > 0 and placing.posts < MOST_POSTS:
            placing.post[placing.posts], placing.post_armies[placing.posts] = country, added
            placing.posts += 1
        elif added > 0:
            placing.post_armies[0] += added


@called
def draft(
    world: Memory, positions: Memory, plans: Memory, known: Memory, placing: Memory, kind: int, work: int
) -> None:
    """`PLANNED` is as if its turn came straight after the placing."""
    start, trial = positions[START], positions[TRIAL]
    copy_position(world, positions[BEFORE_PLACING], start)
    if kind >= PLANNED:
        _others_place(world, start, known)
        clear_plan(plans[0])
        search(world, positions, plans, work)
    else:
        copy_position(world, start, trial)
        trial.set_worth *= start.may_trade
        plain.place(world, trial, _WHIM * (kind == WHIMSICAL))
    _note(world, start, trial, placing)
    while kind == IN_ONE_FORCE and placing.posts > 1:
        last = placing.posts = placing.posts - 1
        placing.post[0] = placing.post[last if placing.post_armies[last] > placing.post_armies[0] else 0]
        placing.post_armies[0] += placing.post_armies[last]


@called
def carry_out(world: Memory, position: Memory, placing: Memory) -> None:
    if placing.trades:
        trade(world, position, position.set_worth)
    for number in range(placing.posts):
        position.armies[placing.post[number]] += placing.post_armies[number]
    position.reserve, position.may_trade = 0, False


@called
def _try_out(world: Memory, positions: Memory, plans: Memory, known: Memory, placing: Memory) -> float:
    position = positions[START]
    copy_position(world, positions[BEFORE_PLACING], position)
    seat, other = position.turn, int(world.first)
    _others_place(world, position, known)
    set_worth = position.set_worth * (not placing.trades)
    carry_out(world, position, placing)
    while other != seat:
        if position.held[other]:
            call_up(position, other, 0)
            plain.attack(world, position, 0.0, 0.0)
            if has_won(world, position):
                return VICTORY if world.side[other] == world.side[seat] else 0.0
        other = (other + 1) % world.seats
    if not position.held[seat]:
        return 0.0
    call_up(position, seat, 0)
    position.set_worth = set_worth
    clear_plan(plans[0])
    search(world, positions, plans, _WORK_FOR_A_TRIAL)
    return float(plans[0].value)


@compiled(void(World, Position[::1], Plan[::1], Knowledge, Plan[::1], int64))
def search_placing(world: Memory, positions: Memory, plans: Memory, known: Memory, placings: Memory, work: int) -> None:
    """From the START position. The first of `placings` is afterwards the best, and its posts hold all the armies."""
    copy_position(world, positions[START], positions[BEFORE_PLACING])
    count, stages = PLACINGS - 1, 3
    for number in range(count):
        draft(world, positions, plans, known, placings[number], _DRAFTS[number], int(work * _SHARE_FOR_A_DRAFT))
        placings[number].hope = _FOR_THE_PLAIN * (number == 0)
    while count > 1:
        for _ in range(max(1, work // (stages * count * _WORK_FOR_A_TRIAL))):
            # The same luck for each, so that fewer trials tell them apart.
            luck = np.uint64(below(world, 2**31))
            for number in range(count):
                world.luck = luck
                placings[number].value += (
                    _try_out(world, positions, plans, known, placings[number]) + placings[number].hope
                )
        rank(placings, count)
        count //= 2
