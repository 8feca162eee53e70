"""K12: places for a round, or the starting armies, where others place and attack before Master's own turn.

The evaluation has learnt what such positions come to. This tries one stack on each front, and then moves armies about.
"""

import math

from numba import int64, void

from boardroom_server.bots.conquest.compiled import survey
from boardroom_server.bots.conquest.compiled.changes import front_of_the_side
from boardroom_server.bots.conquest.compiled.jit import Memory, called, compiled
from boardroom_server.bots.conquest.compiled.judgement import judge
from boardroom_server.bots.conquest.compiled.luck import below
from boardroom_server.bots.conquest.compiled.plan import clear_plan, copy_plan
from boardroom_server.bots.conquest.compiled.records import MOST_POSTS, NONE, UNKNOWN, Knowledge, Plan, Position, World
from boardroom_server.bots.conquest.compiled.search import START, TRIAL
from boardroom_server.bots.conquest.compiled.simulator import copy_position, is_enemy, trade

# Of two placings that are as good, the one with fewer intents to watch.
_COST_OF_A_POST = 0.0002


@called
def expect_placings(world: Memory, position: Memory, known: Memory) -> None:
    """Under fog, the others are taken to have their income, or in the first round as many as this seat."""
    survey.survey(world, position)
    for seat in range(world.seats):
        likely = position.reserve if position.round == 1 else world.tally[survey.INCOME, seat]
        armies = likely if known.to_place[seat] == UNKNOWN else known.to_place[seat]
        world.to_place[seat] = armies * (seat != position.turn and position.held[seat] > 0)


@called
def carry_out(world: Memory, position: Memory, placing: Memory) -> None:
    if placing.trades:
        trade(world, position, position.set_worth)
    for number in range(placing.posts):
        position.armies[placing.post[number]] += placing.post_armies[number]
    position.reserve, position.may_trade = 0, False


@called
def _keep_if_better(world: Memory, positions: Memory, best: Memory, trial: Memory) -> None:
    copy_position(world, positions[START], positions[TRIAL])
    carry_out(world, positions[TRIAL], trial)
    trial.value = judge(world, positions[TRIAL]) - _COST_OF_A_POST * trial.posts
    if trial.value > best.value:
        copy_plan(trial, best)


@called
def _move_armies(world: Memory, placing: Memory, country: int) -> None:
    """Some or all of one post's go to that country."""
    source, target = below(world, placing.posts), 0
    armies = placing.post_armies[source]
    armies = armies if below(world, 4) == 0 else 1 + below(world, 1 + below(world, armies))
    while target < placing.posts and placing.post[target] != country:
        target += 1
    if target == MOST_POSTS:
        return
    if target == placing.posts:
        placing.post[target], placing.post_armies[target], placing.posts = country, 0, target + 1
    placing.post_armies[source] -= armies
    placing.post_armies[target] += armies
    if not placing.post_armies[source]:
        last = placing.posts = placing.posts - 1
        placing.post[source], placing.post_armies[source] = placing.post[last], placing.post_armies[last]


@called
def _try_stacks(world: Memory, positions: Memory, best: Memory, trial: Memory) -> None:
    start = positions[START]
    for country in range(world.size):
        is_front = best.value == -math.inf
        for border in range(world.neighbours_at[country], world.neighbours_at[country + 1]):
            is_front |= is_enemy(world, start, world.neighbours[border])
        for trades in range(1 + start.may_trade if is_front and start.owners[country] == start.turn else 0):
            clear_plan(trial)
            trial.trades, trial.posts, trial.post[0] = trades, 1, country
            trial.post_armies[0] = start.reserve + trades * start.set_worth
            _keep_if_better(world, positions, best, trial)


@compiled(void(World, Position[::1], Plan[::1], Knowledge, int64))
def search_placing(world: Memory, positions: Memory, plans: Memory, known: Memory, work: int) -> None:
    """From the START position. The first of `plans` is afterwards the best, and its posts hold all the armies."""
    start, best, trial = positions[START], plans[0], plans[-1]
    expect_placings(world, start, known)
    world.is_placing, best.value = True, -math.inf
    _try_stacks(world, positions, best, trial)
    for _ in range(work):
        copy_plan(best, trial)
        country = front_of_the_side(world, start) if below(world, 3) else best.post[below(world, best.posts)]
        if country != NONE:
            _move_armies(world, trial, country)
            _keep_if_better(world, positions, best, trial)
    world.is_placing = False
