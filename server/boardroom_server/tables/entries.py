"""The body of a journal record. Stored games hold these, so a field never changes its meaning."""

from typing import Any

import msgspec

from boardroom_protocol.base import Tagged, Value
from boardroom_protocol.seats import Pace
from boardroom_server.games.interface import SeatsSet
from boardroom_server.store.journal import Record


class Opened(Tagged, frozen=True, tag="opened"):
    game: str
    creator: str
    seed: bytes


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


Change = Opened | Configured | SeatsSet | EntropyAdded | PaceSet | Started


class Entry(Value, frozen=True):
    """`cause` is the request's type, or what made the server act. `changes` apply before `events`.

    `draws` are (bound, result) pairs, and `counter` is the chance counter after them.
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


_decoder = msgspec.msgpack.Decoder(Entry)


def entry_of(record: Record) -> Entry:
    """Its intent and events are still plain maps: only the game can read those."""
    return _decoder.decode(record.body)
