"""The puzzles of Cubes as values, and those that ship."""

import csv
import hashlib
from functools import cache, reduce
from pathlib import Path

from msgspec import Struct

from boardroom_protocol.codec import convert
from boardroom_protocol.cubes import events, puzzle_messages
from boardroom_protocol.cubes.views import Offers, View
from boardroom_protocol.words import Text
from boardroom_server.games.cubes.state import State, evolve
from boardroom_server.games.cubes.symmetry import images_of, shape_of
from boardroom_server.games.puzzle_book import Puzzle

SHIPPED = Path(__file__).with_name("puzzles.tsv")
_ID_DIGITS = 16
# A game that is so many cubes short of a puzzle's position could learn from it which move loses.
_CUBES_AHEAD = 2


class Task(Struct, frozen=True, omit_defaults=True):
    """After `moves`, the side to move wins with `win_in` cubes. In their own game the player `played` another pile."""

    moves: tuple[str, ...]
    win_in: int
    played: str | None = None

    @property
    def puzzle(self) -> Puzzle:
        first, second = shape_of(self.moves)
        digest = hashlib.sha256(f"{first} {second}".encode()).hexdigest()
        return Puzzle(digest[:_ID_DIGITS], puzzle_messages.WIN_IN(count=self.win_in), self)

    @property
    def start(self) -> State:
        dropped = (events.Dropped(number % 2, pile) for number, pile in enumerate(self.moves))
        return reduce(evolve, dropped, State())

    def view_of(self, state: State) -> View:
        seat = len(self.moves) % 2
        offers = Offers(drop=state.open_piles if state.ending is None and state.board.turn == seat else ())
        return View(seat, state.moves, state.board.turn, state.piles, offers, result=state.ending)


def task_of(puzzle: Puzzle) -> Task:
    return puzzle.task if isinstance(puzzle.task, Task) else convert(puzzle.task, Task, "puzzle")


class CubesPuzzles:
    def sets(self) -> list[tuple[Text, list[Puzzle]]]:
        return _shipped()

    def would_help(self, puzzle: Puzzle, state: State) -> bool:
        """It would from just before its position until the end of its solution, however the board is turned."""
        task = task_of(puzzle)
        lead = len(state.moves) - len(task.moves)
        if not -_CUBES_AHEAD <= lead < 2 * task.win_in:
            return False
        return any(
            all(
                ours & theirs == (ours if lead >= 0 else theirs)
                for ours, theirs in zip(image, state.board.cubes, strict=True)
            )
            for image in images_of(task.moves)
        )


@cache
def _shipped() -> list[tuple[Text, list[Puzzle]]]:
    rows = csv.DictReader(SHIPPED.read_text("utf-8").splitlines(), delimiter="\t")
    puzzles = [Task(tuple(row["moves"].split()), int(row["win_in"])).puzzle for row in rows]
    size = -(-len(puzzles) // len(puzzle_messages.LEVELS))
    return [(title(), puzzles[at * size : (at + 1) * size]) for at, title in enumerate(puzzle_messages.LEVELS)]
