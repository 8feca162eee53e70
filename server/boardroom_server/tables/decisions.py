"""What each request means for a table: pure functions from its state to new facts, or to a `Refusal`."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any, assert_never

from msgspec import Struct

from boardroom_protocol import requests
from boardroom_protocol.base import Tagged
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import Control, Status
from boardroom_server.games.chance import Chance
from boardroom_server.games.interface import Seats, SeatsSet, check_seat_count
from boardroom_server.tables import seating
from boardroom_server.tables.entries import Configured, EntropyAdded, Opened, PaceSet, Started
from boardroom_server.tables.seating import Person
from boardroom_server.tables.state import TableState

Arrangement = requests.SetSeat | requests.RemoveSeat | requests.SetOptions | requests.Start
Deed = requests.Leave | requests.AddEntropy | requests.SetPace | requests.Act | Arrangement

_MOST_ENTROPY = 64


class Decision(Struct, frozen=True):
    """`facts` mixes the table's changes and the game's events. With none, nothing is written."""

    facts: Sequence[Tagged] = ()
    seat: int | None = None
    intent: Tagged | None = None
    files: Mapping[str, bytes] = {}


def create(state: TableState, person: Person, request: requests.Create, seed: bytes) -> Decision:
    check_seat_count(state.game, len(request.seats))
    seats: Seats = ()
    names = iter(request.names)
    for kind in request.seats:
        seats = (*seats, seating.new_seat(seats, kind, person, next(names, None) if kind == "me" else None))
    set_up = _set_up(state, request.options or {}, seats)
    facts = [Opened(state.game.name, person.id, seed), PaceSet(request.pace), *set_up.facts]
    return Decision(facts, files=set_up.files)


def decide(state: TableState, chance: Chance, person: Person, request: Deed) -> Decision:
    match request:
        case requests.Act():
            return _act(state, chance, person, request)
        case requests.Leave():
            return _leave(state, chance, person)
        case requests.AddEntropy():
            return _add_entropy(state, person, request.entropy)
        case requests.SetPace():
            if not state.is_member(person.id):
                raise Refusal(Code.NOT_YOUR_SEAT, "Only the table's players can set the pace.")
            return Decision([PaceSet(request.pace)])
    return _arrange(state, chance, person, request)


def play(state: TableState, chance: Chance, seat: int, intent: Tagged) -> Decision:
    """The way of every intent, a person's or a bot's."""
    return Decision(state.game.decide(state.position, state.seats, seat, intent, chance), seat, intent)


def set_presence(state: TableState, chance: Chance, player: str, control: Control) -> Decision:
    seats = seating.with_control(state.seats, state.seats_of(player), control)
    if seats == state.seats:
        return Decision()
    if not state.started:
        return Decision([SeatsSet(seats)])
    return Decision([SeatsSet(seats), *state.game.proceed(state.position, seats, chance, timed_out=False)])


def time_out(state: TableState, chance: Chance) -> Decision:
    return Decision(state.game.proceed(state.position, state.seats, chance, timed_out=True))


def _act(state: TableState, chance: Chance, person: Person, request: requests.Act) -> Decision:
    intent = state.game.intents.read(request.intent)
    own = state.seats_of(person.id)
    check_own_seat(state, person, request.seat)
    if not own:
        raise Refusal(Code.NOT_YOUR_SEAT, "You have no seat at this table, so you can only watch.")
    if not state.started:
        raise Refusal(Code.NOT_STARTED, "The game has not started yet.")
    progress = state.progress
    if request.prompt not in (None, progress.prompt):
        raise Refusal(Code.STALE, "The game has moved on since you chose that. Look again.")
    if request.seat is not None:
        return play(state, chance, request.seat, intent)
    meant = [seat for seat in own if seat in progress.waiting_on] or own
    if len(meant) > 1:
        raise Refusal(Code.SEAT_NEEDED, f"Say which of your seats acts: {', '.join(map(str, meant))}.")
    return play(state, chance, meant[0], intent)


def check_own_seat(state: TableState, person: Person, seat: int | None) -> None:
    if seat is not None and seat not in state.seats_of(person.id):
        raise Refusal(Code.NOT_YOUR_SEAT, f"Seat {seat} is not yours.")


def join(state: TableState, chance: Chance, person: Person) -> Decision:
    if state.is_member(person.id) or seating.OPEN_SEAT not in state.seats:
        return set_presence(state, chance, person.id, Control.PERSON)
    seat = seating.new_seat(state.seats, "me", person)
    return Decision([SeatsSet(seating.with_seat(state.seats, state.seats.index(seating.OPEN_SEAT), seat))])


def _leave(state: TableState, chance: Chance, person: Person) -> Decision:
    # In a running game absence has its grace, or going home would answer an open defence or vote.
    if state.status is Status.FINISHED:
        return set_presence(state, chance, person.id, Control.ABSENT)
    if state.started or person.id == state.creator or not state.seats_of(person.id):
        return Decision()
    return Decision([SeatsSet(tuple(seating.OPEN_SEAT if s.player == person.id else s for s in state.seats))])


def _add_entropy(state: TableState, person: Person, entropy: str) -> Decision:
    _check_waiting(state)
    if not state.is_member(person.id):
        raise Refusal(Code.NOT_YOUR_SEAT, "Only the table's players add to its chance.")
    if len(state.entropy) >= _MOST_ENTROPY:
        raise Refusal(Code.RATE_LIMITED, f"A table takes random bytes {_MOST_ENTROPY} times at most.")
    return Decision([EntropyAdded(person.id, entropy)])


def _arrange(state: TableState, chance: Chance, person: Person, request: Arrangement) -> Decision:
    if person.id != state.creator:
        raise Refusal(Code.NOT_CREATOR, "Only the player who made this table can change or start it.")
    _check_waiting(state)
    options, seats = state.setup.options, state.seats
    match request:
        case requests.Start():
            seats = seating.with_bots(seats)
            return Decision([SeatsSet(seats), Started(), *state.game.begin(state.position, seats, chance)])
        case requests.SetOptions():
            return _set_up(state, options | request.options, seats)
        case requests.RemoveSeat():
            return _set_up(state, options, _other_seats(state, request.seat))
        case requests.SetSeat():
            others = seats if request.seat == len(seats) else _other_seats(state, request.seat)
            check_seat_count(state.game, len(others) + 1)
            seat = seating.new_seat(others, request.kind, person, request.name)
            return _set_up(state, options, seating.with_seat(seats, request.seat, seat))
        case _:
            assert_never(request)


def _other_seats(state: TableState, number: int) -> Seats:
    """Refuses the seat of a guest who is here."""
    if number >= len(state.seats):
        raise Refusal(Code.BAD_SEATS, f"There is no seat {number}: the table has 0 to {len(state.seats) - 1}.")
    seat = state.seats[number]
    if seat.control == Control.PERSON and seat.player != state.creator:
        raise Refusal(Code.BAD_SEATS, f"{seat.name} has taken that seat.")
    return state.seats[:number] + state.seats[number + 1 :]


def _set_up(state: TableState, options: Mapping[str, Any], seats: Seats) -> Decision:
    check_seat_count(state.game, len(seats))
    setup = state.game.configure(options, len(seats))
    digests = {role: hashlib.sha256(data).hexdigest() for role, data in setup.attachments.items()}
    files = {digests[role]: data for role, data in setup.attachments.items()}
    return Decision([Configured(setup.options, digests), SeatsSet(seats)], files=files)


def _check_waiting(state: TableState) -> None:
    if state.started:
        raise Refusal(Code.ALREADY_STARTED, "The game has already started.")
