"""Decisions that open a table, set it up and start it."""

import hashlib
from collections.abc import Mapping
from typing import Any, assert_never

from msgspec import msgpack
from msgspec.structs import asdict

from boardroom_protocol import messages, requests
from boardroom_protocol.chance import Chance
from boardroom_protocol.codec import convert
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import DEFAULT_LEVEL, Control, Pace, Seat, StandIn
from boardroom_protocol.terms import DAY, HOUR, MINUTE, Terms
from boardroom_protocol.text import shortened_input
from boardroom_server.games.interface import Seats, SeatsSet, Setup, check_seat_count
from boardroom_server.model import features, seating
from boardroom_server.model.decisions import flags
from boardroom_server.model.decisions.decision import (
    Decision,
    check_creator,
    check_seat_exists,
    check_waiting,
    in_old_colours,
    reseat,
)
from boardroom_server.model.entries import (
    Configured,
    EntropyAdded,
    Listed,
    Opened,
    PaceSet,
    Started,
    StartWanted,
    TermsSet,
)
from boardroom_server.model.seating import Person
from boardroom_server.model.state import TableState

Arrangement = requests.SetSeat | requests.RemoveSeat | requests.SetOptions | requests.Start

_MOST_ENTROPY_A_PLAYER = 64
_NEW_BOT = Seat(Control.BOT.value, level=DEFAULT_LEVEL)
_SECONDS = {"clock": (MINUTE, 30 * DAY), "grace": (1, HOUR)}


def create(state: TableState, person: Person, seed: bytes, request: requests.Create) -> Decision:
    check_seat_count(state.game, len(request.seats))
    set_up = flags.fitted(state, _set_up(state, request.options or {}, _new_seats(person, request)), person)
    return _opened(state, person, seed, request.pace, _changed_terms(Terms(), request.terms or {}), set_up)


def create_rematch(
    last: TableState, host: Person, asker: Person, state: TableState, seed: bytes, drawn: Mapping[str, Any]
) -> Decision:
    """With the very same map, even if the server's own copy has changed since. A random one is `drawn` anew."""
    seats = seating.for_rematch(last.seats, asker.id, last.barred)
    invited = sorted({host.id, *(seat.player for seat in seats if seat.player)} - {asker.id})
    features.check_can_show(last, asker)
    options = last.game.reseated(last.setup.options, seating.rematch_order(len(seats)))
    setup = Setup(options, last.setup.attachments)
    if undrawn := last.game.undrawn(options):
        setup = last.game.configure({**options, **undrawn, **drawn}, len(seats))
    set_up = configured(setup, seats).after(*(Listed(player, False) for player in invited))
    return _opened(state, host, seed, last.pace, last.terms, set_up)


def create_branch(then: TableState, person: Person, seed: bytes, request: requests.PlayOn) -> tuple[Decision, Seats]:
    """The first record, and the seats that follow the inherited ones."""
    seats = seating.with_flags(_new_seats(person, request), [seat.flag for seat in then.seats])
    terms = _changed_terms(Terms(), request.terms or {})
    features.check_can_show(then, person)
    return _opened(then, person, seed, request.pace, terms, configured(then.setup, seats)), seats


def arrange(state: TableState, chance: Chance, person: Person, request: Arrangement) -> Decision:
    check_creator(state, person)
    check_waiting(state)
    options, seats = state.setup.options, state.seats
    match request:
        case requests.Start(when_ready=True):
            return Decision([] if state.starts_when_ready else [StartWanted()])
        case requests.Start():
            return start(state, chance)
        case _ if state.branched and not (isinstance(request, requests.SetSeat) and request.seat < len(seats)):
            raise Refusal(Code.ALREADY_STARTED, messages.SETUP_IS_INHERITED())
        case requests.SetOptions():
            origins = _resized(state, request.seat_count)
            added = seating.OPEN_SEAT if _is_for_friends(state) else _NEW_BOT
            seats = tuple(added if origin is None else seats[origin] for origin in origins)
            options = state.game.reseated(options, origins)
            return _set_up(state, state.game.changed(options, request.options, len(seats)), seats)
        case requests.RemoveSeat():
            others, kept = _other_seats(state, request.seat), [n for n in range(len(seats)) if n != request.seat]
            return _set_up(state, state.game.reseated(options, kept), others)
        case requests.SetSeat():
            others = seats if request.seat == len(seats) else _other_seats(state, request.seat)
            check_seat_count(state.game, len(others) + 1)
            seat = seating.new_seat(others, request.kind, person, request.name)
            options = state.game.reseated(options, _resized(state, len(others) + 1))
            return _set_up(state, options, in_old_colours(state, seating.with_seat(seats, request.seat, seat)))
        case _:
            assert_never(request)


def is_ready(state: TableState) -> bool:
    """Whether everyone is there, and has had their say in the chance."""
    people = {state.creator, *state.seats_by_player}
    is_full = all(seat.control in (Control.PERSON, Control.BOT) for seat in state.seats)
    return is_full and people <= {added.player for added in state.entropy}


def start(state: TableState, chance: Chance) -> Decision:
    """Bots take the open seats."""
    started = Started(tuple(player for player in state.unlisted if player in state.seats_by_player))
    if state.branched is not None:
        seats = seating.with_bots(seating.with_flags(state.seats, state.branched.flags, keeps_open=False))
        return Decision([SeatsSet(seats), started, *state.game.proceed(state.position, seats, chance, timed_out=False)])
    seats = seating.with_bots(state.seats)
    return Decision([SeatsSet(seats), started, *state.game.begin(state.position, seats, chance)])


def set_terms(state: TableState, chance: Chance, person: Person, changes: Mapping[str, Any]) -> Decision:
    check_creator(state, person)
    terms = _changed_terms(state.terms, changes)
    if terms == state.terms:
        return Decision()
    if (terms.clock, terms.hints) != (state.terms.clock, state.terms.hints):
        check_waiting(state)
    seats = state.seats
    if terms.grace is None and state.terms.grace is not None:  # The bots that the grace time brought in leave too.
        waited_for = [number for number, seat in enumerate(seats) if seat.stand_in == StandIn.ABSENCE]
        seats = seating.changed(seats, waited_for, stand_in=None)
    return reseat(state, chance, seats).after(TermsSet(terms))


def set_pace(state: TableState, person: Person, pace: Pace) -> Decision:
    if not state.is_member(person.id):
        raise Refusal(Code.NOT_YOUR_SEAT, messages.PACE_IS_FOR_PLAYERS())
    return Decision([PaceSet(pace)] if pace != state.pace else [])


def add_entropy(state: TableState, person: Person, entropy: str) -> Decision:
    check_waiting(state)
    if not state.is_member(person.id):
        raise Refusal(Code.NOT_YOUR_SEAT, messages.ENTROPY_IS_FOR_PLAYERS())
    if sum(added.player == person.id for added in state.entropy) >= _MOST_ENTROPY_A_PLAYER:
        raise Refusal(Code.TOO_MANY, messages.TOO_MUCH_ENTROPY(most=_MOST_ENTROPY_A_PLAYER))
    return Decision([EntropyAdded(person.id, entropy)])


def _new_seats(person: Person, request: requests.Create | requests.PlayOn) -> Seats:
    seats: Seats = ()
    names = iter(request.names)
    for kind in request.seats:
        seats = (*seats, seating.new_seat(seats, kind, person, next(names, None) if kind == "me" else None))
    return seats


def _changed_terms(terms: Terms, changes: Mapping[str, Any]) -> Terms:
    """The ranges are checked here and not in the schema, so that a later release can widen them."""
    for name, value in changes.items():
        if name not in Terms.__struct_fields__:
            known = ", ".join(Terms.__struct_fields__)
            raise Refusal(Code.BAD_OPTION, messages.UNKNOWN_TERM(option=shortened_input(str(name)), known=known))
        try:
            terms = convert(asdict(terms) | {name: value}, Terms, "term")
        except Refusal as wrong:
            raise Refusal(Code.BAD_OPTION, messages.BAD_TERM(option=name, cause=wrong.text.args["cause"])) from None
    for name, (least, most) in _SECONDS.items():
        if (seconds := getattr(terms, name)) is not None and not least <= seconds <= most:
            raise Refusal(Code.BAD_OPTION, messages.TERM_OUT_OF_RANGE(option=name, least=least, most=most))
    return terms


def _opened(state: TableState, person: Person, seed: bytes, pace: Pace, terms: Terms, set_up: Decision) -> Decision:
    return set_up.after(Opened(state.game.name, person.id, seed, person.name), PaceSet(pace), TermsSet(terms))


def _resized(state: TableState, count: int | None) -> list[int | None]:
    """The number that each seat had, or None for a new one. Bots go before open seats, and later ones first."""
    seats, count = state.seats, len(state.seats) if count is None else count
    check_seat_count(state.game, count)
    if (people := sum(seat.is_persons for seat in seats)) > count:
        raise Refusal(Code.BAD_SEATS, messages.MORE_PEOPLE_THAN_SEATS(seats=count, people=people))
    by_claim = sorted(range(len(seats)), key=lambda n: (not seats[n].is_persons, seats[n] != seating.OPEN_SEAT))
    return [*sorted(by_claim[:count]), *[None] * (count - len(seats))]


def _is_for_friends(state: TableState) -> bool:
    return any(seat == seating.OPEN_SEAT or (seat.is_persons and seat.player != state.creator) for seat in state.seats)


def _other_seats(state: TableState, number: int) -> Seats:
    """Refuses the seat of a guest who is here."""
    check_seat_exists(state, number)
    seat = state.seats[number]
    if seat.control == Control.PERSON and seat.player != state.creator:
        raise Refusal(Code.BAD_SEATS, messages.SEAT_TAKEN(name=seat.name))
    return state.seats[:number] + state.seats[number + 1 :]


def _set_up(state: TableState, options: Mapping[str, Any], seats: Seats) -> Decision:
    check_seat_count(state.game, len(seats))
    return configured(state.game.configure(options, len(seats), state.setup), seats)


def configured(setup: Setup, seats: Seats) -> Decision:
    digests = {role: hashlib.sha256(data).hexdigest() for role, data in setup.attachments.items()}
    files = {digests[role]: data for role, data in setup.attachments.items()}
    # As the journal gives them back, with lists for tuples, so that a restart changes nothing.
    options = msgpack.decode(msgpack.encode(setup.options))
    return Decision([Configured(options, digests), SeatsSet(seats)], files=files)
