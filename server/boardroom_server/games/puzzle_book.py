"""What a game gives the general parts, if it has puzzles. Its bot does the thinking."""

from collections.abc import Sequence
from typing import Any, Protocol

from msgspec import Struct

from boardroom_protocol.words import Text


class Puzzle(Struct, frozen=True):
    """`task` is the game's own. A puzzle from a player's game is stored like this, and progress under its `id`."""

    id: str
    goal: Text
    task: Any


class PuzzleBook(Protocol):
    def sets(self) -> Sequence[tuple[Text, Sequence[Puzzle]]]:
        """Those that ship, by title, the easiest first."""

    def would_help(self, puzzle: Puzzle, state: Any) -> bool:
        """Whether its goal or its solution would tell a player something about this running game."""
