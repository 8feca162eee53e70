"""A game of Cubes at one moment, and how an event leads to the next."""

from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from boardroom_protocol.cubes import events
from boardroom_protocol.cubes.notation import pile_number
from boardroom_server.games.cubes.board import Board


class State(Struct, frozen=True):
    board: Board = Board()
    started: bool = False
    prompt: int = 0
    take_back_asked_by: int | None = None
    ending: events.Ended | None = None
    has_gone_back: bool = False


def evolve(state: State, event: events.Event) -> State:
    match event:
        case events.Began():
            return _next(state, state.board)
        case events.Dropped(_, pile):
            return _next(state, state.board.with_cube(pile_number(pile)))
        case events.TakenBack(_, cubes):
            board = state.board
            for _ in range(cubes):
                board = board.without_last()
            return replace(_next(state, board), has_gone_back=True)
        case events.TakeBackAsked(seat):
            return replace(state, take_back_asked_by=seat)
        case events.TakeBackDeclined() | events.TakeBackLapsed():
            return replace(state, take_back_asked_by=None)
        case events.Ended():
            return _next(state, state.board, event)
        case events.SidesChanged() | events.StrengthSet():
            return state
        case _:
            assert_never(event)


def _next(state: State, board: Board, ending: events.Ended | None = None) -> State:
    """A wish to take back was about the old position, so it lapses."""
    return State(board, started=True, prompt=state.prompt + 1, ending=ending, has_gone_back=state.has_gone_back)
