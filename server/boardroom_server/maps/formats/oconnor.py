"""Reads the maps of Sean O'Connor's Conquest: everything by name, and a picture with outlined countries."""

import re

from boardroom_protocol.text import quoted
from boardroom_server.maps.draft import Draft, DraftContinent, DraftCountry
from boardroom_server.maps.faults import MapError, Place
from boardroom_server.maps.folders import loose
from boardroom_server.maps.formats.source import Names, Source, point, whole_number

_SECTIONS = ("map", "continents", "territories")


def read(source: Source) -> Draft:
    draft = Draft(source.place, source.stem)
    continents, image = Names("continent"), None
    territories: list[tuple[Place, list[str]]] = []
    seen: set[tuple[str, tuple[str, ...]]] = set()
    # The format has no comments, and a name may begin with #. What people add as one has no field in it.
    for heading, place, text in source.rows(comments=(";",)):
        section = loose(heading)
        if not text and section not in _SECTIONS:
            draft.warn(place, f"The section {quoted(heading)} is unknown, and is skipped.")
        elif not text.strip(", \t") or (text.startswith("#") and "=" not in text and text.count(",") < 3):
            continue
        elif section == "map":
            key, _, value = text.partition("=")
            image = (place, value.strip()) if loose(key) == "image" else image
        elif section in _SECTIONS and (section, _fields(text)) in seen:
            draft.warn(place, "This line is there twice, and counts once.")
        elif section == "continents":
            _add_continent(draft, continents, place, text)
        elif section == "territories":
            territories.append((place, [field.strip() for field in text.split(",")]))
        seen.add((section, _fields(text)))
    _add_territories(draft, continents, territories)
    source.attach(draft, image)
    return draft


def _fields(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(loose, re.split("[,=]", text))))


def _add_continent(draft: Draft, continents: Names, place: Place, text: str) -> None:
    name, equals, bonus = text.rpartition("=")
    if not equals:
        raise MapError(place, f'A continent is written "Name=bonus", and this is {quoted(text)}.')
    continents.add(name, place)
    draft.add_continent(DraftContinent(place, name, whole_number(bonus, f"The bonus of {quoted(name)}", place)))


def _add_territories(draft: Draft, continents: Names, rows: list[tuple[Place, list[str]]]) -> None:
    countries = Names("territory")
    for place, fields in rows:
        if len(fields) < 4:
            written = quoted(",".join(fields))
            raise MapError(place, f'A territory is written "Name,x,y,Continent,Neighbour,…", and this is {written}.')
        name, x, y, continent = fields[:4]
        countries.add(name, place)
        token = point(x, y, place)
        draft.add_country(DraftCountry(place, name, continents.find(continent, quoted(name), place), token))
    for number, (place, fields) in enumerate(rows):
        for neighbour in filter(None, dict.fromkeys(fields[4:])):
            draft.add_border(number, countries.find(neighbour, draft.countries[number].name, place), place)
