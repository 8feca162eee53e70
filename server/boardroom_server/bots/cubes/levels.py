"""The three strengths. Importing this loads neither numba nor numpy."""

import random
import threading
import time
from collections.abc import Sequence

from boardroom_protocol.seats import LEVELS
from boardroom_server.bots.cubes import beginner, lookahead
from boardroom_server.bots.cubes.engine import COMPILER
from boardroom_server.bots.cubes.position import FIELD_COUNT, PILE_COUNT, Position, fields_of
from boardroom_server.bots.cubes.verdict import Verdict

__all__ = ["Verdict", "is_warm", "think", "warm_up"]

_ADVANCED_DEPTH = 3
# Kept back from the time given, for noticing that it is up and for answering.
_RESERVE_SHARE, _MOST_RESERVE = 0.05, 0.02
# An engine that becomes ready during a move takes over, if it has this long.
_LEAST_ENGINE_SECONDS = 0.02


def warm_up() -> None:
    """Wait until Master's compiled engine is ready, or has failed to load."""
    COMPILER.wait()


def is_warm() -> bool:
    return COMPILER.is_ready


def think(
    moves: Sequence[int],
    level: str,
    seconds: float,
    seed: int,
    stop: threading.Event,
) -> Verdict:
    """Choose a pile in a legal, unfinished game, within `seconds`, or at once when `stop` is set.

    Until its engine is compiled, Master searches in plain Python.
    """
    if level not in LEVELS:
        raise ValueError(f"There is no level {level!r}.")
    if level == "master":
        COMPILER.start()
    deadline = time.perf_counter() + seconds - min(seconds * _RESERVE_SHARE, _MOST_RESERVE)
    position, chance = Position.after(moves), random.Random(seed)
    if level == "beginner":
        return beginner.choose(position, chance)
    if verdict := _decided(position):
        return verdict
    if level == "advanced":
        return lookahead.choose(position, chance, _ADVANCED_DEPTH, lambda: _is_due(deadline, stop))
    return _think_as_master(position, chance, deadline, stop)


def _think_as_master(position: Position, chance: random.Random, deadline: float, stop: threading.Event) -> Verdict:
    if not COMPILER.is_ready:

        def can_hand_over() -> bool:
            return COMPILER.is_ready and not _is_due(deadline - _LEAST_ENGINE_SECONDS, stop)

        verdict = lookahead.choose(position, chance, FIELD_COUNT, lambda: _is_due(deadline, stop) or can_hand_over())
        if verdict.value or not can_hand_over():
            return verdict
    from boardroom_server.bots.cubes.compiled import master

    return master.choose(position, chance, deadline, stop)


def _is_due(deadline: float, stop: threading.Event) -> bool:
    return stop.is_set() or time.perf_counter() >= deadline


def _decided(position: Position) -> Verdict | None:
    """The answer if the game ends with this move or the next, whatever is played."""
    playable = position.playable
    if wins := playable & position.own_threats:
        return Verdict(next(fields_of(wins)) % PILE_COUNT, "win", depth=1, nodes=1)
    if not position.safe:
        last_stand = playable & position.other_threats or playable
        return Verdict(next(fields_of(last_stand)) % PILE_COUNT, "loss", depth=2, nodes=1)
    return None
