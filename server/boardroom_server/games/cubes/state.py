"""A game of Cubes at one moment, and how an event leads to the next."""

from functools import reduce
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from boardroom_protocol.cubes import events
from boardroom_protocol.cubes.notation import PILES, SIDE, pile_number
from boardroom_server.games.cubes.board import Board


class State(Struct, frozen=True, gc=False):
    """`moves`, `piles` and `open_piles` are the board as views show it, worked out once for all viewers."""

    board: Board = Board()
    started: bool = False
    prompt: int = 0
    take_back_asked_by: int | None = None
    ending: events.Ended | None = None
    has_gone_back: bool = False
    moves: tuple[str, ...] = ()
    piles: dict[str, tuple[int, ...]] = {}
    open_piles: tuple[str, ...] = PILES


def evolve(state: State, event: events.Event) -> State:
    match event:
        case events.Dropped(_, pile):
            return with_cube(state, pile_number(pile))
        case events.Began():
            return _next(state)
        case events.TakenBack(_, cubes):
            earlier = reduce(with_cube, map(pile_number, state.moves[: len(state.moves) - cubes]), State())
            return replace(earlier, started=True, prompt=state.prompt + 1, has_gone_back=True)
        case events.TakeBackAsked(seat):
            return replace(state, take_back_asked_by=seat)
        case events.TakeBackDeclined() | events.TakeBackLapsed():
            return replace(state, take_back_asked_by=None)
        case events.Ended(winner):
            winners = (0, 1) if winner is None else (winner,)
            return _next(state, ending=replace(event, winners=winners, draw=winner is None))
        case events.SidesChanged() | events.StrengthSet():
            return state
        case _:
            assert_never(event)


def with_cube(state: State, pile: int) -> State:
    name, open_piles = PILES[pile], state.open_piles
    cubes = (*state.piles.get(name, ()), len(state.moves) % 2)
    if len(cubes) == SIDE:
        open_piles = tuple(filter(name.__ne__, open_piles))
    board, moves, piles = state.board.with_cube(pile), (*state.moves, name), state.piles | {name: cubes}
    return State(board, True, state.prompt + 1, None, None, state.has_gone_back, moves, piles, open_piles)


def _next(state: State, ending: events.Ended | None = None) -> State:
    """A wish to take back was about the old position, so it lapses."""
    return replace(state, started=True, prompt=state.prompt + 1, take_back_asked_by=None, ending=ending)
