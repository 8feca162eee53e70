"""Looks for room for a continent's label, as near as can be to where the map's author has put it."""

from collections.abc import Generator
from typing import NamedTuple

from pygame import FRect, Vector2

from boardroom_client.games.conquest.map.ground import Ground
from boardroom_client.games.conquest.map.layout import Pill, Room, around
from boardroom_client.games.conquest.map.pills import Shape, pill_size
from boardroom_protocol.maps import GameMap

_COAST_POINTS = 64
_NEAR_THE_AUTHORS = [Vector2(x, y) for x in range(-18, 19, 6) for y in range(-18, 19, 6)]
# Of the nearest land, so much must be its own continent's, or it would be taken for another's.
_REACHES, _LEAST_OWN_SHARE = (0, 10, 22, 44), 0.4


class Attempt(NamedTuple):
    """The label keeps `margin` points from any land, unless that is None. It is tried at these `gaps` to its coast."""

    shape: Shape
    size: float
    margin: float | None
    gaps: tuple[float, ...]


IN_THE_SEA = (
    Attempt("whole", 1, 4, (7, 20)),
    Attempt("whole", 0.88, 1, (3, 12, 30)),
    Attempt("stacked", 0.88, 0, (2, 8)),
    Attempt("bonus", 0.88, 0, (3,)),
)
ON_ITS_LAND = Attempt("bonus", 0.8, None, (-14, -24))


def find_place(
    game_map: GameMap, number: int, ground: Ground, room: Room, attempts: tuple[Attempt, ...], taken: list[FRect]
) -> Generator[None, None, Pill | None]:
    """It yields now and then, so that the search can be spread over frames."""
    continent, taken = game_map.continents[number], [*taken, *room.floating]
    members = [n for n, country in enumerate(game_map.countries) if country.continent == number]
    points = [point for n in members for ring in game_map.countries[n].shape for point in ring]
    coast = [Vector2(point) * room.scale for point in points[:: len(points) // _COAST_POINTS + 1]]
    wanted = Vector2(continent.label) * room.scale

    def is_by_its_land(box: FRect, least_share: float) -> bool:
        for reach in _REACHES:
            cells = ground.cells(box.inflate(2 * reach, 2 * reach), room.scale)
            if land := ground.land_share(cells):
                return sum(ground.share_of(n, cells) for n in members) >= least_share * land
        return False

    for shape, size, margin, gaps in attempts:
        width, height = Vector2(pill_size(continent, shape)) * size
        ways = [way for gap in gaps for way in (Vector2(width / 2 + gap, 0), Vector2(0, height / 2 + gap))]
        middles = [wanted + step for step in _NEAR_THE_AUTHORS]
        middles += [point + way * sign for point in coast for way in ways for sign in (1, -1)]
        for step, middle in enumerate(sorted(middles, key=wanted.distance_squared_to)):
            if step % 32 == 0:
                yield
            box = around(middle.x, middle.y, width, height)
            cells = ground.cells(box.inflate(2 * (margin or 0), 2 * (margin or 0)), room.scale)
            if (margin is not None and ground.land_share(cells)) or ground.has_route(cells):
                continue
            if not room.within.contains(box) or box.inflate(4, 4).collidelist(taken) >= 0:
                continue
            if is_by_its_land(box, 0.7 if margin is None else _LEAST_OWN_SHARE):
                return Pill((middle.x / room.scale, middle.y / room.scale), size, shape, box)
    return None
