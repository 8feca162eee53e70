"""The map with all that stands on it, and which country is under the pointer."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

from pygame import FRect, Rect, Vector2

from boardroom_client.games.conquest.map import badges, continent_card
from boardroom_client.games.conquest.map.arrow import bend_of, draw_arrow
from boardroom_client.games.conquest.map.camera import Camera, usual_unit
from boardroom_client.games.conquest.map.ground import Ground
from boardroom_client.games.conquest.map.land import Land
from boardroom_client.games.conquest.map.layout import Layout
from boardroom_client.games.conquest.map.layouts import Layouts
from boardroom_client.games.conquest.map.names import Names
from boardroom_client.games.conquest.map.outlines import Outlines
from boardroom_client.games.conquest.map.pills import pill
from boardroom_client.games.conquest.map.tokens import CLEARANCE_FOR_FULL_SIZE, Form, Stack, Token
from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.ui import theme
from boardroom_client.ui.canvas import Canvas, Point
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.text import rendering
from boardroom_protocol.conquest.views import CLOSED, NEUTRAL
from boardroom_protocol.maps import GameMap

# A map with less room than this between its tokens, in points of the usual window, is crowded.
_ROOMY_CLEARANCE, _LEAST_FINENESS = 40, 0.2
# How far outside the viewport a token may be, and still show a part of itself or its name.
_REACH = (300, 160)
_LANDS = {NEUTRAL: theme.NEUTRAL_LAND, CLOSED: theme.CLOSED_LAND}


@dataclass
class Marks:
    """What is drawn over the position. `changing` gives countries another number, in green.

    `spotlight` is for what a panel points at, such as a line of the log: it is lit, and the other land dimmed.
    `chosen` countries show their figures also on plain tokens.
    """

    lit: dict[int, float] = field(default_factory=dict)
    changing: dict[int, int] = field(default_factory=dict)
    arrow: tuple[int, int] | None = None
    arrow_colour: str = theme.MAIN_HOVER
    more_arrows: list[tuple[int, int, str]] = field(default_factory=list)
    dragged_from: int | None = None
    spotlight: tuple[int, ...] = ()
    chosen: tuple[int, ...] = ()


class Board:
    def __init__(self, game_map: GameMap, ui: Ui) -> None:
        self._map, self._ui = game_map, ui
        self.outlines = Outlines(game_map)
        fineness = self.outlines.clearance / usual_unit(game_map.size) / _ROOMY_CLEARANCE
        self.is_crowded = fineness < 1
        land = self.outlines.boxes[0].unionall(self.outlines.boxes)
        tokens = [country.token for country in game_map.countries]
        self.camera = Camera(game_map.size, land, tokens, min(1, max(_LEAST_FINENESS, fineness)))
        self.land = Land(game_map, self.camera)
        self.names = Names(len(game_map.countries))
        self.plates: list[FRect] = []
        """What each country's token covers in the window."""
        self.pills: dict[int, FRect] = {}
        """The same for each continent's label."""
        self._layouts = Layouts(game_map, Ground(game_map), self.camera, self.outlines.clearance)
        self._wrapping = {frozenset(route.countries): route for route in game_map.routes if len(route.lines) == 2}
        self._lands: list[str] = []
        self._stacks: list[Stack | None] = []
        self._has_teams = False
        self._secrets_of: int | None = None

    @property
    def is_settled(self) -> bool:
        """Whether the last frame was the finished picture."""
        return self.land.is_sharp and self._layouts.is_settled and self.names.is_complete

    def show(self, scene: Scene, *, fades: bool = True) -> None:
        view, flags = scene.view, [theme.known_flag(seat.flag) for seat in scene.seats]
        side, self._has_teams = view.rules.side_of(view.seat), bool(view.rules.teams)
        self._lands = [
            theme.SEATS[flags[owner]].land if owner >= 0 else _LANDS.get(owner, theme.UNKNOWN_LAND)
            for owner in view.owners
        ]
        self._stacks = [
            Stack(flags[owner] if owner >= 0 else None, armies, owner in side)
            if owner >= 0 or owner == NEUTRAL
            else None
            for owner, armies in zip(view.owners, view.armies, strict=True)
        ]
        self.land.set_colours(self._lands, fades=fades)
        if view.rules.fog and view.seat != self._secrets_of:
            self._secrets_of = view.seat
            self._layouts.forget()

    def keep_clear_of(self, floating: Iterable[Rect]) -> None:
        """Tells of the panels that stay over the map, in the window's points. It may be called in every frame."""
        self.camera.set_floating([Rect(rect) for rect in floating if rect])

    def bring_into_view(self, *countries: int) -> None:
        """Scrolls no further than it must for their tokens to show, clear of what floats over the map."""
        self.camera.reveal([self._map.countries[country].token for country in countries if country >= 0])

    def token_at(self, country: int) -> Point:
        return self.camera.to_window(self._map.countries[country].token)

    def country_at(self, point: Point | None) -> int | None:
        """A token or a name counts as its country, also where it stands in the sea or over a neighbour."""
        if point is None or not self.camera.viewport.collidepoint(point):
            return None
        spot = FRect(point, (1, 1))
        if on_tokens := spot.collidelistall(self.plates):
            return min(on_tokens, key=lambda country: math.dist(point, self.token_at(country)))
        if on_name := spot.collidedict(self.names.boxes, values=True):
            return on_name[0]
        return None if self.continent_at(point) is not None else self.outlines.country_at(self.camera.to_map(point))

    def continent_at(self, point: Point | None) -> int | None:
        """The one whose label is there."""
        if point is None or not self.camera.viewport.collidepoint(point):
            return None
        return next((continent for continent, box in self.pills.items() if box.collidepoint(point)), None)

    def draw(self, canvas: Canvas, scene: Scene, marks: Marks, pointer: Point | None) -> None:
        canvas.surface.set_clip(canvas.pixels(self.camera.viewport))
        layout = self._layouts.current(
            (self._stacks, canvas.scale),
            partial(self._token_boxes, scene, canvas.scale),
            is_plain=self.is_crowded or self._ui.has_plain_tokens or self._are_figures_too_small(canvas.scale),
        )
        is_free = self._ui.hovered is None and marks.dragged_from is None
        continent = self.continent_at(pointer) if is_free else None
        continent = continent if continent in layout.pills else None
        spotlit = marks.spotlight if continent is None else continent_card.countries_in_play(scene, continent)
        places, tokens = self._place_tokens(layout.form, marks, canvas.scale)
        self.names.place(layout, places, self._lands, canvas.scale)
        self.land.draw(canvas, {} if spotlit else marks.lit)
        # Names are dimmed with their land, whose colour their outlines have.
        dimmed = places.keys() - spotlit if spotlit else set()
        self.names.draw(canvas, dimmed)
        self.land.draw_spotlight(canvas, spotlit)
        self._draw_pills(canvas, scene, layout, continent)
        # Under the tokens and names: those are what the player decides by.
        for arrow in marks.more_arrows:
            self._draw_arrow(canvas, *arrow)
        if marks.arrow is not None:
            self._draw_arrow(canvas, *marks.arrow, marks.arrow_colour)
        elif marks.dragged_from is not None and pointer is not None:
            draw_arrow(canvas, self.token_at(marks.dragged_from), pointer, marks.arrow_colour)
        badges.draw_losses(canvas, scene, self.plates, layout.form.size)
        self.names.draw(canvas, places.keys() - dimmed)
        canvas.surface.fblits(
            (token.sprite, (canvas.px(places[n][0]) + token.corner[0], canvas.px(places[n][1]) + token.corner[1]))
            for n, token in sorted(tokens.items(), key=lambda entry: entry[1].sprite.height)
        )
        badges.draw_capitals(canvas, scene, self.plates, layout.form.size)
        if continent is not None:
            label = self._draw_pointed_pill(canvas, scene, continent, layout)
            continent_card.draw_card(canvas, scene, continent, label, self.plates, self.camera)
        elif (pointed := self.country_at(pointer)) is not None and pointed in marks.lit:
            self._draw_what_is_left_out(canvas, pointed, layout)
        canvas.surface.set_clip(None)
        if not (self._layouts.is_settled and self.names.is_complete):
            self._ui.redraw()

    def _are_figures_too_small(self, scale: float) -> bool:
        """A small window draws everything smaller. The numbers of reduced figures would then be hard to read."""
        return scale < 1 and self.outlines.clearance * self.camera.fitted_scale < CLEARANCE_FOR_FULL_SIZE

    def _token(self, country: int, stack: Stack, form: Form, scale: float) -> Token:
        room = 2.1 * self.outlines.clearances[country] * self.camera.scale
        if not form.is_plain:
            x, viewport = self.camera.to_fitted(self._map.countries[country].token)[0], self.camera.viewport
            room = min(room, 2 * min(x - viewport.left, viewport.right - x) * self.camera.zoom)
        return form.token(stack, scale, room, has_teams=self._has_teams)

    def _token_boxes(self, scene: Scene, scale: float, form: Form) -> Iterator[FRect | None]:
        for country, (stack, owner) in enumerate(zip(self._stacks, scene.view.owners, strict=True)):
            yield self._token(country, stack, form, scale).box if stack else None if owner == CLOSED else form.usual_box

    def _place_tokens(self, form: Form, marks: Marks, scale: float) -> tuple[dict[int, Point], dict[int, Token]]:
        """The places and the tokens of the countries in sight. It sets the `plates` of all."""
        (left, top), zoomed = self.camera.to_window((0, 0)), self.camera.scale
        in_sight, usual = self.camera.viewport.inflate(_REACH), form.usual_box
        self.plates, places, tokens = [], {}, {}
        for number, (country, stack) in enumerate(zip(self._map.countries, self._stacks, strict=True)):
            at, box = (left + country.token[0] * zoomed, top + country.token[1] * zoomed), usual
            if in_sight.collidepoint(at):
                places[number] = at
                if stack is not None:
                    if number in marks.changing or number in marks.chosen:
                        armies = marks.changing.get(number, stack.armies)
                        stack = Stack(
                            stack.flag, armies, stack.is_friendly, number in marks.changing, number in marks.chosen
                        )
                    tokens[number] = self._token(number, stack, form, scale)
                    box = tokens[number].box
            self.plates.append(box.move(at))
        return places, tokens

    def _draw_pills(self, canvas: Canvas, scene: Scene, layout: Layout, pointed: int | None) -> None:
        self.pills = {}
        for number, place in layout.pills.items():
            self.pills[number] = box = place.box.move_to(center=self.camera.to_window(place.middle))
            if number != pointed and box.colliderect(self.camera.viewport):
                continent, holder = self._map.continents[number], _holders_flag(scene, number)
                canvas.put(pill(continent, canvas.scale * place.size, place.shape, holder), box.center)

    def _draw_pointed_pill(self, canvas: Canvas, scene: Scene, number: int, layout: Layout) -> FRect:
        continent, place = self._map.continents[number], layout.pills[number]
        size = 1 if place.shape == "bonus" else place.size
        sprite = pill(continent, canvas.scale * size, "whole", _holders_flag(scene, number), is_pointed=True)
        box = FRect(0, 0, sprite.width / canvas.scale, sprite.height / canvas.scale)
        box = box.move_to(center=self.pills[number].center).clamp(self.camera.viewport)
        canvas.put(sprite, box.center)
        return box

    def _draw_what_is_left_out(self, canvas: Canvas, number: int, layout: Layout) -> None:
        """For the country under the pointer: its name, and its continent's."""
        country, plate = self._map.countries[number], self.plates[number]
        place = layout.pills.get(country.continent)
        has_label = place is not None and place.shape != "bonus"
        if number not in layout.names or not has_label:
            continent = self._map.continents[country.continent]
            text = country.name if has_label else f"{country.name} · {continent.name} +{continent.bonus}"
            tag = Rect(0, 0, rendering.width(text, theme.BADGE) + 16, 20)
            tag = tag.move_to(midbottom=(plate.centerx, plate.top - 3)).clamp(self.camera.viewport)
            canvas.box(tag, theme.INK, continent.colour)
            canvas.text(text, theme.BADGE, theme.TEXT, tag.center, "centre")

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


def _holders_flag(scene: Scene, continent: int) -> str | None:
    holder = continent_card.holder_of(scene, continent)
    return None if holder is None else scene.flag(holder)
