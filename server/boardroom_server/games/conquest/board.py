"""A map as the rules need it: a graph with names and bonuses."""

from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from boardroom_protocol.conquest.options import Rules
from boardroom_protocol.conquest.views import NOBODY
from boardroom_protocol.maps import GameMap, decode_trusted_map

FEWEST_NEW_ARMIES = 3
COUNTRIES_PER_ARMY = 3


class Region(Struct, frozen=True):
    """`gates` counts its countries that can be attacked from outside."""

    bonus: int
    countries: tuple[int, ...]
    gates: int


class Board(Struct, frozen=True):
    """`neighbours` follows the arrows of one-way borders, and `approaches` goes against them.

    `surroundings` has both, and the country itself. A `closed` country keeps its number, but has no borders and is in
    no continent's list.
    """

    names: tuple[str, ...]
    neighbours: tuple[tuple[int, ...], ...]
    approaches: tuple[tuple[int, ...], ...]
    surroundings: tuple[frozenset[int], ...]
    has_one_way_borders: bool
    continents: tuple[Region, ...]
    continent_of: tuple[int, ...]
    short_names: tuple[str, ...]
    continent_names: tuple[str, ...]
    closed: frozenset[int] = frozenset()
    map_name: str = ""

    @property
    def size(self) -> int:
        """The countries in play."""
        return len(self.names) - len(self.closed)

    def reach(self, starts: Iterable[int], through: Container[int] | None = None) -> set[int]:
        """Those countries, and all that the arrows lead to from them without leaving `through`."""
        waiting = list(starts)
        reached = set(waiting)
        for country in waiting:
            for near in self.neighbours[country]:
                if near not in reached and (through is None or near in through):
                    reached.add(near)
                    waiting.append(near)
        return reached

    def without(self, closed: Iterable[int]) -> "Board":
        """K38."""
        gone = frozenset(closed)
        neighbours = [
            () if c in gone else tuple(n for n in near if n not in gone) for c, near in enumerate(self.neighbours)
        ]
        bonuses = [continent.bonus for continent in self.continents]
        return replace(self, closed=gone, **_graph(neighbours, self.continent_of, bonuses, gone))

    def holders(self, owners: Sequence[int], rules: Rules, first: int) -> tuple[int, ...]:
        """K12 and K35: the seat that each continent pays."""
        if not rules.teams:
            return tuple([_owner(continent.countries, owners) for continent in self.continents])
        return tuple([_holder(continent.countries, owners, rules, first) for continent in self.continents])

    def incomes(self, held: Sequence[int], holders: Sequence[int]) -> list[int]:
        """K12, for seats with that many countries each."""
        incomes = [max(FEWEST_NEW_ARMIES, count // COUNTRIES_PER_ARMY) if count else 0 for count in held]
        for continent, holder in zip(self.continents, holders, strict=True):
            if holder != NOBODY:
                incomes[holder] += continent.bonus
        return incomes


def _owner(countries: Sequence[int], owners: Sequence[int]) -> int:
    owner = owners[countries[0]] if countries else NOBODY
    for country in countries:
        if owners[country] != owner:
            return NOBODY
    return max(owner, NOBODY)


def _holder(countries: Sequence[int], owners: Sequence[int], rules: Rules, first: int) -> int:
    side = rules.side_of(owners[countries[0]]) if countries else ()
    for country in countries:
        if owners[country] not in side:
            return NOBODY
    if len(side) < 2:
        return side[0] if side else NOBODY
    held = [owners[country] for country in countries]
    return min(side, key=lambda seat: (-held.count(seat), seat < first, seat))


def board_of(game_map: GameMap) -> Board:
    countries, continents = game_map.countries, game_map.continents
    continent_of = tuple(country.continent for country in countries)
    return Board(
        names=tuple(country.name for country in countries),
        map_name=game_map.name,
        continent_of=continent_of,
        short_names=tuple(country.short_name for country in countries),
        continent_names=tuple(continent.name for continent in continents),
        **_graph([country.neighbours for country in countries], continent_of, [each.bonus for each in continents], ()),
    )


def _graph(
    neighbours: Sequence[tuple[int, ...]], continent_of: Sequence[int], bonuses: Sequence[int], closed: Container[int]
) -> dict[str, Any]:
    """The fields of a board that follow from its borders."""
    approaches: list[list[int]] = [[] for _ in neighbours]
    members: list[list[int]] = [[] for _ in bonuses]
    for source, targets in enumerate(neighbours):
        if source not in closed:
            members[continent_of[source]].append(source)
        for target in targets:
            approaches[target].append(source)

    def region(bonus: int, inside: list[int]) -> Region:
        gates = sum(any(continent_of[near] != continent_of[c] for near in approaches[c]) for c in inside)
        return Region(bonus if inside else 0, tuple(inside), gates)

    return {
        "neighbours": tuple(neighbours),
        "approaches": tuple(map(tuple, approaches)),
        "surroundings": tuple(frozenset((c, *near, *approaches[c])) for c, near in enumerate(neighbours)),
        "has_one_way_borders": any(set(near) != set(approaches[c]) for c, near in enumerate(neighbours)),
        "continents": tuple(map(region, bonuses, members)),
    }


@lru_cache(maxsize=32)
def unpack_board(packed_map: bytes) -> Board:
    return board_of(decode_trusted_map(packed_map))
