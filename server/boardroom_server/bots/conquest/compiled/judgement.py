"""How much the seat that is up should like to end its turn in a position."""

import math
from pathlib import Path

import numpy as np

from boardroom_server.bots.conquest.compiled.features import describe
from boardroom_server.bots.conquest.compiled.finishing import headway
from boardroom_server.bots.conquest.compiled.jit import Memory, called
from boardroom_server.bots.conquest.compiled.layer import rectified_layer
from boardroom_server.bots.conquest.compiled.records import FEATURES, SECOND_UNITS, WEIGHTS
from boardroom_server.bots.conquest.compiled.simulator import has_won, held_by_side
from boardroom_server.bots.conquest.compiled.survey import ARMIES, MOBILE, SPARE

_WEIGHTS_FILE = Path(__file__).with_name("weights.npy")

# More than any position that is not yet won.
VICTORY = 1.25
# Where the chance is near 0 or 1 it hardly changes, and the log-odds have to tell plans apart.
_WORTH_OF_LOG_ODDS, _WIDEST_LOG_ODDS = 0.002, 12.0
_TINY = 1e-100
# A seat that is sure to win goes by the share of the map and the armies that it has, and so gets on with it.
_WORTH_OF_PROGRESS = 0.06
# After this round it cares more and more for land and for beaten armies, which breaks a stand-off.
_PATIENT_ROUNDS, _IMPATIENCE = 18, 0.035
# In the last round: the log-odds for a lead of the square root of the map's countries.
_LOG_ODDS_OF_A_LEAD = 6.0


def read_weights(path: Path = _WEIGHTS_FILE) -> Memory:
    return np.load(path).astype(np.float32).view(WEIGHTS)[0]


@called
def _score(world: Memory, seat: int) -> float:
    """The network. The seats' chances to win are the softmax of their scores."""
    weights, inputs, layers, score = world.weights, world.inputs[seat], world.layers, np.float32(0)
    rectified_layer(inputs, weights.first, weights.first_bias, layers[0])
    rectified_layer(layers[0], weights.second, weights.second_bias, layers[1])
    for feature in range(FEATURES):
        score += inputs[feature] * weights.direct[feature]
    for unit in range(SECOND_UNITS):
        score += layers[1, unit] * weights.last[unit]
    return float(score)


@called
def score_seats(world: Memory, position: Memory) -> None:
    describe(world, position)
    for seat in range(world.seats):
        world.scores[seat] = _score(world, seat) if position.held[seat] else -math.inf


@called
def judge(world: Memory, position: Memory) -> float:
    """Mostly the chance that its side wins."""
    world.work += 1
    if has_won(world, position) and not world.is_placing:  # K27: no goal is checked in a placing.
        return float(VICTORY + 2 * (_impatience(position) + world.daring))
    if world.is_finishing:
        return 1 + (VICTORY - 1) * headway(world, position)
    score_seats(world, position)
    seat, most_held = position.turn, 0
    in_favour = against = all_armies = armies = at_hand = 0.0
    for other in range(world.seats):
        all_armies += world.tally[ARMIES, other]
        weight = math.exp(world.scores[other] - world.scores[seat])
        if world.side[other] == world.side[seat]:
            in_favour, armies = in_favour + weight, armies + world.tally[ARMIES, other]
            at_hand += world.tally[SPARE, other] + world.tally[MOBILE, other]
        elif world.has_teams or not world.resigned[other]:
            against, most_held = against + weight, max(most_held, held_by_side(world, position, other))
    log_odds = math.log(in_favour / max(against, _TINY))
    log_odds /= math.sqrt(1 + (log_odds / _WIDEST_LOG_ODDS) ** 2)
    lateness, held = 1 / (1 + max(0, world.last_round - position.round)) ** 2, held_by_side(world, position, seat)
    lead = _LOG_ODDS_OF_A_LEAD * (held - most_held) / math.sqrt(world.in_play)
    log_odds += lateness * (lead - log_odds)
    chance, land = 1 / (1 + math.exp(-log_odds)), held / world.in_play
    beaten, at_hand = 1 - (all_armies - armies) / world.armies_at_start, at_hand / all_armies
    progress = (land + armies / all_armies + at_hand / 4) * chance**4
    drive = _impatience(position) * (land + beaten + at_hand / 4) / 2 + world.daring * (land + beaten)
    return float(chance + _WORTH_OF_LOG_ODDS * log_odds + _WORTH_OF_PROGRESS * progress + drive)


@called
def _impatience(position: Memory) -> float:
    return float(_IMPATIENCE * max(0, position.round - _PATIENT_ROUNDS))
