"""Paints the board and its cubes in perspective, with flat polygons."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache

import pygame
from pygame import Color, Surface

from boardroom_client.games.cubes.colours import RED, WHITE, YELLOW, Cube, Place
from boardroom_client.games.cubes.projection import Projection, Vector
from boardroom_client.ui import theme
from boardroom_client.ui.canvas import Point
from boardroom_client.ui.text import rendering
from boardroom_protocol.cubes.notation import LETTERS, SIDE

EDGE = 0.6
_OUTLINE = 0.004
_HALF = EDGE / 2 - _OUTLINE
_SHADES = {WHITE: "#2F3E60", RED: "#45101C", YELLOW: "#9C5400"}
_MIDDLE = (SIDE - 1) / 2
_BOARD_HALF, _BOARD_THICKNESS, _LABELS_AT = 2.46, 0.2, 2.17
_BEVEL = 0.9
_TOP_BRIGHTNESS = 1.0
_SHADOW_COARSENESS = 8
_LABEL = theme.Font("Inter-SemiBold", 17)
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
_DOT = [(0.3 * math.cos(step * math.tau / 20), 0.3 * math.sin(step * math.tau / 20)) for step in range(20)]
# The way that each side faces. A side runs from its corner in _CORNERS to the next.
_NORMALS = ((0, -1), (1, 0), (0, 1), (-1, 0))
_BEVELLED = [(a * _BEVEL, b * _BEVEL) for a, b in _CORNERS]
_OUTLINE_COLOUR = Color("#16233A")


def centre_of(place: Place, lift: float = 0.0) -> Vector:
    return place.column - _MIDDLE, place.row - _MIDDLE, (place.level + 0.5) * EDGE + lift


@lru_cache(maxsize=64)
def _rounded_square(x: float, y: float, half: float, radius: float, steps: int = 5) -> list[Point]:
    return [
        (x + side * (half - radius) + radius * math.cos(angle), y + depth * (half - radius) + radius * math.sin(angle))
        for corner, (side, depth) in enumerate(_CORNERS)
        for angle in (math.pi + (corner + step / steps) * math.pi / 2 for step in range(steps + 1))
    ]


def visible_faces(view: Projection, centre: Vector, half: float = _HALF) -> Iterator[tuple[float, list[Point]]]:
    """For each face that is turned to the viewer: its brightness, and its corners in the picture."""
    x, y, z = centre
    low, high = ([view(x + a * half, y + b * half, height) for a, b in _CORNERS] for height in (z - half, z + half))
    for side, normal in enumerate(_NORMALS):
        if (view.eye[0] - x) * normal[0] + (view.eye[1] - y) * normal[1] > half:
            right, away = view.turned(*normal)
            yield 0.72 - 0.13 * right - 0.12 * away, [low[side], low[side - 3], high[side - 3], high[side]]
    yield _TOP_BRIGHTNESS, high


class Solid:
    """`sampling` is how many times larger than the final picture the surface is."""

    def __init__(self, surface: Surface, degrees: float, scale: float, sampling: int) -> None:
        self._surface = surface
        self._view = Projection(surface.size, degrees)
        self._scale = scale * sampling
        self._sampling = sampling

    def paint(self, cubes: Mapping[Place, Cube], lifts: Mapping[Place, float]) -> None:
        """`lifts` holds cubes above their fields, on their way down."""
        self._paint_board()
        self._paint_shadows([place for place in cubes if not lifts.get(place)])
        self._paint_labels()
        eye = self._view.eye
        # On a grid, a pile can hide only those that are at least as far away along both axes.

        def nearness(place: Place) -> tuple[float, int]:
            return -abs(place.column - _MIDDLE - eye[0]) - abs(place.row - _MIDDLE - eye[1]), place.level

        for place in sorted(cubes, key=nearness):
            above = Place(place.column, place.row, place.level + 1)
            is_covered = above in cubes and above not in lifts
            self._paint_cube(centre_of(place, lifts.get(place, 0.0)), cubes[place], is_covered)

    def _polygon(self, colour: Color | str, points: list[Point]) -> None:
        pygame.draw.polygon(self._surface, colour, points)

    def _rimmed(self, x: float, y: float, half: float, radius: float, fill: str, rim: str) -> None:
        if self._sampling > 1:
            for colour, size in ((rim, half), (fill, half - 0.012)):
                self._polygon(colour, [self._view(a, b, 0) for a, b in _rounded_square(x, y, size, radius)])
        else:
            steps = 5 if half == _BOARD_HALF else 1
            outline = [self._view(a, b, 0) for a, b in _rounded_square(x, y, half, radius, steps)]
            self._polygon(fill, outline)
            pygame.draw.lines(self._surface, rim, True, outline)

    def _paint_board(self) -> None:
        view, outline = self._view, _rounded_square(0, 0, _BOARD_HALF, 0.3)
        for start, end in zip(outline, [*outline[1:], outline[0]], strict=True):
            wall = [view(*start, 0), view(*end, 0), view(*end, -_BOARD_THICKNESS), view(*start, -_BOARD_THICKNESS)]
            if wall[1][0] > wall[0][0]:
                facing = (
                    (wall[1][0] - wall[0][0]) / math.dist(wall[0], wall[1]) * (1 if wall[1][1] > wall[0][1] else 0.6)
                )
                self._polygon(Color("#1A2C44").lerp("#2A4262", facing), wall)
        self._rimmed(0, 0, _BOARD_HALF, 0.3, "#3A5474", "#6488B4")
        for column in range(SIDE):
            for row in range(SIDE):
                self._rimmed(column - _MIDDLE, row - _MIDDLE, 0.41, 0.09, "#2C4260", "#4A6890")

    def _paint_shadows(self, places: list[Place]) -> None:
        """Drawn small, blurred and stretched. The light stays with the viewer while the board turns."""
        if not places:
            return
        step = _SHADOW_COARSENESS * self._sampling
        layer = Surface((self._surface.width // step, self._surface.height // step), pygame.SRCALPHA)
        for (x, y), height in Counter(centre_of(place)[:2] for place in places).items():
            foot = [self._view(x + a * _HALF * 1.1, y + b * _HALF * 1.1, 0) for a, b in _CORNERS]
            for level in reversed(range(height)):
                reach = self._view.unit * (0.07 + 0.11 * level)
                outline = [((px + reach) / step, (py - 0.15 * reach) / step) for px, py in foot]
                pygame.draw.polygon(layer, (0, 0, 0, 135 - 28 * level), outline)
        area = layer.get_bounding_rect().inflate(6, 6).clip(layer.get_rect())
        soft = pygame.transform.box_blur(layer.subsurface(area), 1)
        self._surface.blit(pygame.transform.smoothscale_by(soft, step), (area.x * step, area.y * step))

    def _paint_labels(self) -> None:
        for number in range(SIDE):
            for edge in (-_LABELS_AT, _LABELS_AT):
                for text, x, y in (
                    (LETTERS[number], number - _MIDDLE, edge),
                    (str(number + 1), edge, number - _MIDDLE),
                ):
                    outward = (0, edge) if text.isalpha() else (edge, 0)
                    colour = "#D3DEEC" if self._view.turned(*outward)[1] < 0 else "#9DB3CE"
                    sprite = rendering.sprite(text, _LABEL, colour, self._scale)
                    self._surface.blit(sprite, sprite.get_rect(center=self._view(x, y, 0)))

    def _paint_cube(self, centre: Vector, cube: Cube, is_covered: bool) -> None:
        """In motion it leaves out the bevels, and a plain line stands for the outline."""
        is_fine = self._sampling > 1
        # A slightly larger, dark cube first: it parts this one from those behind and below it.
        for _, corners in visible_faces(self._view, centre, EDGE / 2 + _OUTLINE) if is_fine else ():
            self._polygon(_OUTLINE_COLOUR, corners)
        for brightness, corners in visible_faces(self._view, centre):
            if is_covered and brightness == _TOP_BRIGHTNESS:
                continue
            colour = Color(_SHADES[cube.colour]).lerp(cube.colour, brightness)
            if is_fine:
                self._polygon(colour.lerp("#FFFFFF", 0.3 * brightness), corners)
                self._polygon(colour, _on_face(corners, _BEVELLED))
            else:
                self._polygon(colour, corners)
                pygame.draw.lines(self._surface, colour.lerp(_OUTLINE_COLOUR, 0.5), True, corners)
            if cube.has_dot:
                self._polygon(colour.lerp("#5A1010", 0.42), _on_face(corners, _DOT if is_fine else _DOT[::2]))


def _on_face(corners: list[Point], points: list[Point]) -> list[Point]:
    """Points given from -1 to 1 across a face, placed between its corners in the picture."""
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = corners
    x, y = (x0 + x1 + x2 + x3) / 4, (y0 + y1 + y2 + y3) / 4
    along_x, along_y = (x1 + x2) / 2 - x, (y1 + y2) / 2 - y
    up_x, up_y = (x2 + x3) / 2 - x, (y2 + y3) / 2 - y
    return [(x + a * along_x + b * up_x, y + a * along_y + b * up_y) for a, b in points]
