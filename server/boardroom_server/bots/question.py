"""What passes between the server and a worker."""

from typing import Any

from msgspec import Struct

from boardroom_botkit.pipes import LENGTH

# An empty message: the answer to the last question is no longer wanted.
STOP = LENGTH.pack(0)


class NotReady(Exception):
    """A bot cannot play at its full strength. The message is for the user."""


class Question(Struct, frozen=True):
    """All that a bot is told. `seed` is for its whims, not the table's dice. `seconds` replaces its usual time.

    With `is_review`, the answer is not an intent but the game's own appraisal of the position.
    Under `game_id` a bot may remember its plan from one question to the next. Without one it remembers nothing.
    """

    game: str
    level: str
    seat: int
    view: Any
    attachments: dict[str, bytes]
    seed: int
    seconds: float | None = None
    is_review: bool = False
    game_id: str | None = None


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
