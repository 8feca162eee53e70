"""Paints the map at one size. That takes too long for a frame, so it runs on a thread of its own."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import pygame
from pygame import FRect, Rect, Surface

from boardroom_client.games.conquest.map.camera import usual_unit
from boardroom_client.games.conquest.map.outlines import bounds
from boardroom_client.games.conquest.map.textures import Colour, tinted
from boardroom_client.ui import art, theme
from boardroom_protocol.maps import Arrow, GameMap, Line

UNPAINTED: Colour = (0, 0, 0)

_MARGIN = 16
_BLACK = "#000000"
_SHALLOWS = "#1A3046"
_ARROW = ((-9, -2.4), (1, -2.4), (1, -6.5), (10, 0), (1, 6.5), (1, 2.4), (-9, 2.4))
# How far a divide, a port or an arrow reaches past its points, in pens.
_MARK_REACH = 13
_MOST_AREAS = 24
_STRIP_PIXELS = 200_000
VEIL = "#171C3640"


class Abandoned(Exception):
    pass


@dataclass(frozen=True)
class Patch:
    """A sprite and its place, in pixels from the map's corner."""

    sprite: Surface
    rect: Rect


@dataclass
class Painting:
    """`masks` are white where a country's colour goes; `halos` light a country up.

    `shown` is the sheet with the halos of `lit` on it, so that a frame costs the same however many there are.
    """

    scale: float
    pen: float
    sheet: Patch
    shown: Patch
    masks: list[Patch]
    halos: list[Patch]
    colours: list[Colour]
    lit: dict[int, float] = field(default_factory=dict)
    _recoloured: set[int] = field(default_factory=set)

    def recolour(self, country: int, colour: Colour) -> None:
        """Takes the old colour out and adds the new, which leaves the smooth edges as they were."""
        mask, sheet = self.masks[country], self.sheet
        place = mask.rect.move(-sheet.rect.x, -sheet.rect.y)
        for tint, blend in ((self.colours[country], pygame.BLEND_RGB_SUB), (colour, pygame.BLEND_RGB_ADD)):
            if tint != UNPAINTED:
                sheet.sprite.blit(tinted(mask.sprite, place, tint, self.pen * self.scale), place, special_flags=blend)
        self.colours[country] = colour
        self._recoloured.add(country)

    def light(self, lit: Mapping[int, float], within: Iterable[Rect] | None = None) -> None:
        """Brings `shown` up to date `within` those areas, or else where a colour or a brightness has changed."""
        changed = self._recoloured | {country for country, _ in lit.items() ^ self.lit.items()}
        self.lit, self._recoloured = dict(lit), set()
        areas = [self.halos[country].rect for country in changed]
        if len(areas) > _MOST_AREAS:
            areas = [areas[0].unionall(areas)]
        shown, (left, top) = self.shown.sprite, self.sheet.rect.topleft
        for area in within or areas:
            shown.set_clip(area.move(-left, -top))
            shown.blit(self.sheet.sprite, (0, 0))
            for country in sorted(lit):
                if (halo := self.halos[country]).rect.colliderect(area):
                    halo.sprite.set_alpha(round(255 * lit[country]))
                    shown.blit(halo.sprite, halo.rect.move(-left, -top))
        shown.set_clip(None)


def _path(lines: Iterable[Line], ending: str = "") -> str:
    return "".join("M" + "L".join(f"{x:g} {y:g}" for x, y in line) + ending for line in lines)


def _stroke(path: str, colour: str, width: float, extra: str = "") -> str:
    return f'<path d="{path}" fill="none" {art.paint("stroke", colour)} stroke-width="{width}" {extra}/>'


def _fill(path: str, colour: str) -> str:
    return f'<path d="{path}" fill-rule="evenodd" {art.paint("fill", colour)}/>'


def _rough(ring: Line, step: float) -> Line:
    """Leaves out points that lie close together, which keeps the corners of a shape that has few."""
    kept = [ring[0]]
    for point, following in zip(ring[1:], (*ring[2:], ring[0]), strict=True):
        if math.dist(kept[-1], point) + math.dist(point, following) > step:
            kept.append(point)
    return tuple(kept) if len(kept) >= 3 else ring


def _arrow(arrow: Arrow, pen: float) -> Line:
    corners = (arrow.at + pygame.Vector2(corner).rotate(arrow.heading) * pen for corner in _ARROW)
    return tuple((x, y) for x, y in corners)


def _give_way() -> None:
    """To the thread that draws the frames, which cannot run while this one blits."""
    time.sleep(0.0005)


def _strips(rect: Rect) -> Iterator[Rect]:
    height = max(1, _STRIP_PIXELS // rect.width)
    for top in range(rect.top, rect.bottom, height):
        _give_way()
        yield Rect(rect.left, top, rect.width, height).clip(rect)


def _for_the_display(sprite: Surface) -> Surface:
    """Like `convert`, in strips."""
    converted = Surface(sprite.size, 0, Surface((1, 1)).convert())
    for strip in _strips(sprite.get_rect()):
        converted.blit(sprite.subsurface(strip).convert(), strip)
    return converted


def _patch(box: FRect, scale: float, body: str, background: str | None = None) -> Patch:
    rect = Rect(int(box.x * scale), int(box.y * scale), box.width * scale + 2, box.height * scale + 2)
    ground = (
        f'<rect width="{rect.width}" height="{rect.height}" {art.paint("fill", background)}/>' if background else ""
    )
    group = f'<g transform="translate({-rect.x} {-rect.y}) scale({scale})" stroke-linejoin="round">'
    return Patch(art.rasterise(f"{ground}{group}{body}</g>", *rect.size), rect)


class Painter:
    def __init__(self, game_map: GameMap) -> None:
        self._map = game_map
        countries = game_map.countries
        self._boxes = [bounds(country.shape) for country in countries]
        self._paths = [_path(country.shape, "Z") for country in countries]
        # Wide, faint strokes look the same with fewer points, and cost much less.
        unit = usual_unit(game_map.size)
        self._rough = [_path((_rough(ring, 7 * unit) for ring in country.shape), "Z") for country in countries]
        self._route_lines = [line for route in game_map.routes for line in route.lines]
        self._mark_boxes = [
            [bounds((line,)).inflate(unit, unit) for line in lines]
            for lines in (game_map.divides, self._route_lines, [(arrow.at,) for arrow in game_map.arrows])
        ]
        self.whole = FRect((0, 0), game_map.size).inflate(2 * _MARGIN * unit, 2 * _MARGIN * unit)
        self.patch_area = sum((box.w + _MARGIN * unit) * (box.h + _MARGIN * unit) for box in self._boxes)

    def paint(
        self,
        scale: float,
        pen: float,
        colours: Sequence[Colour],
        lit: Mapping[int, float],
        is_wanted: Callable[[], bool],
    ) -> Painting:
        """`scale` is pixels for a map unit, and `pen` map units for a line's point of width."""

        def patch(box: FRect, body: str, background: str | None = None) -> Patch:
            if not is_wanted():
                raise Abandoned
            _give_way()
            return _patch(box, scale, body, background)

        sheet = patch(self.whole, self._coasts(pen) + self._marks(pen, self.whole), theme.SEA)
        sheet = Patch(_for_the_display(sheet.sprite), sheet.rect)
        shown = Patch(Surface(sheet.rect.size, 0, sheet.sprite), sheet.rect)
        painting = Painting(scale, pen, sheet, shown, [], [], [UNPAINTED] * len(colours))
        for country, (box, path) in enumerate(zip(self._boxes, self._paths, strict=True)):
            land = _fill(path, "#FFFFFF") + _stroke(path, _BLACK, 1.2 * pen)
            painting.masks.append(patch(box.inflate(2 * pen, 2 * pen), land + self._marks(pen, box, _BLACK), _BLACK))
            painting.recolour(country, colours[country])
            halo = patch(box.inflate(20 * pen, 20 * pen), self._halo(country, pen))
            painting.halos.append(Patch(halo.sprite.convert_alpha(), halo.rect))
        painting.light(lit, _strips(sheet.rect))
        return painting

    def spotlight(self, countries: Sequence[int], scale: float, pen: float) -> Patch:
        """To lie over the map: it brightens these countries inside one white rim, and veils the rest of its box."""
        box = self._boxes[countries[0]].unionall([self._boxes[n] for n in countries]).inflate(24 * pen, 24 * pen)
        paths, rough = [self._paths[n] for n in countries], "".join(self._rough[n] for n in countries)
        glow = "".join(_stroke(rough, "#FFFFFF20", width * pen) for width in (22, 16, 11))
        patch = _patch(box, scale, glow + _stroke("".join(paths), "#FFFFFF", 7 * pen), VEIL)
        land = "".join(_fill(path, _BLACK) for path in paths) + _stroke("".join(paths), _BLACK, 2 * pen)
        hole = _patch(box, scale, land).sprite
        light = _patch(box, scale, "".join(_fill(path, "#FFFFFF22") for path in paths)).sprite
        for strip in _strips(hole.get_rect()):
            patch.sprite.blit(hole, strip, strip, pygame.BLEND_RGBA_SUB)
            patch.sprite.blit(light, strip, strip)
        return Patch(patch.sprite.convert_alpha(), patch.rect)

    def _coasts(self, pen: float) -> str:
        """Each continent's rim, and the land in black: the owners' colours are added to that."""
        rims = [
            (
                continent.colour,
                "".join(p for p, c in zip(self._rough, self._map.countries, strict=True) if c.continent == n),
            )
            for n, continent in enumerate(self._map.continents)
        ]
        land = "".join(self._paths)
        return "".join(
            [
                *(_stroke(path, colour + "14", 20 * pen) for colour, path in rims),
                *(_stroke(path, colour + "B8", 11 * pen) for colour, path in rims),
                _stroke("".join(self._rough), _SHALLOWS, 8.6 * pen),
                _stroke(land, theme.INK, 3.4 * pen),
                *(_fill(path, _BLACK) for path in self._paths),
                _stroke(land, theme.INK, 1.2 * pen),
            ]
        )

    def _marks(self, pen: float, box: FRect, colour: str | None = None) -> str:
        """The divides, sea routes and one-way arrows that reach into the box; all in `colour`, if one is given."""
        ink, white = colour or theme.INK, colour or theme.TEXT
        near = box.inflate(2 * _MARK_REACH * pen, 2 * _MARK_REACH * pen)
        near_divides, near_routes, near_arrows = map(near.collidelistall, self._mark_boxes)
        lines, (width, height) = [self._route_lines[n] for n in near_routes], self._map.size
        divides, routes = _path(self._map.divides[n] for n in near_divides), _path(lines)
        arrows = _path((_arrow(self._map.arrows[n], pen) for n in near_arrows), "Z")
        ports = [(x, y) for line in lines for x, y in (line[0], line[-1]) if 0 < x < width and 0 < y < height]
        dot = f'r="{2.7 * pen}" fill="{white}" stroke="{ink}" stroke-width="{1.2 * pen}"'
        return "".join(
            [
                _stroke(divides, ink, 6.5 * pen, 'stroke-linecap="round"'),
                _stroke(divides, white, 1.7 * pen, 'stroke-linecap="round"'),
                _stroke(routes, ink + "80", 3.2 * pen),
                _stroke(routes, white, 1.4 * pen, f'stroke-dasharray="{4 * pen} {3 * pen}"'),
                *(f'<circle cx="{x}" cy="{y}" {dot}/>' for x, y in ports),
                _stroke(arrows, ink, 3 * pen),
                f'<path d="{arrows}" fill="{white}"/>',
            ]
        )

    def _halo(self, country: int, pen: float) -> str:
        path, rough = self._paths[country], self._rough[country]
        glow = "".join(_stroke(rough, "#FFFFFF12", width * pen) for width in (17, 12, 7))
        return glow + _fill(path, "#FFFFFF3C") + _stroke(path, "#FFFFFF", 2.2 * pen)
