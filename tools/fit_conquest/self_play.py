"""Chooses games under many rules and maps, and labels each position with the side that went on to win."""

from functools import cache

import numpy as np
from msgspec.structs import replace

from boardroom_protocol.conquest.options import CLASSIC, KSIRK
from boardroom_server.bots.conquest.compiled.features import LARGEST_FITTED, USUAL_SIZE
from boardroom_server.bots.conquest.compiled.records import NONE
from boardroom_server.games.conquest.board import board_of, unpack_board
from boardroom_server.games.conquest.options import alternate_teams
from boardroom_server.maps.library import MapLibrary
from tests.support.boards import grid_map
from tools.fit_conquest.dealing import play_game
from tools.fit_conquest.playing import STYLE
from tools.fit_conquest.training import SAMPLE

_MAPS = {"world": 0.83, "spice-islands": 0.04, "europe": 0.08, "generated": 0.045, "large": 0.005}
_SIZES = {"generated": (16, 90), "large": (120, LARGEST_FITTED)}
_SEAT_COUNTS = {2: 0.09, 3: 0.06, 4: 0.54, 5: 0.04, 6: 0.24, 7: 0.01, 8: 0.02}
_CARDS = {"escalating": 0.54, "none": 0.41, "fixed": 0.05}
_GOALS = {"world": 0.82, "missions": 0.11, "capitals": 0.05, "share": 0.02}
# How often an option differs from the rule set that goes with the cards, and how often each of the others is on.
_MIXED, _FOG, _TEAMS, _HOUSE_RULE = 0.07, 0.42, 0.1, 0.03
_DRAFTS, _LARGEST_DRAFTED = 0.25, 60
# The chance that each seat but one searches too. The others are plain.
_SEARCHING = {0.0: 0.82, 0.4: 0.12, 1.0: 0.06}
# The share of seats that are bolder than the evaluation says, and by how much. They teach it to expect attacks.
_BOLD_SEATS, _USUAL_DARING = 0.12, 0.2
_PLAIN_ROUNDS, _WHIMS = 0.03, 0.15
# Of the seats that do not search: (caution, cares, land, largest_prey, hoards).
_CLUB_PLAYER, _HUNTER, _CARD_HOARDER = (0, 0, 0.6, 3, True), (0, 0, 0.45, 24, True), (0, 0, 0.1, 24, True)
_EAGER, _RAIDER, _TURTLE = (0.0, 0.0, 0, 0, False), (-0.2, 0.0, 0, 0, False), (0.2, 1.0, 0, 0, False)
_PLAIN_STYLES = {_CLUB_PLAYER: 0.5, _HUNTER: 0.2, _CARD_HOARDER: 0.1, _EAGER: 0.1, _RAIDER: 0.04, _TURTLE: 0.06}
# TD(λ): how much of a label comes from the turns after the next, over a whole round.
_LAMBDA_A_ROUND = 0.65


def _draw(chance, shares):
    return list(shares)[chance.choice(len(shares), p=list(shares.values()))]


def _rules(chance, size, seats):
    cards = _draw(chance, _CARDS)
    usual, other = (KSIRK, CLASSIC) if cards == "none" else (CLASSIC, KSIRK)
    chosen = {name: getattr(other, name) for name in ("reinforce", "battle") if chance.random() < _MIXED}
    chosen["fortify"] = "adjacent" if chance.random() < (1 - _MIXED if cards == "none" else 0.4) else "connected"
    rules = replace(usual, cards=cards, goal=_draw(chance, _GOALS), fog=chance.random() < _FOG, **chosen)
    if size <= _LARGEST_DRAFTED and chance.random() < _DRAFTS:
        rules = replace(rules, deal="draft")
    house_rules = {
        "luck": "none",
        "card_cap": 15,
        "neutrals": int(chance.integers(min(size // 3, size - 2 * seats) + 1)),
    }
    rules = replace(rules, **{name: value for name, value in house_rules.items() if chance.random() < _HOUSE_RULE})
    if seats > 3 and rules.goal != "missions" and chance.random() < _TEAMS:
        return replace(rules, teams=alternate_teams(seats, 2 + (seats == 6 and chance.random() < 0.5)))
    return rules


@cache
def built_in(name):
    return unpack_board(MapLibrary().packed(name))


def _board(chance):
    name = _draw(chance, _MAPS)
    if name not in _SIZES:
        return built_in(name)
    size = int(chance.integers(*_SIZES[name]))
    return board_of(grid_map(size, max(1, size // int(chance.integers(4, 10))), int(chance.integers(1 << 30))))


def plain_styles(chance, seats):
    styles = np.zeros(seats, STYLE)
    styles[["caution", "cares", "land", "largest_prey", "hoards"]] = [_draw(chance, _PLAIN_STYLES) for _ in styles]
    return styles


def _play(chance, minds, work):
    board, seats = _board(chance), _draw(chance, _SEAT_COUNTS)
    styles, searchers = plain_styles(chance, seats), chance.random(seats) < _draw(chance, _SEARCHING)
    searchers[chance.integers(seats)] = True
    styles["work"] = searchers * work * (board.size / USUAL_SIZE) ** 0.7
    styles["plain_rounds"], styles["whims"] = _PLAIN_ROUNDS, _WHIMS
    styles["daring"] = chance.exponential(_USUAL_DARING, seats) * (chance.random(seats) < _BOLD_SEATS)
    rules = _rules(chance, board.size, seats)
    return _labelled(*play_game(chance, board, rules, styles, minds), searchers.sum(), rules)


def _labelled(inputs, scores, sides, winner, searchers, rules):
    """Under fog, what a seat saw is labelled by how the game really stood."""
    samples = np.zeros(scores.shape[:2], SAMPLE)
    if not len(samples):
        return samples.ravel()
    living, together = np.isfinite(scores), sides[:, None] == sides
    estimates = np.exp(scores[:, 0] - scores[:, 0].max(axis=1, keepdims=True))
    estimates = estimates @ together / estimates.sum(axis=1, keepdims=True)
    labels, label = np.zeros_like(estimates), estimates[-1] if winner == NONE else together[winner]
    rows_a_seat = 1 if rules.reinforces_each_turn else 2
    for row in reversed(range(len(labels))):
        labels[row], carried = label, _LAMBDA_A_ROUND ** (1 / min(searchers, living[row, 0].sum()) / rows_a_seat)
        label = carried * label + (1 - carried) * estimates[row]
    samples["inputs"], samples["living"] = np.where(living[..., None], inputs, 0), living
    samples["chances"], samples["sides"] = labels[:, None], sides
    return samples[:, : 1 + rules.fog].ravel()


def play_games(minds, games, work, seed):
    chance = np.random.default_rng(seed)
    return np.concatenate([_play(chance, minds, work) for _ in range(games)])
