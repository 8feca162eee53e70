"""Conquest on maps that are only graphs: written out in a test, or generated."""

import math
import random

from boardroom_protocol.codec import encode
from boardroom_protocol.maps import MAP_FORMAT, Continent, Country, GameMap
from boardroom_server.games.conquest.game import Conquest


def graph_map(neighbours, continent_of=None, bonuses=(0,), name="Land"):
    continent_of = continent_of or [0] * len(neighbours)
    continents = tuple(Continent(f"{name} part {n}", bonus, "#808080", (0, 0)) for n, bonus in enumerate(bonuses))
    countries = tuple(
        Country(f"{name} {n}", f"{name} {n}", continent_of[n], tuple(sorted(near)), (0, 0), ())
        for n, near in enumerate(neighbours)
    )
    return GameMap(MAP_FORMAT, name, (100, 100), continents, countries, (), ())


def grid_map(size, continents, seed=0, one_way=0.0, name="Land"):
    """About four borders a country, like the world. Where that share is one-way, parts may be shut off."""
    luck, width = random.Random(seed), math.isqrt(size)
    neighbours = [set() for _ in range(size)]
    for here in range(size):
        is_last_in_row = (here + 1) % width == 0
        for there in [here + width] if is_last_in_row else [here + 1, here + width]:
            if there < size:
                ways = [(here, there), (there, here)]
                for source, target in [luck.choice(ways)] if luck.random() < one_way else ways:
                    neighbours[source].add(target)
    bonuses = [luck.randint(0, size // continents) for _ in range(continents)]
    return graph_map(neighbours, [n * continents // size for n in range(size)], bonuses, name)


class Maps:
    """A map library. Its first map also answers to the default name."""

    def __init__(self, *maps):
        self._packed = {"world": encode(maps[0])} | {each.name: encode(each) for each in maps}

    def names(self):
        return sorted(self._packed)

    def packed(self, name):
        return self._packed[name]


def game_on(*maps):
    return Conquest(Maps(*maps))
