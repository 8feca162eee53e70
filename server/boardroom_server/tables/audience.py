"""The connections that follow a table, and since when each player has been gone."""

from collections.abc import Callable, Iterator
from typing import Protocol

from msgspec import Struct

from boardroom_protocol.answers import Answer
from boardroom_server.tables.seating import Person, free_name
from boardroom_server.tables.state import TableState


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
    """`wants` is the seat that a watcher has asked for."""

    viewer: Viewer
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

    def add(self, viewer: Viewer) -> None:
        if not viewer.is_open or viewer in self:
            return
        old = self.present.get(viewer.person.id)
        self.present[viewer.person.id] = Attendance(viewer, old.wants if old else None)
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

    def names(self, state: TableState) -> dict[str, str]:
        """Players go by their seats' names, and no watcher can pass for one of them or for another watcher."""
        seated = {seat.player: seat.name for seat in reversed(state.seats)}
        taken, names = [seat.name for seat in state.seats], {}
        for player, attendance in self.present.items():
            names[player] = seated.get(player) or free_name(taken, attendance.viewer.person.name)
            taken.append(names[player])
        return names
