"""Raises the land: plates with seas between them, some joined by an isthmus, and islands in the open water."""

import math

import contourpy
import numpy as np
import shapely
from numpy.random import RandomState

from boardroom_server.maps.drawing.geometry import Floats, Shape, distances, polygons
from boardroom_server.maps.generating.noise import GRID, SIZE, STEP, noise, spread_over

_SHORE = 14
"""The sea that is left along the sheet's edges."""
_SMALLEST_ISLET, _SMALLEST_LAKE = 45, 260


def raise_land(chance: RandomState, country_count: int) -> list[Shape]:
    """Each landmass, island and islet, the largest first."""
    share = np.interp(country_count, (20, 60, 150), (0.39, 0.44, 0.49)) + chance.uniform(-0.015, 0.015)
    width = math.sqrt(share * SIZE[0] * SIZE[1] / country_count)
    heights = _heights(chance, country_count, width)
    level = float(np.quantile(heights, 1 - share * SIZE[0] * SIZE[1] / (heights.size * STEP**2)))
    generator = contourpy.contour_generator(z=heights, fill_type="OuterOffset")
    parts = []
    for points, offsets in zip(*generator.filled(level, np.inf), strict=True):
        coast, *lakes = np.split(np.asarray(points) * STEP, np.asarray(offsets)[1:-1])
        part = shapely.Polygon(coast, [lake for lake in lakes if shapely.Polygon(lake).area > _SMALLEST_LAKE])
        parts.append(part.simplify(0.3))
    # Threads of land and of water would be lost under the line of the coast.
    land = shapely.union_all(shapely.make_valid(parts))
    for reach in (1.6, -3.4, 1.8):
        land = land.buffer(reach, quad_segs=2).simplify(0.15)
    kept = [
        shapely.Polygon(part.exterior, [r for r in part.interiors if shapely.Polygon(r).area > _SMALLEST_LAKE])
        for part in polygons(land.simplify(0.35))
        if part.area > _SMALLEST_ISLET
    ]
    return sorted(kept, key=lambda part: -part.area)


def _heights(chance: RandomState, country_count: int, width: float) -> Floats:
    """In points from the coast, roughly. `width` is that of a country."""
    plate_count = round(np.interp(country_count, (20, 60, 150), (8, 11, 13))) + chance.randint(-1, 2)
    plate_width = math.sqrt(SIZE[0] * SIZE[1] / plate_count)
    middles = spread_over(chance.random_sample((1500, 2)) * SIZE, plate_count, chance, rounds=2)
    x, y = (axis + 0.13 * plate_width * noise(chance, 1.6 * plate_width, 50, 2.6) for axis in GRID)
    away = np.stack([np.sqrt((x - float(mx)) ** 2 + (y - float(my)) ** 2) for mx, my in middles])
    groups, bridges = _group_plates(middles, chance)
    by_group = np.sort([away[groups == group].min(axis=0) for group in np.unique(groups)], axis=0)
    inland = (by_group[1] - by_group[0]) / 2
    for one, other in bridges:
        inland = np.maximum(inland, 0.27 * plate_width - 1.1 * _from_line(x, y, middles[one], middles[other]))
    # The sheet's edge is bent too, or the coasts would follow it.
    across, down = (
        np.abs((bent + axis) / 2 / side * 2 - 1) for bent, axis, side in zip((x, y), GRID, SIZE, strict=True)
    )
    from_rim = (1 - (across**4 + down**4) ** 0.25) * SIZE[1] / 2 + 19 * noise(chance, 260, 70, 1.5)
    plateau = 0.3 * plate_width
    heights = plateau * np.tanh(np.minimum(inland, from_rim) / plateau)
    # Some coasts are smooth, and others are torn into capes, sounds and skerries.
    ruggedness = np.clip(1 + 0.55 * noise(chance, 420, 150, 2), 0.35, 2.1)
    heights += 0.062 * plate_width * noise(chance, 1.1 * plate_width, 45, 1.8)
    heights += 5.2 * ruggedness * noise(chance, 70, 6, 1.72)
    heights = _with_islands(heights, chance, country_count, width)
    from_edge = np.minimum(np.minimum(GRID[0], SIZE[0] - GRID[0]), np.minimum(GRID[1], SIZE[1] - GRID[1]))
    shelf = 48 + 14 * np.clip(noise(chance, 110, 9, 1.9), -1.7, 3)
    return np.asarray(heights - 50 * np.clip((_SHORE + shelf - from_edge) / shelf, 0, None) ** 2)


def _group_plates(middles: Floats, chance: RandomState) -> tuple[Floats, list[tuple[int, int]]]:
    """The landmass of each plate, and the pairs of plates that an isthmus joins."""
    groups = np.arange(len(middles))
    between = distances(middles) * chance.uniform(1, 1.45, (len(middles), len(middles)))
    pairs = [divmod(int(place), len(middles)) for place in np.argsort(between, axis=None, kind="stable")]
    wanted, most = max(3, round(len(middles) * chance.uniform(0.36, 0.52))), max(3, len(middles) // 3)
    for one, other in pairs[: 4 * len(middles)]:
        together = np.isin(groups, groups[[one, other]])
        if len(set(groups.tolist())) > wanted and together.sum() <= most:
            groups[together] = groups[one]
    bridges, joined = list[tuple[int, int]](), groups.copy()
    for one, other in pairs[: 4 * len(middles)]:
        if joined[one] != joined[other] and len(bridges) < wanted // 3:
            joined[joined == joined[other]] = joined[one]
            bridges.append((one, other))
    return groups.astype(float), bridges


def _with_islands(heights: Floats, chance: RandomState, country_count: int, width: float) -> Floats:
    """Each is large enough for a country, lies where the sea is widest, and pushes other coasts back."""
    coarse = (slice(None, None, 6),) * 2
    places = np.stack([axis[coarse].ravel() for axis in GRID], axis=1)
    is_land = heights[coarse].ravel() > np.quantile(heights, 0.54)
    ashore = shapely.STRtree(shapely.points(places[is_land]))
    places = places[~is_land]
    room = ashore.query_nearest(shapely.points(places), return_distance=True, all_matches=False)[1]
    room = np.minimum(room, np.minimum(places, SIZE - places).min(axis=1) - _SHORE - 25)
    room = np.minimum(room, 0.9 * width) * chance.uniform(0.85, 1, len(room))
    x, y = (axis + 0.085 * width * noise(chance, 1.1 * width, 8, 2.15) for axis in GRID)
    level = float(np.quantile(heights, 0.56))
    for _ in range(1 + country_count // 24 + chance.randint(2)):
        middle = places[room.argmax()]
        if room.max() < 0.36 * width:
            break
        # Along the channel that it lies in.
        near = places[(np.hypot(*(places - middle).T) < width) & (room > 0.6 * room.max())] - middle
        angle = math.atan2(2 * (near[:, 0] * near[:, 1]).sum(), (near[:, 0] ** 2 - near[:, 1] ** 2).sum()) / 2
        reach = np.array([math.cos(angle), math.sin(angle)]) * width * chance.uniform(0.2, 0.45)
        inland = width * chance.uniform(0.27, 0.33) - _from_line(x, y, middle - reach, middle + reach)
        heights = np.maximum(np.minimum(heights, level - 2 * (inland + 20)), level + 2.5 * inland)
        room = np.minimum(room, np.hypot(*(places - middle).T) - 0.9 * width)
    return heights


def _from_line(x: Floats, y: Floats, start: Floats, end: Floats) -> Floats:
    (left, top), (dx, dy) = start.tolist(), (end - start).tolist()
    along = np.clip(((x - left) * dx + (y - top) * dy) / (dx**2 + dy**2), 0, 1)
    return np.asarray(np.sqrt((x - left - along * dx) ** 2 + (y - top - along * dy) ** 2))
