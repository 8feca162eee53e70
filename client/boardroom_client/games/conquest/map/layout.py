"""Where the names and the continents' labels stand at one zoom. Boxes are in points from the map's corner."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pygame import FRect

from boardroom_client.games.conquest.map.pills import Shape
from boardroom_client.games.conquest.map.tokens import Form
from boardroom_client.ui import theme
from boardroom_client.ui.canvas import Point

NAME = theme.Font("Inter-SemiBold", 11.5)
NAME_HEIGHT = 12


class Name(NamedTuple):
    """Its middle lies `offset` points from its country's token."""

    lines: tuple[str, ...]
    size: float
    offset: Point
    box: FRect
    is_on_land: bool
    has_leader: bool
    cost: float


class Pill(NamedTuple):
    """`middle` is a place on the map."""

    middle: Point
    size: float
    shape: Shape
    box: FRect


@dataclass
class Layout:
    """On a crowded map, a name or a label for which there is no room is left out until the map is zoomed in."""

    form: Form
    names: dict[int, Name] = field(default_factory=dict)
    pills: dict[int, Pill] = field(default_factory=dict)


class Room(NamedTuple):
    """What a layout depends on. `tokens` are what each covers, around its own place; a closed country has none."""

    scale: float
    form: Form
    tokens: tuple[FRect | None, ...]
    within: FRect
    floating: tuple[FRect, ...]


def around(x: float, y: float, width: float, height: float) -> FRect:
    return FRect(x - width / 2, y - height / 2, width, height)
