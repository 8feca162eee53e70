"""What the steps of drawing share. They work on a sheet whose unit is a point of the usual window."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from boardroom_protocol.maps import Line, Point

Shape = Any
"""A shapely geometry."""
Floats = NDArray[np.floating[Any]]
Labels = NDArray[np.int16]
"""A picture in which each pixel holds its country's position, or SEA."""

SEA = -1
SHEET = (1440.0, 756.0)
_ROOMY_SPACING = 75


def polygons(shape: Shape) -> list[Shape]:
    parts = shapely.get_parts(shapely.get_parts(shape))
    return [part for part in parts if part.geom_type == "Polygon" and not part.is_empty]


def largest(shape: Shape) -> Shape:
    return max(polygons(shape), key=lambda part: part.area)


def from_rings(rings: Iterable[Sequence[Point] | Floats]) -> Shape:
    """A ring inside another is a lake."""
    parts = [shapely.Polygon(ring) for ring in rings if len(ring) >= 3]
    solid = shapely.make_valid(parts, method="structure", keep_collapsed=False)
    shape = shapely.Polygon()
    for part in solid:
        shape = shape.symmetric_difference(part)
    return shapely.MultiPolygon(polygons(shape))


def to_rings(shape: Shape) -> tuple[Line, ...]:
    rings = (to_line(ring.coords[:-1]) for part in polygons(shape) for ring in (part.exterior, *part.interiors))
    return tuple(ring for ring in rings if len(ring) >= 3)


def to_line(points: Iterable[Sequence[float] | Floats]) -> Line:
    return tuple(map(to_point, points))


def to_point(point: Sequence[float] | Floats) -> Point:
    return round(float(point[0]), 1), round(float(point[1]), 1)


def distances(points: Floats) -> Floats:
    """Between all pairs, and endless from a point to itself."""
    between: Floats = np.sqrt((points[:, None, 0] - points[:, 0]) ** 2 + (points[:, None, 1] - points[:, 1]) ** 2)
    np.fill_diagonal(between, np.inf)
    return between


def fineness(shapes: Sequence[Shape]) -> float:
    """1 where countries are as large as the world's. Straits and margins shrink with it on a denser map."""
    middles = shapely.get_coordinates([largest(shape).centroid for shape in shapes])
    return float(np.clip(np.median(distances(middles).min(axis=1)) / _ROOMY_SPACING, 0.2, 1))
