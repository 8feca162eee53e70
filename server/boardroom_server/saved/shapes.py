"""The lines of a saved game, as docs/saved-games.md describes them. A field never changes its meaning."""

from typing import Annotated, Any

from msgspec import Meta, field

from boardroom_protocol.answers import SeatView
from boardroom_protocol.base import Count, Index, Value
from boardroom_server.games.interface import Seats

FORMAT = "boardroom-game"
VERSION = 1
MEGABYTE = 1024 * 1024
MOST_BYTES, MOST_UNPACKED_BYTES, MOST_STEPS = 32 * MEGABYTE, 128 * MEGABYTE, 300_000
LONGEST_LINE = 6 * MEGABYTE


class BadFile(Exception):
    """The message names the cause, in sentences for the user."""


class SavedCommitment(Value, frozen=True):
    """The table's chance, in hex. Only a finished game has the seed."""

    hash: str
    entropy: tuple[str, ...]
    seed: str | None = None


class Header(Value, frozen=True):
    """`seats` are those of the start. With `viewers`, the file has only what those seats saw."""

    format: str
    version: int
    game: str
    options: dict[str, Any]
    seats: Seats
    chance: SavedCommitment
    attachments: dict[str, bytes] = field(default_factory=dict)
    viewers: tuple[Index, ...] | None = None


class Step(Value, frozen=True):
    """What one request came to. The seats change to `seats` before its events, and to `then_seats` after them.

    An `inherited` step was played in the game that this one goes on from, with that game's seed.
    A file with `viewers` has `views` and `stage`, and nothing that could tell more than they do.
    """

    revision: Count
    seats: Seats | None = None
    timed_out: bool = False
    seat: Index | None = None
    intent: Any = None
    draws: tuple[tuple[Count, Index], ...] = ()
    events: tuple[Any, ...] = ()
    then_seats: Seats | None = None
    inherited: bool = False
    views: tuple[SeatView, ...] = ()
    stage: Annotated[str, Meta(max_length=40)] = ""


class Trailer(Value, frozen=True):
    """`sha256` is that of all lines before it, each with one line feed."""

    sha256: str
