"""Somebody who is connected, as the rest of the server sees them."""

from typing import Protocol

from msgspec import Struct

from boardroom_protocol.answers import Answer
from boardroom_server.model.seating import Person


class Viewer(Protocol):
    """One that `is_nearby` has come straight from a private network, through no tunnel or proxy."""

    person: Person
    address: str
    wants_chat: bool
    is_nearby: bool

    @property
    def is_open(self) -> bool: ...

    def send(self, answer: Answer) -> None:
        """Never waits and never raises: a slow reader is its own problem."""

    def displace(self) -> None:
        """The same player has joined over another connection, so this one ends."""


class Visitor(Struct, frozen=True):
    """`name` is the one to go by without a seat. `wants` is the seat that a watcher has asked for.

    `since` is on the clock that all nodes share, and says which of a player's connections is the newer.
    """

    person: Person
    name: str
    since: float
    wants: int | None = None
