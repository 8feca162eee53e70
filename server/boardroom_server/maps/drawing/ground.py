"""A coarse picture of the finished land, for asking quickly what lies under many points."""

from collections.abc import Sequence

import numpy as np
import shapely
from PIL import Image, ImageDraw

from boardroom_protocol.maps import Point
from boardroom_server.maps.drawing.geometry import SEA, Floats, Labels, Shape, polygons

_TOKEN = (26, 17)


class Ground:
    def __init__(self, size: Point, shapes: Sequence[Shape], tokens: Floats, fine: float) -> None:
        self.size = size
        self.extent: Floats = np.ptp(shapely.total_bounds(shapes).reshape(2, 2), axis=0)
        """Of the land."""
        pixels = (round(size[0]) + 1, round(size[1]) + 1)
        countries, taken = Image.new("I", pixels, SEA), Image.new("L", pixels)
        parts = [(part, country) for country, shape in enumerate(shapes) for part in polygons(shape)]
        pen = ImageDraw.Draw(countries)
        # Large ones first, so that a lake does not wipe out what lies in it.
        for part, country in sorted(parts, key=lambda entry: -entry[0].envelope.area):
            pen.polygon(list(part.exterior.coords), country)
            for lake in part.interiors:
                pen.polygon(list(lake.coords), SEA)
        half_width, half_height = (side * max(fine, 0.5) for side in _TOKEN)
        for x, y in tokens:
            box = (x - half_width, y - half_height, x + half_width, y + half_height * 1.4)
            ImageDraw.Draw(taken).rectangle(box, 1)
        self.countries: Labels = np.asarray(countries).astype(np.int16)
        self.is_taken = np.array(taken, bool)
        """By a token and its name."""

    def pixels(self, points: Floats) -> tuple[Labels, Labels]:
        """Rows and columns, to index the pictures with."""
        nearest = np.clip(points, 0, self.size).astype(np.int16)
        return nearest[..., 1], nearest[..., 0]
