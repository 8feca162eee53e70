"""Keeps a table from the clients that would show it wrongly."""

from collections.abc import Iterable
from operator import attrgetter

from boardroom_protocol import EIGHT_SEATS, TABLE_FEATURES, messages
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.words import Text
from boardroom_server.model.seating import FIRST_FLAGS, Person
from boardroom_server.model.state import TableState
from boardroom_server.model.viewers import Visitor

_SIX_FLAGS = {"", *FIRST_FLAGS}
_flag_of = attrgetter("flag")
_ALL = frozenset(TABLE_FEATURES)


def check_can_show(state: TableState, person: Person, others: Iterable[Visitor] = ()) -> None:
    """`others` are at the table too, and would be sent it."""
    if lacking := _lacking(state, person):
        raise Refusal(Code.NEEDS_UPDATE, messages.UPDATE_TO_PLAY(features=lacking))
    for other in others:
        if lacking := _lacking(state, other.person):
            raise Refusal(Code.NEEDS_UPDATE, messages.GUEST_MUST_UPDATE(name=other.name, features=lacking))


def shows_all(person: Person) -> bool:
    return _ALL.issubset(person.features)


def _lacking(state: TableState, person: Person) -> list[Text]:
    used = state.features
    if len(state.seats) > 6 or not _SIX_FLAGS.issuperset(map(_flag_of, state.seats)):
        used |= {EIGHT_SEATS}
    if not used:
        return []
    return [messages.FEATURES[name]() for name in TABLE_FEATURES if name in used and name not in person.features]
