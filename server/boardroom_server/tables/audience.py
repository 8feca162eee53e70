"""The connections that follow a table, and since when each player has been gone."""

from collections.abc import Callable, Iterator
from typing import Protocol

from msgspec import Struct

from boardroom_protocol.answers import Answer
from boardroom_protocol.text import name_key
from boardroom_server.games.interface import Seats
from boardroom_server.tables.seating import Person, free_name


class Viewer(Protocol):
    person: Person
    address: str
    wants_company: bool

    @property
    def is_open(self) -> bool: ...

    def send(self, answer: Answer) -> None:
        """Never waits and never raises: a slow reader is its own problem."""

    def displace(self) -> None:
        """The same player has joined over another connection, so this one ends."""


class Attendance(Struct):
    """`name` is the one to go by without a seat. `wants` is the seat that a watcher has asked for."""

    viewer: Viewer
    name: str
    wants: int | None = None


class Audience:
    def __init__(self, now: Callable[[], float]) -> None:
        self.present: dict[str, Attendance] = {}
        self._now = now
        self._gathered_at = now()
        self._left_at: dict[str, float] = {}

    def __iter__(self) -> Iterator[Viewer]:
        return iter([attendance.viewer for attendance in self.present.values()])

    def __contains__(self, viewer: Viewer) -> bool:
        attendance = self.present.get(viewer.person.id)
        return attendance is not None and attendance.viewer is viewer

    def __len__(self) -> int:
        return len(self.present)

    def add(self, viewer: Viewer, seats: Seats) -> None:
        if not viewer.is_open or viewer in self:
            return
        old = self.present.get(viewer.person.id)
        name = old.name if old else self._free_name(viewer.person, seats)
        self.present[viewer.person.id] = Attendance(viewer, name, old.wants if old else None)
        self._left_at.pop(viewer.person.id, None)
        if old is not None:
            old.viewer.displace()

    def remove(self, viewer: Viewer, *, is_member: bool) -> None:
        """A connection that was displaced takes nobody with it."""
        if viewer in self:
            del self.present[viewer.person.id]
            if is_member:
                self._left_at[viewer.person.id] = self._now()

    def gone_since(self, player: str) -> float | None:
        """None while the player is here. After a restart, everyone gets the full time to come back."""
        return None if player in self.present else self._left_at.get(player, self._gathered_at)

    def name_of(self, player: str, seats: Seats) -> str:
        """Players go by their seats' names, and no watcher can pass for one of them or for another watcher."""
        if seated := next((seat.name for seat in seats if seat.player == player), None):
            return seated
        attendance = self.present[player]
        if any(name_key(seat.name) == name_key(attendance.name) for seat in seats):
            attendance.name = self._free_name(attendance.viewer.person, seats)
        return attendance.name

    def _free_name(self, person: Person, seats: Seats) -> str:
        seated = {seat.player for seat in seats}
        watchers = (other.name for player, other in self.present.items() if player not in seated)
        return free_name([*(seat.name for seat in seats if seat.player != person.id), *watchers], person.name)
