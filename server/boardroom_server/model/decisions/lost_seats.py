"""Decisions on the seat of a guest whose token is gone. They are the one exception to F6."""

from boardroom_protocol import messages
from boardroom_protocol.chance import Chance
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import Control, StandIn, Status
from boardroom_server.model import seating
from boardroom_server.model.decisions.decision import Decision, reseat
from boardroom_server.model.entries import MotionSet, SeatReturned
from boardroom_server.model.seating import Person
from boardroom_server.model.state import TableState


def refusal_to_give_back(state: TableState, player: str, number: int) -> Refusal | None:
    """Why that watcher cannot have that person's seat of a running game."""
    seat = state.seats[number]
    if seat.player is None or seat.player == state.creator:
        return Refusal(Code.BAD_SEATS, messages.NOT_A_GUESTS_SEAT())
    if player == state.creator:
        return Refusal(Code.BAD_SEATS, messages.HOST_CANNOT_TAKE_SEATS())
    has_held_another = player in state.ever_seated and state.first_owner(player) != state.first_owner(seat.player)
    if has_held_another or player in state.seats_by_player:
        return Refusal(Code.BAD_SEATS, messages.HELD_ANOTHER_SEAT())
    if seat.control != Control.ABSENT:
        return Refusal(Code.BAD_SEATS, messages.OWNER_IS_HERE(name=seat.name))
    if number in state.progress.losers:
        return Refusal(Code.BAD_SEATS, messages.SEAT_IS_OUT(name=seat.name))
    return None


def holder_to_take_from(state: TableState, player: str) -> str | None:
    """Who has the seat that this player gets back just by joining."""
    holder = state.later_holder(player)
    return holder if holder and state.seats_of(holder) and state.status is Status.PLAYING else None


def pass_on(state: TableState, chance: Chance, holder: str, person: Person) -> Decision:
    """The seats keep their names and flags. A turn whose time has run out stays the bot's."""
    own = state.seats_of(holder)
    seats = seating.changed(state.seats, own, player=person.id, control=Control.PERSON.value, outside_bot=person.is_bot)
    seats = seating.changed(seats, [n for n in own if seats[n].stand_in != StandIn.CLOCK], stand_in=None)
    ended_vote = [MotionSet()] if state.motion.seat in own else []
    return reseat(state, chance, seats).after(SeatReturned(holder, person.id), *ended_vote)


def undo(state: TableState, chance: Chance, holder: str) -> Decision:
    """The seats wait for their holder before, so that nobody can cut the old token off."""
    before = state.earlier_holders[holder][-1]
    seats = seating.changed(state.seats, state.seats_of(holder), player=before, control=Control.ABSENT.value)
    return reseat(state, chance, seats).after(SeatReturned(holder, before))
