"""Searches the root one ply deeper at a time, and keeps the best move so far in the state."""

from numba import int64, uint64, void

from boardroom_server.bots.cubes.compiled.bitboard import (
    bit,
    playable_fields,
    safe_fields,
    threats_after,
    without_lowest,
)
from boardroom_server.bots.cubes.compiled.intrinsics import lowest_field
from boardroom_server.bots.cubes.compiled.jit import Bits, Memory, compiled
from boardroom_server.bots.cubes.compiled.network import start_sums
from boardroom_server.bots.cubes.compiled.ordering import FIRST_CHOICE, offer, pick
from boardroom_server.bots.cubes.compiled.search import search
from boardroom_server.bots.cubes.compiled.state import SLOWEST_WIN, STATE, WIN
from boardroom_server.bots.cubes.position import FIELD_COUNT, PILE_COUNT

# A proof may be of a slow win. Looking this far in any case finds the quick one.
_LEAST_DEPTH = 5
# The root's first few moves get the full depth, the others one ply less until they look better.
_FAVOURITES = 3


@compiled(void(STATE, uint64, uint64, uint64, uint64, int64))
def deepen(state: Memory, own: Bits, other: Bits, own_threats: Bits, other_threats: Bits, cubes: int) -> None:
    """Go on from `state.depth` until the node limit or a proof. There must be a safe move, and no winning one.

    `state.whims` adds a little to each pile's estimate, so that games differ.
    """
    start_sums(state, own, other, cubes)
    moves, count = safe_fields(playable_fields(own | other), other_threats), 0
    while moves:
        field = lowest_field(moves)
        moves = without_lowest(moves)
        offer(state, cubes, count, field, FIRST_CHOICE if field == state.best_field else 0)
        count += 1
    for depth in range(state.depth + 1, FIELD_COUNT - cubes + 1):
        best, slowest_loss = -WIN, state.best_field
        for place in range(count):
            field = pick(state, cubes, place, count)
            mine, theirs = own | bit(field), other_threats & ~bit(field)
            threats = threats_after(own, other, own_threats, field)
            whim = state.whims[field % PILE_COUNT]
            floor = best if abs(best) >= SLOWEST_WIN else best - whim
            score = floor + 1
            if place:
                ahead = depth - (2 if place >= _FAVOURITES and depth > 2 else 1)
                score = -search(state, other, mine, theirs, threats, cubes + 1, field, ahead, -floor - 1, -floor)
            if score > floor:
                score = -search(state, other, mine, theirs, threats, cubes + 1, field, depth - 1, -WIN, -floor)
            if state.nodes >= state.node_limit:
                return
            if score > floor:
                best = score if abs(score) >= SLOWEST_WIN else score + whim
                # While only losing moves are known, one not yet tried may still hold.
                if score > -SLOWEST_WIN:
                    state.best_field, state.best_score = field, score
                slowest_loss = field
            offer(state, cubes, place, field, FIRST_CHOICE * depth + place if score > floor else score)
        state.depth = depth
        if best <= -SLOWEST_WIN:
            state.best_field, state.best_score = slowest_loss, best
        if abs(best) >= SLOWEST_WIN and depth >= _LEAST_DEPTH:
            return
