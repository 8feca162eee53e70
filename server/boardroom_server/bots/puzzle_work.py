"""What a worker is asked about puzzles, and what it answers."""

from typing import Any

from msgspec import Struct

from boardroom_protocol.puzzles import Help, PuzzleVerdict
from boardroom_protocol.words import Text
from boardroom_server.games.puzzle_book import Puzzle

# In the place of a level: no engine is loaded for it.
PUZZLE_LEVEL = "puzzles"


class Judging(Struct, frozen=True, tag="judging"):
    """`moves` are the intents of the solver alone. The answer is a `Judgement`."""

    puzzle: Puzzle
    moves: tuple[Any, ...] = ()
    help: Help | None = None


class Judgement(Struct, frozen=True):
    """`illegal` says why the moves have no verdict."""

    verdict: PuzzleVerdict | None = None
    illegal: Text | None = None


class PastMove(Struct, frozen=True):
    view: Any
    intent: Any


class Searching(Struct, frozen=True, tag="searching"):
    """One player's moves in a finished game, each with the view before it. The answer is a `Found`."""

    moves: tuple[PastMove, ...]


class Found(Struct, frozen=True):
    puzzles: tuple[Puzzle, ...]


PuzzleWork = Judging | Searching
