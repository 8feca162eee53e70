"""What passes between the server and a worker."""

from typing import Any

from msgspec import Struct

from boardroom_botkit.pipes import LENGTH
from boardroom_protocol.seats import Seat
from boardroom_server.bots.puzzle_work import PuzzleWork

# An empty message: the answer to the last question is no longer wanted.
STOP = LENGTH.pack(0)


class NotReady(Exception):
    """A bot cannot play at its full strength. The message is for the user."""


class PastStep(Struct, frozen=True):
    """With `by_stand_in`, a bot played it for a person."""

    intent: Any
    events: tuple[Any, ...]
    by_stand_in: bool = False


class Stretch(Struct, frozen=True):
    """Some steps of a game from `first` on, and the game's state before them, with all its secrets."""

    first: int
    position: Any
    steps: tuple[PastStep, ...]


class Notes(Struct, frozen=True):
    """How far the review of a whole game has come. Only its bot reads `data`.

    `wanted` is the first and the last step that it needs next, and None once it is done.
    """

    data: bytes = b""
    wanted: tuple[int, int] | None = (1, 64)


class Reviewing(Struct, frozen=True):
    """The place of a position in a review. `you` is the asker's seat then, and `so_far` their last answer.

    `known` is the latest answer about this step, whoever asked, so that nothing has to be worked out twice.
    A game that `reviews_whole_game` also gets its state at that step and the `seats`. For the last step it gets
    its `notes`, and the `stretch` that they wanted. If it `is_trial`, the view has moves tried after that step.
    """

    step: int
    last_step: int
    you: int | None = None
    so_far: Any = None
    known: Any = None
    position: Any = None
    seats: tuple[Seat, ...] = ()
    notes: bytes = b""
    stretch: Stretch | None = None
    is_trial: bool = False


class Question(Struct, frozen=True):
    """All that a bot is told. `seed` is for its whims, not the table's dice. `seconds` replaces its usual time.

    With `reviewing`, the answer is not an intent but the game's own appraisal of the position.
    Under `game_id` a bot may remember its plan from one question to the next. Without one it remembers nothing.
    `memory` is what the seat has seen earlier in the game. With `puzzle_work`, only `game` matters besides.
    """

    game: str
    level: str
    seat: int
    view: Any
    attachments: dict[str, bytes]
    seed: int
    seconds: float | None = None
    reviewing: Reviewing | None = None
    game_id: str | None = None
    memory: Any = None
    puzzle_work: PuzzleWork | None = None


class Envelope(Struct, frozen=True):
    """A question without its attachments, which go to each worker only once and are then named by digest."""

    question: Question
    digests: dict[str, str]
    new_files: dict[str, bytes]


class Reply(Struct, frozen=True):
    """With `lacked_engine`, Master has had to choose without its compiled engine."""

    intent: Any = None
    lacked_engine: bool = False
    fault: str | None = None
    not_ready: str | None = None
    notes: Notes | None = None
