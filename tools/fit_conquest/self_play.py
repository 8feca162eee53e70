"""Deals games under many rules and maps, plays them, and labels each position with who went on to win."""

import numpy as np
from msgspec.structs import replace

from boardroom_protocol.conquest.options import CLASSIC, KSIRK
from boardroom_server.bots.conquest.compiled.loading import USUAL_FIXED_TRADE, new_world
from boardroom_server.bots.conquest.compiled.records import FEATURES, NONE, OWNERS, PLAN, POSITION, SEATS
from boardroom_server.bots.conquest.compiled.search import PLANS, POSITIONS, START
from boardroom_server.games.conquest.board import board_of, unpack_board
from boardroom_server.maps.library import MapLibrary
from tests.support.boards import grid_map
from tools.fit_conquest.playing import MOST_ROUNDS, play
from tools.fit_conquest.training import SAMPLE

_MAPS = {"world": 0.55, "spice-islands": 0.17, "europe": 0.14, "generated": 0.14}
_SEAT_COUNTS = {2: 0.22, 3: 0.12, 4: 0.34, 5: 0.1, 6: 0.22}
_CARDS = {"escalating": 0.48, "none": 0.45, "fixed": 0.07}
# Plain seats do not hunt for cards, so their games teach little about those.
_CARDS_OF_PLAIN_GAMES = {"escalating": 0.1, "none": 0.85, "fixed": 0.05}
_GOALS = {"world": 0.8, "missions": 0.13, "capitals": 0.07}
# How often an option differs from the rule set that goes with the cards.
_MIXED = 0.15
# The chance that each seat but one searches too. The others are plain.
_SEARCHING = {0.0: 0.6, 0.4: 0.3, 1.0: 0.1}
# The share of seats that are bolder than the evaluation says, and by how much. They teach it to expect attacks.
_BOLD_SEATS, _USUAL_DARING = 0.25, 0.4
# TD(λ): how much of a label comes from the turns after the next, over a whole round.
_LAMBDA_A_ROUND = 0.65


def _draw(chance, shares):
    return list(shares)[chance.choice(len(shares), p=list(shares.values()))]


def _rules(chance, work):
    cards = _draw(chance, _CARDS if work else _CARDS_OF_PLAIN_GAMES)
    usual, other = (KSIRK, CLASSIC) if cards == "none" else (CLASSIC, KSIRK)
    mixed = {name: getattr(other, name) for name in ("reinforce", "battle") if chance.random() < _MIXED}
    fortify = "adjacent" if chance.random() < (1 - _MIXED if cards == "none" else 0.6) else "connected"
    return replace(usual, cards=cards, fortify=fortify, goal=_draw(chance, _GOALS), **mixed)


def _board(chance, library):
    name = _draw(chance, _MAPS)
    if name != "generated":
        return unpack_board(library.packed(name))
    size = int(chance.integers(14, 90))
    return board_of(grid_map(size, max(1, size // int(chance.integers(4, 10))), int(chance.integers(1 << 30))))


def _deal_goals(chance, world, board, rules, owners):
    size = len(owners)
    for seat in range(world.seats):
        kind = chance.integers(4) if rules.goal == "missions" else None
        if rules.goal == "capitals":
            world.wanted[:, chance.choice(np.flatnonzero(owners == seat))] = True
        elif kind == 0 and len(board.continents) > 1:
            for number in chance.choice(len(board.continents), 2, replace=False):
                world.wanted[seat, list(board.continents[number].countries)] = True
        elif kind == 1:
            world.rival[seat] = (seat + chance.integers(1, world.seats)) % world.seats
        elif kind == 2 and world.seats > 2:
            world.quota[seat], world.garrison[seat] = -(-3 * size // 7), 2
        elif kind is not None:
            world.quota[seat], world.garrison[seat] = -(-4 * size // 7), 1
    world.wanted_count[:] = world.wanted.sum(axis=1)


def _play_game(chance, library, weights, work):
    board, rules, seats = _board(chance, library), _rules(chance, work), _draw(chance, _SEAT_COUNTS)
    world, size = new_world(board, rules, weights), len(board.names)
    world.seats, world.luck = seats, chance.integers(1 << 62)
    positions, owners = np.zeros(POSITIONS, POSITION), seats - 1 - chance.permutation(size) % seats
    start = positions[START]
    start["owners"][:size], start["armies"][:size], start["held"] = owners, 1, np.bincount(owners, minlength=OWNERS)
    start["put_out_by"], start["entered"], start["round"] = NONE, NONE, 1
    start["next_trade"] = {"none": 0, "escalating": 4, "fixed": USUAL_FIXED_TRADE}[rules.cards]
    _deal_goals(chance, world, board, rules, owners)
    armies = (50 - 5 * seats) * size // 42 if rules.reinforces_each_turn else 5 * size // (2 * seats)
    darings = chance.exponential(_USUAL_DARING, SEATS) * (chance.random(SEATS) < _BOLD_SEATS)
    inputs, scores = (
        np.zeros((MOST_ROUNDS * seats, SEATS, FEATURES), np.float32),
        np.zeros((MOST_ROUNDS * seats, SEATS)),
    )
    reserves = np.maximum(0, armies - start["held"])
    searchers = chance.random(SEATS) < (_draw(chance, _SEARCHING) if work else 0)
    searchers[chance.integers(seats)] = True
    rows, winner = play(world, positions, np.zeros(PLANS, PLAN), reserves, searchers, darings, work, inputs, scores)
    return _labelled(inputs[:rows], scores[:rows], searchers, winner)


def _labelled(inputs, scores, searchers, winner):
    samples = np.zeros(len(inputs), SAMPLE)
    if not len(samples):
        return samples
    living = np.isfinite(scores)
    estimates = np.exp(scores - scores.max(axis=1, keepdims=True))
    estimates /= estimates.sum(axis=1, keepdims=True)
    labels, label = np.zeros_like(estimates), estimates[-1] if winner == NONE else np.eye(SEATS)[winner]
    for row, carried in reversed(list(enumerate(_LAMBDA_A_ROUND ** (1 / (living & searchers).sum(axis=1))))):
        labels[row] = label
        label = carried * label + (1 - carried) * estimates[row]
    samples["inputs"], samples["living"], samples["chances"] = inputs * living[..., None], living, labels
    return samples


def play_games(weights, games, work, plain_games, seed):
    chance, library = np.random.default_rng(seed), MapLibrary()
    return np.concatenate([_play_game(chance, library, weights, each) for each in [work] * games + [0] * plain_games])
