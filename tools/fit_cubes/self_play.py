"""Plays quick games, and labels their positions with how they turned out."""

import math
import random

import numpy as np

from boardroom_server.bots.cubes.compiled.deepening import deepen
from boardroom_server.bots.cubes.compiled.jit import Memory
from boardroom_server.bots.cubes.compiled.network import SCORE_UNIT
from boardroom_server.bots.cubes.compiled.state import NO_FIELD, SLOWEST_WIN, new_state
from boardroom_server.bots.cubes.position import PILE_COUNT, Position, fields_of

SAMPLE = np.dtype([("position", np.uint64, (4,)), ("chance", np.float32)], align=True)

_MOST_RANDOM_OPENING_MOVES = 7
_RANDOM_MOVE_SHARE = 0.04
_OPENING_CUBES = 14
_OPENING_WHIM, _LATER_WHIM = SCORE_UNIT // 2, SCORE_UNIT // 16
# The lambda of TD(lambda): how much of a label comes from later in the game rather than from its own search.
_HINDSIGHT = 0.6
# Decided positions teach little, so a game ends after this many in a row.
_PROOFS_TO_END = 4


def play_games(weights: Memory, games: int, nodes: int, seed: int) -> Memory:
    state, chance = new_state(weights), random.Random(seed)
    whims = np.random.default_rng(seed)
    return np.array([sample for _ in range(games) for sample in _game(state, nodes, chance, whims)], dtype=SAMPLE)


def _game(state: Memory, nodes: int, chance: random.Random, whims: np.random.Generator) -> list[tuple[Position, float]]:
    position, opening, proofs = Position(), chance.randint(0, _MOST_RANDOM_OPENING_MOVES), 0
    steps: list[tuple[Position, float | None, bool]] = []
    while (safe := position.safe) and proofs < _PROOFS_TO_END:
        cubes = position.cubes
        if position.playable & position.other_threats:
            steps.append((position, None, False))
            position = position.play(next(fields_of(safe)))
            continue
        state["whims"] = whims.integers(_OPENING_WHIM if cubes < _OPENING_CUBES else _LATER_WHIM, size=PILE_COUNT)
        state["nodes"], state["node_limit"], state["depth"], state["best_field"] = 0, nodes, 0, NO_FIELD
        deepen(state, *position, cubes)
        if not state["depth"]:
            break
        score = int(state["best_score"])
        proofs = proofs + 1 if abs(score) >= SLOWEST_WIN else 0
        explores = cubes < opening or chance.random() < _RANDOM_MOVE_SHARE
        steps.append((position, 1 / (1 + math.exp(-score / SCORE_UNIT)), explores or proofs > 0))
        position = position.play(chance.choice(list(fields_of(safe))) if explores else int(state["best_field"]))
    return _labelled(steps)


def _labelled(steps: list[tuple[Position, float | None, bool]]) -> list[tuple[Position, float]]:
    """A step is a position, its searched chance of winning (None for a block), and whether to ignore what followed."""
    samples: list[tuple[Position, float]] = []
    later: float | None = None
    for position, searched, stands_alone in reversed(steps):
        if later is not None:
            later = 1 - later
        if searched is not None:
            later = searched if stands_alone or later is None else searched + _HINDSIGHT * (later - searched)
            samples.append((position, later))
    return samples
