"""C1-C9: what each intent leads to."""

from typing import assert_never

from msgspec.structs import replace

from boardroom_protocol.cubes import events, intents, messages
from boardroom_protocol.cubes.events import Ended, Ending, Event, Field
from boardroom_protocol.cubes.notation import PILES, pile_number
from boardroom_protocol.messages import GAME_OVER
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.words import Text
from boardroom_server.games.cubes.board import FIELDS, Board
from boardroom_server.games.cubes.state import State, evolve, with_cube
from boardroom_server.games.interface import Played, Seats, SeatsSet

Facts = list[Event | SeatsSet]


def decide(state: State, seats: Seats, seat: int, intent: intents.Intent) -> Facts:
    match intent:
        case intents.Drop():
            return _drop(state, seats, seat, intent)
        case intents.TakeBack():
            return _take_back(state, seats, seat)
        case intents.Consent(agree):
            if state.take_back_asked_by != 1 - seat:
                raise Refusal(Code.WRONG_PHASE, messages.NOBODY_ASKS())
            return [_taken_back(state, 1 - seat) if agree else events.TakeBackDeclined(seat)]
        case intents.ChangeSides():
            _check_computer(seats, seat, messages.SIDES_ARE_FIXED())
            if not may_change_sides(state, seats, seat):
                raise Refusal(Code.WRONG_PHASE, messages.NOT_COMPUTERS_CUBE())
            return [SeatsSet(seats[::-1]), events.SidesChanged(), events.TakenBack(1 - seat, 1)]
        case intents.SetStrength(level):
            _check_computer(seats, seat, messages.NO_STRENGTH())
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
        raise Refusal(Code.GAME_OVER, GAME_OVER())


def _check_computer(seats: Seats, seat: int, otherwise: Text) -> None:
    if not faces_computer(seats, seat):
        raise Refusal(Code.ILLEGAL_MOVE, otherwise)


def _drop(state: State, seats: Seats, seat: int, intent: intents.Drop) -> Facts:
    _check_running(state)
    if seat != (turn := state.board.turn):
        raise Refusal(Code.NOT_YOUR_TURN, messages.NOT_YOUR_TURN(name=seats[turn].name))
    happened, after = _drop_cube(state, seat, intent)
    return Played(happened, state, after)


def after_drop(state: State, intent: intents.Drop) -> State:
    """By the side to move, in a running game."""
    return _drop_cube(state, state.board.turn, intent)[1]


def _drop_cube(state: State, seat: int, intent: intents.Drop) -> tuple[list[Event], State]:
    board, pile = state.board, pile_number(intent.pile)
    board.check_room(pile)
    if intent.level is not None and intent.level != (free_level := board.height(pile) + 1):
        fault = messages.FIELD_TAKEN if intent.level < free_level else messages.NOTHING_UNDER
        raise Refusal(Code.ILLEGAL_MOVE, fault(pile=PILES[pile], level=free_level))
    dropped, after = events.Dropped(seat, PILES[pile]), with_cube(state, pile)
    ended = _ending(after.board, seat)
    return ([dropped], after) if ended is None else ([dropped, ended], evolve(after, ended))


def _ending(board: Board, seat: int) -> Ended | None:
    """If that seat's cube has brought one."""
    if mask := board.completed:
        fields = (divmod(field, len(PILES)) for field in range(FIELDS) if mask >> field & 1)
        return Ended(seat, Ending.LINE.value, tuple(Field(PILES[p], below + 1) for below, p in fields))
    return Ended(None, Ending.FULL_BOARD.value) if board.is_full else None


def _take_back(state: State, seats: Seats, seat: int) -> Facts:
    if not has_cube(state, seat):
        raise Refusal(Code.ILLEGAL_MOVE, messages.NOTHING_TO_TAKE_BACK())
    if state.take_back_asked_by is not None:
        raise Refusal(Code.WRONG_PHASE, messages.TAKE_BACK_WAITS())
    if is_away(seats, 1 - seat):
        raise Refusal(Code.WRONG_PHASE, messages.OPPONENT_AWAY(name=seats[1 - seat].name))
    other = seats[1 - seat]
    # Two people at one screen settle it between themselves.
    if other.is_persons and other.player != seats[seat].player:
        return [events.TakeBackAsked(seat)]
    return [_taken_back(state, seat)]


def _taken_back(state: State, seat: int) -> events.TakenBack:
    return events.TakenBack(seat, 2 if state.board.turn == seat else 1)
