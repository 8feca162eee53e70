"""What everyone at a table is told in words about a record."""

from collections.abc import Iterator

from boardroom_protocol import messages
from boardroom_protocol.seats import Status
from boardroom_protocol.words import Text
from boardroom_server.model import entries
from boardroom_server.model.seating import FIRST_FLAGS
from boardroom_server.model.state import TableState


def notices(before: TableState, state: TableState, entry: entries.Entry) -> Iterator[Text]:
    for change in entry.changes:
        match change:
            case entries.SeatReturned(_, new):
                say = messages.SEAT_GIVEN_BACK if before.later_holder(new) is None else messages.SEAT_TAKEN_BACK
                yield say(name=state.name_of(new))
            case entries.TermsSet(terms) if state.started and terms.private_messages != before.terms.private_messages:
                yield messages.PRIVATE_SWITCHED_ON() if terms.private_messages else messages.PRIVATE_IS_OFF()
            case entries.TimeGiven(player, number):
                yield messages.TIME_GIVEN(name=state.name_of(player), other=state.seats[number].name)
            case entries.PauseEnded(None) if state.status is Status.PLAYING:
                yield messages.PAUSE_OVER() if before.pause.is_on else messages.PAUSE_LAPSED()
            case entries.PauseEnded(str(player)):
                say = messages.PAUSE_ENDED_BY if before.pause.is_on else messages.PAUSE_DECLINED
                yield say(name=state.name_of(player))
    for old, seat in zip(before.seats, state.seats, strict=False) if entry.cause == "join" else ():
        if old.player and old.player == seat.player and old.flag not in FIRST_FLAGS and seat.flag in FIRST_FLAGS:
            yield messages.FLAG_REPLACED(name=seat.name)
