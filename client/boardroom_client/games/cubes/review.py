"""Has Master appraise each position of a game, and finds the move that lost it."""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from boardroom_client.net.connection import Connection, new_id
from boardroom_client.screens.history.playback import Playback
from boardroom_client.session.server_requests import given
from boardroom_protocol.codec import convert
from boardroom_protocol.cubes.views import Appraisal
from boardroom_protocol.requests import GetReview

# Below this a side is losing, as far as Master can tell.
_LOSING = 0.35
_LEAST_BLUNDER = 0.1
_OPPOSITE = {"win": "loss", "loss": "win", "draw": "draw"}


@dataclass(frozen=True)
class Judged:
    """The position after `cubes` cubes. `score` and `value` are for the side to move, who then `played` that pile."""

    step: int
    cubes: int
    score: float
    value: str | None
    best: str | None
    played: str | None

    @property
    def seat(self) -> int:
        return self.cubes % 2

    def score_of(self, seat: int) -> float:
        return self.score if seat == self.seat else 1 - self.score


@dataclass(frozen=True)
class Blunder:
    before: Judged
    after: Judged

    @property
    def is_proved(self) -> bool:
        return self.before.value is not None and self.after.value is not None

    @property
    def cost(self) -> float:
        return (
            self.before.score - self.after.score_of(self.before.seat) if self.before.best != self.before.played else 0
        )


def judged(step: int, appraisal: Appraisal, later: Judged | None, played: str | None) -> Judged:
    """`later` is the position that the move led to. Master saw further from there, so that has the last word."""
    score, value, best = min(1.0, max(0.0, appraisal.score)), appraisal.value, appraisal.best
    if later is not None and value is None and (played == best or 1 - later.score > score):
        # Only a win carries over as a proof: any other move might have been better than a loss or a draw.
        score, best, value = 1 - later.score, played, "win" if later.value == "loss" else None
    elif later is not None and value is not None and _OPPOSITE.get(later.value or "") == value:
        best = played
    return Judged(step, len(appraisal.moves), score, value, best, played)


def losing_move(line: list[Judged], loser: int) -> Blunder | None:
    """The last move that took the loser from a playable position to one that was never good again."""
    moves = [Blunder(before, after) for before, after in pairwise(line) if before.seat == loser]
    mistakes = [move for move in moves if move.cost >= _LEAST_BLUNDER]
    last_chance = max((each.cubes for each in line if each.score_of(loser) >= _LOSING), default=-1)
    final = [move for move in mistakes if move.before.cubes >= last_chance - 1]
    if not final and line[-1].score_of(loser) >= _LOSING:
        return None
    # A slow slide has no such move, and then it is the largest slip.
    return max(final or mistakes, key=lambda move: move.cost, default=None)


def missed_win(line: list[Judged]) -> Blunder | None:
    """The last one, for a game that nobody lost."""
    moves = (Blunder(before, after) for before, after in reversed(list(pairwise(line))))
    return next((move for move in moves if move.before.value == "win" and move.cost >= _LEAST_BLUNDER), None)


class Review:
    """It goes backwards: what Master has proved about the end helps it with the middle."""

    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self.line: list[Judged] = []
        """The moves that stayed on the board, without those that were taken back."""
        self.moves: tuple[str, ...] = ()
        self.failure: str | None = None
        self._step = playback.last_step
        self._ask()

    @property
    def is_done(self) -> bool:
        return bool(self.line) and self.line[0].cubes == 0

    @property
    def progress(self) -> float:
        return len(self.line) / (len(self.moves) + 1)

    def blunder(self) -> Blunder | None:
        """Of the side that stands lost at the end, which after a resignation may be neither."""
        if not self.is_done:
            return None
        return losing_move(self.line, min((0, 1), key=self.line[-1].score_of)) or missed_win(self.line)

    def is_a_mistake(self, before: Judged) -> bool:
        after = next((each for each in self.line if each.cubes == before.cubes + 1), None)
        return after is not None and Blunder(before, after).cost >= _LEAST_BLUNDER

    def at(self, moves: tuple[str, ...]) -> Judged | None:
        is_in_line = self.moves[: len(moves)] == moves
        return next((each for each in self.line if is_in_line and each.cubes == len(moves)), None)

    def _ask(self) -> None:
        async def ask(step: int, connection: Connection) -> Appraisal:
            answer = await connection.request(GetReview(new_id(), self._playback.table, step))
            return convert(given(answer.review), Appraisal, "review")

        self._playback.server_requests.run(partial(ask, self._step), self._take, partial(setattr, self, "failure"))

    def _take(self, appraisal: Appraisal) -> None:
        if not self.line:
            self.moves, self.line = appraisal.moves, [judged(self._step, appraisal, None, None)]
        elif len(appraisal.moves) == self.line[0].cubes - 1:
            self.line.insert(0, judged(self._step, appraisal, self.line[0], self.moves[len(appraisal.moves)]))
        self._step -= 1
        if not self.is_done and self._step >= 0:
            self._ask()
