"""The verdict on a try at a puzzle. It is worked out from the position, so every move that wins in time is right."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Any

from cachetools import LRUCache

from boardroom_protocol import puzzle_messages
from boardroom_protocol.cubes import intents
from boardroom_protocol.cubes import puzzle_messages as messages
from boardroom_protocol.puzzles import Help, Outcome, PuzzleVerdict
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.words import Text
from boardroom_server.bots.cubes.position import PILE_COUNT, Position, pile_of, position_after
from boardroom_server.bots.cubes.puzzles.best_play import (
    fastest_win,
    idea_of,
    longest_defence,
    main_line,
    natural_order,
)
from boardroom_server.bots.cubes.puzzles.prover import GaveUp, Prover
from boardroom_server.games.cubes.game import Cubes
from boardroom_server.games.cubes.puzzles import Task
from boardroom_server.games.cubes.rules import after_drop
from boardroom_server.games.cubes.state import State

# A wrong move that loses within so many moves is played out.
_LOSS_SHOWN_UP_TO = 3
# For telling a move that is only too slow from one that lets the win go.
_NODES_FOR_ONE_MORE_MOVE = 60_000
# Each request brings all moves of the try. This has the defence to those that were right, by position and moves left.
_defences = LRUCache[tuple[Position, int], int](4096)


class Try:
    """It is always the solver's turn, and they have a win in `_left`."""

    def __init__(self, task: Task, prover: Prover) -> None:
        self._task, self._prover = task, prover
        self._state, self._left = task.start, task.win_in
        self._position = position_after(task.moves)

    def verdict(self, moves: Sequence[dict[str, Any]], help: Help | None) -> PuzzleVerdict:
        """Raises a `Refusal` for a move against the rules, and for anything after a wrong or winning move."""
        verdict = self._saying(Outcome.OPEN, messages.WIN_IN(count=self._left), [messages.TASK(count=self._left)])
        for move in moves:
            _check_goes_on(verdict)
            verdict = self._play(Cubes.intents.read(move))
        if help is None:
            return verdict
        _check_goes_on(verdict)
        return self._solution() if help == "solution" else self._hint(names_move=help == "move")

    def _play(self, intent: intents.Intent) -> PuzzleVerdict:
        if not isinstance(intent, intents.Drop):
            raise Refusal(Code.ILLEGAL_MOVE, messages.ONLY_DROPS())
        state = after_drop(self._state, intent)
        field, pile = state.board.fields[-1], state.moves[-1]
        if self._position.own_threats >> field & 1:
            self._state = state
            detail = [messages.FOUR_IN_A_ROW(pile=pile), *self._from_the_game()]
            return self._saying(Outcome.SOLVED, messages.SOLVED(), detail, [state])
        position, left = self._position.play(field), self._left - 1
        if (defence := _defences.get((position, left))) is None:
            if not self._prover.wins_with(self._position, field, self._left):
                return self._refutation(field)
            defence = _defences[position, left] = longest_defence(self._prover, position, left)
        steps = self._states([field, defence])
        self._state, self._position, self._left = steps[-1], position.play(defence), left
        detail = [_reply(position, defence), messages.LEFT(count=left)]
        return self._saying(Outcome.RIGHT, messages.RIGHT(pile=pile), detail, steps)

    def _refutation(self, field: int) -> PuzzleVerdict:
        position, title = self._position.play(field), messages.WRONG
        if loses_in := self._prover.distance(position, _LOSS_SHOWN_UP_TO):
            line = main_line(self._prover, position, loses_in)
            detail = [messages.RED_WINS(count=loses_in, pile=pile_of(line[0]))]
            if loses_in == 1:
                is_above = line[0] == field + PILE_COUNT
                detail = [messages.OPENS_ABOVE() if is_above else messages.LEFT_OPEN(pile=pile_of(line[0]))]
        elif self._left == 1 or not position.playable:
            line, detail = [], [messages.NO_LINE()]
        else:
            reply, is_only_slow = self._escape(position)
            title = messages.TOO_SLOW if is_only_slow else title
            cause = messages.ONE_MOVE_LATE() if is_only_slow else messages.NO_WIN_LEFT(count=self._left - 1)
            line, detail = [reply], [_reply(position, reply), cause]
        return self._saying(Outcome.WRONG, title(pile=pile_of(field)), detail, self._states([field, *line]))

    def _escape(self, position: Position) -> tuple[int, bool]:
        """A reply that outlasts the solver's moves, and whether every such reply is proved to lose one move later."""
        prover, left = self._prover, self._left - 1
        escapes = (field for field in natural_order(position) if not prover.wins(position.play(field), left))
        first = next(escapes)
        with suppress(GaveUp), prover.within(_NODES_FOR_ONE_MORE_MOVE):
            if not prover.wins(position.play(first), left + 1):
                return first, False
            better = next((field for field in escapes if not prover.wins(position.play(field), left + 1)), None)
            return (first, True) if better is None else (better, False)
        return first, False

    def _hint(self, *, names_move: bool) -> PuzzleVerdict:
        field = fastest_win(self._prover, self._position, self._left)
        idea = messages.IDEAS[idea_of(self._position, field)]()
        if not names_move:
            return self._saying(Outcome.OPEN, messages.HINT(), [idea])
        return self._saying(Outcome.OPEN, messages.PLAY(pile=pile_of(field)), [idea], hint=intents.Drop(pile_of(field)))

    def _solution(self) -> PuzzleVerdict:
        line = main_line(self._prover, self._position, self._left)
        detail = [messages.LINE(piles=[pile_of(field) for field in line[::2]]), *self._from_the_game()]
        return self._saying(Outcome.SHOWN, messages.SOLUTION(), detail, self._states(line))

    def _from_the_game(self) -> list[Text]:
        task = self._task
        return [messages.YOU_PLAYED(pile=task.played, move=len(task.moves) // 2 + 1)] if task.played else []

    def _states(self, fields: Iterable[int]) -> list[State]:
        drops = (intents.Drop(pile_of(field)) for field in fields)
        return list(accumulate(drops, after_drop, initial=self._state))[1:]

    def _saying(
        self,
        outcome: Outcome,
        title: Text,
        detail: Sequence[Text],
        steps: Sequence[State] = (),
        hint: intents.Drop | None = None,
    ) -> PuzzleVerdict:
        view_of = self._task.view_of
        return PuzzleVerdict(
            outcome.value, title, tuple(detail), view_of(self._state), tuple(map(view_of, steps)), hint
        )


def _check_goes_on(verdict: PuzzleVerdict) -> None:
    if verdict.outcome not in (Outcome.OPEN, Outcome.RIGHT):
        raise Refusal(Code.ILLEGAL_MOVE, puzzle_messages.ENDED_EARLIER())


def _reply(position: Position, field: int) -> Text:
    return (messages.BLOCKS if position.other_threats >> field & 1 else messages.ANSWERS)(pile=pile_of(field))
