"""A try at one puzzle: the moves that the server has accepted, and the position that shows."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import to_builtins

from boardroom_client.net.connection import Connection, new_id
from boardroom_client.session.puzzle_lists import Entry
from boardroom_client.session.server_requests import given
from boardroom_protocol.base import Tagged
from boardroom_protocol.puzzles import Help, Outcome, PuzzleAnswer, PuzzleVerdict
from boardroom_protocol.requests import PlayPuzzle

STEP_SECONDS = 0.7
_Moves = tuple[dict[str, Any], ...]


class PuzzleTry:
    """`on_answer` is told of each verdict, and `on_refusal` why a move or a wish for help got none."""

    def __init__(
        self, game: str, entry: Entry, on_answer: Callable[[Entry], object], on_refusal: Callable[[str], object]
    ) -> None:
        self._game, self._on_answer, self._on_refusal = game, on_answer, on_refusal
        self.entry = entry
        self.answer: PuzzleAnswer | None = None
        self.verdict: PuzzleVerdict | None = None
        self.failure: str | None = None
        """Why it did not open."""
        self.is_waiting = self.has_idea = False
        self._moves: _Moves = ()
        # The verdicts to go back to: at the start, and before the move that is being tried.
        self._first: PuzzleVerdict | None = None
        self._before: PuzzleVerdict | None = None
        self._views: tuple[object, ...] = ()
        self._shown = 0
        self._steps_at: float | None = None
        self._ask((), None)

    @property
    def view(self) -> object:
        """None until it has opened."""
        return self._views[self._shown] if self._views else None

    @property
    def outcome(self) -> str | None:
        return self.verdict.outcome if self.verdict else None

    @property
    def is_stepping(self) -> bool:
        return self._steps_at is not None

    @property
    def goes_on(self) -> bool:
        return self.outcome in (Outcome.OPEN, Outcome.RIGHT)

    @property
    def takes_moves(self) -> bool:
        return self.goes_on and not self.is_waiting and not self.is_stepping

    @property
    def has_begun(self) -> bool:
        return bool(self._moves) or self.outcome not in (None, Outcome.OPEN)

    def play(self, intent: Tagged) -> None:
        if self.takes_moves:
            self._ask((*self._moves, to_builtins(intent)), None)

    def ask_hint(self) -> None:
        """First the idea, and then the move."""
        if self.takes_moves:
            self._ask(self._moves, "move" if self.has_idea else "idea")

    def ask_solution(self) -> None:
        if not self.is_waiting and self.outcome not in (None, Outcome.SOLVED, Outcome.SHOWN):
            self._ask(self._moves, "solution")

    def retry(self) -> None:
        """From before the wrong move."""
        if self._before is not None and not self.is_waiting:
            self._show(self._before, ())

    def restart(self) -> None:
        if self._first is not None and not self.is_waiting:
            self._moves, self._before, self.has_idea = (), self._first, False
            self._show(self._first, ())

    def can_step(self, steps: int) -> bool:
        """Through a refutation or the solution."""
        return self.outcome in (Outcome.WRONG, Outcome.SHOWN) and 0 <= self._shown + steps < len(self._views)

    def step(self, steps: int) -> None:
        if self.can_step(steps):
            self._shown, self._steps_at = self._shown + steps, None

    def update(self) -> None:
        if self._steps_at is not None and time.monotonic() >= self._steps_at:
            self._advance()

    def _advance(self) -> None:
        self._shown = min(self._shown + 1, len(self._views) - 1)
        self._steps_at = time.monotonic() + STEP_SECONDS if self._shown + 1 < len(self._views) else None

    def _show(self, verdict: PuzzleVerdict, views: tuple[object, ...]) -> None:
        self.verdict, self._views, self._shown = verdict, views or (verdict.view,), 0
        self._advance()

    def _ask(self, moves: _Moves, wish: Help | None) -> None:
        async def fetch(connection: Connection) -> PuzzleAnswer:
            request = PlayPuzzle(new_id(), self._game, self.entry.puzzle.id, moves, wish)
            return given((await connection.request(request)).puzzle)

        self.is_waiting = True
        self.entry.server.run(fetch, partial(self._take, moves, wish), self._miss)

    def _take(self, moves: _Moves, wish: Help | None, answer: PuzzleAnswer) -> None:
        verdict, self.is_waiting = answer.verdict, False
        self.answer, self.entry, self._first = answer, self.entry._replace(puzzle=answer.puzzle), self._first or verdict
        self._show(verdict, ((self._before or verdict).view, *verdict.steps) if verdict.steps else ())
        if self.goes_on:
            self._moves, self._before, self.has_idea = moves, verdict, wish is not None
        self._on_answer(self.entry)

    def _miss(self, cause: str) -> None:
        self.is_waiting = False
        if self.verdict is None:
            self.failure = cause
        else:
            self._on_refusal(cause)
