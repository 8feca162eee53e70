"""The countries' shapes: where each lies, and which one is under a point."""

from pygame import FRect

from boardroom_client.ui.canvas import Point
from boardroom_protocol.maps import GameMap, Line


def bounds(lines: tuple[Line, ...]) -> FRect:
    xs, ys = zip(*(point for line in lines for point in line), strict=True)
    return FRect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


class Outlines:
    def __init__(self, game_map: GameMap) -> None:
        self._rings = [[(bounds((ring,)), ring) for ring in country.shape] for country in game_map.countries]
        self.boxes = [bounds(country.shape) for country in game_map.countries]
        self.coast_points = [point for country in game_map.countries for ring in country.shape for point in ring[::8]]

    def country_at(self, point: Point) -> int | None:
        for country, box in enumerate(self.boxes):
            if box.collidepoint(point):
                rings = (ring for ring_box, ring in self._rings[country] if ring_box.collidepoint(point))
                if sum(_crossings(ring, point) for ring in rings) % 2:
                    return country
        return None


def _crossings(ring: Line, point: Point) -> int:
    """How often a ray from the point to the left crosses the ring."""
    x, y = point
    count = 0
    x0, y0 = ring[-1]
    for x1, y1 in ring:
        if (y0 > y) != (y1 > y) and x0 + (y - y0) * (x1 - x0) / (y1 - y0) < x:
            count += 1
        x0, y0 = x1, y1
    return count
