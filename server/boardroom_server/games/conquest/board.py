"""A map as the rules need it: a graph with names and bonuses."""

from collections.abc import Container, Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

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

    `surroundings` has both, and the country itself.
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

    def income(self, owners: Sequence[int], seat: int) -> int:
        """K12."""
        held = owners.count(seat)
        if not held:
            return 0
        bonuses = 0
        for continent in self.continents:
            for country in continent.countries:
                if owners[country] != seat:
                    break
            else:
                bonuses += continent.bonus
        return max(FEWEST_NEW_ARMIES, held // COUNTRIES_PER_ARMY) + bonuses


def board_of(game_map: GameMap) -> Board:
    countries = game_map.countries
    approaches: list[list[int]] = [[] for _ in countries]
    members: list[list[int]] = [[] for _ in game_map.continents]
    for source, country in enumerate(countries):
        members[country.continent].append(source)
        for target in country.neighbours:
            approaches[target].append(source)

    def region(bonus: int, inside: list[int]) -> Region:
        gates = sum(any(countries[near].continent != countries[c].continent for near in approaches[c]) for c in inside)
        # Everybody holds all of an empty continent.
        return Region(bonus if inside else 0, tuple(inside), gates)

    return Board(
        names=tuple(country.name for country in countries),
        neighbours=tuple(country.neighbours for country in countries),
        approaches=tuple(map(tuple, approaches)),
        surroundings=tuple(frozenset((i, *c.neighbours, *approaches[i])) for i, c in enumerate(countries)),
        has_one_way_borders=any(set(c.neighbours) != set(approaches[i]) for i, c in enumerate(countries)),
        continents=tuple(region(c.bonus, inside) for c, inside in zip(game_map.continents, members, strict=True)),
        continent_of=tuple(country.continent for country in countries),
        short_names=tuple(country.short_name for country in game_map.countries),
        continent_names=tuple(continent.name for continent in game_map.continents),
    )


@lru_cache(maxsize=32)
def unpack_board(packed_map: bytes) -> Board:
    return board_of(decode_trusted_map(packed_map))
