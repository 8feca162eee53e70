"""Decisions on who has which flag."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from boardroom_protocol import EIGHT_SEATS, messages, requests
from boardroom_protocol.base import Tagged
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import FLAGS
from boardroom_protocol.text import quoted
from boardroom_server.games.interface import Seats, SeatsSet
from boardroom_server.model import features, seating
from boardroom_server.model.decisions.decision import Decision, check_own_seat, check_waiting
from boardroom_server.model.seating import FIRST_FLAGS, Person
from boardroom_server.model.state import TableState, applied
from boardroom_server.model.viewers import Visitor


def free_flags(state: TableState, player: str) -> tuple[str, ...]:
    """Those that this player can pick."""
    if state.started or state.branched is not None or not state.seats_of(player):
        return ()
    return tuple(flag for flag in FLAGS if all(seat.flag != flag for seat in state.seats))


def pick(state: TableState, person: Person, request: requests.PickFlag, present: Iterable[Visitor]) -> Decision:
    check_waiting(state)
    check_own_seat(state, person, request.seat)
    if not (own := state.seats_of(person.id)):
        raise Refusal(Code.NOT_YOUR_SEAT, messages.FLAG_IS_FOR_PLAYERS())
    if state.branched is not None:
        raise Refusal(Code.ALREADY_STARTED, messages.FLAGS_ARE_INHERITED())
    if request.flag not in FLAGS:
        raise Refusal(Code.BAD_SEATS, messages.UNKNOWN_FLAG(given=quoted(request.flag), known=", ".join(FLAGS)))
    number = own[0] if request.seat is None else request.seat
    if state.seats[number].flag == request.flag:
        return Decision()
    if holder := next((seat for seat in state.seats if seat.flag == request.flag), None):
        raise Refusal(Code.BAD_SEATS, messages.FLAG_TAKEN(name=holder.name))
    seats = seating.changed(state.seats, [number], flag=request.flag)
    features.check_can_show(replace(state, seats=seats), person, present)
    return Decision([SeatsSet(seats)])


def fitted(
    state: TableState,
    decision: Decision,
    person: Person,
    others: Collection[Visitor] = (),
    *,
    checks_others: bool = True,
) -> Decision:
    """The same, with only such flags as all these people's clients can draw, if there are enough of those.

    It is refused if the person's client could still not show the table, or with `checks_others` anybody's.
    """
    people = [person, *(other.person for other in others)]
    if all(map(features.shows_all, people)):
        return decision
    after = applied(state, decision.facts, decision.files)
    lacks_flags = any(EIGHT_SEATS not in each.features for each in people)
    if lacks_flags and (reflagged := _with_first_flags(decision, after)) is not decision:
        decision, after = reflagged, applied(state, reflagged.facts, reflagged.files)
    features.check_can_show(after, person, others if checks_others else ())
    return decision


def _with_first_flags(decision: Decision, after: TableState) -> Decision:
    branched = None if after.started else after.branched
    used = branched.flags if branched else [seat.flag for seat in after.seats]
    later = [flag for flag in used if flag and flag not in FIRST_FLAGS]
    if not later or len(used) > len(FIRST_FLAGS):
        return decision
    instead = dict(zip(later, (flag for flag in FIRST_FLAGS if flag not in used), strict=False))

    def seats_set(seats: Seats) -> SeatsSet:
        return SeatsSet(tuple(replace(seat, flag=instead.get(seat.flag, seat.flag)) for seat in seats))

    facts: list[Tagged] = [seats_set(fact.seats) if isinstance(fact, SeatsSet) else fact for fact in decision.facts]
    if not any(isinstance(fact, SeatsSet) for fact in facts):
        facts.append(seats_set(after.seats))
    if branched:
        facts.append(replace(branched, flags=tuple(instead.get(flag, flag) for flag in branched.flags)))
    return replace(decision, facts=facts)
