"""Reads the maps of Sean O'Connor's Conquest: everything by name, and a picture with outlined countries."""

import re

from boardroom_protocol.text import quoted
from boardroom_server.maps.draft import Draft, DraftContinent, DraftCountry
from boardroom_server.maps.faults import MapError, Place
from boardroom_server.maps.folders import loose
from boardroom_server.maps.formats.source import Names, Source, point, whole_number

_SECTIONS = ("map", "continents", "territories")
_NUMBER = re.compile(r"[-+.\deE]*")


def read(source: Source) -> Draft:
    draft = Draft(source.place, source.stem)
    continents, image = Names("continent"), None
    territories: list[tuple[Place, list[str]]] = []
    seen: set[tuple[str, str]] = set()
    # The format has no comments, and a name may begin with #. What people add as one has no field in it.
    for heading, place, text in source.rows(comments=(";",)):
        section = loose(heading)
        key = section, _fields(text)
        if not text and section not in _SECTIONS:
            draft.warn(place, f"The section {quoted(heading)} is unknown, and is skipped.")
        elif not text.strip(", \t") or (text.startswith("#") and "=" not in text and text.count(",") < 3):
            continue
        elif section == "map":
            setting, _, value = text.partition("=")
            image = (place, value.strip()) if loose(setting) == "image" else image
        elif section in _SECTIONS and key in seen:
            draft.warn(place, "This line is there twice, and counts once.")
        elif section == "continents":
            _add_continent(draft, continents, place, text)
        elif section == "territories":
            territories.append((place, [field.strip() for field in text.split(",")]))
        seen.add(key)
    _add_territories(draft, continents, territories)
    source.attach(draft, image)
    return draft


def _fields(text: str) -> str:
    return ",".join(filter(None, (loose(found[0]) for found in re.finditer("[^,=]+", text))))


def _add_continent(draft: Draft, continents: Names, place: Place, text: str) -> None:
    name, equals, bonus = text.rpartition("=")
    if not equals:
        raise MapError(place, f'A continent is written "Name=bonus", and this is {quoted(text)}.')
    continents.add(name, place)
    draft.add_continent(DraftContinent(place, name, whole_number(bonus, f"The bonus of {quoted(name)}", place)))


def _add_territories(draft: Draft, continents: Names, rows: list[tuple[Place, list[str]]]) -> None:
    countries, neighbours = Names("territory"), []
    # Names may be numbers, so a line alone cannot always tell whether it has a point.
    all_have_points = all(_has_point(fields, continents) for _, fields in rows)
    none_has_one = not all_have_points and all(_is_continent(fields, 1, continents) for _, fields in rows)
    for place, fields in rows:
        if none_has_one or (not _has_point(fields, continents) and _lacks_point(fields, continents)):
            fields = [fields[0], "", "", *fields[1:]]
        if len(fields) < 4:
            form, written = '"Name,x,y,Continent,Neighbour,…", with or without x,y', quoted(",".join(fields))
            raise MapError(place, f"A territory is written {form}, and this is {written}.")
        name, x, y, continent = fields[:4]
        countries.add(name, place)
        token = point(x, y, place) if x or y else None
        draft.add_country(DraftCountry(place, name, continents.find(continent, quoted(name), place), token))
        neighbours.append((place, fields[4:]))
    for number, (place, names) in enumerate(neighbours):
        for neighbour in filter(None, dict.fromkeys(names)):
            draft.add_border(number, countries.find(neighbour, draft.countries[number].name, place), place)


def _has_point(fields: list[str], continents: Names) -> bool:
    return _is_continent(fields, 3, continents) and all(map(_NUMBER.fullmatch, fields[1:3]))


def _lacks_point(fields: list[str], continents: Names) -> bool:
    """Also where its continent is misspelt, so that the refusal names that."""
    are_names = len(fields) > 1 and not any(map(_NUMBER.fullmatch, fields[1:3]))
    return _is_continent(fields, 1, continents) or (are_names and not _is_continent(fields, 3, continents))


def _is_continent(fields: list[str], position: int, continents: Names) -> bool:
    return position < len(fields) and continents.get(fields[position]) is not None
