"""A map as the rules need it: a graph with names and bonuses."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from boardroom_protocol.maps import GameMap, decode_map

FEWEST_NEW_ARMIES = 3
COUNTRIES_PER_ARMY = 3


class Region(Struct, frozen=True):
    bonus: int
    countries: tuple[int, ...]


class Board(Struct, frozen=True):
    """`neighbours` follows the arrows of one-way borders, and `approaches` goes against them."""

    names: tuple[str, ...]
    neighbours: tuple[tuple[int, ...], ...]
    approaches: tuple[tuple[int, ...], ...]
    continents: tuple[Region, ...]

    def income(self, owners: Sequence[int], seat: int) -> int:
        """K12."""
        held = owners.count(seat)
        if not held:
            return 0
        bonuses = sum(
            continent.bonus
            for continent in self.continents
            if all(owners[country] == seat for country in continent.countries)
        )
        return max(FEWEST_NEW_ARMIES, held // COUNTRIES_PER_ARMY) + bonuses


def board_of(game_map: GameMap) -> Board:
    countries = game_map.countries
    approaches: list[list[int]] = [[] for _ in countries]
    for source, country in enumerate(countries):
        for target in country.neighbours:
            approaches[target].append(source)
    return Board(
        names=tuple(country.name for country in countries),
        neighbours=tuple(country.neighbours for country in countries),
        approaches=tuple(map(tuple, approaches)),
        continents=tuple(
            Region(continent.bonus, tuple(i for i, c in enumerate(countries) if c.continent == position))
            for position, continent in enumerate(game_map.continents)
        ),
    )


@lru_cache(maxsize=32)
def unpack_board(packed_map: bytes) -> Board:
    return board_of(decode_map(packed_map))
