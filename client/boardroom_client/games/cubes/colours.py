"""What the 3D picture and the planes both show: a colour for each filled field."""

from typing import NamedTuple

from boardroom_protocol.cubes.events import Field
from boardroom_protocol.cubes.notation import PILES, SIDE, pile_number
from boardroom_protocol.cubes.views import View

WHITE = "#F4F1E8"
RED = "#D8453E"
YELLOW = "#FFD23F"


class Place(NamedTuple):
    """A field, counted from 0: left to right, front to back, bottom to top."""

    column: int
    row: int
    level: int

    @classmethod
    def on(cls, pile: str, level: int) -> "Place":
        row, column = divmod(pile_number(pile), SIDE)
        return cls(column, row, level)

    @classmethod
    def of(cls, field: Field) -> "Place":
        return cls.on(field.pile, field.level - 1)

    @property
    def pile(self) -> str:
        return PILES[self.row * SIDE + self.column]


class Cube(NamedTuple):
    """The opponent's cubes carry a dot, so that they can be told apart when yellow, and without colour."""

    colour: str
    has_dot: bool


def plain_cube(seat: int, white_seat: int) -> Cube:
    """C11."""
    return Cube(WHITE, has_dot=False) if seat == white_seat else Cube(RED, has_dot=True)


def last_place(view: View) -> Place | None:
    return Place.on(view.moves[-1], len(view.piles.get(view.moves[-1], ())) - 1) if view.moves else None


def cubes_of(view: View, white_seat: int, *, is_last_yellow: bool) -> dict[Place, Cube]:
    """C15, C16."""
    yellow = {Place.of(field) for field in view.result.line} if view.result else set()
    if is_last_yellow and (last := last_place(view)):
        yellow.add(last)
    cubes = {}
    for pile, seats in view.piles.items():
        for level, seat in enumerate(seats):
            place, cube = Place.on(pile, level), plain_cube(seat, white_seat)
            cubes[place] = cube._replace(colour=YELLOW) if place in yellow else cube
    return cubes
