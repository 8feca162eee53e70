"""A map as tables store it and clients fetch it. Countries and continents are numbered by position."""

import math
import re

import msgspec

from boardroom_protocol.base import Value
from boardroom_protocol.text import has_controls

MAP_FORMAT = 1

MAX_COUNTRIES = 1000
MAX_CONTINENTS = 250
MAX_BORDERS = 6000
MAX_BONUS = 999
MAX_NAME_LENGTH = 80
MAX_POINTS = 150_000
MAX_PACKED_BYTES = 3_800_000
SHORTEST_SIDE, LONGEST_SIDE = 10, 100_000
# Painting takes time by the length of all lines, in map sides, and memory by the countries' boxes, in map areas.
_MAX_INK = 600
_MAX_BOXES = 30
_MAX_OVERHANG = 0.25
_COLOUR = re.compile("#[0-9A-Fa-f]{6}")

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


class Arrow(Value, frozen=True):
    """Marks a one-way border. `heading` is in degrees, clockwise from east."""

    at: Point
    heading: float


class GameMap(Value, frozen=True):
    """`divides` are the land borders between continents.

    Only a preview has `country_count`: it may join countries, to stay small.
    """

    format: int
    name: str
    size: Point
    continents: tuple[Continent, ...]
    countries: tuple[Country, ...]
    routes: tuple[Route, ...]
    divides: tuple[Line, ...]
    arrows: tuple[Arrow, ...] = ()
    country_count: int | None = None


class _Versioned(Value, frozen=True):
    format: int


def decode_map(data: bytes) -> GameMap:
    """Raises msgspec.DecodeError, also for a map that would crash or hang whoever draws it."""
    _require(len(data) <= MAX_PACKED_BYTES, f"it has more than {MAX_PACKED_BYTES:,} bytes")
    game_map = decode_trusted_map(data)
    _check_graph(game_map)
    _check_picture(game_map)
    return game_map


def decode_trusted_map(data: bytes) -> GameMap:
    """For a map that passed its checks once. A stored game must open even if they have grown stricter since."""
    try:
        check_format(data)
        return msgspec.msgpack.decode(data, type=GameMap)
    except (RecursionError, UnicodeDecodeError) as error:
        raise msgspec.DecodeError(str(error)) from None


def check_format(data: bytes) -> None:
    version = msgspec.msgpack.decode(data, type=_Versioned).format
    _require(version <= MAP_FORMAT, f"it has format {version}, and this release reads up to {MAP_FORMAT}")


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise msgspec.ValidationError(fault)


def _check_graph(game_map: GameMap) -> None:
    countries, continents = game_map.countries, game_map.continents
    _require(0 < len(countries) <= MAX_COUNTRIES, f"it needs 1 to {MAX_COUNTRIES:,} countries")
    _require(0 < len(continents) <= MAX_CONTINENTS, f"it needs 1 to {MAX_CONTINENTS} continents")
    named = [n for country in countries for n in country.neighbours]
    most_marks = max(len(named) / 2, len(game_map.routes), len(game_map.arrows))
    _require(most_marks <= MAX_BORDERS, f"it has more than {MAX_BORDERS:,} borders")
    named += [n for route in game_map.routes for n in route.countries]
    _require(all(0 <= n < len(countries) for n in named), "a border leads to a country that it lacks")
    _require(all(0 <= c.continent < len(continents) for c in countries), "a country lies in a continent that it lacks")
    _require(all(0 <= c.bonus <= MAX_BONUS for c in continents), f"a bonus is not from 0 to {MAX_BONUS}")
    _require(all(_COLOUR.fullmatch(c.colour) for c in continents), "a colour is not #RRGGBB")
    names = [game_map.name, *(c.name for c in continents), *(n for c in countries for n in (c.name, c.short_name))]
    _require(max(map(len, names)) <= MAX_NAME_LENGTH, f"a name has more than {MAX_NAME_LENGTH} characters")
    _require(not any(map(has_controls, names)), "a name has a control character")


def _check_picture(game_map: GameMap) -> None:
    countries, (width, height) = game_map.countries, game_map.size
    is_sized = all(SHORTEST_SIDE <= side <= LONGEST_SIDE for side in game_map.size)
    _require(is_sized, f"its sides are not from {SHORTEST_SIDE} to {LONGEST_SIDE:,}")
    rings = [ring for country in countries for ring in country.shape]
    lines = [*rings, *game_map.divides, *(line for route in game_map.routes for line in route.lines)]
    _require(all(c.shape for c in countries) and all(len(ring) >= 3 for ring in rings), "a shape has under 3 points")
    _require(all(len(line) >= 2 for line in lines), "a line has under 2 points")
    _require(sum(map(len, lines)) <= MAX_POINTS, f"its lines have more than {MAX_POINTS:,} points")
    _require(all(abs(arrow.heading) <= 360 for arrow in game_map.arrows), "an arrow has no heading")
    points = [point for line in lines for point in line]
    points += [point for c in countries for point in (c.token, c.label) if point]
    points += [c.label for c in game_map.continents] + [arrow.at for arrow in game_map.arrows]
    for values, side in zip(zip(*points, strict=True), game_map.size, strict=True):
        is_near = min(values) >= -_MAX_OVERHANG * side and max(values) <= (1 + _MAX_OVERHANG) * side
        _require(is_near and not math.isnan(sum(values)), "a point lies far outside its size")
    ink = sum(sum(map(math.dist, line, line[1:])) for line in lines) + sum(math.dist(r[0], r[-1]) for r in rings)
    _require(ink <= _MAX_INK * max(width, height), "its lines are too long and tangled to draw")
    boxes = sum(_box_area(country.shape) for country in countries)
    _require(boxes <= _MAX_BOXES * width * height, "its countries are too scattered to draw")


def _box_area(shape: tuple[Line, ...]) -> float:
    xs, ys = zip(*(point for ring in shape for point in ring), strict=True)
    return float((max(xs) - min(xs)) * (max(ys) - min(ys)))
