"""The steps from a seed to a finished map."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
import shapely
from numpy.random import RandomState

from boardroom_protocol.maps import GameMap
from boardroom_server.maps.draft import Draft, DraftContinent, DraftCountry
from boardroom_server.maps.drawing import coasts
from boardroom_server.maps.drawing.geometry import Shape, fineness, largest, to_rings
from boardroom_server.maps.faults import MapError, Place
from boardroom_server.maps.generating.continents import bonus, gates_of, group_countries
from boardroom_server.maps.generating.countries import cut_into_countries, land_borders
from boardroom_server.maps.generating.crossings import choose_crossings, neighbours_of, parts_behind_gates, reach
from boardroom_server.maps.generating.land import raise_land
from boardroom_server.maps.generating.names import Names
from boardroom_server.maps.generating.noise import SIZE
from boardroom_server.maps.reading import finish

_PLACE = Place("the random map")
_MOST_TRIES = 60
_STRAIT = 7
_MOST_BEHIND_A_GATE = 3
# In usual countries: the least and the most area, and the least room for a token.
_SMALLEST, _LARGEST, _NARROWEST = 0.33, 2.1, 0.17


def generate(country_count: int, seed: int) -> GameMap:
    """The same map for the same arguments. Land that makes a poor game is thrown away, and raised anew."""
    for attempt in range(_MOST_TRIES):
        # NumPy promises that this generator's numbers never change, and makes no such promise for its newer one.
        chance = RandomState([seed, country_count, attempt])
        if draft := _drafted(country_count, chance):
            game_map = finish(draft)
            if not draft.warnings:
                return game_map
    raise MapError(_PLACE, f"The seed {seed} gives no map of {country_count} countries. Try another.")


def _drafted(country_count: int, chance: RandomState) -> Draft | None:
    shapes = cut_into_countries(raise_land(chance, country_count), country_count, chance)
    if not _are_roomy(shapes):
        return None
    shapes.sort(key=lambda shape: shape.centroid.x)
    borders = land_borders(shapes)
    # On the grid of a map's file, since rounding later could make an outline cross itself.
    shapes = list(shapely.set_precision(coasts.tidied(shapes, borders, _STRAIT, fineness(shapes)), 0.1))
    crossings = choose_crossings(shapes, borders, chance)
    neighbours = neighbours_of(country_count, [*borders, *crossings])
    behind_a_gate = max((len(part) for _, part in parts_behind_gates(neighbours)), default=0)
    if len(reach(neighbours, 0)) < country_count or behind_a_gate > _MOST_BEHIND_A_GATE:
        return None
    homes = group_countries(country_count, borders, crossings, _coastal(shapes), chance)
    if homes is None:
        return None
    names, sizes, gates = Names(chance), Counter(homes), gates_of(homes, neighbours)
    draft = Draft(_PLACE, names.new(0), size=SIZE)
    for home in range(len(sizes)):
        draft.add_continent(DraftContinent(_PLACE, names.new(home), bonus(sizes[home], gates[home])))
    for shape, home, near in zip(shapes, homes, neighbours, strict=True):
        draft.add_country(DraftCountry(_PLACE, names.new(home), home, None, near, to_rings(shape)))
    return draft


def _are_roomy(shapes: Sequence[Shape]) -> bool:
    areas = shapely.area(shapes)
    if areas.min() < _SMALLEST * areas.mean() or areas.max() > _LARGEST * areas.mean():
        return False
    radii = shapely.length(shapely.maximum_inscribed_circle([largest(shape) for shape in shapes], 2))
    return bool(radii.min() >= _NARROWEST * math.sqrt(areas.mean()))


def _coastal(shapes: Sequence[Shape]) -> set[int]:
    """The countries that lie on the open sea."""
    land = shapely.union_all(shapely.buffer(shapely.simplify(shapes, 2), 14, quad_segs=1))
    shores = shapely.multilinestrings(shapely.get_exterior_ring(shapely.get_parts(land)))
    shapely.prepare(shores)
    return set(np.flatnonzero(shapely.dwithin(shores, shapes, 18)).tolist())
