"""Fits a map to the sheet."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
import shapely

from boardroom_protocol.maps import Line, Point, Route
from boardroom_server.maps.draft import Draft
from boardroom_server.maps.drawing.geometry import SHEET, Floats, Shape, largest, to_line

_MARGIN = 26
# The window's log lies over the bottom left corner, and its zoom buttons over the bottom right.
COVERED = ((0, 530, 320, 756), (1380, 620, 1440, 756))
_TOKEN_REACH = 36


class Frame(NamedTuple):
    scale: Point
    offset: Point = (0, 0)

    def shape(self, shape: Shape) -> Shape:
        return shapely.transform(shape, lambda points: points * self.scale + self.offset)

    def line(self, line: Line) -> Line:
        return to_line(np.array(line) * self.scale + self.offset)

    def point(self, point: Point | None) -> Point | None:
        return point and self.line((point,))[0]

    def move(self, draft: Draft) -> None:
        for continent in draft.continents:
            continent.label = self.point(continent.label)
        for country in draft.countries:
            country.token, country.label = self.point(country.token), self.point(country.label)
        draft.routes = [Route(route.countries, tuple(map(self.line, route.lines))) for route in draft.routes]
        draft.divides = tuple(map(self.line, draft.divides))


def best_frame(shapes: Sequence[Shape], most_stretch: float = 1) -> Frame:
    """As large and as central as keeps the countries out from under the window's panels. A tall map is widened."""
    corner, far_corner = shapely.total_bounds(shapes).reshape(2, 2)
    extent, room = far_corner - corner, np.array(SHEET) - 2 * _MARGIN
    middles = shapely.get_coordinates([largest(shape).centroid for shape in shapes]) - corner
    outlines = shapely.get_coordinates(shapes)[::5] - corner
    wide, tall = room / extent
    reach, frames = _TOKEN_REACH * min(1, 50 / len(shapes)) ** 0.7, []
    for share, stretch in product(np.linspace(1, 0.76, 13), np.unique(np.linspace(1, most_stretch, 4))):
        scale = np.array([stretch, 1]) * min(wide / stretch, tall) * share
        # Shrinking hurts a crowded map more.
        size_cost = (1 - np.sqrt(scale.prod()) / min(wide, tall)) * max(1, len(shapes) / 100) + 0.15 * (stretch - 1)
        for across, down in product((0.5, 0.625, 0.75, 0.875, 1), (0.5, 0.25, 0)):
            origin = _MARGIN + (room - extent * scale) * (across, down)
            cost = size_cost + 0.01 * (across - down) + 0.12 * np.sqrt(_covered(origin + middles * scale, reach).sum())
            cost += 2 * _covered(origin + outlines * scale, 0).mean()
            frames.append((cost, Frame(tuple(scale), tuple(origin - corner * scale))))
    return min(frames, key=lambda entry: entry[0])[1]


def _covered(points: Floats, reach: float) -> Floats:
    x, y = points.T
    under = [(x > left - reach) & (x < right + reach) & (y > top - reach) for left, top, right, _ in COVERED]
    return np.asarray(np.any(under, axis=0), float)
