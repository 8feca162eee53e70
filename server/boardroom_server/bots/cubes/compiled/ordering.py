"""Which move to try next. A ply's moves wait in `state.moves`, each as its merit and field in one number."""

from boardroom_server.bots.cubes.compiled.jit import Memory, inlined
from boardroom_server.bots.cubes.position import FIELD_COUNT

FIRST_CHOICE = 1 << 20
_HISTORY_LIMIT = 1 << 12


@inlined
def offer(state: Memory, cubes: int, place: int, field: int, merit: int) -> None:
    state.moves[cubes, place] = merit * FIELD_COUNT + field


@inlined
def field_at(state: Memory, cubes: int, place: int) -> int:
    return int(state.moves[cubes, place] & (FIELD_COUNT - 1))


@inlined
def merit_at(state: Memory, cubes: int, place: int) -> int:
    return int(state.moves[cubes, place] // FIELD_COUNT)


@inlined
def pick(state: Memory, cubes: int, place: int, count: int) -> int:
    """Bring the best of the moves not yet tried to this place, and return its field."""
    best = state.moves[cubes, place]
    for later in range(place + 1, count):
        move = state.moves[cubes, later]
        state.moves[cubes, later] = min(move, best)
        best = max(move, best)
    state.moves[cubes, place] = best
    return field_at(state, cubes, place)


@inlined
def past_merit(state: Memory, cubes: int, last: int, field: int) -> int:
    """How well this move has done so far, at all and as the reply to the last one."""
    return int(state.history[cubes & 1, field] + state.replies[cubes & 1, last, field])


@inlined
def credit_cutoff(state: Memory, cubes: int, last: int, place: int, reward: int) -> None:
    """Reward the move at this place, and blame those that were tried before it."""
    side = cubes & 1
    for tried in range(place + 1):
        field = field_at(state, cubes, tried)
        change = reward if tried == place else -reward
        state.history[side, field] += change - state.history[side, field] * reward // _HISTORY_LIMIT
        state.replies[side, last, field] += change - state.replies[side, last, field] * reward // _HISTORY_LIMIT
