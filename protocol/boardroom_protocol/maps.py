"""A map as tables store it and clients fetch it. Countries and continents are numbered by position."""

import msgspec

from boardroom_protocol.base import Value

MAP_FORMAT = 1

Point = tuple[float, float]
Line = tuple[Point, ...]


class Continent(Value, frozen=True):
    """`label` is the middle of its name and bonus."""

    name: str
    bonus: int
    colour: str
    label: Point


class Country(Value, frozen=True):
    """`neighbours` can be attacked from here. A ring of `shape` that lies inside another is a lake."""

    name: str
    short_name: str
    continent: int
    neighbours: tuple[int, ...]
    token: Point
    shape: tuple[Line, ...]
    label: Point | None = None


class Route(Value, frozen=True):
    """A border over water. It has two lines where it leaves the map by one edge and returns by the other."""

    countries: tuple[int, int]
    lines: tuple[Line, ...]


class GameMap(Value, frozen=True):
    """`divides` are the land borders between continents."""

    format: int
    name: str
    size: Point
    continents: tuple[Continent, ...]
    countries: tuple[Country, ...]
    routes: tuple[Route, ...]
    divides: tuple[Line, ...]


def decode_map(data: bytes) -> GameMap:
    return msgspec.msgpack.decode(data, type=GameMap)
