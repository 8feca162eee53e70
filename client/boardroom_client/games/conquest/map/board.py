"""The map with all that stands on it, and which country is under the pointer."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import pygame
from cachetools import LRUCache
from pygame import FRect, Rect, Surface, Vector2

from boardroom_client.games.conquest.map.arrow import bend_of, draw_arrow
from boardroom_client.games.conquest.map.camera import Camera, usual_unit
from boardroom_client.games.conquest.map.goals import draw_capitals
from boardroom_client.games.conquest.map.land import Land
from boardroom_client.games.conquest.map.outlines import Outlines
from boardroom_client.games.conquest.map.tokens import Form, form_for
from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.ui import theme
from boardroom_client.ui.canvas import Canvas, Point
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.text import rendering
from boardroom_protocol.maps import Continent, GameMap

_NAME = theme.Font("Inter-SemiBold", 11.5)
_SEA_NAME = (theme.TEXT, theme.SEA)
_NO_KNOWN_OWNER = "#3A4C62"
_NAME_HEIGHT = 12
_WIDEST_NAME, _WIDEST_CONTINENT, _WRAPS_FROM = 150, 210, 76
_ALL_FIGURES_FROM_ZOOM = 1.7
_ROOMY_CLEARANCE, _LEAST_FINENESS = 40, 0.2
# Names are laid out anew each time that the zoom has grown by this much.
_LAYOUT_STEP = 1.2
_PILL_HEIGHT = 24
# How far a continent's pill may step aside for a token, in points.
_PILL_SHIFTS = (0, 8, -8, 16, -16)


@dataclass
class Marks:
    """What is drawn over the position. `changing` gives countries another number, in green.

    `spotlight` is for what a panel points at, such as a line of the log: it is lit, and the other land dimmed.
    """

    lit: dict[int, float] = field(default_factory=dict)
    changing: dict[int, int] = field(default_factory=dict)
    arrow: tuple[int, int] | None = None
    arrow_colour: str = theme.MAIN_HOVER
    dragged_from: int | None = None
    spotlight: tuple[int, ...] = ()


class _Name(NamedTuple):
    """Its middle lies `offset` points from `anchor`, which is a place on the map."""

    lines: tuple[str, ...]
    anchor: Point
    offset: Point
    is_on_land: bool


@dataclass
class _Layout:
    """What there is room for at one zoom. A continent's pill may show only its bonus, and it or a name be left out."""

    form: Form
    name_size: float
    pill_size: float
    is_pill_whole: dict[int, bool] = field(default_factory=dict)
    pill_shifts: dict[int, int] = field(default_factory=dict)
    names: dict[int, _Name] = field(default_factory=dict)


class Board:
    def __init__(self, game_map: GameMap, ui: Ui) -> None:
        self._map, self._ui = game_map, ui
        self.outlines = Outlines(game_map)
        fineness = self.outlines.clearance / usual_unit(game_map.size) / _ROOMY_CLEARANCE
        self._is_crowded = fineness < 0.6
        self.camera = Camera(game_map.size, min(1, max(_LEAST_FINENESS, fineness)))
        self.land = Land(game_map, self.camera)
        self.plates: list[FRect] = []
        self._wordings = [_wordings(country.short_name) for country in game_map.countries]
        self._wrapping = {frozenset(route.countries): route for route in game_map.routes if len(route.lines) == 2}
        self._layouts: dict[tuple[float, Form], _Layout] = {}
        self._sprites = LRUCache[tuple[object, ...], Surface](4 * len(self._map.countries) + 500)

    def show(self, scene: Scene, *, fades: bool = True) -> None:
        colours = (pygame.Color(_land_colour(scene, owner)) for owner in scene.view.owners)
        self.land.set_colours([(colour.r, colour.g, colour.b) for colour in colours], fades=fades)

    def keep_clear_of(self, floating: Iterable[Rect]) -> None:
        """Tells of the panels that stay over the map, in the window's points. It may be called in every frame."""
        self.camera.floating = [Rect(rect) for rect in floating if rect]

    def bring_into_view(self, *countries: int) -> None:
        """Scrolls no further than it must for their tokens to show, clear of what floats over the map."""
        self.camera.reveal([self._map.countries[country].token for country in countries if country >= 0])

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
        self.land.draw(canvas, marks.lit | dict.fromkeys(marks.spotlight, 1))
        layout, scale = self._layout(), self.camera.scale
        form, in_sight = layout.form, self.camera.viewport.inflate(2 * _WIDEST_NAME, 120)
        for continent, is_whole in layout.is_pill_whole.items():
            self._draw_bonus(canvas, continent, layout, is_whole)
        left, top = self.camera.to_window((0, 0))
        self.plates, tokens, names = [], [], []
        for number, country in enumerate(self._map.countries):
            x, y = left + country.token[0] * scale, top + country.token[1] * scale
            width = form.width
            if in_sight.collidepoint(x, y):
                if (owner := scene.view.owners[number]) >= 0:
                    armies = marks.changing.get(number, scene.view.armies[number])
                    room = 2.1 * self.outlines.clearances[number] * scale
                    sprite = form.sprite(
                        theme.known_flag(scene.flag(owner)), armies, canvas.scale, number in marks.changing, room
                    )
                    width = sprite.width / canvas.scale
                    tokens.append((sprite, (x, y)))
                if name := layout.names.get(number):
                    on_land = (theme.INK if owner >= 0 else theme.TEXT, _land_colour(scene, owner))
                    inks = on_land if name.is_on_land else _SEA_NAME
                    at = (left + name.anchor[0] * scale + name.offset[0], top + name.anchor[1] * scale + name.offset[1])
                    names.append((self._name_sprite(name.lines, inks, canvas.scale * layout.name_size), at))
            below = _NAME_HEIGHT + 2 if "figures" in form.kind else 0
            self.plates.append(FRect(x - width / 2, y + form.top, width, form.bottom - form.top + below * form.size))
        # Under the tokens and names: those are what the player decides by.
        if marks.arrow is not None:
            self._draw_arrow(canvas, *marks.arrow, marks.arrow_colour)
        elif marks.dragged_from is not None and pointer is not None:
            draw_arrow(canvas, self.token_at(marks.dragged_from), pointer, marks.arrow_colour)
        pixels = canvas.scale
        canvas.surface.fblits(
            (sprite, (round(x * pixels - sprite.width / 2), round(y * pixels - sprite.height / 2)))
            for sprite, (x, y) in names + tokens
        )
        draw_capitals(canvas, scene, self.plates, self.camera.viewport)
        if (pointed := self.country_at(pointer)) is not None and pointed in marks.lit:
            self._draw_what_is_left_out(canvas, pointed, layout)
        canvas.surface.set_clip(None)

    def _layout(self) -> _Layout:
        camera = self.camera
        # The step below, where things lie closer than they are shown.
        scale = camera.fitted_scale * _LAYOUT_STEP ** math.floor(math.log(camera.zoom, _LAYOUT_STEP))
        form = form_for(self.outlines.clearance * scale, is_zoomed_in=camera.zoom >= _ALL_FIGURES_FROM_ZOOM)
        if (scale, form) not in self._layouts:
            if len(self._layouts) > 32:
                self._layouts.clear()
            self._layouts[scale, form] = self._lay_out(scale, form)
        return self._layouts[scale, form]

    def _lay_out(self, scale: float, form: Form) -> _Layout:
        """Tokens come first, then the bonuses, and then each name takes the first of its places that is free."""
        # On a crowded map the names keep one size, since there are too many to draw anew within a frame.
        layout = _Layout(form, 0.92, 0.85) if self._is_crowded else _Layout(form, max(form.size, 0.92), 1)
        countries = self._map.countries
        taken = [
            FRect(x * scale - form.width / 2, y * scale + form.top, form.width, form.bottom - form.top).inflate(0, -3)
            for x, y in (country.token for country in countries)
        ]
        for number, continent in enumerate(self._map.continents):
            middle = Vector2(continent.label) * scale
            whole = _around(middle, _pill_width(continent) * layout.pill_size, _PILL_HEIGHT * layout.pill_size)
            free = [shift for shift in _PILL_SHIFTS if whole.move(shift, 0).inflate(-4, -8).collidelist(taken) < 0]
            if free:
                layout.is_pill_whole[number], layout.pill_shifts[number] = True, free[0]
                taken.append(whole.move(free[0], 0).inflate(-4, -4))
            elif _around(middle, 22, 10).collidelist(taken) < 0:
                layout.is_pill_whole[number] = False
                taken.append(_around(middle, 28, 16))
        for number in sorted(range(len(countries)), key=lambda n: countries[n].label is None):
            for lines, anchor, offset, width, height in self._places_for_name(number, layout):
                box = _around(Vector2(anchor) * scale + offset, width + 2, height - 2)
                if box.collidelistall(taken) not in ([], [number]):
                    continue
                under, *ends = (
                    self.outlines.roughly_at(((box.centerx + side * width) / scale, box.centery / scale))
                    for side in (0, -0.4, 0.4)
                )
                is_below = offset[0] == 0 < offset[1]
                if form.kind == "number":  # Even over the sea, it would reach the next coast.
                    is_clear = {under, *ends} == {number}
                elif form.kind == "flag":  # In a crowd, a name that spills over its borders hides them.
                    is_clear = under == number and set(ends) <= {number, None}
                else:  # Elsewhere on another country, it would be taken for that one's name.
                    is_clear = under in (None, number) or is_below or countries[number].label is not None
                if is_clear:
                    layout.names[number] = _Name(lines, anchor, offset, under is not None and ends != [None, None])
                    taken.append(box)
                    break
        return layout

    def _places_for_name(
        self, number: int, layout: _Layout
    ) -> Iterator[tuple[tuple[str, ...], Point, Point, float, float]]:
        """The best first, each with its lines, anchor, offset, width and height."""
        country, form, size = self._map.countries[number], layout.form, layout.name_size
        boxes = [(lines, width * size, len(lines) * _NAME_HEIGHT * size) for lines, width in self._wordings[number]]
        if country.label:
            yield from ((lines, country.label, (0, 0), width, height) for lines, width, height in boxes)
        elif boxes[0][1] > max(_WRAPS_FROM, self.outlines.boxes[number].width * self.camera.scale * 0.8):
            boxes.reverse()
        for lines, width, height in boxes:
            yield lines, country.token, (0, form.bottom + 2 * size + height / 2), width, height
        for lines, width, height in boxes:
            beside = (form.width + width) / 2 + 6 * size
            for offset in ((0, form.top - 1 - height / 2), (beside, 0), (-beside, 0)):
                yield lines, country.token, offset, width, height

    def _name_sprite(self, lines: tuple[str, ...], inks: tuple[str, str], scale: float) -> Surface:
        key = (lines, inks, scale)
        if key not in self._sprites:
            rows = [rendering.outlined(line, _NAME, *inks, scale) for line in lines]
            step = round(_NAME_HEIGHT * scale)
            tallest = max(row.height for row in rows)
            sprite = Surface((max(row.width for row in rows), tallest + step * (len(rows) - 1)), pygame.SRCALPHA)
            for number, row in enumerate(rows):
                sprite.blit(row, ((sprite.width - row.width) // 2, step * number + (tallest - row.height) // 2))
            self._sprites[key] = sprite
        return self._sprites[key]

    def _draw_what_is_left_out(self, canvas: Canvas, number: int, layout: _Layout) -> None:
        """For the country under the pointer: its name, and its continent's."""
        country, plate = self._map.countries[number], self.plates[number]
        if not layout.is_pill_whole.get(country.continent):
            self._draw_bonus(canvas, country.continent, layout, is_whole=True)
        if number not in layout.names:
            tag = Rect(0, 0, rendering.width(country.name, theme.BADGE) + 16, 20)
            tag = tag.move_to(midbottom=(plate.centerx, plate.top - 3)).clamp(self.camera.viewport)
            canvas.box(tag, theme.INK, theme.LINE)
            canvas.text(country.name, theme.BADGE, theme.TEXT, tag.center, "centre")

    def _draw_bonus(self, canvas: Canvas, number: int, layout: _Layout, is_whole: bool) -> None:
        continent = self._map.continents[number]
        key = (continent, canvas.scale * layout.pill_size, is_whole)
        if key not in self._sprites:
            self._sprites[key] = _pill(*key)
        x, y = self.camera.to_window(continent.label)
        canvas.put(self._sprites[key], (x + layout.pill_shifts.get(number, 0), y))

    def _draw_arrow(self, canvas: Canvas, source: int, target: int, colour: str) -> None:
        start, end = Vector2(self.token_at(source)), Vector2(self.token_at(target))
        route = self._wrapping.get(frozenset((source, target)))
        if route is None or start == end:
            bend = start + bend_of(end - start)
            draw_arrow(canvas, (start.x, start.y), self._beside_token(target, bend), colour)
            return
        # The short way is round the back of the world: out by one edge, and in by the other.
        away = start - end
        stub = (
            Vector2(math.copysign(90, away.x), 0)
            if abs(away.x) > abs(away.y)
            else Vector2(0, math.copysign(90, away.y))
        )
        out, back = start + stub, end - 1.3 * stub
        draw_arrow(canvas, (start.x, start.y), (out.x, out.y), colour)
        draw_arrow(canvas, (back.x, back.y), self._beside_token(target, end - stub), colour)

    def _beside_token(self, country: int, towards: Vector2) -> Point:
        """Where an arrow from that side ends, so that its head shows whole."""
        plate = self.plates[country]
        crossing = plate.clipline(plate.center, towards)
        return crossing[1] if crossing else plate.midtop


def _land_colour(scene: Scene, owner: int) -> str:
    return theme.seat_colours(scene.flag(owner)).land if owner >= 0 else _NO_KNOWN_OWNER


def _around(middle: Vector2, width: float, height: float) -> FRect:
    return FRect(middle.x - width / 2, middle.y - height / 2, width, height)


def _wordings(name: str) -> list[tuple[tuple[str, ...], float]]:
    """On one line, and on two if it has a place to break; each with its width."""
    breaks = [n + 1 for n, char in enumerate(name[:-1]) if char in " -" and 2 <= n < len(name) - 3]
    wordings: list[tuple[str, ...]] = [(name,)]
    if breaks:
        middle = min(breaks, key=lambda n: abs(n - len(name) / 2))
        wordings.append((name[:middle].rstrip(), name[middle:].lstrip()))
    elided = [tuple(rendering.elided(line, _NAME, _WIDEST_NAME) for line in lines) for lines in wordings]
    return [(lines, max(rendering.width(line, _NAME) for line in lines)) for lines in elided]


def _pill_name(continent: Continent) -> str:
    return rendering.elided(continent.name.upper(), theme.CAPITALS, _WIDEST_CONTINENT)


def _badge_width(continent: Continent) -> int:
    return 22 + 8 * len(str(continent.bonus))


def _pill_width(continent: Continent) -> int:
    return round(rendering.width(_pill_name(continent), theme.CAPITALS)) + 22 + _badge_width(continent)


def _pill(continent: Continent, scale: float, is_whole: bool) -> Surface:
    rect = Rect(0, 0, _pill_width(continent) if is_whole else _badge_width(continent) + 6, _PILL_HEIGHT)
    canvas = Canvas(Surface((round(rect.width * scale), round(rect.height * scale)), pygame.SRCALPHA), scale)
    canvas.box(rect, "#1B3048", continent.colour + "80", 12)
    if is_whole:
        canvas.text(_pill_name(continent), theme.CAPITALS, continent.colour, (12, rect.centery))
    badge = Rect(0, 3, _badge_width(continent), 18).move_to(right=rect.right - 3)
    canvas.box(badge, continent.colour)
    canvas.text(f"+{continent.bonus}", theme.SMALL_BOLD, theme.INK, badge.center, "centre")
    return canvas.surface
