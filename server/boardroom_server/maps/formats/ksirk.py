"""Reads KsirK skins: a KDE settings file, and a mask whose blues are the countries' positions or ids."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from boardroom_protocol.maps import MAX_COUNTRIES, Point
from boardroom_protocol.text import quoted
from boardroom_server.maps.draft import Draft, DraftContinent, DraftCountry
from boardroom_server.maps.faults import MapError, Place
from boardroom_server.maps.folders import loose
from boardroom_server.maps.formats.source import Source, is_whole_number, point, whole_number

DATA_FOLDER = "data"
_VERSION = "3.0"
_NUMBERED_VERSIONS = ("2.0", "2")
_POINTS = ("central-point", "anchor-point", "flag-point", "infantry-point", "cavalry-point", "cannon-point")
_ESCAPES = {"s": " ", "n": " ", "t": " ", "r": " "}

_Finder = Callable[[str], int | None]


@dataclass
class _Group:
    """configparser would do, but it forgets the line that a value came from."""

    name: str
    place: Place
    values: dict[str, tuple[Place, str]] = field(default_factory=dict)

    def get(self, key: str) -> tuple[Place, str]:
        return self.values.get(key, (self.place, ""))

    def need(self, key: str) -> tuple[Place, str]:
        if not self.get(key)[1]:
            raise MapError(self.get(key)[0], f"The group {quoted(self.name)} lacks {key}=.")
        return self.get(key)


class _Spellings:
    """KsirK tells names apart by case, so another case counts only where the exact name is missing."""

    def __init__(self, names: list[str]) -> None:
        self._exact = {name: position for position, name in enumerate(names)}
        self._loose: dict[str, list[int]] = {}
        for position, name in enumerate(names):
            self._loose.setdefault(loose(name), []).append(position)

    def all_like(self, name: str) -> list[int]:
        return self._loose.get(loose(name), [])

    def get(self, name: str) -> int | None:
        return self._exact.get(name, next(iter(self.all_like(name)), None))


class _Groups:
    def __init__(self, source: Source, draft: Draft) -> None:
        groups: dict[str, _Group] = {}
        for section, place, text in source.rows():
            group = groups.setdefault(section, _Group(section, place))
            key, equals, value = text.partition("=")
            if equals:
                group.values[loose(key)] = (place, value.strip())
            elif text:
                draft.warn(place, f"{quoted(text)} is not written key=value, and is skipped.")
        self._groups, self._names = list(groups.values()), _Spellings(list(groups))

    def find(self, name: str, named_at: Place, listed_with: frozenset[str] = frozenset()) -> _Group:
        """The groups of that name in any case, merged; but for those that are other entries of its list."""
        alike = [self._groups[position] for position in self._names.all_like(name)]
        alike = [group for group in alike if group.name == name or group.name not in listed_with]
        if not alike:
            raise MapError(named_at, f"There is no group for {quoted(name)}.")
        alike.sort(key=lambda group: group.name == name)
        return _Group(name, alike[-1].place, {key: value for group in alike for key, value in group.values.items()})


def read(source: Source) -> Draft:
    draft = Draft(source.place)
    groups = _Groups(source, draft)
    root = groups.find("onu", source.place)
    place, version = root.get("format-version")
    if version not in (_VERSION, "3", *_NUMBERED_VERSIONS):
        draft.warn(place, f"The skin has format {quoted(version)}, and is read as {_VERSION}.")
    draft.title = _unescaped(root.get("name")[1]) or source.stem
    place, text = root.need("countries")
    names = _list(text)
    if len(names) > MAX_COUNTRIES:
        raise MapError(place, f"A map can have {MAX_COUNTRIES:,} countries at most.")
    countries, all_names = _Spellings(names), frozenset(names)
    if len(all_names) < len(names):
        twice = next(name for position, name in enumerate(names) if countries.get(name) != position)
        raise MapError(place, f"The country {quoted(twice)} is there twice.")
    members = [groups.find(name, place, all_names) for name in names]
    ids = _ids(members) if version in _NUMBERED_VERSIONS else {}

    def position_of(entry: str) -> int | None:
        return ids.get(int(entry)) if ids and is_whole_number(entry) else countries.get(entry)

    homes = _add_continents(draft, groups, root, position_of)
    elsewhere = len(draft.continents)
    for number, (name, group) in enumerate(zip(names, members, strict=True)):
        if number not in homes:
            draft.warn(group.place, f"No continent lists {quoted(name)}, so it brings no bonus.")
            if len(draft.continents) == elsewhere:
                draft.add_continent(DraftContinent(group.place, "Elsewhere", 0))
        draft.add_country(DraftCountry(group.place, name, homes.get(number, elsewhere), _token(group)))
        listed_at, neighbours = group.get("neighbours")
        for neighbour in _known(draft, _list(neighbours), position_of, listed_at):
            draft.add_border(number, neighbour, listed_at)
    beside = source.file[:-1]
    skin = beside[:-1] if beside and loose(beside[-1]) == DATA_FOLDER else beside
    blues = tuple(ids or range(len(names)))
    source.attach(draft, root.values.get("map-mask"), blues, is_ksirk_mask=True, inside=skin)
    return draft


def _ids(countries: list[_Group]) -> dict[int, int]:
    """The position of each id. Nothing, if the skin lists names in spite of its format."""
    if not any(is_whole_number(entry) for group in countries for entry in _list(group.get("neighbours")[1])):
        return {}
    positions: dict[int, int] = {}
    for position, group in enumerate(countries):
        place, text = group.need("id")
        number = whole_number(text, f"The id of {quoted(group.name)}", place)
        if positions.setdefault(number, position) != position:
            raise MapError(place, f"{quoted(group.name)} has the id of {quoted(countries[positions[number]].name)}.")
    return positions


def _add_continents(draft: Draft, groups: _Groups, root: _Group, position_of: _Finder) -> dict[int, int]:
    """Returns each country's continent."""
    homes: dict[int, int] = {}
    named_at, text = root.need("continents")
    names = dict.fromkeys(_list(text))
    for number, name in enumerate(names):
        group = groups.find(name, named_at, frozenset(names))
        place, bonus = group.get("bonus")
        if not bonus:
            draft.warn(place, f"The continent {quoted(name)} has no bonus=, so it brings none.")
            bonus = "0"
        draft.add_continent(DraftContinent(place, name, whole_number(bonus, f"The bonus of {quoted(name)}", place)))
        place, members = group.get("continent-countries")
        for country in _known(draft, _list(members), position_of, place):
            if homes.setdefault(country, number) != number:
                first = draft.continents[homes[country]].name
                draft.warn(place, f"A country of {quoted(name)} is also listed in {first}, and stays there.")
    return homes


def _known(draft: Draft, names: list[str], position_of: _Finder, place: Place) -> list[int]:
    found = {name: position_of(name) for name in names}
    for name, position in found.items():
        if position is None:
            draft.warn(place, f"There is no country {quoted(name)}, so it is skipped.")
    return [position for position in found.values() if position is not None]


def _token(group: _Group) -> Point | None:
    for place, text in map(group.get, _POINTS):
        if text:
            x, _, y = text.partition(",")
            return point(x, y, place)
    return None


def _list(text: str) -> list[str]:
    return [item for piece in re.split(r"(?<!\\),", text) if (item := _unescaped(piece))]


def _unescaped(text: str) -> str:
    return re.sub(r"\\+(.?)", lambda match: _ESCAPES.get(match[1], match[1]), text).strip()
