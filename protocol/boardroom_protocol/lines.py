"""What the server says of a game in words: the status line, and the lines of the log."""

from typing import Any

from msgspec import field
from msgspec.structs import replace

from boardroom_protocol.base import Value
from boardroom_protocol.words import Text


class StatusLine(Value, frozen=True):
    """Who is up and what is expected of them, or how the game ended. It is about `seat`; `hint` says more."""

    key: str
    args: dict[str, Any] = field(default_factory=dict)
    seat: int | None = None
    hint: Text | None = None


class Run(Value, frozen=True):
    """Lines in a row with one `topic` become one: the last of them, with the sum of their `amount`s.

    Its argument `count` is that sum without its sign. `keys` has its key for a sum below, at and above zero.
    Where that is empty, the line goes.
    """

    topic: str
    amount: int
    keys: tuple[str, str, str]

    def key_for(self, total: int) -> str:
        return self.keys[(total >= 0) + (total > 0)]


class LogLine(Value, frozen=True):
    """One thing that has happened, which `seat` did. Without a seat it is a heading.

    `place` is where on the board, such as a country's number. `is_loss` says that it has cost the reader something.
    """

    key: str
    args: dict[str, Any] = field(default_factory=dict)
    seat: int | None = None
    place: int | None = None
    is_loss: bool = False
    run: Run | None = None


def merged(earlier: LogLine, later: LogLine) -> list[LogLine] | None:
    """What stands for both, which may be no line at all. None if they are not of one run."""
    if earlier.run is None or later.run is None or earlier.run.topic != later.run.topic:
        return None
    total = earlier.run.amount + later.run.amount
    key = later.run.key_for(total)
    line = replace(later, key=key, args=later.args | {"count": abs(total)}, run=replace(later.run, amount=total))
    return [line] if key else []
