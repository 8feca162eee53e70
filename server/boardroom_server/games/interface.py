"""What a game gives the tables. They know nothing else about it."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from boardroom_protocol.base import Tagged
from boardroom_protocol.codec import Family
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import Seat
from boardroom_server.games.chance import Chance

State = TypeVar("State")
Intent = TypeVar("Intent", bound=Tagged)
Event = TypeVar("Event", bound=Tagged)

Seats = tuple[Seat, ...]


class SeatsSet(Tagged, frozen=True, tag="seats_set"):
    """Who sits where from now on. The table owns this fact, and a rule may return it among its events."""

    seats: Seats


class Setup(Struct, frozen=True):
    """Every option with its value, and the files that the game needs, by role."""

    options: dict[str, Any]
    attachments: dict[str, bytes]


class Turn(Struct, frozen=True):
    """What one clock covers. The clock stands still while the game waits for other seats than `seat`."""

    number: int
    seat: int


class Progress(Struct, frozen=True):
    """After `patience` seconds under one prompt, the table calls `proceed` with `timed_out`.

    `winners` is empty until the game ends. Several share a draw. `turn` is None between turns, as in a vote.
    With `known_to`, only those seats may learn who is awaited; the others are told the seat whose turn it is.
    """

    prompt: int
    waiting_on: tuple[int, ...]
    winners: tuple[int, ...] = ()
    patience: float | None = None
    turn: Turn | None = None
    known_to: tuple[int, ...] | None = None

    @property
    def finished(self) -> bool:
        return bool(self.winners)


class Game(Protocol[State, Intent, Event]):
    """Any exception but `Refusal` from these methods is a bug, and fails that one request."""

    name: str
    revision: int
    """Stored with each record. Raise it when the same intent would lead to other events, or an option or
    event is added: a release refuses the tables of a higher revision."""
    seat_counts: range
    intents: Family[Intent]
    events: Family[Event]

    def configure(self, options: Mapping[str, Any], seat_count: int) -> Setup:
        """Fills in the defaults. Refuses unknown options and values."""

    def choices(self, option: str) -> Sequence[str]:
        """The values of an option that differ from server to server. Nothing for any other option."""

    def preview(self, option: str, value: str) -> bytes:
        """What a window needs to show one of `choices`."""

    def initial(self, setup: Setup, seat_count: int) -> State:
        """The state of a table that has not started."""

    def begin(self, state: State, seats: Seats, chance: Chance) -> Sequence[Event | SeatsSet]: ...

    def decide(
        self, state: State, seats: Seats, seat: int, intent: Intent, chance: Chance
    ) -> Sequence[Event | SeatsSet]:
        """All that follows from an intent, or a `Refusal` that tells that seat nothing hidden from it."""

    def proceed(self, state: State, seats: Seats, chance: Chance, *, timed_out: bool) -> Sequence[Event | SeatsSet]:
        """What follows with no intent, now that the seats have changed or the patience has run out."""

    def evolve(self, state: State, event: Event) -> State:
        """Applies a fact and judges nothing, so that a later fix to a rule never breaks a stored game."""

    def progress(self, state: State, seats: Seats) -> Progress: ...

    def stage(self, state: State) -> str:
        """How far a started game has come, for lists that anyone may read: "round 7"."""

    def view(self, state: State, seats: Seats, viewer: int | None) -> Struct:
        """What a seat, or with None a watcher, may know and do."""

    def view_event(self, state: State, event: Event, viewer: int | None) -> Event | None:
        """What the viewer may know of an event. `state` is what its record led to, or a finished game's last."""

    def simple_move(self, state: State, seats: Seats, seat: int) -> Intent:
        """A legal intent that brings the game forward, for an awaited seat whose bot has failed."""

    def pause_after(self, events: Sequence[Event]) -> float:
        """The seconds that people need to follow these events, at the normal pace."""


AnyGame = Game[Any, Any, Any]


def check_seat_count(game: AnyGame, count: int) -> None:
    allowed = game.seat_counts
    if count not in allowed:
        span = f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else str(allowed[0])
        raise Refusal(Code.BAD_SEATS, f"This game takes {span} seats, not {count}.")
