"""C14: which pile is at a point of the 3D picture."""

import math
from collections.abc import Collection
from itertools import product

from boardroom_client.games.cubes.colours import Place
from boardroom_client.games.cubes.projection import Projection
from boardroom_client.games.cubes.solid import centre_of, visible_faces
from boardroom_client.ui.canvas import Point
from boardroom_protocol.cubes.notation import SIDE

_SQUARE = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))


def landing_at(view: Projection, point: Point, cubes: Collection[Place]) -> Place | None:
    """Where a cube would land on the pile that is seen there. For a full pile, that is above the board."""
    struck = [
        place for place in cubes if any(_contains(face, point) for _, face in visible_faces(view, centre_of(place)))
    ]
    for column, row in () if struck else product(range(SIDE), repeat=2):
        x, y, _ = centre_of(Place(column, row, 0))
        if _contains([view(x + a, y + b, 0) for a, b in _SQUARE], point):
            struck.append(Place(column, row, 0))
    if not struck:
        return None
    nearest = min(struck, key=lambda place: math.dist(view.eye, centre_of(place)))
    return nearest._replace(level=sum(place.pile == nearest.pile for place in cubes))


def _contains(corners: list[Point], point: Point) -> bool:
    """For a convex outline, whichever way round it goes."""
    sides = [
        (x1 - x0) * (point[1] - y0) - (y1 - y0) * (point[0] - x0)
        for (x0, y0), (x1, y1) in zip(corners, [*corners[1:], corners[0]], strict=True)
    ]
    return min(sides) >= 0 or max(sides) <= 0
