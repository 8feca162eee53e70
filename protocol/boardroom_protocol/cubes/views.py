"""A game of Cubes as one seat sees it, with all that the seat may do now."""

from typing import Any

from msgspec import field

from boardroom_protocol.base import Value
from boardroom_protocol.cubes.events import Ended
from boardroom_protocol.cubes.explanations import Explanation
from boardroom_protocol.words import Text


class Offers(Value, frozen=True):
    """Every intent that would be accepted now. `drop` lists piles, and `set_strength` levels."""

    drop: tuple[str, ...] = ()
    take_back: bool = False
    consent: bool = False
    change_sides: bool = False
    set_strength: tuple[str, ...] = ()
    resign: bool = False


class View(Value, frozen=True):
    """Seat 0 made the first of `moves`. `piles` has the seats of each pile's cubes, from the bottom up."""

    seat: int | None
    moves: tuple[str, ...]
    turn: int
    piles: dict[str, tuple[int, ...]]
    offers: Offers
    take_back_asked_by: int | None = None
    result: Ended | None = None


class KeptMoves(Value, frozen=True):
    """The `moves` that stayed on the board. `steps` has the replay's step for each number of cubes, from none."""

    moves: tuple[str, ...] = ()
    steps: tuple[int, ...] = ()


class Judged(Value, frozen=True):
    """The position at `step`, after `cubes` cubes, in the light of what came later. `sentences` put that in words.

    `score` and `value` are for the side to move, who then `played` that pile. `you` is the asker's seat at that time.
    The `explanation` is of that move if it was a mistake, and otherwise of the position.
    """

    step: int
    cubes: int
    score: float
    value: str | None = None
    best: str | None = None
    played: str | None = None
    you: int | None = None
    mistake: bool = False
    sentences: tuple[Text, ...] = ()
    explanation: Explanation | None = None

    @property
    def seat(self) -> int:
        return self.cubes % 2

    def score_of(self, seat: int) -> float:
        return self.score if seat == self.seat else 1 - self.score


class ReviewVerdict(Value, frozen=True):
    """What decided the game: the move after `cubes` cubes, or with null no single one."""

    key: str
    args: dict[str, Any] = field(default_factory=dict)
    cubes: int | None = None
    proved: bool = False


class GameReview(Value, frozen=True):
    """It grows backwards from the end, each time that `next_step` is asked for, until it has its `verdict`.

    `moves` are those that stayed on the board, and `positions` the last of theirs, the earliest first.
    """

    moves: tuple[str, ...] = ()
    positions: tuple[Judged, ...] = ()
    next_step: int | None = None
    verdict: ReviewVerdict | None = None


class Appraisal(Value, frozen=True):
    """Master's opinion of the position after `moves`, for the side to move.

    `score` runs from 0, lost, to 1, won. It is an estimate unless `value` says what is proved: win, draw or loss.
    `game` is the asker's review of the whole game so far.
    """

    moves: tuple[str, ...]
    score: float
    value: str | None = None
    best: str | None = None
    game: GameReview | None = None


class Trial(Value, frozen=True):
    """The `view` after the moves that were tried and Master's `answer`, which is null if they ended the game.

    `score` and `value` are for the side that tried the last move. The `explanation` is of that move if it was a
    mistake, and otherwise of the new position. `sentences` tell the answer and who is ahead.
    """

    view: View
    score: float
    value: str | None = None
    answer: str | None = None
    sentences: tuple[Text, ...] = ()
    explanation: Explanation | None = None
