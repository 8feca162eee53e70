"""Reads Boardroom's own map format, which docs/maps.md describes."""

import difflib
import math
import re
import tomllib
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from boardroom_protocol.maps import LONGEST_SIDE, SHORTEST_SIDE, Line, Route
from boardroom_protocol.text import quoted
from boardroom_server.maps.draft import Draft, DraftContinent, DraftCountry
from boardroom_server.maps.faults import MapError, Place
from boardroom_server.maps.formats.source import Names, Source

_Side = Annotated[float, Meta(ge=SHORTEST_SIDE, le=LONGEST_SIDE)]
_Coordinate = Annotated[float, Meta(ge=-LONGEST_SIDE, le=LONGEST_SIDE)]
_Point = tuple[_Coordinate, _Coordinate]

FILE_FORMAT = 1
# No key of ours has a dot, and tomllib's memory grows with the square of their number.
_DOTTED_KEY = re.compile(r"""\.(?:[ \t]*+(?:[\w-]++|"(?:[^"\\]|\\.){0,200}+"|'[^']{0,200}+')[ \t]*+\.){16}""")
_STRING_OR_COMMENT = re.compile(r""""(?:[^"\\]|\\.)*+"?|'[^']*'?|#.*""")
_LONG_STRING = r""""{3}(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}|'{3}(?:[^']|'(?!''))*+'{0,5}"""
_TEXT = re.compile(f"{_LONG_STRING}|{_STRING_OR_COMMENT.pattern}")
# Each takes up to a kilobyte in tomllib. A map at all other limits has half as many.
_MOST_BRACKETS_AND_DOTS = 100_000


class _Entry(Struct, forbid_unknown_fields=True):
    pass


class _Continent(_Entry):
    name: str
    bonus: Annotated[int, Meta(ge=0)]
    colour: Annotated[str, Meta(pattern=r"^#[0-9A-Fa-f]{6}\Z")] | None = None
    label: _Point | None = None


class _Country(_Entry):
    name: str
    continent: str
    neighbours: tuple[str, ...] = ()
    token: _Point | None = None
    shape: tuple[str, ...] = ()
    short_name: str | None = None
    label: _Point | None = None


class _Route(_Entry):
    countries: tuple[str, str]
    lines: Annotated[list[str], Meta(min_length=1)]


class _File(_Entry):
    format: Annotated[int, Meta(ge=1)]
    continent: list[_Continent]
    country: list[_Country]
    name: str = ""
    two_way: bool = False
    size: tuple[_Side, _Side] | None = None
    route: tuple[_Route, ...] = ()
    divides: tuple[str, ...] = ()


class _Places:
    """Finds a key's line again, since tomllib does not keep it."""

    def __init__(self, source: Source) -> None:
        self._file = source.place
        self._tables: dict[str, list[dict[str, int]]] = {"": [{}]}
        keys, array = self._tables[""][0], ""
        for number, line in enumerate(source.lines, 1):
            if heading := re.match(r"\s*\[\[\s*(\w+)\s*\]\]", line):
                keys = {"": number}
                self._tables.setdefault(heading[1], []).append(keys)
            elif key := re.match(r"\s*(\w+)\s*=", line):
                keys.setdefault(array := key[1], number)
            # An entry written as { ... } has its keys on one line.
            if inline := _STRING_OR_COMMENT.sub("", line).count("{"):
                self._tables.setdefault(array, []).extend([{"": number}] * inline)

    def of(self, table: str, position: int = 0, key: str = "") -> Place:
        entries = self._tables.get(table, [])
        if position >= len(entries):
            return self._file._replace(line=self._tables[""][0].get(table))
        return self._file._replace(line=entries[position].get(key) or entries[position].get(""))


def read(source: Source) -> Draft:
    _check_size(source)
    places = _Places(source)
    file = _parse(source, places)
    draft = Draft(source.place, file.name or source.stem, size=file.size)
    continents, countries = Names("continent"), Names("country")
    for n, continent in enumerate(file.continent):
        place = places.of("continent", n, "name")
        continents.add(continent.name, place)
        draft.add_continent(DraftContinent(place, continent.name, continent.bonus, continent.colour, continent.label))
    for n, entry in enumerate(file.country):
        place = places.of("country", n, "name")
        countries.add(entry.name, place)
        home = continents.find(entry.continent, entry.name, places.of("country", n, "continent"))
        shape = tuple(
            _line(text, f"The shape of {entry.name}", 3, places.of("country", n, "shape")) for text in entry.shape
        )
        draft.add_country(
            DraftCountry(place, entry.name, home, entry.token, set(), shape, entry.short_name, entry.label)
        )
    for n, entry in enumerate(file.country):
        place = places.of("country", n, "neighbours")
        for neighbour in (countries.find(name, entry.name, place) for name in entry.neighbours):
            draft.add_border(n, neighbour, place)
            if file.two_way and neighbour != n:
                draft.add_border(neighbour, n, place)
    borders = set(draft.borders())
    for n, route in enumerate(file.route):
        place = places.of("route", n, "countries")
        one, other = (countries.find(name, "A route", place) for name in route.countries)
        if (min(one, other), max(one, other)) not in borders:
            raise MapError(place, "A route joins two countries that are not neighbours.")
        lines = tuple(_line(text, "A route", 2, places.of("route", n, "lines")) for text in route.lines)
        draft.routes.append(Route((one, other), lines))
    draft.divides = tuple(_line(text, "A divide", 2, places.of("", 0, "divides")) for text in file.divides)
    _check_shapes(draft)
    return draft


def _check_size(source: Source) -> None:
    for number, text in enumerate(source.lines, 1):
        if _DOTTED_KEY.search(text):
            raise MapError(source.place._replace(line=number), "This key has far too many dots.")
    if sum(map(_TEXT.sub("", "\n".join(source.lines)).count, "[{.")) > _MOST_BRACKETS_AND_DOTS:
        raise MapError(source.place, f"It has more than {_MOST_BRACKETS_AND_DOTS:,} lists, tables and dotted keys.")


def _parse(source: Source, places: _Places) -> _File:
    try:
        raw = tomllib.loads("\n".join(source.lines))
    except (ValueError, RecursionError) as error:
        found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error), re.DOTALL)
        cause, line = (found[1], int(found[2])) if found else (str(error), None)
        raise MapError(source.place._replace(line=line), f"This is not TOML: {cause[:200]}.") from None
    version = raw.get("format")
    if isinstance(version, int) and FILE_FORMAT < version < 2**63:
        cause = f"The map has format {version}, and this release reads up to {FILE_FORMAT}."
        raise MapError(places.of("", 0, "format"), cause)
    try:
        return msgspec.convert(raw, _File)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
        entry = re.match(r"\.(continent|country|route)\[(\d+)\]", path)
        key = re.match(r"\.(\w+)", path[entry.end() :] if entry else path) or re.search(r"unknown field `(\w+)", cause)
        place = places.of(*((entry[1], int(entry[2])) if entry else ("", 0)), key[1] if key else "")
        kind = {"continent": _Continent, "country": _Country, "route": _Route}[entry[1]] if entry else _File
        raise MapError(place, _complaint(cause, key[1] if key else None, kind.__struct_fields__)) from None


def _complaint(cause: str, key: str | None, known: tuple[str, ...]) -> str:
    if key and "unknown field" in cause:
        near = difflib.get_close_matches(key, known, 1)
        return f"There is no key {quoted(key)}. " + (
            f"Did you mean {near[0]}?" if near else f"Use: {', '.join(known)}."
        )
    if lacking := re.search(r"missing required field `(\w+)", cause):
        return f"It needs a line that begins: {lacking[1]} = {FILE_FORMAT if lacking[1] == 'format' else '…'}"
    return f"{f'{quoted(key)} is wrong. ' if key else ''}{cause[:200]}."


def _line(text: str, owner: str, fewest_points: int, place: Place) -> Line:
    try:
        line = tuple((float(x), float(y)) for x, y in (point.split(",") for point in text.split()))
    except ValueError:
        line = ()
    if len(line) < fewest_points or not all(math.hypot(*point) <= 2 * LONGEST_SIDE for point in line):
        raise MapError(place, f'{owner} needs {fewest_points} or more points like "10,20 30,40": {quoted(text)}.')
    return line


def _check_shapes(draft: Draft) -> None:
    shapeless = [country for country in draft.countries if not country.shape]
    if 0 < len(shapeless) < len(draft.countries):
        raise MapError(shapeless[0].place, f"{shapeless[0].name} has no shape. Give one to every country, or to none.")
    labels = [c.label for c in draft.countries] + [c.label for c in draft.continents]
    if shapeless and (draft.routes or draft.divides or any(labels)):
        draft.warn(
            draft.place, "Without shapes the map is laid out anew, so its labels, routes and divides are not used."
        )
