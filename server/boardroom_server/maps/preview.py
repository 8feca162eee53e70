"""A map reduced to what a thumbnail shows. It uses no library, because a running server makes the built-in ones."""

import math
from functools import lru_cache

from boardroom_protocol.codec import encode
from boardroom_protocol.maps import SHORTEST_SIDE, Continent, Country, GameMap, Line, decode_trusted_map

MAX_PREVIEW_BYTES = 30_000
_MOST_COUNTRIES_APART = 130
# The longer side, and the least distance between points. Small whole numbers pack into one or two bytes.
_GRAINS = ((480, 3), (480, 5), (250, 4), (250, 7), (125, 6), (125, 12), (125, 250))


def packed_preview(game_map: GameMap) -> bytes:
    for side, step in _GRAINS:
        packed = encode(_reduced(game_map, side / max(game_map.size), step))
        if len(packed) <= MAX_PREVIEW_BYTES:
            break
    return packed


@lru_cache(maxsize=32)
def preview_of(packed_map: bytes) -> bytes:
    return packed_preview(decode_trusted_map(packed_map))


def _reduced(game_map: GameMap, scale: float, step: float) -> GameMap:
    shapes = [(country.continent, _shape(country.shape, scale, step)) for country in game_map.countries]
    continents = [(continent.bonus, continent.colour) for continent in game_map.continents]
    if len(shapes) > _MOST_COUNTRIES_APART:
        # A country's keys weigh more than its outline, so all that share a colour become one.
        colours = [colour for _, colour in continents]
        joined: dict[int, tuple[Line, ...]] = {}
        for continent, shape in shapes:
            first = colours.index(colours[continent])
            joined[first] = joined.get(first, ()) + shape
        shapes = list(joined.items())
    width, height = (max(SHORTEST_SIDE, math.ceil(side * scale)) for side in game_map.size)
    return GameMap(
        format=game_map.format,
        name=game_map.name,
        size=(width, height),
        continents=tuple(Continent("", bonus, colour, (0, 0)) for bonus, colour in continents),
        countries=tuple(Country("", "", continent, (), (0, 0), shape) for continent, shape in shapes),
        routes=(),
        divides=(),
        country_count=len(game_map.countries),
    )


def _shape(shape: tuple[Line, ...], scale: float, step: float) -> tuple[Line, ...]:
    """Specks go, but a country always keeps some of its longest ring."""
    rings = [ring for ring in (_thinned(ring, step / scale) for ring in shape) if len(ring) >= 4]
    longest = max(shape, key=len)
    rings = rings or [longest[:: max(1, len(longest) // 4)][:5]]
    return tuple(tuple((int(x * scale), int(y * scale)) for x, y in ring) for ring in rings)


def _thinned(ring: Line, step: float) -> Line:
    kept = [ring[0]]
    for point in ring:
        if math.dist(point, kept[-1]) >= step:
            kept.append(point)
    return tuple(kept)
