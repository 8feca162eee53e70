"""Decisions on hints and saved files, which can help a player."""

from boardroom_protocol import messages
from boardroom_protocol.chance import Chance
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import Status
from boardroom_server.model.decisions.decision import Decision, check_own_seat, check_playing
from boardroom_server.model.entries import Exported, Hinted
from boardroom_server.model.seating import Person
from boardroom_server.model.state import TableState


def seat_to_advise(state: TableState, person: Person, seat: int | None) -> int:
    check_playing(state)
    check_own_seat(state, person, seat)
    if not state.terms.hints:
        raise Refusal(Code.NO_HINTS, messages.NO_HINTS())
    awaited = [own for own in state.seats_of(person.id) if own in state.progress.waiting_on and seat in (None, own)]
    if not awaited:
        raise Refusal(Code.NOT_YOUR_TURN, messages.HINT_OUT_OF_TURN())
    return awaited[0]


def mark_hinted(state: TableState, chance: Chance, seat: int) -> Decision:
    return Decision([] if seat in state.hinted else [Hinted(seat, state.seats[seat].player)])


def mark_exported(state: TableState, chance: Chance, player: str) -> Decision:
    """A file lets its player try moves out, and that of a table's only person has the bots' secrets too."""
    is_first_whole = state.status is Status.PLAYING and state.players == {player} and not state.was_saved_whole
    return Decision([Exported(player)] if state.can_gain(player) or is_first_whole else [])
