"""C1-C9: what each intent leads to."""

from typing import assert_never

from msgspec.structs import replace

from boardroom_protocol.cubes import events, intents
from boardroom_protocol.cubes.events import Ended, Ending, Event, Field
from boardroom_protocol.cubes.notation import PILES, pile_number
from boardroom_protocol.refusals import Code, Refusal
from boardroom_server.games.cubes.board import FIELDS
from boardroom_server.games.cubes.state import State
from boardroom_server.games.interface import Seats, SeatsSet

Facts = list[Event | SeatsSet]


def decide(state: State, seats: Seats, seat: int, intent: intents.Intent) -> Facts:
    match intent:
        case intents.Drop():
            return _drop(state, seats, seat, intent)
        case intents.TakeBack():
            return _take_back(state, seats, seat)
        case intents.Consent(agree):
            if state.take_back_asked_by != 1 - seat:
                raise Refusal(Code.WRONG_PHASE, "Nobody is asking you to allow a take-back.")
            return [_taken_back(state, 1 - seat) if agree else events.TakeBackDeclined(seat)]
        case intents.ChangeSides():
            _check_computer(seats, seat, "There is no changing sides between two people.")
            if not may_change_sides(state, seats, seat):
                raise Refusal(Code.WRONG_PHASE, "You can change sides only when the last cube is the computer's.")
            return [SeatsSet(seats[::-1]), events.SidesChanged(), events.TakenBack(1 - seat, 1)]
        case intents.SetStrength(level):
            _check_computer(seats, seat, "Only the computer has a strength to set.")
            computer = replace(seats[1 - seat], level=level)
            changed = (seats[0], computer) if seat == 0 else (computer, seats[1])
            return [SeatsSet(changed), events.StrengthSet(1 - seat, level)]
        case intents.Resign():
            _check_running(state)
            return [Ended(1 - seat, Ending.RESIGNED.value)]
        case _:
            assert_never(intent)


def faces_computer(seats: Seats, seat: int) -> bool:
    return seats[seat].is_persons and not seats[1 - seat].is_persons


def may_change_sides(state: State, seats: Seats, seat: int) -> bool:
    return faces_computer(seats, seat) and bool(state.board.fields) and state.board.turn == seat


def is_away(seats: Seats, seat: int) -> bool:
    return seats[seat].is_persons and not seats[seat].is_attended


def has_cube(state: State, seat: int) -> bool:
    return len(state.board.fields) > seat


def _check_running(state: State) -> None:
    if state.ending is not None:
        raise Refusal(Code.GAME_OVER, "The game is over.")


def _check_computer(seats: Seats, seat: int, otherwise: str) -> None:
    if not faces_computer(seats, seat):
        raise Refusal(Code.ILLEGAL_MOVE, otherwise)


def _drop(state: State, seats: Seats, seat: int, intent: intents.Drop) -> Facts:
    _check_running(state)
    board = state.board
    if seat != board.turn:
        raise Refusal(Code.NOT_YOUR_TURN, f"Wait for {seats[board.turn].name} to move.")
    pile = pile_number(intent.pile)
    board.check_room(pile)
    free_level = board.height(pile) + 1
    if intent.level is not None and intent.level != free_level:
        fault = "That field is taken" if intent.level < free_level else "There is nothing under that field"
        raise Refusal(Code.ILLEGAL_MOVE, f"{fault}. The next cube on {PILES[pile]} goes to level {free_level}.")
    dropped, board = events.Dropped(seat, PILES[pile]), board.with_cube(pile)
    if mask := board.completed:
        fields = (divmod(field, len(PILES)) for field in range(FIELDS) if mask >> field & 1)
        return [dropped, Ended(seat, Ending.LINE.value, tuple(Field(PILES[p], below + 1) for below, p in fields))]
    return [dropped, Ended(None, Ending.FULL_BOARD.value)] if board.is_full else [dropped]


def _take_back(state: State, seats: Seats, seat: int) -> Facts:
    if not has_cube(state, seat):
        raise Refusal(Code.ILLEGAL_MOVE, "You have no cube on the board to take back.")
    if state.take_back_asked_by is not None:
        raise Refusal(Code.WRONG_PHASE, "A wish to take back is already waiting for its answer.")
    if is_away(seats, 1 - seat):
        raise Refusal(Code.WRONG_PHASE, f"{seats[1 - seat].name} is away, and cannot allow a take-back.")
    other = seats[1 - seat]
    # Two people at one screen settle it between themselves.
    if other.is_persons and other.player != seats[seat].player:
        return [events.TakeBackAsked(seat)]
    return [_taken_back(state, seat)]


def _taken_back(state: State, seat: int) -> events.TakenBack:
    return events.TakenBack(seat, 2 if state.board.turn == seat else 1)
