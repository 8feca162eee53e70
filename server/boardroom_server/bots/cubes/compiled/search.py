"""Principal-variation search to a given depth.

A winning or losing score is always a proof: moves are searched less deeply or replaced by an estimate, but a
position is called lost only when every move was shown to lose.
"""

import math

import numpy as np
from numba import int64, uint64

from boardroom_server.bots.cubes.compiled.bitboard import (
    UP,
    bit,
    gaps_of_pairs,
    playable_fields,
    safe_fields,
    threats_after,
    without_lowest,
)
from boardroom_server.bots.cubes.compiled.follow_up import CANNOT_WIN, LOSES, fate_of_mover
from boardroom_server.bots.cubes.compiled.intrinsics import lowest_field
from boardroom_server.bots.cubes.compiled.jit import Bits, Memory, compiled, inlined
from boardroom_server.bots.cubes.compiled.network import advance_sums, estimate
from boardroom_server.bots.cubes.compiled.ordering import FIRST_CHOICE, credit_cutoff, offer, past_merit, pick
from boardroom_server.bots.cubes.compiled.state import SLOWEST_WIN, STATE, WIN
from boardroom_server.bots.cubes.compiled.table import key_of, recall, remember
from boardroom_server.bots.cubes.position import FIELD_COUNT, PILE_COUNT

# With fewer cubes, following up proves too little to be worth asking.
_FOLLOW_UP_FROM = 24
# Near the leaves, an estimate that beats beta by this much for each ply to go is trusted.
_TRUST_DEPTH, _TRUST_MARGIN = 4, 110
# From this depth on, moves are ordered by the estimate of where they lead instead of by their past.
_LOOK_FIRST_DEPTH = 4
_FORCING_MERIT = 1024
_REWARD_PER_PLY = 24
_REDUCTION_DIVISOR = 1.8
_REDUCTIONS = np.array(
    [
        [int(0.5 + math.log(max(depth, 1)) * math.log(place + 1) / _REDUCTION_DIVISOR) for place in range(PILE_COUNT)]
        for depth in range(FIELD_COUNT + 1)
    ],
    dtype=np.int8,
)


@compiled(int64(STATE, uint64, uint64, uint64, uint64, int64))
def _estimate(state: Memory, own: Bits, other: Bits, own_threats: Bits, other_threats: Bits, cubes: int) -> int:
    return estimate(state, own, other, own_threats, other_threats, cubes)


@inlined
def _merit_by_looking(
    state: Memory, own: Bits, other: Bits, own_threats: Bits, other_threats: Bits, cubes: int, field: int
) -> int:
    """The estimate after a move, and after the block that it forces, if any."""
    own_threats = threats_after(own, other, own_threats, field)
    own |= bit(field)
    other_threats &= ~own
    playable = playable_fields(own | other)
    replies = safe_fields(playable, own_threats)
    if not replies:
        return WIN
    advance_sums(state, other, own, cubes + 1, field)
    if not playable & own_threats:
        return -_estimate(state, other, own, other_threats, own_threats, cubes + 1)
    block = lowest_field(replies)
    other_threats = threats_after(other, own, other_threats, block)
    advance_sums(state, own, other | replies, cubes + 2, block)
    return _estimate(state, own, other | replies, own_threats & ~replies, other_threats, cubes + 2)


@compiled(int64(STATE, uint64, uint64, uint64, uint64, int64, int64, int64, int64, int64))
def search(
    state: Memory,
    own: Bits,
    other: Bits,
    own_threats: Bits,
    other_threats: Bits,
    cubes: int,
    last: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """The score for the side to move, which cannot win at once. It means nothing once the node limit is reached."""
    # 1. What is decided without trying a move.
    state.nodes += 1
    playable = playable_fields(own | other)
    moves = safe_fields(playable, other_threats)
    if not moves:
        return cubes + 2 - WIN if playable else 0
    if cubes >= FIELD_COUNT - 2:
        return 0

    # 2. A block that is due costs no depth, so the search never stops in the middle of an attack.
    if playable & other_threats:
        advance_sums(state, own, other, cubes, last)
        field = lowest_field(moves)
        threats = threats_after(own, other, own_threats, field)
        return -search(
            state, other, own | moves, other_threats & ~moves, threats, cubes + 1, field, depth, -beta, -alpha
        )

    ceiling = WIN
    if cubes >= _FOLLOW_UP_FROM:
        fate = fate_of_mover(own, other, other_threats)
        if fate == LOSES:
            return -SLOWEST_WIN
        if fate == CANNOT_WIN:
            if alpha >= 0:
                return 0
            ceiling = 0

    # 3. The table, and the estimate.
    key, hint = key_of(own, other), FIELD_COUNT
    if depth > 0:
        settled, score, hint = recall(state, key, depth, alpha, beta)
        if settled:
            return score
    advance_sums(state, own, other, cubes, last)
    standing = min(ceiling, _estimate(state, own, other, own_threats, other_threats, cubes))
    if depth <= 0:
        return standing
    narrow = beta - alpha == 1 and abs(beta) < SLOWEST_WIN - 1
    if narrow and depth <= _TRUST_DEPTH and standing - (_TRUST_MARGIN + state.tune[0]) * depth >= beta:
        return (standing + beta) // 2

    # 4. Order the moves.
    forcing = gaps_of_pairs(own, playable) | own_threats >> UP
    count = 0
    while moves:
        field = lowest_field(moves)
        moves = without_lowest(moves)
        if field == hint:
            merit = FIRST_CHOICE
        elif depth >= _LOOK_FIRST_DEPTH + state.tune[1]:
            state.nodes += 1
            merit = _merit_by_looking(state, own, other, own_threats, other_threats, cubes, field)
        else:
            merit = past_merit(state, cubes, last, field) + (_FORCING_MERIT if forcing & bit(field) else 0)
        offer(state, cubes, count, field, merit)
        count += 1

    # 5. Try them: the first in full, the others only to see whether they are better.
    best, best_field, floor = -WIN, hint, alpha
    for place in range(count):
        field = pick(state, cubes, place, count)
        quiet = not forcing & bit(field)
        if state.tune[2] and narrow and quiet and best > -SLOWEST_WIN and place >= state.tune[2] + depth * depth:
            continue
        if (
            state.tune[3]
            and narrow
            and quiet
            and best > -SLOWEST_WIN
            and depth <= 2
            and standing + state.tune[3] * depth <= alpha
        ):
            continue
        mine, theirs = own | bit(field), other_threats & ~bit(field)
        threats = threats_after(own, other, own_threats, field)
        score = floor + 1
        if place:
            reduction = min(depth - 1, _REDUCTIONS[depth, place] + state.tune[4]) if quiet else 0
            reduction = max(reduction, 0)
            score = -search(
                state, other, mine, theirs, threats, cubes + 1, field, depth - 1 - reduction, -floor - 1, -floor
            )
            if score > floor and reduction:
                score = -search(state, other, mine, theirs, threats, cubes + 1, field, depth - 1, -floor - 1, -floor)
        if not place or floor < score < beta:
            score = -search(state, other, mine, theirs, threats, cubes + 1, field, depth - 1, -beta, -floor)
        if state.nodes >= state.node_limit:
            return 0
        best = max(best, score)
        if score > floor:
            floor, best_field = score, field
            if score >= beta:
                credit_cutoff(state, cubes, last, place, _REWARD_PER_PLY * depth)
                break
    best = min(best, ceiling)
    remember(state, key, depth, alpha, beta, best, best_field)
    return best
