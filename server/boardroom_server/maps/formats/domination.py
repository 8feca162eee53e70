"""Reads the maps of Domination: numbered countries, and a mask whose greys are those numbers."""

from collections import defaultdict

from boardroom_protocol.text import quoted
from boardroom_server.maps.draft import Draft, DraftContinent, DraftCountry
from boardroom_server.maps.faults import MapError, Place
from boardroom_server.maps.folders import loose
from boardroom_server.maps.formats.source import Source, is_whole_number, point, whole_number

_SECTIONS = ("", "files", "continents", "countries", "borders")

Row = tuple[Place, str]


def read(source: Source) -> Draft:
    draft = Draft(source.place)
    sections: dict[str, list[Row]] = defaultdict(list)
    earlier: dict[str, set[str]] = {}
    for section, place, text in source.rows(comments=(";",)):
        name = loose(section)
        if not text:
            earlier[name] = {loose(row) for _, row in sections[name]}
        if text and name in ("continents", "countries") and loose(text) in earlier.get(name, ()):
            draft.warn(place, "This line is there twice, and counts once.")
        elif text and (not text.startswith("#") or (name == "continents" and _is_continent(text))):
            sections[name].append((place, text))
        elif not text and name not in _SECTIONS:
            draft.warn(place, f"The section {quoted(section)} is unknown, and is skipped.")
    named = _setting(sections[""], "name")
    draft.title = named[1] if named and named[1] else source.stem
    for place, text in sections["continents"]:
        draft.add_continent(_continent(place, text.split()))
    positions: dict[int, int] = {}
    for place, text in sections["countries"]:
        number = whole_number(text.split()[0], "A country's number", place)
        if number in positions:
            raise MapError(place, f"The country number {number} is there twice.")
        positions[number] = len(positions)
        draft.add_country(_country(draft, place, text.split()))
    if positions and not sections["borders"]:
        raise MapError(source.place, "It has no [borders].")
    for place, text in sections["borders"]:
        first, *others = text.split()
        country = _position(first, positions, place)
        for field in dict.fromkeys(others):
            draft.add_border(country, _position(field, positions, place), place)
    source.attach(draft, _setting(sections["files"], "map"), tuple(positions))
    return draft


def _is_continent(text: str) -> bool:
    """A name can begin with #, which people also use for comments."""
    fields = text.split()
    return len(fields) == 3 and fields[0] != "#" and is_whole_number(fields[1])


def _setting(rows: list[Row], key: str) -> Row | None:
    for place, text in reversed(rows):
        word, *value = text.split(maxsplit=1)
        if word.casefold() == key:
            return place, "".join(value)
    return None


def _name_and_rest(fields: list[str]) -> tuple[str, list[str]]:
    """A name should have _ for its spaces. One with real spaces ends at the first number."""
    end = next((n for n in range(1, len(fields)) if is_whole_number(fields[n])), 1)
    return " ".join(fields[:end]).replace("_", " "), fields[end:]


def _continent(place: Place, fields: list[str]) -> DraftContinent:
    """Its colour was chosen for another picture, and is not used."""
    name, rest = _name_and_rest(fields)
    if len(rest) not in (1, 2):
        raise MapError(place, f'A continent is written "Name bonus colour", and this is {quoted(" ".join(fields))}.')
    return DraftContinent(place, name, whole_number(rest[0], f"The bonus of {quoted(name)}", place))


def _country(draft: Draft, place: Place, fields: list[str]) -> DraftCountry:
    name, rest = _name_and_rest(fields[1:])
    if len(rest) not in (1, 3):
        written = quoted(" ".join(fields))
        raise MapError(place, f'A country is written "number Name continent x y", and this is {written}.')
    continent = whole_number(rest[0], f"The continent of {quoted(name)}", place)
    if not 1 <= continent <= len(draft.continents):
        raise MapError(place, f"{quoted(name)} lies in continent {continent}, and the map has {len(draft.continents)}.")
    return DraftCountry(place, name, continent - 1, point(rest[1], rest[2], place) if rest[1:] else None)


def _position(field: str, positions: dict[int, int], place: Place) -> int:
    number = whole_number(field, "A country in a border", place)
    if number not in positions:
        raise MapError(place, f"A border names country {number}, which the map lacks.")
    return positions[number]
