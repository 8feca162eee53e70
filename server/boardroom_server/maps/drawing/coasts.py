"""Tidies traced shapes, so that each can be clicked and only neighbours touch."""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from boardroom_protocol.maps import Point
from boardroom_server.maps.drawing.geometry import Shape, largest, polygons

_SMALLEST_RADIUS = 11
_SMALLEST_ISLET, _SMALLEST_LAKE = 30, 70
_TOLERANCE = 0.3
_MOST_POINTS = 60_000


def with_islands(shapes: Sequence[Shape], points: Sequence[Point], fine: float) -> list[Shape]:
    """A country that is missing or tiny gets a round piece of land at its point."""
    shapes, radius = list(shapes), _SMALLEST_RADIUS * fine
    for country, point in enumerate(points):
        if shapes[country].area < math.pi * radius**2 / 2:
            middle = shapely.Point(point) if shapes[country].is_empty else largest(shapes[country]).centroid
            disc = middle.buffer(radius if not shapes[country].is_empty else 1.6 * radius)
            for other in np.nonzero(shapely.intersects(shapes, disc))[0]:
                shapes[other] = _without(shapes[other], disc)
            shapes[country] = shapes[country].union(disc)
    return shapes


def tidied(shapes: Sequence[Shape], borders: Sequence[tuple[int, int]], strait: float, fine: float) -> list[Shape]:
    shapes = [_without_specks(shape.simplify(_TOLERANCE * fine / 2), fine) for shape in shapes]
    shapes = _parted(shapes, borders, strait * fine**0.7)
    tolerance = _TOLERANCE * fine**0.5
    shapes = [_without_specks(shape, fine).simplify(tolerance) for shape in shapes]
    while shapely.get_num_coordinates(shapes).sum() > _MOST_POINTS and tolerance < 10:
        tolerance *= 1.5
        shapes = list(shapely.simplify(shapes, tolerance))
    return shapes


def strangers_within(shapes: Sequence[Shape], borders: Sequence[tuple[int, int]], gap: float) -> list[tuple[int, int]]:
    """The pairs that lie so close, and are not neighbours."""
    near = shapely.STRtree(shapes).query(shapes, "dwithin", gap).T.tolist()
    return sorted({(a, b) for a, b in near if a < b} - set(borders))


def _parted(shapes: Sequence[Shape], borders: Sequence[tuple[int, int]], strait: float) -> list[Shape]:
    """Runs water between countries that are not neighbours. Each gives up half of its width."""
    cuts: list[list[Shape]] = [[] for _ in shapes]
    for a, b in strangers_within(shapes, borders, strait * 0.7):
        reach = (strait + shapes[a].distance(shapes[b])) / 2
        for near, far in ((a, b), (b, a)):
            facing = shapes[far].intersection(shapes[near].envelope.buffer(reach, join_style="mitre"))
            cuts[near].append(facing.buffer(reach, quad_segs=4))
    return [_cut(shape, own, strait) if own else shape for shape, own in zip(shapes, cuts, strict=True)]


def _cut(shape: Shape, cuts: Sequence[Shape], strait: float) -> Shape:
    """The splinters that a cut leaves go with it."""
    cut = shapely.union_all(cuts)
    rest = _without(shape, cut)
    splinters = rest.difference(rest.buffer(-strait / 5).buffer(strait / 5 + 0.3))
    return _without(rest, shapely.union_all([part for part in polygons(splinters) if part.dwithin(cut, 0.1)]))


def _without(shape: Shape, cut: Shape) -> Shape:
    """No country is cut away."""
    rest = shapely.MultiPolygon(polygons(shape.difference(cut)))
    return rest if rest.area > shape.area / 4 else shape


def _without_specks(shape: Shape, fine: float) -> Shape:
    least = min(_SMALLEST_ISLET * fine**2, largest(shape).area)
    parts = [
        shapely.Polygon(
            part.exterior, [r for r in part.interiors if shapely.Polygon(r).area > _SMALLEST_LAKE * fine**2]
        )
        for part in polygons(shape)
        if part.area >= least
    ]
    return shapely.make_valid(shapely.MultiPolygon(parts), method="structure", keep_collapsed=False)
