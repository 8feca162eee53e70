"""The exact endgame solver: win, draw or loss, with no estimate anywhere."""

from numba import int64, uint64

from boardroom_server.bots.cubes.compiled.bitboard import (
    THIRD_LAYER,
    bit,
    playable_fields,
    safe_fields,
    threats_after,
    without_lowest,
)
from boardroom_server.bots.cubes.compiled.follow_up import CANNOT_WIN, LOSES, fate_of_mover
from boardroom_server.bots.cubes.compiled.intrinsics import count_bits, lowest_field
from boardroom_server.bots.cubes.compiled.jit import Bits, Memory, compiled
from boardroom_server.bots.cubes.compiled.ordering import FIRST_CHOICE, credit_cutoff, offer, past_merit, pick
from boardroom_server.bots.cubes.compiled.state import SLOWEST_WIN, STATE
from boardroom_server.bots.cubes.compiled.table import SOLVED, key_of, recall, remember
from boardroom_server.bots.cubes.position import FIELD_COUNT

_THREAT_MERIT, _THIRD_LAYER_MERIT = 1000, 2000
_REWARD_PER_EMPTY_FIELD = 4


@compiled(int64(STATE, uint64, uint64, uint64, uint64, int64, int64, int64))
def solve(
    state: Memory, own: Bits, other: Bits, own_threats: Bits, other_threats: Bits, cubes: int, last: int, goal: int
) -> int:
    """Does the side to move, which cannot win at once, reach `goal`: 0 for a draw, 1 for a win?

    It does if the result is at least `goal`. The result is a bound: -SLOWEST_WIN, 0 or SLOWEST_WIN, or beyond.
    It means nothing once the node limit is reached.
    """
    state.nodes += 1
    playable = playable_fields(own | other)
    moves = safe_fields(playable, other_threats)
    if not moves:
        return -SLOWEST_WIN if playable else 0
    if cubes >= FIELD_COUNT - 2:
        return 0
    if not without_lowest(moves):
        field = lowest_field(moves)
        threats = threats_after(own, other, own_threats, field)
        return -solve(state, other, own | moves, other_threats & ~moves, threats, cubes + 1, field, 1 - goal)
    fate = fate_of_mover(own, other, other_threats)
    if fate == LOSES:
        return -SLOWEST_WIN
    if fate == CANNOT_WIN and goal:
        return 0
    key = key_of(own, other)
    settled, score, hint = recall(state, key, SOLVED, goal - 1, goal)
    if settled:
        return score

    count = 0
    while moves:
        field = lowest_field(moves)
        moves = without_lowest(moves)
        threats = threats_after(own, other, own_threats, field)
        if not safe_fields(playable_fields(own | other | bit(field)), threats):
            return SLOWEST_WIN
        merit = _THREAT_MERIT * count_bits(threats) + _THIRD_LAYER_MERIT * count_bits(threats & THIRD_LAYER)
        offer(
            state, cubes, count, field, FIRST_CHOICE if field == hint else merit + past_merit(state, cubes, last, field)
        )
        count += 1

    best = -SLOWEST_WIN
    for place in range(count):
        field = pick(state, cubes, place, count)
        threats = threats_after(own, other, own_threats, field)
        score = -solve(state, other, own | bit(field), other_threats & ~bit(field), threats, cubes + 1, field, 1 - goal)
        if state.nodes >= state.node_limit:
            return 0
        best = max(best, score)
        if score >= goal:
            credit_cutoff(state, cubes, last, place, _REWARD_PER_EMPTY_FIELD * (FIELD_COUNT - cubes))
            hint = field
            break
    remember(state, key, SOLVED, goal - 1, goal, best, hint)
    return best
