"""A whole game in the simulator, between seats that follow Master's search and plain ones."""

import numba
import numpy as np

from boardroom_server.bots.conquest.compiled import survey
from boardroom_server.bots.conquest.compiled.jit import called
from boardroom_server.bots.conquest.compiled.judgement import score_seats
from boardroom_server.bots.conquest.compiled.luck import fraction
from boardroom_server.bots.conquest.compiled.plan import clear_plan, deploy
from boardroom_server.bots.conquest.compiled.records import FEATURES, NONE, SEATS
from boardroom_server.bots.conquest.compiled.search import START, TRIAL, search
from boardroom_server.bots.conquest.compiled.simulator import (
    copy_position,
    earns_card,
    has_won,
    shift,
    trade,
)
from boardroom_server.games.conquest.rules.cards import FULL_HAND, OVERFULL_HAND
from tools.fit_conquest import plain
from tools.fit_conquest.dice import blitz

# The chance that the third and the fourth card make a hand's first set.
_SET_WITH_THIRD, _SET_WITH_FOURTH = 0.42, 0.69
_SHARE_FOR_A_SECOND_LOOK = 4
# The rounds in which a searching seat plays plainly, so that the evaluation also learns what the search would not try.
_PLAIN_ROUNDS = 0.12
MOST_ROUNDS = 45


@called
def _think(world, positions, plans, work):
    """Plans, and does all that comes before the plan's first attack."""
    position = positions[START]
    while position.cards[position.turn] >= FULL_HAND and position.reserve:
        trade(world, position, position.next_trade)
    position.may_trade = position.set_worth > 0 and position.reserve > 0 and not position.has_conquered
    if work:
        search(world, positions, plans, work)
    else:
        deploy(world, position, plans[0], positions[TRIAL])
    copy_position(world, positions[TRIAL], position)
    position.entered, position.may_trade = NONE, False


@called
def _attack(world, positions, plans, work):
    """Follows the plan. It looks again only when a battle is lost or the attacks are over, which is much quicker."""
    position, plan = positions[START], plans[0]
    while plan.attacks and not has_won(world, position):
        source, target, second_look = plan.source[0], plan.target[0], work // _SHARE_FOR_A_SECOND_LOOK
        if blitz(world, position, source, target):
            position.entered_from, position.entered, plan.entry_share = source, target, plan.share[0]
            is_as_planned = plan.attacks > 1 and position.armies[source] > 1
            _think(world, positions, plans, 0 if is_as_planned else second_look)
            if position.cards[position.turn] >= OVERFULL_HAND:
                trade(world, position, position.next_trade)
                _think(world, positions, plans, work)
        else:
            _think(world, positions, plans, second_look)
    if plan.move_from != NONE and not has_won(world, position):
        spare = position.armies[plan.move_from] - 1
        shift(position, plan.move_from, plan.move_to, max(1.0, np.floor(spare * plan.move_share)))


@called
def _call(world, position, seat, has_set, darings):
    position.turn, position.has_conquered, world.daring = seat, False, darings[seat]
    position.set_worth = position.next_trade if has_set[seat] else 0


@called
def _replace_lost_rivals(world, position):
    for seat in range(world.seats):
        if world.rival[seat] != NONE and position.put_out_by[world.rival[seat]] not in (NONE, seat):
            world.rival[seat], world.quota[seat], world.garrison[seat] = NONE, -(-4 * world.size // 7), 1


@called
def _note(world, inputs, scores):
    for seat in range(SEATS):
        scores[seat] = world.scores[seat] if seat < world.seats else -np.inf
        for feature in range(FEATURES):
            inputs[seat, feature] = world.inputs[seat, feature]


@numba.njit
def play(world, positions, plans, reserves, searchers, darings, work, inputs, scores):
    """From a deal, with `reserves` still to place. Each turn of the `searchers` fills a row of `inputs` and `scores`.

    Without `work` they play plainly too. Returns the rows filled, and the winner or NONE.
    """
    position, has_set, rows = positions[START], np.zeros(SEATS, np.bool_), 0
    searches = np.zeros(SEATS, np.bool_)
    while position.round <= MOST_ROUNDS:
        for seat in range(world.seats):
            searches[seat] = work > 0 and searchers[seat] and fraction(world) >= _PLAIN_ROUNDS
        if position.round == 1 or not world.reinforces_each_turn:
            for seat in range(world.seats):
                if position.held[seat] and reserves[seat]:
                    _call(world, position, seat, has_set, darings)
                    position.reserve = reserves[seat]
                    if searches[seat] and world.reinforces_each_turn:
                        clear_plan(plans[0])
                        _think(world, positions, plans, work)
                    else:
                        plain.place(world, position)
                    has_set[seat] = position.set_worth > 0
        for seat in range(world.seats):
            if not position.held[seat]:
                continue
            _call(world, position, seat, has_set, darings)
            if world.reinforces_each_turn:
                survey.survey(world, position)
                position.reserve = int(world.tally[survey.INCOME, seat])
            if searches[seat]:
                clear_plan(plans[0])
                _think(world, positions, plans, work)
                _attack(world, positions, plans, work)
            else:
                plain.place(world, position)
                plain.attack(world, position)
            if has_won(world, position):
                return rows, seat
            _replace_lost_rivals(world, position)
            score_seats(world, position)
            if searchers[seat]:
                _note(world, inputs[rows], scores[rows])
                rows += 1
            has_set[seat] = position.set_worth > 0
            if earns_card(world, position):
                position.cards[seat] += 1
                cards = position.cards[seat]
                has_set[seat] |= cards >= 3 and fraction(world) < (_SET_WITH_THIRD if cards == 3 else _SET_WITH_FOURTH)
        position.round += 1
        for seat in range(world.seats):
            reserves[seat] = int(world.tally[survey.INCOME, seat])
    return rows, NONE
