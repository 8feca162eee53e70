"""Cuts the land into countries of about one size, with winding borders."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from numpy.random import RandomState

from boardroom_server.maps.drawing.geometry import Floats, Shape, largest, polygons
from boardroom_server.maps.generating.noise import noise, sample, spread_over

# In usual countries, by area or by width.
_SMALLEST_ISLAND, _LARGEST_ISLET = 0.36, 0.2
_ISLETS_REACH, _SHORTEST_EDGE = 0.4, 0.3
_STRAIT = 5
_SHORTEST_BORDER = 12


def cut_into_countries(land: Sequence[Shape], count: int, chance: RandomState) -> list[Shape]:
    """`land` has the largest part first. Islets go to the nearest country. An empty shape is a country that failed."""
    usual = sum(part.area for part in land) / count
    width = math.sqrt(usual)
    settled = [part for part in land if part.area >= _SMALLEST_ISLAND * usual][:count]
    shares = [1] * len(settled)
    for _ in range(count - len(settled)):
        shares[max(range(len(settled)), key=lambda n: settled[n].area / (shares[n] + 0.5))] += 1
    bends = [0.058 * width * noise(chance, 1.1 * width, 13, 2.3) for _ in "xy"]
    shapes = [shape for part, share in zip(settled, shares, strict=True) for shape in _cut(part, share, bends, chance)]
    mainlands, placed = list(shapes), shapely.union_all(settled)
    for islet in land[len(settled) :]:
        gaps = shapely.distance(mainlands, islet)
        is_free = not placed.dwithin(islet, _STRAIT)
        if is_free and np.nanmin(gaps) < _ISLETS_REACH * width and islet.area < _LARGEST_ISLET * usual:
            nearest = int(np.nanargmin(gaps))
            shapes[nearest] = shapely.MultiPolygon([*polygons(shapes[nearest]), islet])
    return shapes


def land_borders(shapes: Sequence[Shape]) -> list[tuple[int, int]]:
    """The pairs that share a line long enough to be seen."""
    outlines = shapely.boundary(shapes)
    return [
        (a, b)
        for a, b in sorted(shapely.STRtree(shapes).query(shapes, "intersects").T.tolist())
        if a < b and outlines[a].intersection(outlines[b]).length >= _SHORTEST_BORDER
    ]


def _cut(land: Shape, count: int, bends: Sequence[Floats], chance: RandomState) -> list[Shape]:
    if count == 1:
        return [land]
    width = math.sqrt(land.area / count)
    low, high = np.reshape(land.bounds, (2, 2))
    grid = np.stack(np.meshgrid(*(np.arange(low[n], high[n], width / 7) for n in (0, 1))), axis=-1).reshape(-1, 2)
    points = grid[shapely.contains_xy(land, *grid.T)]
    tries = (_divided(land, spread_over(points, count, chance, rounds=9), width, bends) for _ in range(3))
    best: list[Shape] = []
    for shapes in tries:
        best = shapes if not best or _evenness(shapes) > _evenness(best) else best
        if _evenness(best) > 0.55:
            break
    return best


def _evenness(shapes: Sequence[Shape]) -> float:
    areas = shapely.area(shapes)
    return float(min(areas.min() / areas.mean(), areas.mean() / areas.max()))


def _divided(land: Shape, capitals: Floats, width: float, bends: Sequence[Floats]) -> list[Shape]:
    """Each capital gets the land that is nearest to it. What lies across a bay goes to a country on that side."""
    around = land.envelope.buffer(2 * width, join_style="mitre")
    edges = shapely.voronoi_polygons(shapely.multipoints(capitals), extend_to=around, only_edges=True)
    lines = shapely.segmentize(shapely.linestrings(_without_short_edges(edges, _SHORTEST_EDGE * width)), 3)
    lines = shapely.transform(lines, lambda points: points + np.stack([sample(bend, points) for bend in bends], axis=1))
    net = shapely.union_all([land.boundary, *shapely.simplify(lines, 0.3)])
    pieces = shapely.get_parts(shapely.polygonize(shapely.get_parts(net)))
    pieces = sorted(pieces[shapely.contains(land, shapely.point_on_surface(pieces))], key=lambda piece: -piece.area)
    shapes, rest = pieces[: len(capitals)], pieces[len(capitals) :]
    for _ in range(3):
        waiting, rest = rest, []
        for piece in waiting:
            beside = np.flatnonzero(shapely.intersects(shapes, piece))
            merits = [piece.boundary.intersection(shapes[n].boundary).length / shapes[n].area ** 2 for n in beside]
            if any(merits):
                taker = beside[np.argmax(merits)]
                shapes[taker] = largest(shapes[taker].union(piece))
            else:
                rest.append(piece)
    return [*shapes, *[shapely.Polygon()] * (len(capitals) - len(shapes))]


def _without_short_edges(edges: Shape, shortest: float) -> Floats:
    """Where four countries almost meet in a point, nobody can tell which are neighbours."""
    corners, ends = np.unique(shapely.get_coordinates(edges).round(5), axis=0, return_inverse=True)
    ends = ends.reshape(-1, 2)
    for _ in range(6):
        along = corners[ends[:, 1]] - corners[ends[:, 0]]
        lengths = np.maximum(np.hypot(*along.T), 1e-9)[:, None]
        push = along / lengths * np.maximum(0, shortest - lengths) / 3
        np.add.at(corners, ends[:, 1], push)
        np.add.at(corners, ends[:, 0], -push)
    return np.asarray(corners[ends])
