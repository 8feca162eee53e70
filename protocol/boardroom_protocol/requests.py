"""What a client sends."""

from typing import Annotated, Any

from msgspec import Meta

from boardroom_protocol.base import Index, Tagged
from boardroom_protocol.seats import Pace, SeatKind

MAX_ID_BYTES = 64


class Hello(Tagged, frozen=True, tag="hello"):
    """The first message. Without a token the server makes a new player."""

    protocol: int
    name: str
    token: str | None = None
    flag: str | None = None


class Request(Tagged, frozen=True):
    id: Annotated[str, Meta(max_length=MAX_ID_BYTES)]


class Create(Request, frozen=True, tag="create"):
    """Open a waiting table. `names` names the `me` seats, in order."""

    game: str
    seats: tuple[SeatKind, ...]
    options: dict[str, Any] | None = None
    names: tuple[str, ...] = ()
    pace: Pace = "instant"


class TableRequest(Request, frozen=True):
    table: str


class Join(TableRequest, frozen=True, tag="join"):
    """Return to one's own seats, or take an open one, or else watch."""


class Leave(TableRequest, frozen=True, tag="leave"):
    """Stop getting snapshots. A guest at a waiting table also gives up the seat."""


class SetSeat(TableRequest, frozen=True, tag="set_seat"):
    """Change a seat of a waiting table; the number after the last adds one."""

    seat: Index
    kind: SeatKind
    name: str | None = None


class RemoveSeat(TableRequest, frozen=True, tag="remove_seat"):
    """Take a seat away from a waiting table."""

    seat: Index


class SetOptions(TableRequest, frozen=True, tag="set_options"):
    """Change some options of a waiting table."""

    options: dict[str, Any]


class AddEntropy(TableRequest, frozen=True, tag="add_entropy"):
    """Mix one's own random bytes into a waiting table's chance."""

    entropy: Annotated[str, Meta(pattern="^([0-9a-f]{2}){1,32}$(?!\\n)")]


class Start(TableRequest, frozen=True, tag="start"):
    """Begin the game, with bots in the seats still open."""


class SetPace(TableRequest, frozen=True, tag="set_pace"):
    """Set how long the bots pause between moves."""

    pace: Pace


class Act(TableRequest, frozen=True, tag="act"):
    """Make a move. Each game has its own intents. `after` names the request that it must not overtake."""

    intent: dict[str, Any]
    seat: Index | None = None
    prompt: int | None = None
    after: Annotated[str, Meta(max_length=MAX_ID_BYTES)] | None = None


class GetAttachment(TableRequest, frozen=True, tag="get_attachment"):
    """Ask for a piece of a file that the table uses, such as its map."""

    digest: str
    offset: Index = 0


class GetHistory(TableRequest, frozen=True, tag="get_history"):
    """Ask for the newest page of events before `before`, as `seat` saw them."""

    before: Index | None = None
    seat: Index | None = None


REQUESTS: tuple[type[Hello | Request], ...] = (
    Hello,
    Create,
    Join,
    Leave,
    SetSeat,
    RemoveSeat,
    SetOptions,
    AddEntropy,
    Start,
    SetPace,
    Act,
    GetAttachment,
    GetHistory,
)
