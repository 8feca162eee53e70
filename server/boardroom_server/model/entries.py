"""The body of a journal record. Stored games hold these, so a field never changes its meaning."""

from collections.abc import Sequence
from typing import Any, get_args

import msgspec
from msgspec import field

from boardroom_protocol.answers import SeatView
from boardroom_protocol.base import Tagged, Value
from boardroom_protocol.seats import Pace, Seat
from boardroom_protocol.terms import Terms
from boardroom_protocol.words import Text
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
    """`no_shows` were invited to this rematch, and have not come. Without the field, one unrates it for everyone."""

    no_shows: tuple[str, ...] | None = None


class StartWanted(Tagged, frozen=True, tag="start_wanted"):
    """The game is to begin as soon as everyone is ready."""


class TermsSet(Tagged, frozen=True, tag="terms_set"):
    terms: Terms


class Paused(Tagged, frozen=True, tag="paused"):
    """Its people have left while a clock ran."""


class PauseAsked(Tagged, frozen=True, tag="pause_asked"):
    """It counts against `seat`. The wish lapses at `until`, in served time."""

    player: str
    seat: int
    until: float


class PauseAgreed(Tagged, frozen=True, tag="pause_agreed"):
    player: str


class PauseBegun(Tagged, frozen=True, tag="pause_begun"):
    """It ends at `until`, in served time. One that `is_free` no longer counts against the seat that asked."""

    until: float
    is_free: bool = False


class PauseEnded(Tagged, frozen=True, tag="pause_ended"):
    """The pause, or the wish for one. With `player`, they have said so."""

    player: str | None = None


class TimeGiven(Tagged, frozen=True, tag="time_given"):
    """That player has made the turn of `seat` longer. Unless it `is_free`, it counts against that seat."""

    player: str
    seat: int
    seconds: int
    is_free: bool = False


PauseChange = PauseAsked | PauseAgreed | PauseBegun | PauseEnded | TimeGiven


class Hinted(Tagged, frozen=True, tag="hinted"):
    """Without `player`, it unrates the game for everyone."""

    seat: int
    player: str | None = None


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


class Exported(Tagged, frozen=True, tag="exported"):
    """The running game has been saved to a file. Without `player`, that unrates it for everyone."""

    player: str | None = None


class SeatPassed(Tagged, frozen=True, tag="seat_passed"):
    """In a running game, the creator has given a removed player's seat to a bot, or a bot's to a watcher."""

    seat: int
    to: Seat


class SeatReturned(Tagged, frozen=True, tag="seat_returned"):
    """The seats of player `old` go to `new`: the same person with another token, or an earlier holder."""

    old: str
    new: str


class Weakened(Tagged, frozen=True, tag="weakened"):
    """That seat's bot has made a move that was only as good as those of `level`."""

    seat: int
    level: str


class Restored(Tagged, frozen=True, tag="restored"):
    """The table comes from a backup. The old seed may have been revealed since, so it goes on with this one."""

    seed: bytes


class Decided(Tagged, frozen=True, tag="decided"):
    """Each seat's place, when the outcome was first settled. With `unrated`, why it counts for nobody.

    It does not count for the players in `excluded`, and those in `no_gain` can only lose by it. Each has its reason.
    Those who have `given_up` were placed last for that, before the game had a result.
    """

    places: tuple[int, ...]
    unrated: str | None = None
    excluded: dict[str, str] = field(default_factory=dict)
    no_gain: dict[str, str] = field(default_factory=dict)
    given_up: tuple[str, ...] = ()


class Branched(Tagged, frozen=True, tag="branched"):
    """The records up to `inherited` are copied from another game. Whoever sits down gets that game's `flags`."""

    inherited: int
    flags: tuple[str, ...]


class Archived(Tagged, frozen=True, tag="archived"):
    """The table only replays. The rules vouch for its records up to `legal_until`.

    With `viewers`, its records have no events, but what those seats saw.
    """

    legal_until: int
    viewers: tuple[int, ...] | None = None


class Seen(Tagged, frozen=True, tag="seen"):
    views: tuple[SeatView, ...]
    stage: str


Change = (
    Opened
    | Configured
    | SeatsSet
    | EntropyAdded
    | PaceSet
    | Started
    | StartWanted
    | TermsSet
    | Paused
    | PauseChange
    | Hinted
    | Closed
    | Barred
    | Listed
    | MotionSet
    | RematchOpened
    | Exported
    | SeatPassed
    | SeatReturned
    | Weakened
    | Restored
    | Decided
    | Branched
    | Archived
    | Seen
)


_CHANGES = frozenset(get_args(Change))


def parted(facts: Sequence[Tagged]) -> tuple[tuple[Change, ...], tuple[Tagged, ...]]:
    """The changes to the table, and the game's events."""
    changes: list[Any] = []
    events: list[Tagged] = []
    for fact in facts:
        (changes if type(fact) in _CHANGES else events).append(fact)
    return tuple(changes), tuple(events)


class Entry(Value, frozen=True):
    """`cause` is the request's type, or what made the server act. `changes` apply before `events`.

    `draws` are (bound, result) pairs, and `counter` is the chance counter after them.
    With a clock, `served` is the server's running time, and `spent` what the clock took since the last record.
    `stage` and `awaited` are what the record led to, for lists. A state is never made from them. The stage was stored
    in English before database 3.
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
    stage: Text | str | None = None
    awaited: tuple[int, ...] = ()


_decoder = msgspec.msgpack.Decoder(Entry)


def entry_of(record: Record) -> Entry:
    """Its intent and events are still plain maps: only the game can read those."""
    return _decoder.decode(record.body)
