"""Where each country's armies stand."""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from boardroom_protocol.maps import Point
from boardroom_server.maps.drawing.geometry import Floats, Shape, polygons

# A token with its name is this wide and high, and the name hangs below it.
_FOOTPRINT = np.array([74.0, 48.0])
_RAISED = 5
_GRID = 14
_ROUNDS = 3


def place_tokens(
    shapes: Sequence[Shape],
    hints: Sequence[Point | None],
    kept: Sequence[bool],
    fine: float,
    avoided: Sequence[Shape] = (),
) -> Floats:
    """Deep inside its country, and clear of the others. A hint chooses among islands; if `kept`, it is the place."""
    choices = [
        (np.array([hint]), np.zeros(1)) if hint and is_kept else _choices(shape, hint, fine)
        for shape, hint, is_kept in zip(shapes, hints, kept, strict=True)
    ]
    for box in avoided:
        for places, merits in choices:
            merits -= 2 * shapely.contains_xy(box, *places.T)
    tokens = np.array([places[merits.argmax()] for places, merits in choices])
    footprint = _FOOTPRINT * min(1, 1.15 * fine)
    for _ in range(_ROUNDS):
        for country, (places, merits) in enumerate(choices):
            others = np.delete(tokens, country, axis=0)
            others = others[((others > places.min(0) - footprint) & (others < places.max(0) + footprint)).all(axis=1)]
            overlaps = np.clip(1 - np.abs(places[:, None] - others) / footprint, 0, 1).min(axis=2).sum(axis=1)
            tokens[country] = places[(merits - 3 * overlaps).argmax()]
    return tokens


def _choices(shape: Shape, hint: Point | None, fine: float) -> tuple[Floats, Floats]:
    """Places inside the country, and a merit of up to 1 for each."""
    parts = polygons(shape)
    most = max(part.area for part in parts)
    large = [part for part in parts if part.area >= most / 3]
    part = min(large, key=lambda part: part.distance(shapely.Point(hint)) if hint else -part.area)
    left, top, right, bottom = part.bounds
    grid = np.stack(np.meshgrid(np.linspace(left, right, _GRID), np.linspace(top, bottom, _GRID)), -1).reshape(-1, 2)
    deepest = shapely.maximum_inscribed_circle(part, math.sqrt(part.area) / 30).coords[0]
    places = np.vstack([deepest, part.point_on_surface().coords[0], grid[shapely.contains_xy(part, *grid.T)]])
    depths = shapely.distance(part.boundary, shapely.points(places))
    off_centre = np.hypot(*(places - part.centroid.coords[0]).T) / math.sqrt(part.area)
    raised = places - np.outer(np.minimum(depths / 3, _RAISED * fine), (0, 1))
    return raised, depths / max(depths.max(), 1e-9) - 0.5 * off_centre
