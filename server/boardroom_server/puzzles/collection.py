"""One player's puzzles of one game, with how far they have got."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from boardroom_protocol import puzzle_messages
from boardroom_protocol.puzzles import ListedPuzzle, PuzzleList, PuzzleSet, Standing
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.words import Text
from boardroom_server.games.puzzle_book import Puzzle, PuzzleBook
from boardroom_server.puzzles.own_games import OwnPuzzle
from boardroom_server.store.puzzles import Progress


class Member(NamedTuple):
    puzzle: Puzzle
    level: Text
    listed: ListedPuzzle


class Collection:
    def __init__(self, book: PuzzleBook, own: Sequence[OwnPuzzle], progress: Mapping[str, Progress]) -> None:
        self._progress = progress
        self._titles = [title for title, _ in book.sets()]
        shipped = ((title, puzzle) for title, puzzles in book.sets() for puzzle in puzzles)
        self._shipped = {
            puzzle.id: Member(puzzle, title, ListedPuzzle(puzzle.id, puzzle.goal, self._standing(puzzle), number))
            for number, (title, puzzle) in enumerate(shipped, start=1)
        }
        self._own = {
            puzzle.id: Member(
                puzzle,
                puzzle_messages.OWN(),
                ListedPuzzle(puzzle.id, puzzle.goal, self._standing(puzzle), None, table, ended, origin),
            )
            for puzzle, origin, table, ended in own
            if puzzle.id not in self._shipped
        }

    def member(self, puzzle: str) -> Member:
        if (found := self._shipped.get(puzzle) or self._own.get(puzzle)) is None:
            raise Refusal(Code.UNKNOWN_PUZZLE, puzzle_messages.UNKNOWN())
        return found

    def as_list(self, unsearched: int) -> PuzzleList:
        sets = tuple(
            PuzzleSet(title, tuple(each.listed for each in self._shipped.values() if each.level is title))
            for title in self._titles
        )
        played = (puzzle for puzzle in self._shipped if puzzle in self._progress)
        last = max(played, key=lambda puzzle: self._progress[puzzle].time, default=next(iter(self._shipped)))
        left_off = self.after(last) if self._shipped[last].listed.is_solved else last
        return PuzzleList(sets, tuple(each.listed for each in self._own.values()), left_off, unsearched)

    def after(self, puzzle: str) -> str | None:
        """The next unsolved one of its kind, going round to the first."""
        members = self._shipped if puzzle in self._shipped else self._own
        order = list(members)
        at = order.index(puzzle)
        return next((each for each in order[at + 1 :] + order[:at] if not members[each].listed.is_solved), None)

    def _standing(self, puzzle: Puzzle) -> str:
        return standing_of(self._progress.get(puzzle.id))


def standing_of(progress: Progress | None) -> str:
    if progress is None or not progress.is_solved:
        return (Standing.NEW if progress is None else Standing.TRIED).value
    return (Standing.HELPED if progress.had_help else Standing.SOLVED).value
