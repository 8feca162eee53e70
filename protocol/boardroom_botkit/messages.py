"""What passes between a bot's process and its owner."""

from typing import Any

from msgspec import Struct


class Question(Struct, frozen=True):
    """`attachments` comes only when it has changed."""

    game: str
    view: Any
    attachments: dict[str, bytes] | None
    seed: int


class Prod(Struct, frozen=True):
    """The reply has the traceback of where a late bot is."""


class Reply(Struct, frozen=True):
    """`fault` is one line, and `traceback` the whole story."""

    intent: Any = None
    fault: str | None = None
    traceback: str = ""
