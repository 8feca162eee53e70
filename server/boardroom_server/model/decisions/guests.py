"""Decisions on who comes and goes."""

from collections.abc import Collection

from boardroom_protocol import messages
from boardroom_protocol.chance import Chance
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import Control, Status
from boardroom_server.model import features, seating
from boardroom_server.model.decisions import flags, lost_seats, stand_ins
from boardroom_server.model.decisions.decision import (
    Decision,
    check_creator,
    check_playing,
    check_seat_exists,
    in_old_colours,
    reseat,
)
from boardroom_server.model.entries import Barred, Closed, Listed, SeatPassed
from boardroom_server.model.seating import Person
from boardroom_server.model.state import TableState
from boardroom_server.model.viewers import Visitor


def refusal_to_join(state: TableState, player: str) -> Refusal | None:
    if state.archived is not None:
        return Refusal(Code.TABLE_CLOSED, messages.HOLDS_A_SAVED_GAME())
    if state.is_closed:
        return Refusal(Code.TABLE_CLOSED, messages.HOST_LEFT(name=state.host or messages.ITS_HOST()))
    if player in state.barred and not _is_their_finished_game(state, player):
        return Refusal(Code.REMOVED, messages.REMOVED(name=state.host or messages.ITS_HOST()))
    return None


def check_may_join(state: TableState, player: str) -> None:
    if refusal := refusal_to_join(state, player):
        raise refusal


def join(
    state: TableState, chance: Chance, person: Person, *, watch: bool = False, others: Collection[Visitor] = ()
) -> Decision:
    """A flag gives way to a player whose client cannot draw it, but not to a watcher."""
    check_may_join(state, person.id)
    if holder := lost_seats.holder_to_take_from(state, person.id):
        decision = lost_seats.pass_on(state, chance, holder, person)
    elif watch or state.is_member(person.id) or seating.OPEN_SEAT not in state.seats:
        decision = stand_ins.come_back(state, chance, person.id)
    else:
        seat = seating.new_seat(state.seats, "me", person)
        seats = seating.with_seat(state.seats, state.seats.index(seating.OPEN_SEAT), seat)
        decision = reseat(state, chance, in_old_colours(state, seats))
    if decision.facts or state.is_member(person.id):
        decision = flags.fitted(state, decision, person, others, checks_others=False)
    else:
        features.check_can_show(state, person)
    return decision.after(Listed(person.id, True)) if person.id in state.unlisted else decision


def leave(state: TableState, chance: Chance, person: Person) -> Decision:
    if state.status is Status.FINISHED:
        return stand_ins.mark_absent(state, chance, person.id)
    # In a running game absence has its grace, or going home would answer an open defence or vote.
    if state.started:
        return Decision()
    return close(state, chance) if person.id == state.creator else _free_seats(state, chance, person.id)


def forget(state: TableState, chance: Chance, person: Person) -> Decision:
    decision = leave(state, chance, person)
    is_theirs = state.is_member(person.id) or person.id in state.players
    is_listed = state.started and is_theirs and person.id not in state.unlisted
    return decision.after(Listed(person.id, False)) if is_listed else decision


def close(state: TableState, chance: Chance) -> Decision:
    return Decision([Closed()])


def refusal_to_remove(state: TableState, guest: str) -> Refusal | None:
    """Somebody with nothing at stake must not decide a rated game for those who play it."""
    if _is_their_finished_game(state, guest):
        return Refusal(Code.GAME_OVER, messages.FINISHED_GAME_IS_THEIRS())
    if not state.is_in_the_game(guest) or state.is_in_the_game(state.creator):
        return None
    if state.creator in state.players or state.stakes.unrated is None:
        return Refusal(Code.WRONG_PHASE, messages.HOST_NOT_IN_GAME())
    return None


def remove(state: TableState, chance: Chance, person: Person, guest: str, *, is_here: bool) -> Decision:
    """A bot takes the seat of a guest who is still in the game. One who has lost keeps their seat, and their place."""
    check_creator(state, person)
    if guest == person.id or not (is_here or state.is_member(guest)):
        raise Refusal(Code.BAD_SEATS, messages.NO_SUCH_GUEST())
    if refusal := refusal_to_remove(state, guest):
        raise refusal
    if not state.started:
        return _free_seats(state, chance, guest).after(Barred(guest))
    if not state.is_in_the_game(guest):
        return Decision([] if guest in state.barred else [Barred(guest)])
    if state.earlier_holders.get(guest):
        return lost_seats.undo(state, chance, guest).after(Barred(guest))
    seats = state.seats
    for number in state.seats_of(guest):
        seats = seating.with_seat(seats, number, seating.bot_seat(seats, seats[number].flag))
    passed = (SeatPassed(number, seats[number]) for number in state.seats_of(guest))
    return reseat(state, chance, seats).after(Barred(guest), *passed)


def refusal_to_seat(state: TableState, player: str, number: int) -> Refusal | None:
    """Why that watcher cannot have that seat of a running game."""
    seat = state.seats[number]
    if player in state.players:
        return Refusal(Code.BAD_SEATS, messages.SECOND_SEAT())
    if seat.control != Control.BOT or seat.player is not None:
        return Refusal(Code.BAD_SEATS, messages.NOT_A_BOTS_SEAT(name=seat.name))
    if number in state.progress.losers:
        return Refusal(Code.BAD_SEATS, messages.SEAT_IS_OUT(name=seat.name))
    if state.was_saved_whole and state.game.has_secrets(state.position):
        return Refusal(Code.BAD_SEATS, messages.SECRETS_WERE_SAVED())
    has_lost = state.creator in state.players and not state.is_in_the_game(state.creator)
    if has_lost and any(map(state.is_in_the_game, state.players)):
        return Refusal(Code.WRONG_PHASE, messages.HOST_CANNOT_GIVE_SEATS())
    return None


def refusal_of_wish(state: TableState, player: str, number: int) -> Refusal | None:
    is_bots = state.seats[number].player is None
    return (refusal_to_seat if is_bots else lost_seats.refusal_to_give_back)(state, player, number)


def check_wish(state: TableState, player: str, number: int) -> None:
    check_playing(state)
    check_seat_exists(state, number)
    if refusal := refusal_of_wish(state, player, number):
        raise refusal


def give_seat(state: TableState, chance: Chance, watcher: Person, number: int) -> Decision:
    check_wish(state, watcher.id, number)
    if owner := state.seats[number].player:
        return lost_seats.pass_on(state, chance, owner, watcher)
    seats = seating.taken_over(state.seats, number, watcher)
    return reseat(state, chance, seats).after(SeatPassed(number, seats[number]))


def _is_their_finished_game(state: TableState, player: str) -> bool:
    return state.status is Status.FINISHED and player in state.players


def _free_seats(state: TableState, chance: Chance, player: str) -> Decision:
    return reseat(state, chance, tuple(seating.OPEN_SEAT if seat.player == player else seat for seat in state.seats))
