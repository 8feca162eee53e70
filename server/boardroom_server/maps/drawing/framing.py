"""Fits a map to the sheet."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from boardroom_protocol.maps import Line, Point, Route
from boardroom_server.maps.draft import Draft
from boardroom_server.maps.drawing.geometry import SHEET, Shape, largest, to_line

_MARGIN = 22
# The window's log lies over the bottom left corner, and its zoom buttons over the bottom right.
COVERED = ((0, 530, 320, 756), (1380, 620, 1440, 756))
_TOKEN_REACH = 22


class Frame(NamedTuple):
    scale: float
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


def best_frame(shapes: Sequence[Shape]) -> Frame:
    """As large and as central as keeps the countries out from under the window's panels."""
    shapes = [shape for shape in shapes if not shape.is_empty]
    corner, far_corner = shapely.total_bounds(shapes).reshape(2, 2)
    extent, room = far_corner - corner, np.array(SHEET) - 2 * _MARGIN
    middles = shapely.get_coordinates([largest(shape).centroid for shape in shapes]) - corner
    frames = []
    for share in np.linspace(1, 0.76, 13):
        scale = float((room / extent).min() * share)
        for across in (0.5, 0.625, 0.75, 0.875, 1):
            for down in (0.5, 0.25, 0):
                origin = _MARGIN + (room - extent * scale) * (across, down)
                x, y = (origin + middles * scale).T
                hidden = sum(
                    np.count_nonzero((x > left - _TOKEN_REACH) & (x < right + _TOKEN_REACH) & (y > top - _TOKEN_REACH))
                    for left, top, right, _ in COVERED
                )
                cost = 0.12 * np.sqrt(hidden) + (1 - share) + 0.01 * (across - down)
                frames.append((cost, Frame(scale, tuple(origin - corner * scale))))
    return min(frames, key=lambda entry: entry[0])[1]
