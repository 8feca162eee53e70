"""The connections that follow a table, and since when each player has been gone."""

import time
from collections.abc import Iterator
from typing import Protocol

from boardroom_protocol.answers import Answer
from boardroom_server.tables.seating import Person


class Viewer(Protocol):
    person: Person

    @property
    def is_open(self) -> bool: ...

    def send(self, answer: Answer) -> None:
        """Never waits and never raises: a slow reader is its own problem."""

    def displace(self) -> None:
        """The same player has joined over another connection, so this one ends."""


class Audience:
    def __init__(self) -> None:
        self._viewers: dict[str, Viewer] = {}
        self._gathered_at = time.monotonic()
        self._left_at: dict[str, float] = {}

    def __iter__(self) -> Iterator[Viewer]:
        return iter(list(self._viewers.values()))

    def __contains__(self, viewer: Viewer) -> bool:
        return self._viewers.get(viewer.person.id) is viewer

    def __len__(self) -> int:
        return len(self._viewers)

    def add(self, viewer: Viewer) -> None:
        if not viewer.is_open:
            return
        old = self._viewers.get(viewer.person.id)
        self._viewers[viewer.person.id] = viewer
        self._left_at.pop(viewer.person.id, None)
        if old is not None and old is not viewer:
            old.displace()

    def remove(self, viewer: Viewer, *, has_seat: bool) -> None:
        """A connection that was displaced takes nobody with it."""
        if viewer in self:
            del self._viewers[viewer.person.id]
            if has_seat:
                self._left_at[viewer.person.id] = time.monotonic()

    def gone_since(self, player: str) -> float | None:
        """None while the player is here. After a restart, everyone gets the full time to come back."""
        return None if player in self._viewers else self._left_at.get(player, self._gathered_at)
