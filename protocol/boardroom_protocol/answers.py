"""What a server sends. Sets of words that may grow (status, control, code) are plain strings here."""

from typing import Any

from boardroom_protocol.base import Tagged, Value
from boardroom_protocol.seats import Seat

# In the handshake, so that a client can choose its token before it says hello.
SERVER_ID_HEADER = "Boardroom-Server"


class Welcome(Tagged, frozen=True, tag="welcome"):
    """`server` and `player` are lasting public ids; `token` is the player's secret."""

    protocol: int
    server: str
    games: tuple[str, ...]
    features: tuple[str, ...]
    player: str
    token: str


class Piece(Value, frozen=True):
    """Part of an attachment that is `size` bytes long in all."""

    data: bytes
    size: int


class PastEvents(Value, frozen=True):
    """The events of one record."""

    seq: int
    events: tuple[Any, ...]


class HistoryPage(Value, frozen=True):
    """Oldest first. `more` says that earlier records exist."""

    records: tuple[PastEvents, ...]
    more: bool


class Ok(Tagged, frozen=True, tag="ok"):
    """The request was carried out, and what it changed is on disk."""

    id: str
    table: str | None = None
    seq: int | None = None
    piece: Piece | None = None
    history: HistoryPage | None = None


class Refused(Tagged, frozen=True, tag="refused"):
    """The request changed nothing. After `unavailable` that is not known: send the same id again."""

    code: str
    message: str
    id: str | None = None


class SeatView(Value, frozen=True):
    """What one more of the player's seats sees."""

    seat: int
    view: Any
    events: tuple[Any, ...]


class Commitment(Value, frozen=True):
    """The table's chance, in hex. `entropy` is in mixing order; `seed` comes when the game has ended."""

    hash: str
    entropy: tuple[str, ...]
    seed: str | None = None


class Snapshot(Tagged, frozen=True, tag="snapshot"):
    """The whole table as one viewer may see it. `seat` is null for a watcher."""

    table: str
    seq: int
    prompt: int
    status: str
    you: tuple[int, ...]
    waiting_on: tuple[int, ...]
    seat: int | None
    view: Any
    events: tuple[Any, ...]
    views: tuple[SeatView, ...]
    game: str
    options: dict[str, Any]
    attachments: dict[str, str]
    creator: str
    seats: tuple[Seat, ...]
    pace: str
    chance: Commitment
    seconds_left: float | None = None


Answer = Welcome | Ok | Refused | Snapshot
ANSWERS: tuple[type[Answer], ...] = (Welcome, Ok, Refused, Snapshot)
