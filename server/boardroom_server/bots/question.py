"""What passes between the server and a worker."""

from typing import Any

from msgspec import Struct

from boardroom_botkit.pipes import LENGTH

# An empty message: the answer to the last question is no longer wanted.
STOP = LENGTH.pack(0)


class NotReady(Exception):
    """A bot cannot play at its full strength. The message is for the user."""


class Reviewing(Struct, frozen=True):
    """The place of a position in a review. `you` is the asker's seat then, and `so_far` their last answer."""

    step: int
    last_step: int
    you: int | None = None
    so_far: Any = None


class Question(Struct, frozen=True):
    """All that a bot is told. `seed` is for its whims, not the table's dice. `seconds` replaces its usual time.

    With `reviewing`, the answer is not an intent but the game's own appraisal of the position.
    Under `game_id` a bot may remember its plan from one question to the next. Without one it remembers nothing.
    `memory` is what the seat has seen earlier in the game.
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
