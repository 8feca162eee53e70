"""A whole game in the simulator, between seats that follow Master's search and plain ones."""

import numba
import numpy as np

from boardroom_protocol.maps import MAX_CONTINENTS
from boardroom_server.bots.conquest.compiled import placing, survey
from boardroom_server.bots.conquest.compiled.guessing import LASTING, LEFT_OF_A_TRADE
from boardroom_server.bots.conquest.compiled.jit import called
from boardroom_server.bots.conquest.compiled.judgement import score_seats
from boardroom_server.bots.conquest.compiled.knowledge import USUAL_HAND
from boardroom_server.bots.conquest.compiled.luck import fraction
from boardroom_server.bots.conquest.compiled.plan import clear_plan, deploy
from boardroom_server.bots.conquest.compiled.records import ESCALATING, FEATURES, NO_CARDS, NONE, OWNERS, SEATS
from boardroom_server.bots.conquest.compiled.search import POSITIONS, START, TRIAL, search, size_up
from boardroom_server.bots.conquest.compiled.simulator import (
    call_up,
    copy_position,
    earns_card,
    has_won,
    is_enemy,
    next_worth,
    shift,
    trade,
)
from boardroom_server.games.conquest.rules.cards import FULL_HAND, OVERFULL_HAND
from tools.fit_conquest import club_player, plain_player
from tools.fit_conquest.dice import blitz

# The game itself comes after the positions that a search uses.
TRUTH = POSITIONS
MOST_ROUNDS = 45
# How a seat plays. With `work` it searches, with `land` it is a club player, and otherwise it is plain.
STYLE = np.dtype(
    [
        ("work", np.int64),
        ("mind", np.int64),
        ("daring", np.float64),
        # So that the fit sees what it would not try: the share of rounds that a searching seat plays as if it
        # did not search, and of turns and placings in which it judges by weights that are off.
        ("plain_rounds", np.float64),
        ("whims", np.float64),
        ("caution", np.float64),
        ("cares", np.float64),
        # A club player's price of a country in armies, and the most countries of a rival that it hunts.
        ("land", np.float64),
        ("largest_prey", np.int64),
        ("hoards", np.bool_),
        # What it notes during a turn: its continent, what each owner's loss of an army is worth, and the rest.
        ("aim", np.int64),
        ("rivalry", np.float64, (OWNERS,)),
        ("is_weighed", np.uint8, (MAX_CONTINENTS,)),
        ("is_hunting", np.bool_),
    ],
    align=True,
)
# The chance that the third and the fourth card make a hand's first set.
_SET_WITH_THIRD, _SET_WITH_FOURTH = 0.42, 0.69
_SHARE_FOR_A_SECOND_LOOK = 4
_SHARE_FOR_A_PLACING = 0.4
# How far a whim moves the weight of each input, at most.
_WHIM = 0.6


@called
def _look(world, positions, known):
    """Makes START the game as the seat that is up sees it."""
    truth = positions[TRUTH]
    copy_position(world, truth, positions[START])
    for country in range(world.size if world.has_fog else 0):
        is_seen = not is_enemy(world, truth, country) or truth.armies[country] == 0
        for border in range(world.approaches_at[country], world.approaches_at[country + 1]):
            is_seen |= not is_enemy(world, truth, world.approaches[border])
        known.is_hidden[country] = not is_seen
        if is_seen:
            known.last_owner[country], known.last_round[country] = truth.owners[country], truth.round
            known.last_armies[country] = truth.armies[country]
    size_up(world, positions[START], known)


@called
def _think(world, positions, plans, known, work):
    """Plans, and does all that comes before the plan's first attack."""
    truth, trial = positions[TRUTH], positions[TRIAL]
    while truth.cards[truth.turn] >= FULL_HAND and truth.reserve:
        trade(world, truth, truth.next_trade)
    truth.may_trade = truth.set_worth > 0 and truth.reserve > 0 and not truth.has_conquered
    if work:
        _look(world, positions, known)
        search(world, positions, plans, work)
    else:
        deploy(world, truth, plans[0], trial)
    for country in range(world.size):
        if not is_enemy(world, truth, country):
            truth.armies[country] = trial.armies[country]
    truth.cards[truth.turn], truth.next_trade, truth.set_worth = (
        trial.cards[truth.turn],
        trial.next_trade,
        trial.set_worth,
    )
    truth.reserve, truth.entered, truth.may_trade = 0, NONE, False


@called
def _follow(world, positions, plans, known, work):
    """It looks again only when a battle is lost, the attacks are over or fog lifts, which is much quicker."""
    truth, plan = positions[TRUTH], plans[0]
    while plan.attacks and not has_won(world, truth):
        source, target, second_look = plan.source[0], plan.target[0], work // _SHARE_FOR_A_SECOND_LOOK
        if blitz(world, truth, source, target):
            truth.entered_from, truth.entered, plan.entry_share = source, target, plan.share[0]
            is_as_planned = plan.attacks > 1 and truth.armies[source] > 1
            _think(world, positions, plans, known, second_look // 2 * world.has_fog if is_as_planned else second_look)
            if truth.cards[truth.turn] >= OVERFULL_HAND and not has_won(world, truth):
                trade(world, truth, truth.next_trade)
                _think(world, positions, plans, known, work)
        elif work and world.has_dice:
            _think(world, positions, plans, known, second_look)
        else:
            return
    if plan.move_from != NONE and not has_won(world, truth):
        spare = truth.armies[plan.move_from] - 1
        shift(truth, plan.move_from, plan.move_to, min(spare, max(1.0, np.floor(spare * plan.move_share))))


@called
def _place_plainly(world, positions, plans, style):
    if style.land:
        club_player.place(world, positions, plans, style, positions[TRUTH])
    else:
        plain_player.place(world, positions[TRUTH])


@called
def _place_for_round(world, positions, plans, known, work):
    truth = positions[TRUTH]
    while truth.cards[truth.turn] >= FULL_HAND:
        trade(world, truth, truth.next_trade)
    truth.may_trade = truth.set_worth > 0
    _look(world, positions, known)
    placing.search_placing(world, positions, plans, known, int(work * _SHARE_FOR_A_PLACING))
    placing.carry_out(world, truth, plans[0])


@called
def _play_turn(world, positions, plans, known, style, work):
    truth = positions[TRUTH]
    clear_plan(plans[0])
    if work:
        _think(world, positions, plans, known, work)
        _follow(world, positions, plans, known, work)
    elif style.land:
        club_player.play_turn(world, positions, plans, style, truth)
    else:
        if truth.reserve:
            plain_player.place(world, truth)
        plain_player.attack(world, truth, style.caution, style.cares)


@called
def _tell_of_trades(world, truth, knowledge, next_trade):
    """Those of the seat that is up, since the next one paid `next_trade`."""
    while next_trade < truth.next_trade:
        for seat in range(world.seats):
            knowledge[seat].cards[truth.turn] = max(0, knowledge[seat].cards[truth.turn] - 3)
            knowledge[seat].savings[truth.turn] += next_trade * LEFT_OF_A_TRADE
        next_trade = next_worth(next_trade)


@called
def _tell_of_turn(world, truth, knowledge, owners):
    """`owners` are those before it."""
    up, most_cards = (
        truth.turn,
        0 if world.card_rule == NO_CARDS else FULL_HAND if world.card_rule == ESCALATING else USUAL_HAND,
    )
    for seat in range(world.seats):
        known = knowledge[seat]
        known.cards[up] = min(most_cards, known.cards[up] + 1)
        for country in range(world.size):
            if owners[country] != truth.owners[country]:
                known.taken_in[up, world.continent_of[country]] += 1
                known.taken_from[up, owners[country]] += 1
                if world.side[owners[country]] == world.side[seat]:
                    known.last_owner[country], known.last_armies[country] = up, 1
        if world.rival[seat] != NONE and truth.put_out_by[world.rival[seat]] not in (NONE, seat):
            world.rival[seat], world.quota[seat], world.garrison[seat] = NONE, world.counts[0], 1


@called
def _note(world, position, inputs, scores):
    score_seats(world, position)
    for seat in range(SEATS):
        scores[seat] = world.scores[seat] if seat < world.seats else -np.inf
        for feature in range(FEATURES):
            inputs[seat, feature] = world.inputs[seat, feature]


@called
def _note_both(world, positions, known, is_placing, inputs, scores):
    """As the game is, and as the seat that is up sees it."""
    _look(world, positions, known)
    world.is_placing = is_placing
    _note(world, positions[START], inputs[1], scores[1])
    world.guessed[:] = 0
    _note(world, positions[TRUTH], inputs[0], scores[0])
    world.is_placing = False


@numba.njit
def play(world, positions, plans, knowledge, styles, minds, weights, reserves, inputs, scores):
    """From a deal, with `reserves` still to place. `weights` is the world's, and takes each seat's `mind` in turn.

    Each turn and placing of a searching seat fills a row of `inputs` and `scores`.
    Returns the rows filled, and the winner or NONE.
    """
    truth, has_set, works, rows = positions[TRUTH], np.zeros(SEATS, np.bool_), np.zeros(SEATS, np.int64), 0
    while truth.round <= MOST_ROUNDS:
        for seat in range(world.seats):
            works[seat] = styles[seat].work * (fraction(world) >= styles[seat].plain_rounds)
            for other in range(world.seats):
                knowledge[seat].to_place[other] = reserves[other] * (other > seat)
        has_placing = truth.round == 1 or not world.reinforces_each_turn
        for step in range(0 if has_placing else world.seats, 2 * world.seats):
            seat, next_trade = step % world.seats, truth.next_trade
            style, known = styles[seat], knowledge[seat]
            if not truth.held[seat]:
                continue
            call_up(truth, seat, reserves[seat] if step < world.seats else 0)
            truth.set_worth, world.daring = truth.next_trade * has_set[seat], style.daring
            if style.work:
                weights[:] = minds[style.mind]
                for feature in range(FEATURES * (fraction(world) < style.whims)):
                    world.weights.direct[feature] += _WHIM * (2 * fraction(world) - 1)
            if step < world.seats:
                placing.expect_placings(world, truth, known)
                if works[seat] and truth.reserve:
                    _place_for_round(world, positions, plans, known, works[seat])
                else:
                    _place_plainly(world, positions, plans, style)
                if style.work:
                    weights[:] = minds[style.mind]
                    _note_both(world, positions, known, True, inputs[rows], scores[rows])
                    rows += 1
                has_set[seat] = truth.set_worth > 0
                _tell_of_trades(world, truth, knowledge, next_trade)
                continue
            if world.reinforces_each_turn:
                survey.survey(world, truth)
                truth.reserve = int(world.tally[survey.INCOME, seat])
            owners = truth.owners[: world.size].copy()
            _play_turn(world, positions, plans, known, style, works[seat])
            if has_won(world, truth):
                return rows, seat
            _tell_of_trades(world, truth, knowledge, next_trade)
            _tell_of_turn(world, truth, knowledge, owners)
            if style.work:
                weights[:] = minds[style.mind]
                _note_both(world, positions, known, False, inputs[rows], scores[rows])
                rows += 1
            has_set[seat] = truth.set_worth > 0
            if earns_card(world, truth):
                truth.cards[seat] += 1
                cards = truth.cards[seat]
                has_set[seat] |= cards >= 3 and fraction(world) < (_SET_WITH_THIRD if cards == 3 else _SET_WITH_FOURTH)
        truth.round += 1
        survey.survey(world, truth)
        for seat in range(world.seats):
            reserves[seat] = int(world.tally[survey.INCOME, seat])
            knowledge[seat].savings[:] *= LASTING
    return rows, NONE
