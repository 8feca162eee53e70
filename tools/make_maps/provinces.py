"""Shares real land out among seed points."""

import heapq
import math
from collections import Counter

import numpy as np
import shapely

from boardroom_server.maps.drawing.geometry import SEA, polygons
from boardroom_server.maps.drawing.regions import noise

WIDTH, HEIGHT = 1500, 940
_SEA_COST = 7
_FARTHEST = 128
_SMALLEST_ISLAND = 110
_SHORTEST_BORDER = 16
_STEPS = [(dx, dy, math.hypot(dx, dy)) for dx in range(-2, 3) for dy in range(-2, 3) if math.gcd(dx, dy) == 1]


class Projection:
    """From longitude and latitude to pixels, by pins that give crowded parts more room. `taper` narrows the north."""

    def __init__(self, meridians, parallels, taper):
        self._meridians, self._parallels, self._taper = np.transpose(meridians), np.transpose(parallels), taper
        self.box = (meridians[0][0], parallels[0][0], meridians[-1][0], parallels[-1][0])

    def __call__(self, points):
        x, y = np.interp(points[:, 0], *self._meridians), np.interp(points[:, 1], *self._parallels)
        return np.column_stack([WIDTH / 2 + (x - WIDTH / 2) * (1 - self._taper * (1 - y / HEIGHT) ** 2), y])


def provinces(earth, projection, seeds, reach, swell):
    """Each pixel of land goes to the seed that is nearest over rough ground. Land ends about `reach` past the last."""
    surroundings = shapely.box(*projection.box)
    parts = [_unwrapped(part) for part in shapely.get_parts(shapely.get_parts(earth)) if part.geom_type == "Polygon"]
    land = shapely.transform(shapely.union_all(shapely.intersection(parts, surroundings)), projection)
    land = land.buffer(swell + 1.2).buffer(-2.4).buffer(1.2)
    land = shapely.MultiPolygon([part for part in polygons(land) if part.area > _SMALLEST_ISLAND])
    xs, ys = np.meshgrid(np.arange(WIDTH), np.arange(HEIGHT))
    settled = shapely.MultiPoint(np.vstack(seeds)).buffer(reach + 120).buffer(-120)
    is_settled = shapely.contains_xy(
        settled, xs + 12 * noise(WIDTH, HEIGHT, 45, 2), ys + 12 * noise(WIDTH, HEIGHT, 45, 3)
    )
    is_land = shapely.contains_xy(land, xs, ys) & is_settled
    costs = np.where(is_land, np.exp(0.6 * noise(WIDTH, HEIGHT, 22, 1)), _SEA_COST).tolist()
    owners = [[SEA] * WIDTH for _ in range(HEIGHT)]
    best = [[_FARTHEST] * WIDTH for _ in range(HEIGHT)]
    front = sorted((0.0, int(x), int(y), country) for country, own in enumerate(seeds) for x, y in own)
    while front:
        cost, x, y, country = heapq.heappop(front)
        if owners[y][x] != SEA:
            continue
        owners[y][x] = country
        for dx, dy, length in _STEPS:
            if 0 <= x + dx < WIDTH and 0 <= y + dy < HEIGHT:
                further = cost + length * costs[y + dy][x + dx]
                if further < best[y + dy][x + dx]:
                    best[y + dy][x + dx] = further
                    heapq.heappush(front, (further, x + dx, y + dy, country))
    return np.where(is_land, owners, SEA)


def _unwrapped(part):
    """Siberia crosses 180 degrees, and would otherwise draw a line round the earth."""
    rings = [np.array(ring.coords) for ring in (part.exterior, *part.interiors)]
    if np.abs(np.diff(rings[0][:, 0])).max() > 180:
        rings = [np.column_stack([(ring[:, 0] + 100) % 360 - 100, ring[:, 1]]) for ring in rings]
    return shapely.make_valid(shapely.Polygon(rings[0], rings[1:]), method="structure")


def land_borders(labels):
    lengths = Counter()
    for one, other in ((labels[1:], labels[:-1]), (labels[:, 1:], labels[:, :-1])):
        meet = (one != other) & (one != SEA) & (other != SEA)
        lengths.update(zip(np.minimum(one, other)[meet].tolist(), np.maximum(one, other)[meet].tolist(), strict=True))
    return [pair for pair, length in lengths.items() if length >= _SHORTEST_BORDER]
