"""Asking to join without a link, on a server that is hosted from a window."""

import secrets
from collections.abc import Callable

from msgspec import Struct, field

from boardroom_protocol import messages
from boardroom_protocol.answers import Attendee, HostedTable, JoinAnswer, JoinAsked
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import Control
from boardroom_protocol.terms import MINUTE
from boardroom_server.limits import TokenBuckets
from boardroom_server.model.state import TableState
from boardroom_server.model.viewers import Viewer

_THIS_COMPUTER = ("127.0.0.1", "::/64")


class _Waiting(Struct):
    shown: HostedTable
    host: Viewer
    state: TableState
    askers: dict[str, Viewer] = field(default_factory=dict)


class JoinRequests:
    """Guests know a table by a random key. Its id would let them in, so they get that only from the host's yes."""

    def __init__(self, most_in_ten_minutes: int, on_change: Callable[[], None]) -> None:
        self._tables: dict[str, _Waiting] = {}
        self._asked = TokenBuckets(most_in_ten_minutes, 10 * MINUTE)
        self._on_change = on_change

    @property
    def shown(self) -> tuple[HostedTable, ...]:
        return tuple(waiting.shown for waiting in self._tables.values())

    def follow(self, state: TableState, creator: Viewer | None) -> None:
        """Only the tables of the person at this computer are shown, while they are there and have a seat open."""
        free = 0 if state.started or state.is_closed else sum(seat.control == Control.OPEN for seat in state.seats)
        is_host = creator is not None and creator.is_nearby and creator.address in _THIS_COMPUTER
        if creator is None or not is_host or not free or state.terms.public:
            return self.close(state.id)
        old = self._tables.get(state.id)
        shown = HostedTable(old.shown.key if old else secrets.token_hex(8), state.game.name, state.host, free)
        self._tables[state.id] = _Waiting(shown, creator, state, old.askers if old else {})
        if old is None or old.shown != shown:
            self._on_change()
        if old is not None and old.host is not creator:
            _tell_host(self._tables[state.id])

    def close(self, table: str) -> None:
        if (waiting := self._tables.pop(table, None)) is None:
            return
        self._on_change()
        if waiting.askers:
            for asker in waiting.askers.values():
                asker.send(JoinAnswer.of(None, messages.NOT_WAITING_FOR_GUESTS()))
            waiting.askers.clear()
            _tell_host(waiting)

    def ask(self, viewer: Viewer, key: str) -> None:
        waiting = next((each for each in self._tables.values() if each.shown.key == key), None)
        if waiting is None:
            raise Refusal(Code.UNKNOWN_TABLE, messages.NOT_WAITING_FOR_GUESTS())
        if viewer.person.id in waiting.state.barred:
            raise Refusal(Code.REMOVED, messages.REMOVED(name=waiting.shown.host))
        if waiting.askers.get(viewer.person.id) is viewer:
            return
        if not self._asked[viewer.address].take():
            raise Refusal(Code.RATE_LIMITED, messages.ASKS_TOO_OFTEN())
        self.withdraw(viewer)
        waiting.askers[viewer.person.id] = viewer
        _tell_host(waiting)

    def withdraw(self, viewer: Viewer) -> None:
        for waiting in self._tables.values():
            if waiting.askers.get(viewer.person.id) is viewer:
                del waiting.askers[viewer.person.id]
                _tell_host(waiting)

    def answer(self, viewer: Viewer, table: str, player: str, *, agree: bool) -> None:
        waiting = self._tables.get(table)
        if waiting is None or waiting.state.creator != viewer.person.id or player not in waiting.askers:
            raise Refusal(Code.BAD_SEATS, messages.NO_LONGER_ASKING_TO_JOIN())
        say = messages.JOIN_ACCEPTED if agree else messages.JOIN_DECLINED
        waiting.askers.pop(player).send(JoinAnswer.of(table if agree else None, say(name=waiting.shown.host)))
        _tell_host(waiting)


def _tell_host(waiting: _Waiting) -> None:
    people = tuple(Attendee(player, asker.person.name) for player, asker in waiting.askers.items())
    waiting.host.send(JoinAsked(waiting.state.id, people))
