"""A game of Cubes as one seat sees it, with all that the seat may do now."""

from boardroom_protocol.base import Value
from boardroom_protocol.cubes.events import Ended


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


class Appraisal(Value, frozen=True):
    """Master's opinion of the position after `moves`, for the side to move.

    `score` runs from 0, lost, to 1, won. It is an estimate unless `value` says what is proved: win, draw or loss.
    """

    moves: tuple[str, ...]
    score: float
    value: str | None = None
    best: str | None = None
