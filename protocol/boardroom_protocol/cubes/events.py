"""What happened in a game of Cubes. Journals hold these, so a field never changes its meaning."""

from enum import StrEnum
from typing import get_args

from boardroom_protocol.base import Tagged, Value


class Ending(StrEnum):
    LINE = "line"
    FULL_BOARD = "full_board"
    RESIGNED = "resigned"


class Field(Value, frozen=True):
    """Level 1 is the bottom."""

    pile: str
    level: int


class Began(Tagged, frozen=True, tag="began"):
    pass


class Dropped(Tagged, frozen=True, tag="dropped"):
    seat: int
    pile: str


class TakeBackAsked(Tagged, frozen=True, tag="take_back_asked"):
    seat: int


class TakeBackDeclined(Tagged, frozen=True, tag="take_back_declined"):
    """`seat` said no."""

    seat: int


class TakeBackLapsed(Tagged, frozen=True, tag="take_back_lapsed"):
    """One of the two has gone."""


class TakenBack(Tagged, frozen=True, tag="taken_back"):
    """The last `cubes` have left the board, and it is the move of `seat`. A finished game is open again."""

    seat: int
    cubes: int


class SidesChanged(Tagged, frozen=True, tag="sides_changed"):
    pass


class StrengthSet(Tagged, frozen=True, tag="strength_set"):
    seat: int
    level: str


class Ended(Tagged, frozen=True, tag="ended"):
    """`winner` is null for a draw. `line` has the fields of every line that the last cube completed.

    Only the `result` of a view has `winners` and `draw`. Both seats are the winners of a draw.
    """

    winner: int | None
    reason: str
    line: tuple[Field, ...] = ()
    winners: tuple[int, ...] = ()
    draw: bool = False


Event = (
    Began | Dropped | TakeBackAsked | TakeBackDeclined | TakeBackLapsed | TakenBack | SidesChanged | StrengthSet | Ended
)
EVENTS: tuple[type[Event], ...] = get_args(Event)
