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
from boardroom_server.bots.cubes.compiled.glance import judge_move, judge_position
from boardroom_server.bots.cubes.compiled.intrinsics import lowest_field
from boardroom_server.bots.cubes.compiled.jit import Bits, Memory, compiled, inlined
from boardroom_server.bots.cubes.compiled.network import advance_sums
from boardroom_server.bots.cubes.compiled.ordering import FIRST_CHOICE, credit_cutoff, merit_at, offer, past_merit, pick
from boardroom_server.bots.cubes.compiled.state import SLOWEST_WIN, STATE, WIN
from boardroom_server.bots.cubes.compiled.table import key_of, recall, remember
from boardroom_server.bots.cubes.position import FIELD_COUNT, PILE_COUNT

# With fewer cubes, following up proves too little to be worth asking.
_FOLLOW_UP_FROM = 24
# Beyond the full depth, this many forcing moves in a row are still tried.
_EXTRA_FORCING_MOVES = 2
# Near the leaves, an estimate that beats beta by this much for each ply to go is trusted.
_TRUST_DEPTH, _TRUST_MARGIN = 4, 110
# There, a quiet move is skipped if the estimate is this far below alpha for each ply, or if it comes late.
_HOPELESS_DEPTH, _HOPELESS_MARGIN = 2, 100
_ALWAYS_TRIED = 3
# From this depth on, moves are ordered by the estimate of where they lead instead of by their past.
_GLANCE_DEPTH = 4
_FORCING_MERIT = 1024
_REWARD_PER_PLY = 24
# A quiet move loses plies by its place in the order, and any move one for each step that it looks worse than alpha.
_REDUCTION_DIVISOR = 1.8
_SHORTFALL_STEP, _MOST_SHORTFALL_STEPS = 120, 3
_REDUCTIONS = np.array(
    [
        [int(0.5 + math.log(max(depth, 1)) * math.log(place + 1) / _REDUCTION_DIVISOR) for place in range(PILE_COUNT)]
        for depth in range(FIELD_COUNT + 1)
    ],
    dtype=np.int8,
)


@inlined
def _is_not_worth_trying(depth: int, place: int, shortfall: int) -> bool:
    return place >= _ALWAYS_TRIED + depth * depth or (
        depth <= _HOPELESS_DEPTH and shortfall >= _HOPELESS_MARGIN * depth
    )


@inlined
def _reduction(depth: int, place: int, is_quiet: bool, is_scout: bool, shortfall: int) -> int:
    plies = (_REDUCTIONS[depth, place] if is_quiet else 0) - (0 if is_scout else 1)
    if depth >= _GLANCE_DEPTH:
        plies += max(-1, min(_MOST_SHORTFALL_STEPS, shortfall // _SHORTFALL_STEP))
    return int(max(0, min(depth - 1, plies)))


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
    standing = min(ceiling, judge_position(state, own, other, own_threats, other_threats, cubes))
    if depth <= -_EXTRA_FORCING_MOVES or (depth <= 0 and standing >= beta):
        return standing
    is_scout = beta - alpha == 1 and abs(beta) < SLOWEST_WIN - 1
    if is_scout and 0 < depth <= _TRUST_DEPTH and standing - _TRUST_MARGIN * depth >= beta:
        return (standing + beta) // 2

    # 4. Order the moves. Beyond the full depth, the choice is between a forcing move and the estimate.
    forcing = gaps_of_pairs(own, playable) | own_threats >> UP
    best, count = -WIN, 0
    if depth <= 0:
        best, moves = standing, moves & forcing
    while moves:
        field = lowest_field(moves)
        moves = without_lowest(moves)
        if field == hint:
            merit = FIRST_CHOICE
        elif depth >= _GLANCE_DEPTH:
            state.nodes += 1
            merit = judge_move(state, own, other, own_threats, other_threats, cubes, field)
        else:
            merit = past_merit(state, cubes, last, field) + (_FORCING_MERIT if forcing & bit(field) else 0)
        offer(state, cubes, count, field, merit)
        count += 1

    # 5. Try them: the first in full, the others at first only to see whether they are better.
    floor, ahead = max(alpha, best), depth - 1
    for place in range(count):
        field = pick(state, cubes, place, count)
        is_quiet = not forcing & bit(field)
        if is_scout and is_quiet and best > -SLOWEST_WIN and _is_not_worth_trying(depth, place, alpha - standing):
            continue
        mine, theirs = own | bit(field), other_threats & ~bit(field)
        threats = threats_after(own, other, own_threats, field)
        needs_full_search = True
        if place and depth > 0:
            less = _reduction(depth, place, is_quiet, is_scout, floor - merit_at(state, cubes, place))
            score = -search(state, other, mine, theirs, threats, cubes + 1, field, ahead - less, -floor - 1, -floor)
            if score > floor and less:
                score = -search(state, other, mine, theirs, threats, cubes + 1, field, ahead, -floor - 1, -floor)
            needs_full_search = floor < score < beta
        if needs_full_search:
            score = -search(state, other, mine, theirs, threats, cubes + 1, field, ahead, -beta, -floor)
        if state.nodes >= state.node_limit:
            return 0
        best = max(best, score)
        if score > floor:
            floor, hint = score, field
            if score >= beta:
                if depth > 0:
                    credit_cutoff(state, cubes, last, place, _REWARD_PER_PLY * depth)
                break
    best = min(best, ceiling)
    if depth > 0:
        remember(state, key, depth, alpha, beta, best, hint)
    return best
