"""Master: shares a move's time between the search and the solver."""

import math
import random
import threading
import time

from boardroom_server.bots.cubes.compiled.alarm import alarm, has_rung
from boardroom_server.bots.cubes.compiled.deepening import deepen
from boardroom_server.bots.cubes.compiled.jit import Memory
from boardroom_server.bots.cubes.compiled.network import SCORE_UNIT, read_weights
from boardroom_server.bots.cubes.compiled.solver import solve
from boardroom_server.bots.cubes.compiled.state import SLOWEST_WIN, new_state
from boardroom_server.bots.cubes.position import FIELD_COUNT, PILE_COUNT, Position, fields_of
from boardroom_server.bots.cubes.verdict import Value, Verdict

_OPENING_CUBES = 4
_OPENING_WHIM, _LATER_WHIM = SCORE_UNIT // 4, SCORE_UNIT // 32
# From this many cubes on, the solver has the middle part of the time. The search before it orders its moves.
_SOLVE_FROM = 30
_SOLVER_STARTS, _SOLVER_ENDS = 0.3, 0.7
# With one safe move there is nothing to choose, only a value to find if that is quick.
_FORCED_MOVE_SECONDS = 0.02
# Under a millisecond of search that no alarm ends: on a busy computer, a short time can pass before any is done.
_UNTIMED_NODES = 2_000
# What a move gets us when the opponent then falls short of a goal of the solver.
_GOALS: tuple[tuple[Value, int], ...] = (("draw", 1), ("win", 0))

# One table for the life of the process: what it holds about a position is true in any game.
_state = new_state(read_weights())
_one_at_a_time = threading.Lock()


def choose(position: Position, chance: random.Random, deadline: float, stop: threading.Event) -> Verdict:
    """There must be a safe move, and no winning one."""
    with _one_at_a_time:
        return choose_with(_state, position, chance, deadline, stop)


def choose_with(
    state: Memory, position: Position, chance: random.Random, deadline: float, stop: threading.Event
) -> Verdict:
    started, cubes, fields = time.perf_counter(), position.cubes, list(fields_of(position.safe))
    if len(fields) == 1:
        deadline = min(deadline, started + _FORCED_MOVE_SECONDS)
    whim = _OPENING_WHIM if cubes < _OPENING_CUBES else _LATER_WHIM
    state["whims"] = [chance.randint(0, whim) for _ in range(PILE_COUNT)]
    state["nodes"], state["depth"], state["best_score"], state["best_field"] = 0, 0, 0, fields[0]
    state["node_limit"] = _UNTIMED_NODES
    deepen(state, *position, cubes)

    def search_until(end: float) -> Value | None:
        with alarm(state, end, stop):
            deepen(state, *position, cubes)
        if abs(state["best_score"]) < SLOWEST_WIN:
            return None
        return "win" if state["best_score"] > 0 else "loss"

    def solve_until(end: float) -> Value | None:
        with alarm(state, end, stop):
            return solve_root(state, position)

    if cubes < _SOLVE_FROM:
        value = search_until(deadline)
    else:
        seconds = deadline - started
        value = (
            search_until(started + seconds * _SOLVER_STARTS)
            or solve_until(started + seconds * _SOLVER_ENDS)
            or search_until(deadline)
            # The search ends early once it has looked as far as the full board.
            or solve_until(deadline)
        )
    estimate = 1 / (1 + math.exp(-int(state["best_score"]) / SCORE_UNIT))
    return Verdict(int(state["best_field"]) % PILE_COUNT, value, int(state["depth"]), int(state["nodes"]), estimate)


def solve_root(state: Memory, position: Position) -> Value | None:
    """Prove the value before the alarm rings. `best_field` changes only for a move that is proved to be better."""
    favourite = int(state["best_field"])
    fields = sorted(fields_of(position.safe), key=lambda field: field != favourite)
    value: Value = "loss"
    for field in fields:
        # A move must first hold the draw, unless an earlier one does, and then win.
        for better, opponents_goal in _GOALS[value == "draw" :]:
            score = solve(state, *position.play(field), position.cubes + 1, field, opponents_goal)
            if has_rung(state):
                return None
            if score >= opponents_goal:
                break
            value, state["best_field"] = better, field
        if value == "win":
            break
    state["depth"] = FIELD_COUNT - position.cubes
    return value
