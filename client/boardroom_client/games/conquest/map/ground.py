"""What a label would cover in some place: its own land, other land, or a route."""

from functools import lru_cache

import pygame
from pygame import FRect, Mask, Rect, Surface

from boardroom_client.games.conquest.map.camera import usual_unit
from boardroom_client.games.conquest.map.outlines import bounds
from boardroom_protocol.maps import GameMap

_ROUTE_WIDTH, _PORT_RADIUS, _ARROW_RADIUS = 3, 3, 9


@lru_cache(maxsize=1024)
def _filled(size: tuple[int, int]) -> Mask:
    return Mask(size, fill=True)


class Ground:
    """It is exact to a point of the fitted map, and answers in a time that no shape can lengthen."""

    def __init__(self, game_map: GameMap) -> None:
        self._unit = usual_unit(game_map.size)
        numbers = self._draw_numbers(game_map)
        numbers.set_colorkey(0)
        self._land = pygame.mask.from_surface(numbers)
        self._countries: list[tuple[Mask, Rect]] = []
        for number, country in enumerate(game_map.countries):
            box = self.cells(bounds(country.shape), 1).inflate(2, 2).clamp(numbers.get_rect()).clip(numbers.get_rect())
            part = numbers.subsurface(box)
            part.set_colorkey(number + 1)
            mask = pygame.mask.from_surface(part)
            mask.invert()
            self._countries.append((mask, box))
        self.areas = [mask.count() for mask, _ in self._countries]
        self._routes = self._draw_routes(game_map, numbers.size)

    def cells(self, box: FRect, scale: float) -> Rect:
        """For the other methods: a box in points from the map's corner, at `scale` points for a map unit."""
        step = scale * self._unit
        return Rect(box.x / step, box.y / step, box.w / step + 1, box.h / step + 1)

    def land_share(self, cells: Rect) -> float:
        return self._land.overlap_area(_filled(cells.size), cells.topleft) / (cells.w * cells.h)

    def share_of(self, country: int, cells: Rect) -> float:
        mask, box = self._countries[country]
        return mask.overlap_area(_filled(cells.size), (cells.x - box.x, cells.y - box.y)) / (cells.w * cells.h)

    def has_route(self, cells: Rect) -> bool:
        return self._routes.overlap(_filled(cells.size), cells.topleft) is not None

    def _pixel(self, point: tuple[float, float]) -> tuple[int, int]:
        return int(point[0] / self._unit), int(point[1] / self._unit)

    def _draw_numbers(self, game_map: GameMap) -> Surface:
        """Each pixel holds its country's number plus one. Large rings come first, and then what lies in them."""
        numbers = Surface([side / self._unit + 1 for side in game_map.size], depth=16)
        rings = [(bounds((ring,)), n + 1, ring) for n, each in enumerate(game_map.countries) for ring in each.shape]
        for _, number, ring in sorted(rings, key=lambda entry: -entry[0].w * entry[0].h):
            pixels = [self._pixel(point) for point in ring]
            is_lake = all(numbers.get_rect().collidepoint(p) and numbers.get_at_mapped(p) == number for p in pixels)
            pygame.draw.polygon(numbers, 0 if is_lake else number, pixels)
        return numbers

    def _draw_routes(self, game_map: GameMap, size: tuple[int, int]) -> Mask:
        routes = Surface(size, depth=8)
        routes.set_colorkey(0)
        for line in (line for route in game_map.routes for line in route.lines):
            pygame.draw.lines(routes, 1, False, [self._pixel(point) for point in line], _ROUTE_WIDTH)
            for port in (line[0], line[-1]):
                pygame.draw.circle(routes, 1, self._pixel(port), _PORT_RADIUS)
        for arrow in game_map.arrows:
            pygame.draw.circle(routes, 1, self._pixel(arrow.at), _ARROW_RADIUS)
        return pygame.mask.from_surface(routes)
