"""Puzzles on the wire. A game gives them its own views and intents."""

from enum import StrEnum
from typing import Any, Literal

from boardroom_protocol.base import Value
from boardroom_protocol.words import Text

MOST_MOVES = 32
Help = Literal["idea", "move", "solution"]


class Standing(StrEnum):
    """`helped` is solved, but only after a hint or the solution."""

    NEW = "new"
    TRIED = "tried"
    HELPED = "helped"
    SOLVED = "solved"


class Outcome(StrEnum):
    OPEN = "open"
    RIGHT = "right"
    WRONG = "wrong"
    SOLVED = "solved"
    SHOWN = "shown"


class ListedPuzzle(Value, frozen=True):
    """A shipped one has its `number`. One from the asker's own game has its `table`, and the Unix `time` of its end."""

    id: str
    goal: Text
    standing: str
    number: int | None = None
    table: str | None = None
    time: float | None = None
    origin: Text | None = None

    @property
    def is_solved(self) -> bool:
        return self.standing in (Standing.HELPED, Standing.SOLVED)


class PuzzleSet(Value, frozen=True):
    title: Text
    puzzles: tuple[ListedPuzzle, ...]


class PuzzleList(Value, frozen=True):
    """`sets` rise in difficulty. `own` are the wins that the asker missed, the latest first.

    `next` is where they left off, and `unsearched` counts their games that are still to be searched for such wins.
    """

    sets: tuple[PuzzleSet, ...]
    own: tuple[ListedPuzzle, ...]
    next: str | None = None
    unsearched: int = 0


class PuzzleVerdict(Value, frozen=True):
    """What the last move, or the wish for help, comes to. `title` and `detail` say it in words.

    `steps` are the game's views to show one after another. Play goes on from `view`, which after a wrong move is the
    position before it. `hint` is an intent.
    """

    outcome: str
    title: Text
    detail: tuple[Text, ...]
    view: Any
    steps: tuple[Any, ...] = ()
    hint: Any = None


class PuzzleAnswer(Value, frozen=True):
    """`level` is the title of the puzzle's set, and `next` the unsolved puzzle to go on with."""

    puzzle: ListedPuzzle
    level: Text
    verdict: PuzzleVerdict
    next: str | None = None
