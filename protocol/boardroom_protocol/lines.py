"""What the server says of a game in words: the status line, and the lines of the log."""

from typing import Any

from msgspec import field

from boardroom_protocol.base import Value
from boardroom_protocol.words import Text


class StatusLine(Value, frozen=True):
    """Who is up and what is expected of them, or how the game ended. It is about `seat`; `hint` says more."""

    key: str
    args: dict[str, Any] = field(default_factory=dict)
    seat: int | None = None
    hint: Text | None = None


class LogLine(Value, frozen=True):
    """One thing that has happened, which `seat` did. Without a seat it is a heading."""

    key: str
    args: dict[str, Any] = field(default_factory=dict)
    seat: int | None = None
