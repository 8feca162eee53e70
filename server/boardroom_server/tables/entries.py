"""The body of a journal record. Stored games hold these, so a field never changes its meaning."""

from typing import Any

import msgspec

from boardroom_protocol.base import Tagged, Value
from boardroom_protocol.seats import Pace
from boardroom_protocol.terms import Terms
from boardroom_server.games.interface import SeatsSet
from boardroom_server.store.journal import Record


class Opened(Tagged, frozen=True, tag="opened"):
    game: str
    creator: str
    seed: bytes
    host: str = ""


class Configured(Tagged, frozen=True, tag="configured"):
    """`attachments` holds a digest for each role."""

    options: dict[str, Any]
    attachments: dict[str, str]


class EntropyAdded(Tagged, frozen=True, tag="entropy_added"):
    player: str
    entropy: str


class PaceSet(Tagged, frozen=True, tag="pace_set"):
    pace: Pace


class Started(Tagged, frozen=True, tag="started"):
    pass


class TermsSet(Tagged, frozen=True, tag="terms_set"):
    terms: Terms


class Paused(Tagged, frozen=True, tag="paused"):
    """Its people have left while a clock ran."""


class Hinted(Tagged, frozen=True, tag="hinted"):
    seat: int


class Closed(Tagged, frozen=True, tag="closed"):
    pass


class Barred(Tagged, frozen=True, tag="barred"):
    player: str


class Listed(Tagged, frozen=True, tag="listed"):
    """Whether the table stands in that player's list."""

    player: str
    is_listed: bool


class MotionSet(Tagged, frozen=True, tag="motion_set"):
    """The vote on letting a bot play for `seat`, and the players who agree. Without a seat there is none."""

    seat: int | None = None
    agreed: tuple[str, ...] = ()


class RematchOpened(Tagged, frozen=True, tag="rematch_opened"):
    table: str
    by: str


Change = (
    Opened
    | Configured
    | SeatsSet
    | EntropyAdded
    | PaceSet
    | Started
    | TermsSet
    | Paused
    | Hinted
    | Closed
    | Barred
    | Listed
    | MotionSet
    | RematchOpened
)


class Entry(Value, frozen=True):
    """`cause` is the request's type, or what made the server act. `changes` apply before `events`.

    `draws` are (bound, result) pairs, and `counter` is the chance counter after them.
    With a clock, `served` is the server's running time, and `spent` what the clock took since the last record.
    """

    cause: str
    time: float
    revision: int
    counter: int
    seat: int | None = None
    intent: Any = None
    draws: tuple[tuple[int, int], ...] = ()
    changes: tuple[Change, ...] = ()
    events: tuple[Any, ...] = ()
    served: float = 0.0
    spent: float = 0.0


_decoder = msgspec.msgpack.Decoder(Entry)


def entry_of(record: Record) -> Entry:
    """Its intent and events are still plain maps: only the game can read those."""
    return _decoder.decode(record.body)
