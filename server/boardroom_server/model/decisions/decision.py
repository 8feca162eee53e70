"""What a request or a timer comes to, and the steps that all decisions share."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from boardroom_protocol import messages
from boardroom_protocol.base import Tagged
from boardroom_protocol.chance import Chance
from boardroom_protocol.refusals import Code, Refusal
from boardroom_server.games.interface import Seats, SeatsSet
from boardroom_server.model.seating import Person, with_flags
from boardroom_server.model.state import TableState


class Decision(Struct, frozen=True):
    """`facts` mixes the table's changes and the game's events. With none, nothing is written."""

    facts: Sequence[Tagged] = ()
    seat: int | None = None
    intent: Tagged | None = None
    files: Mapping[str, bytes] = {}

    def after(self, *facts: Tagged) -> "Decision":
        return replace(self, facts=[*facts, *self.facts])


Decide = Callable[[TableState, Chance], Decision]


def play(state: TableState, chance: Chance, seat: int, intent: Tagged) -> Decision:
    """The way of every intent, a person's or a bot's."""
    return Decision(state.game.decide(state.position, state.seats, seat, intent, chance), seat, intent)


def reseat(state: TableState, chance: Chance, seats: Seats) -> Decision:
    """With what follows in the game: nobody waits for the answer of someone who has gone."""
    if seats == state.seats:
        return Decision()
    following = state.game.proceed(state.position, seats, chance, timed_out=False) if state.started else ()
    return Decision([SeatsSet(seats), *following])


def in_old_colours(state: TableState, seats: Seats) -> Seats:
    """At a table that goes on from another game, the armies keep their flags."""
    return seats if state.branched is None else with_flags(seats, state.branched.flags)


def check_creator(state: TableState, person: Person) -> None:
    if person.id != state.creator:
        raise Refusal(Code.NOT_CREATOR, messages.NOT_CREATOR())


def check_waiting(state: TableState) -> None:
    if state.started:
        raise Refusal(Code.ALREADY_STARTED, messages.ALREADY_STARTED())


def check_playing(state: TableState) -> None:
    if not state.started:
        raise Refusal(Code.NOT_STARTED, messages.NOT_STARTED())
    if state.progress.finished:
        raise Refusal(Code.GAME_OVER, messages.GAME_OVER())


def check_own_seat(state: TableState, person: Person, seat: int | None) -> None:
    if seat is not None and seat not in state.seats_of(person.id):
        raise Refusal(Code.NOT_YOUR_SEAT, messages.NOT_YOUR_SEAT(seat=seat))


def check_seat_exists(state: TableState, number: int) -> None:
    if number >= len(state.seats):
        raise Refusal(Code.BAD_SEATS, messages.NO_SUCH_SEAT(seat=number, last=len(state.seats) - 1))
