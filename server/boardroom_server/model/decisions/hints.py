"""Who may have a hint."""

from boardroom_protocol.chance import Chance
from boardroom_protocol.refusals import Code, Refusal
from boardroom_server.model.decisions.decision import Decision, check_own_seat, check_playing
from boardroom_server.model.entries import Hinted
from boardroom_server.model.seating import Person
from boardroom_server.model.state import TableState


def seat_to_advise(state: TableState, person: Person, seat: int | None) -> int:
    check_playing(state)
    check_own_seat(state, person, seat)
    if not state.terms.hints:
        raise Refusal(Code.NO_HINTS, "This table does not allow hints.")
    awaited = [own for own in state.seats_of(person.id) if own in state.progress.waiting_on and seat in (None, own)]
    if not awaited:
        raise Refusal(Code.NOT_YOUR_TURN, "A hint is for when the game waits for you.")
    return awaited[0]


def mark(state: TableState, chance: Chance, seat: int) -> Decision:
    return Decision([] if seat in state.hinted else [Hinted(seat, state.seats[seat].player)])
