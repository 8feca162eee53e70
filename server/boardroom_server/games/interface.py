"""What a game gives the tables. They know nothing else about it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from functools import partial
from typing import Any, Generic, Protocol, Self, TypeVar

from msgspec import Struct

from boardroom_protocol import messages
from boardroom_protocol.base import Tagged
from boardroom_protocol.chance import Chance
from boardroom_protocol.codec import Family
from boardroom_protocol.lines import LogLine, StatusLine
from boardroom_protocol.presets import Description, Presets
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import FLAGS, Seat
from boardroom_protocol.text import shortened_input
from boardroom_protocol.words import Text
from boardroom_server.games.puzzle_book import PuzzleBook

State = TypeVar("State")
Intent = TypeVar("Intent", bound=Tagged)
Event = TypeVar("Event", bound=Tagged)
Fact = TypeVar("Fact", bound=Tagged)

Seats = tuple[Seat, ...]
_ALL_SEATS = frozenset(range(len(FLAGS)))


class SeatsSet(Tagged, frozen=True, tag="seats_set"):
    """Who sits where from now on. The table owns this fact, and a rule may return it among its events."""

    seats: Seats


class Played(list[Fact]):
    """Facts from rules that have evolved each as they went. It saves the table from doing that again."""

    __slots__ = ("after", "before")

    def __init__(self, facts: Iterable[Fact], before: object, after: object) -> None:
        super().__init__(facts)
        self.before, self.after = before, after


class Setup(Struct, frozen=True):
    """Every option with its value, and the files that the game needs, by role."""

    options: dict[str, Any]
    attachments: dict[str, bytes]


class Turn(Struct, frozen=True, gc=False):
    """What one clock covers. The clock stands still while the game waits for other seats than `seat`."""

    number: int
    seat: int


class Progress(Struct, frozen=True, gc=False):
    """After `patience` seconds under one prompt, the table calls `proceed` with `timed_out`.

    `winners` is empty until the game ends. With `draw` they share a draw, and else they are a team.
    `turn` is None between turns, as in a vote.
    With `known_to`, only those seats may learn who is awaited; the others are told the seat whose turn it is.
    With `outsiders_prompt`, the steps within a turn are secret: those who take no part see that, and no clock.
    `has_gone_back` says that a move has been taken back, at any time so far.
    `losers` are the seats that have lost while the game went on, in that order. `is_agreed` says that its people
    have ended it early, without asking the bots. The seats in `unasked` were on sides that had no say in that.
    """

    prompt: int
    waiting_on: tuple[int, ...]
    winners: tuple[int, ...] = ()
    draw: bool = False
    patience: float | None = None
    turn: Turn | None = None
    known_to: tuple[int, ...] | None = None
    outsiders_prompt: int | None = None
    has_gone_back: bool = False
    losers: tuple[int, ...] = ()
    is_agreed: bool = False
    unasked: tuple[int, ...] = ()

    def asked_out_of_turn(self, seats: Seats) -> list[int]:
        """The people whom the game waits for although no clock of theirs runs: defenders and voters."""
        up = self.turn.seat if self.turn else None
        return [seat for seat in self.waiting_on if seat != up and not seats[seat].is_played_by_bot]

    @property
    def finished(self) -> bool:
        return bool(self.winners)


class Reader(Struct, frozen=True, gc=False):
    """Whom words are for. `seats` are theirs, resigned or not, and `awaited` those that they see as up."""

    seats: tuple[int, ...]
    awaited: tuple[int, ...] = ()
    is_replay: bool = False


class Tally(Protocol):
    """Gathers the figures of an end screen, from each record's events and the state that they led to."""

    def add(self, state: Any, happened: Sequence[Any]) -> None: ...

    def summary(self) -> Struct: ...


class DrawCheck(Protocol):
    """Follows all events, and raises `Unfair` at one that its chance would not have given."""

    def check(self, event: Any) -> None: ...

    def note(self, event: Any) -> None:
        """For an event that another seed decided."""


class Game(ABC, Generic[State, Intent, Event]):
    """Every game has the abstract methods. The others are optional, and do here what suits a game without them.

    Any exception but `Refusal` from these methods is a bug, and fails that one request.
    """

    name: str
    seat_counts: range
    intents: Family[Intent]
    events: Family[Event]
    views: type[Struct]
    revision = 1
    """Stored with each record. Raise it when the same intent would lead to other events, or an option or
    event is added: a release refuses the tables of a higher revision."""
    judged_from = 1
    """The oldest revision that `as_of` can play. Saved steps from then on must be legal."""
    has_review = False
    """Whether its bot can appraise a position."""
    reviews_whole_game = False
    """Whether its review takes a game that is over, with its states and events. A state must suit msgspec."""
    puzzles: PuzzleBook | None = None

    @abstractmethod
    def initial(self, setup: Setup, seat_count: int) -> State:
        """The state of a table that has not started."""

    @abstractmethod
    def begin(self, state: State, seats: Seats, chance: Chance) -> Sequence[Event | SeatsSet]: ...

    @abstractmethod
    def decide(
        self, state: State, seats: Seats, seat: int, intent: Intent, chance: Chance
    ) -> Sequence[Event | SeatsSet]:
        """All that follows from an intent, or a `Refusal` that tells that seat nothing hidden from it."""

    @abstractmethod
    def evolve(self, state: State, event: Event) -> State:
        """Applies a fact and judges nothing, so that a later fix to a rule never breaks a stored game."""

    @abstractmethod
    def progress(self, state: State, seats: Seats) -> Progress: ...

    @abstractmethod
    def stage(self, state: State) -> Text:
        """How far a started game has come, for lists that anyone may read: "round 7"."""

    @abstractmethod
    def view(self, state: State, seats: Seats, viewer: int | None) -> Struct:
        """What a seat, or with None a watcher, may know and do."""

    @abstractmethod
    def past_view(self, state: State, seats: Seats, viewer: int | None, *, is_open: bool) -> Struct:
        """For a replay: the view without its offers, and if it `is_open` without secrets."""

    @abstractmethod
    def simple_move(self, state: State, seats: Seats, seat: int) -> Intent:
        """A legal intent that brings the game forward, for an awaited seat whose bot has failed."""

    def status_line(self, state: State, seats: Seats, view: Any, reader: Reader) -> StatusLine | None:
        """Of a game that has started. It must take all that could be secret from `view`, which the reader gets."""
        return None

    def hint_text(self, state: State, view: Any, intent: Intent) -> Text | None:
        """A sentence that tells the seat with this `view` of Master's move. It must take no secret from `state`."""
        return None

    # For a game whose viewers can share work. A mistake in `insiders` shows a seat too little, never too much.

    has_steady_status = False
    """Whether a running game's `status_line` follows from the seats, the reader and who is awaited alone."""

    def views_of(self, state: State, seats: Seats) -> Callable[[int | None], Struct]:
        """Gives each viewer's `view`."""
        return partial(self.view, state, seats)

    def insiders(self, state: State, events: Sequence[Event]) -> Set[int]:
        """The seats for which `view_event` or `log_lines` may give anything else than for a watcher."""
        return _ALL_SEATS

    # For a game with options.

    def configure(self, options: Mapping[str, Any], seat_count: int, before: Setup | None = None) -> Setup:
        """Fills in the defaults. Refuses unknown options and values. It keeps what it can of the files `before`.

        For a file that takes long to make, it raises the `FileNeeded` of slow_files.py.
        """
        for option in options:
            raise Refusal(Code.BAD_OPTION, messages.GAME_HAS_NO_OPTIONS(option=shortened_input(str(option))))
        return Setup({}, {})

    def adopt(self, setup: Setup, seat_count: int) -> Setup:
        """Like `configure`, for the options and files of a saved game, which nobody has checked."""
        return self.configure(setup.options, seat_count)

    def presets(self, options: Mapping[str, Any], seat_count: int | None) -> Presets:
        return Presets()

    def description(self, state: State, seats: Seats) -> Description | None:
        """For lists that anyone may read, and for every snapshot: it must be cheap, and never change in play."""
        return None

    def reseated(self, options: Mapping[str, Any], origins: Sequence[int | None]) -> dict[str, Any]:
        """Configured options, for when each seat is the one that had that number, or with None a new one."""
        return dict(options)

    def changed(self, options: Mapping[str, Any], changes: Mapping[str, Any], seat_count: int) -> dict[str, Any]:
        """Configured options with these changes. Those that the changes do not name may follow them."""
        return {**options, **changes}

    def undrawn(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """The changes to configured options that have a rematch draw anew what they leave to chance."""
        return {}

    def features(self, setup: Setup) -> set[str]:
        """What a client must have declared to show this game."""
        return set()

    def teams(self, setup: Setup) -> tuple[int, ...]:
        """Each seat's team, or nothing if all play alone."""
        return ()

    def choices(self, option: str) -> Mapping[str, Callable[[], bytes]]:
        """The values of an option that differ from server to server, each with what makes its preview."""
        return {}

    def previews(self, setup: Setup) -> dict[str, bytes]:
        """Of what a table has chosen, by option, for its invitation."""
        return {}

    # For a game with secrets, or with chance.

    def has_secrets(self, state: State) -> bool:
        """Whether one seat knows anything that another does not."""
        return False

    def view_event(self, state: State, event: Event, viewer: int | None) -> Event | None:
        """What the viewer may know of an event. `state` is what its record led to, or a finished game's last."""
        return event

    def memory(self, state: State, seat: int) -> Struct | None:
        """What the seat has been shown earlier that its view no longer has. Its bot is told this too."""
        return None

    def stored_view(self, state: State, seats: Seats, view: Any) -> Any:
        """A view from a saved game that keeps its secrets, with what views have gained since it was saved."""
        return view

    def odds(self, battle: Mapping[str, Any]) -> Struct:
        raise Refusal(Code.UNKNOWN_REQUEST, messages.NO_ODDS())

    def draw_check(self, state: State, chance: Chance) -> DrawCheck | None:
        return None

    # The rest.

    def place_count(self, state: State) -> int:
        """How many places of its board one can point at. They are numbered from 0, and their number is no secret."""
        return 0

    def proceed(self, state: State, seats: Seats, chance: Chance, *, timed_out: bool) -> Sequence[Event | SeatsSet]:
        """What follows with no intent, now that the seats have changed or the patience has run out."""
        return ()

    def places(self, state: State, seats: Seats) -> tuple[int, ...]:
        """Each seat's place from 1, in a finished game. Equals share a place."""
        winners = self.progress(state, seats).winners
        return tuple(1 if seat in winners else len(winners) + 1 for seat in range(len(seats)))

    def as_of(self, revision: int) -> Self:
        """With the rules as they were then, to check a saved game by."""
        return self

    def log_lines(self, state: State, seats: Seats, seen: Sequence[Event], reader: Reader) -> Sequence[LogLine]:
        """For the events of one record, as the reader has `seen` them. It must take no secret from `state`."""
        return ()

    def tally(self, state: State) -> Tally | None:
        return None

    def check_gives_no_help(self, reviewed: State, running: State) -> None:
        """Raises a `Refusal` if Master's opinion of the reviewed position would help in that running game."""
        return

    def read_moves(self, text: str) -> Sequence[tuple[str, Intent]]:
        """A game in its notation, each move with its own text."""
        raise Refusal(Code.UNKNOWN_INTENT, messages.NO_WRITTEN_MOVES())

    def pause_after(self, events: Sequence[Event]) -> float:
        """The seconds that people need to follow these events, at the normal pace."""
        return 0.4


AnyGame = Game[Any, Any, Any]


def check_seat_count(game: AnyGame, count: int) -> None:
    allowed = game.seat_counts
    if count not in allowed and len(allowed) == 1:
        raise Refusal(Code.BAD_SEATS, messages.SEAT_COUNT_IS_FIXED(seats=allowed[0], given=count))
    if count not in allowed:
        raise Refusal(Code.BAD_SEATS, messages.SEAT_COUNT_OUT_OF_RANGE(least=allowed[0], most=allowed[-1], given=count))
