"""Reads Boardroom's own map format, which docs/maps.md describes."""

import codecs
import tomllib
import unicodedata
from collections.abc import Iterable
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from boardroom_protocol.maps import MAP_FORMAT, Continent, Country, GameMap, Line, Point, Route
from boardroom_protocol.text import quoted


class MapError(ValueError):
    pass


class _Entry(Struct, forbid_unknown_fields=True):
    pass


class _Continent(_Entry):
    name: str
    bonus: Annotated[int, Meta(ge=0)]
    colour: Annotated[str, Meta(pattern="^#[0-9A-Fa-f]{6}$")]
    label: Point


class _Country(_Entry):
    name: str
    continent: str
    neighbours: list[str]
    token: Point
    shape: Annotated[list[str], Meta(min_length=1)]
    short_name: str | None = None
    label: Point | None = None


class _Route(_Entry):
    countries: tuple[str, str]
    lines: list[str]


class _File(_Entry):
    format: Annotated[int, Meta(ge=1)]
    name: str
    size: tuple[Annotated[float, Meta(gt=0)], Annotated[float, Meta(gt=0)]]
    continent: list[_Continent]
    country: list[_Country]
    route: tuple[_Route, ...] = ()
    divides: tuple[str, ...] = ()


class _Names:
    """Positions by name, whatever its case and spacing."""

    def __init__(self, kind: str, names: Iterable[str]) -> None:
        self._kind = kind
        self._positions: dict[str, int] = {}
        for position, name in enumerate(names):
            if self._positions.setdefault(self._key(name), position) != position:
                raise MapError(f"The {kind} {quoted(name)} is there twice.")

    @staticmethod
    def _key(name: str) -> str:
        return " ".join(unicodedata.normalize("NFKC", name).split()).casefold()

    def find(self, name: str, named_by: str) -> int:
        if self._key(name) not in self._positions:
            raise MapError(f"{named_by} names the {self._kind} {quoted(name)}, which the map lacks.")
        return self._positions[self._key(name)]


def read_map(data: bytes) -> GameMap:
    file = _parse(data)
    continents = _Names("continent", (continent.name for continent in file.continent))
    countries = _Names("country", (country.name for country in file.country))
    game_map = GameMap(
        format=MAP_FORMAT,
        name=file.name,
        size=file.size,
        continents=tuple(Continent(c.name, c.bonus, c.colour, c.label) for c in file.continent),
        countries=tuple(_country(entry, countries, continents) for entry in file.country),
        routes=tuple(_route(entry, countries) for entry in file.route),
        divides=tuple(_line(text, "A divide", 2) for text in file.divides),
    )
    _check_playable(game_map)
    return game_map


def _parse(data: bytes) -> _File:
    try:
        raw = tomllib.loads("\n".join(_decode(data).splitlines()))
        version = raw.get("format")
        if isinstance(version, int) and version > MAP_FORMAT:
            raise MapError(f"The map has format {version}, and this release reads up to {MAP_FORMAT}.")
        return msgspec.convert(raw, _File)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, UnicodeDecodeError) as error:
        raise MapError(f"The map cannot be read: {error}.") from None


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252")


def _country(entry: _Country, countries: _Names, continents: _Names) -> Country:
    return Country(
        name=entry.name,
        short_name=entry.short_name or entry.name,
        continent=continents.find(entry.continent, entry.name),
        neighbours=tuple(sorted({countries.find(name, entry.name) for name in entry.neighbours})),
        token=entry.token,
        shape=tuple(_line(text, f"The shape of {entry.name}", 3) for text in entry.shape),
        label=entry.label,
    )


def _route(entry: _Route, countries: _Names) -> Route:
    one, other = (countries.find(name, "A route") for name in entry.countries)
    return Route((one, other), tuple(_line(text, "A route", 2) for text in entry.lines))


def _line(text: str, owner: str, fewest_points: int) -> Line:
    try:
        line = tuple((float(x), float(y)) for x, y in (point.split(",") for point in text.split()))
    except ValueError:
        line = ()
    if len(line) < fewest_points:
        raise MapError(f'{owner} needs {fewest_points} or more points like "10,20 30,40": {quoted(text)}.')
    return line


def _check_playable(game_map: GameMap) -> None:
    for position, country in enumerate(game_map.countries):
        if position in country.neighbours:
            raise MapError(f"{country.name} is listed as its own neighbour.")
    settled = {country.continent for country in game_map.countries}
    for position, continent in enumerate(game_map.continents):
        if position not in settled:
            raise MapError(f"The continent {continent.name} has no country.")
