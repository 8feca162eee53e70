"""Sets up one game in the simulator, and plays it."""

import numpy as np

from boardroom_server.bots.conquest.compiled.loading import USUAL_FIXED_TRADE, new_world
from boardroom_server.bots.conquest.compiled.records import (
    FEATURES,
    KNOWLEDGE,
    NONE,
    OWNERS,
    PLAN,
    POSITION,
    SEATS,
    WEIGHTS,
)
from boardroom_server.bots.conquest.compiled.search import PLANS
from boardroom_server.bots.conquest.drafting import claim
from boardroom_server.games.conquest.placement.position import Position
from boardroom_server.games.conquest.rules.dealing import NEUTRAL_ARMIES, starting_armies
from boardroom_server.games.conquest.rules.goals import winning_share
from tools.fit_conquest.playing import MOST_ROUNDS, TRUTH, play

_RANDOM_CLAIMS = 0.15


def play_game(chance, board, rules, styles, minds):
    """Each of `minds` is flat weights. Returns the rows of inputs and of scores, each seat's side, and the winner."""
    world, size, seats = new_world(board, rules, minds[0].view(WEIGHTS)[0]), board.size, len(styles)
    world.seats, world.luck = seats, chance.integers(1 << 62)
    positions, by_lot = np.zeros(TRUTH + 1, POSITION), chance.permutation(size)
    owners = np.where(by_lot < size - rules.neutrals, seats - 1 - by_lot % seats, seats)
    if rules.deal == "draft":
        _draft(chance, board, owners, seats)
    truth = positions[TRUTH]
    truth["owners"][:size], truth["armies"][:size] = owners, np.where(owners == seats, NEUTRAL_ARMIES, 1)
    truth["held"], truth["put_out_by"], truth["entered"], truth["round"] = (
        np.bincount(owners, minlength=OWNERS),
        NONE,
        NONE,
        1,
    )
    truth["next_trade"] = {"none": 0, "escalating": 4, "fixed": USUAL_FIXED_TRADE}[rules.cards]
    _deal_goals(chance, world, board, rules, owners)
    knowledge = np.zeros(seats, KNOWLEDGE)
    knowledge["last_owner"], knowledge["savings"] = NONE, starting_armies(rules, size, seats) - size / seats
    rows = 2 * MOST_ROUNDS * int(np.count_nonzero(styles["work"]))
    inputs, scores = np.zeros((rows, 2, SEATS, FEATURES), np.float32), np.zeros((rows, 2, SEATS))
    reserves = np.maximum(0, starting_armies(rules, size, seats) - truth["held"])
    weights = np.frombuffer(world.base, np.float32, minds.shape[1])
    plans = np.zeros(PLANS, PLAN)
    rows, winner = play(world, positions, plans, knowledge, styles, minds, weights, reserves, inputs, scores)
    return inputs[:rows], scores[:rows], world.side[:SEATS].copy(), winner


def _draft(chance, board, owners, seats):
    """Deals all but the neutral countries again. Some claims are random, so that no two drafts are alike."""
    owners[owners < seats] = NONE
    for pick in range(np.count_nonzero(owners == NONE)):
        free, seat = np.flatnonzero(owners == NONE).tolist(), pick % seats
        position = Position(board, owners.tolist(), (), seat)
        owners[chance.choice(free) if chance.random() < _RANDOM_CLAIMS else claim(position, free)] = seat


def _deal_goals(chance, world, board, rules, owners):
    for seat in range(world.seats):
        kind = chance.integers(4) if rules.goal == "missions" else None
        if rules.goal == "capitals":
            world.wanted[:, chance.choice(np.flatnonzero(owners == seat))] = True
        elif rules.goal == "share":
            world.quota[seat], world.garrison[seat] = winning_share(rules, board.size), 1
        elif kind == 0 and world.pair_count:
            for number in world.pairs[chance.integers(world.pair_count)]:
                world.wanted[seat, list(board.continents[number].countries)] = True
        elif kind == 1:
            world.rival[seat] = (seat + chance.integers(1, world.seats)) % world.seats
        elif kind == 2 and world.seats > 2:
            world.quota[seat], world.garrison[seat] = world.counts[1], 2
        elif kind is not None:
            world.quota[seat], world.garrison[seat] = world.counts[0], 1
    world.wanted_count[:] = world.wanted.sum(axis=1)
