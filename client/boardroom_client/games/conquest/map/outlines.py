"""The countries' shapes: where each lies, and which one is under a point."""

from pygame import FRect

from boardroom_client.ui.canvas import Point
from boardroom_protocol.maps import GameMap, Line

_MOST_COAST_POINTS = 2000


def bounds(lines: tuple[Line, ...]) -> FRect:
    xs, ys = zip(*(point for line in lines for point in line), strict=True)
    return FRect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


class Outlines:
    def __init__(self, game_map: GameMap) -> None:
        self._rings = [[(bounds((ring,)), ring) for ring in country.shape] for country in game_map.countries]
        self.boxes = [bounds(country.shape) for country in game_map.countries]
        points = [point for country in game_map.countries for ring in country.shape for point in ring[::8]]
        self.coast_points = points[:: len(points) // _MOST_COAST_POINTS + 1] + [c.token for c in game_map.countries]
        self.clearances = _clearances([country.token for country in game_map.countries], max(game_map.size))
        """The height that each token has to itself, at twice that width. In map units."""
        self.clearance = sorted(self.clearances)[len(self.clearances) // 10]

    def country_at(self, point: Point) -> int | None:
        for country in FRect(point, (0.01, 0.01)).collidelistall(self.boxes):
            rings = (ring for ring_box, ring in self._rings[country] if ring_box.collidepoint(point))
            if sum(_crossings(ring, point) for ring in rings) % 2:
                return country
        return None


def _clearances(unsorted: list[Point], most: float) -> list[float]:
    tokens, nearest = sorted(unsorted), [most] * len(unsorted)
    for one, (x, y) in enumerate(tokens):
        for step in (-1, 1):
            other = one + step
            while 0 <= other < len(tokens) and (across := abs(tokens[other][0] - x) / 2) < nearest[one]:
                nearest[one] = min(nearest[one], max(across, abs(tokens[other][1] - y)))
                other += step
    by_token = dict(zip(tokens, nearest, strict=True))
    return [by_token[token] for token in unsorted]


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
