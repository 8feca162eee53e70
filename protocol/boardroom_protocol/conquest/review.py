"""Master's review of a finished game of Conquest. A chance runs from 0 to 1, and mates share their team's."""

from boardroom_protocol.base import Value
from boardroom_protocol.words import Text


class ChancePoint(Value, frozen=True):
    """Each seat's chance after that step."""

    step: int
    round: int
    chances: tuple[float, ...]


class RestOfTurn(Value, frozen=True):
    """What a seat did from a choice on, or what Master would have done if its attacks had all succeeded.

    `placed` has (country, armies), `attacks` (source, target, taken), and `moves` (source, target, armies).
    `changes` has (country, owner, armies) wherever the seat then sees something else than before the choice.
    """

    text: Text
    placed: tuple[tuple[int, int], ...] = ()
    attacks: tuple[tuple[int, int, bool], ...] = ()
    moves: tuple[tuple[int, int, int], ...] = ()
    changes: tuple[tuple[int, int, int], ...] = ()


class CostlyChoice(Value, frozen=True):
    """It began with `step`, and lowered the seat's chance by `cost`, as far as the seat could tell before the dice.

    `doubt` says why Master is unsure, if it is. `countries` are those that the `text` is about.
    """

    step: int
    round: int
    cost: float
    text: Text
    played: RestOfTurn
    master: RestOfTurn
    countries: tuple[int, ...] = ()
    doubt: Text | None = None


class SeatReview(Value, frozen=True):
    """The chance went from `start` to `end` by the `dice`, the seat's `own` choices and those of the `others`.

    The five are whole hundredths, and add up. `text` sums them up, and `mistakes` has the costliest first.
    """

    start: float
    dice: float
    own: float
    others: float
    end: float
    text: Text
    mistakes: tuple[CostlyChoice, ...] = ()


class WholeReview(Value, frozen=True):
    """It grows each time that `next_step` is asked for, and has its `seats` once there is none.

    `summary` is the asker's seat's sentence, or else a winner's. `sampled` says that not every choice was looked at.
    """

    progress: float
    points: tuple[ChancePoint, ...]
    next_step: int | None = None
    seats: tuple[SeatReview, ...] = ()
    summary: Text | None = None
    sampled: Text | None = None


class Chances(Value, frozen=True):
    """Each seat's chance to win after a step. Only the answer for the last step has the whole `game`."""

    chances: tuple[float, ...]
    game: WholeReview | None = None
