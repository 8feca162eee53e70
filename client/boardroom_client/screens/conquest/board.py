"""The map with all that stands on it, and which country is under the pointer."""

from dataclasses import dataclass, field

import pygame
from pygame import FRect, Rect, Vector2

from boardroom_client.screens.conquest.arrow import bend_of, draw_arrow
from boardroom_client.screens.conquest.camera import Camera
from boardroom_client.screens.conquest.land import Land
from boardroom_client.screens.conquest.outlines import Outlines
from boardroom_client.screens.conquest.scene import Scene
from boardroom_client.screens.conquest.tokens import token
from boardroom_client.ui import lettering, theme
from boardroom_client.ui.canvas import Canvas, Point
from boardroom_protocol.maps import Continent, GameMap

_NAME = theme.Font("Inter-SemiBold", 11.5)
_SEA_NAME = (theme.TEXT, theme.SEA)
_NAME_BELOW_TOKEN = 18
_ALL_FIGURES_FROM_ZOOM = 1.7


@dataclass
class Marks:
    """What is drawn over the position. `changing` gives countries another number, in green."""

    lit: dict[int, float] = field(default_factory=dict)
    changing: dict[int, int] = field(default_factory=dict)
    arrow: tuple[int, int] | None = None
    arrow_colour: str = theme.MAIN_HOVER
    dragged_from: int | None = None


class Board:
    def __init__(self, game_map: GameMap) -> None:
        self._map = game_map
        self.camera = Camera(game_map.size)
        self.land = Land(game_map, self.camera)
        self.outlines = Outlines(game_map)
        self.plates: list[FRect] = []
        self._is_name_on_land = [
            self.outlines.country_at(c.label or (c.token[0], c.token[1] + _NAME_BELOW_TOKEN)) is not None
            for c in game_map.countries
        ]

    def show(self, scene: Scene) -> None:
        colours = (pygame.Color(theme.seat_colours(scene.flag(owner)).land) for owner in scene.view.owners)
        self.land.set_colours([(colour.r, colour.g, colour.b) for colour in colours])

    def token_at(self, country: int) -> Point:
        return self.camera.to_window(self._map.countries[country].token)

    def country_at(self, point: Point | None) -> int | None:
        """A token counts as its country, also where it stands in the sea or over a neighbour."""
        if point is None or not self.camera.viewport.collidepoint(point):
            return None
        on_token = FRect(point, (1, 1)).collidelist(self.plates)
        return on_token if on_token >= 0 else self.outlines.country_at(self.camera.to_map(point))

    def draw(self, canvas: Canvas, scene: Scene, marks: Marks, pointer: Point | None) -> None:
        canvas.surface.set_clip(canvas.pixels(self.camera.viewport))
        self.land.draw(canvas, marks.lit)
        # Two sizes only, so that zooming does not empty the caches.
        in_full = self.camera.zoom >= _ALL_FIGURES_FROM_ZOOM
        size = 1.15 if in_full else 1.0 if self.camera.fitted_scale > 0.9 else 0.86
        for continent in self._map.continents:
            self._draw_bonus(canvas, continent)
        self.plates, sprites = [], []
        for number, country in enumerate(self._map.countries):
            x, y = self.token_at(number)
            armies = marks.changing.get(number, scene.view.armies[number])
            flag = scene.flag(scene.view.owners[number])
            sprite = token(flag, armies, canvas.scale * size, in_full, number in marks.changing)
            width = sprite.width / canvas.scale
            self.plates.append(FRect(x - width / 2, y - 18 * size, width, 42 * size))
            below = self.camera.to_window(country.label) if country.label else (x, y + _NAME_BELOW_TOKEN * size)
            inks = (theme.INK, theme.seat_colours(flag).land) if self._is_name_on_land[number] else _SEA_NAME
            name = lettering.outlined(country.short_name, _NAME, *inks, canvas.scale * max(size, 0.92))
            sprites += [(sprite, (x, y)), (name, below)]
        # Under the tokens and names: those are what the player decides by.
        if marks.arrow is not None:
            self._draw_arrow(canvas, *marks.arrow, marks.arrow_colour)
        elif marks.dragged_from is not None and pointer is not None:
            draw_arrow(canvas, self.token_at(marks.dragged_from), pointer, marks.arrow_colour)
        for sprite, at in sprites:
            canvas.put(sprite, at)
        canvas.surface.set_clip(None)

    def _draw_bonus(self, canvas: Canvas, continent: Continent) -> None:
        name, bonus = continent.name.upper(), f"+{continent.bonus}"
        rect = Rect(0, 0, round(lettering.width(name, theme.CAPITALS)) + 52, 24)
        rect.center = self.camera.to_window(continent.label)
        canvas.box(rect, "#1B3048", continent.colour + "80", 12)
        canvas.text(name, theme.CAPITALS, continent.colour, (rect.left + 12, rect.centery))
        pill = Rect(rect.right - 33, rect.top + 3, 30, 18)
        canvas.box(pill, continent.colour)
        canvas.text(bonus, theme.SMALL_BOLD, theme.INK, pill.center, "centre")

    def _draw_arrow(self, canvas: Canvas, source: int, target: int, colour: str) -> None:
        start, end = Vector2(self.token_at(source)), Vector2(self.token_at(target))
        around = Vector2(self._map.size[0] * self.camera.scale * (1 if end.x < start.x else -1), 0)
        if abs(end.x - start.x) < abs(around.x) * 0.7:
            bend = start + bend_of(end - start)
            draw_arrow(canvas, (start.x, start.y), self._beside_token(target, bend), colour)
            return
        # The short way is round the back of the world: out by one edge, and in by the other.
        stub = around.normalize() * 90
        draw_arrow(canvas, (start.x, start.y), (start.x + stub.x, start.y), colour)
        draw_arrow(canvas, (end.x - 1.3 * stub.x, end.y), self._beside_token(target, end - stub), colour)

    def _beside_token(self, country: int, towards: Vector2) -> Point:
        """Where an arrow from that side ends, so that its head shows whole."""
        plate = self.plates[country]
        crossing = plate.clipline(plate.center, towards)
        return crossing[1] if crossing else plate.midtop
