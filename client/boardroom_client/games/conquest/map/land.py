"""Shows the painted map. While the zoom changes it stretches the last painting, and orders a new one."""

import math
import time
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from itertools import product

import pygame
from pygame import Rect, Surface

from boardroom_client.games.conquest.map.camera import Camera
from boardroom_client.games.conquest.map.painting import VEIL, Painter, Painting, Patch
from boardroom_client.games.conquest.map.textures import Colour, rgb
from boardroom_client.ui import art, theme
from boardroom_client.ui.canvas import Canvas
from boardroom_protocol.maps import GameMap

_REST_SECONDS = 0.15
_FADE_SECONDS = 0.35
_RECOLOUR_BUDGET_SECONDS = 0.003
_SPARE = 64
_VEIL_TILE = (512, 128)
_MOST_PIXELS = 16_000_000
_MOST_PATCH_PIXELS = 24_000_000


class Land:
    def __init__(self, game_map: GameMap, camera: Camera) -> None:
        self._camera = camera
        self._painter = Painter(game_map)
        whole, patch_area = self._painter.whole, self._painter.patch_area
        self._largest_scale = math.sqrt(min(_MOST_PIXELS / (whole.w * whole.h), _MOST_PATCH_PIXELS / patch_area))
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="painter")
        self._painting: Painting | None = None
        self._order: Future[Painting] | None = None
        self._wanted: tuple[float, float] | None = None
        self._wanted_since = 0.0
        self._is_ordered = False
        self._colours: list[Colour] = []
        self._lit: dict[int, float] = {}
        self._fades: dict[int, tuple[Colour, float]] = {}
        self.spotlit: tuple[int, ...] = ()
        self._spotlight: tuple[Patch, float] | None = None
        self._spotlight_order: tuple[Future[Patch], float] | None = None
        self._spotlight_wanted: tuple[tuple[int, ...], float] | None = None

    @property
    def is_sharp(self) -> bool:
        return self._is_ordered and self._order is None and self._spotlight_order is None and not self._fades

    def set_colours(self, lands: list[str], *, fades: bool = True) -> None:
        colours = [rgb(land) for land in lands]
        for country, (old, new) in enumerate(zip(self._colours, colours, strict=False)):
            if old != new and fades:
                self._fades[country] = (old, time.monotonic())
        self._colours = colours

    def start_afresh(self) -> None:
        """Shows nothing until the present colours are painted: under fog, the last ones are another seat's secret."""
        self._painting = self._order = self._wanted = None
        self._is_ordered = False
        self._fades.clear()
        self._spotlight = self._spotlight_order = self._spotlight_wanted = None

    def update(self) -> bool:
        """Returns whether the picture has changed."""
        is_rested = self._painting is None or time.monotonic() - self._wanted_since > _REST_SECONDS
        if self._wanted is not None and not self._is_ordered and is_rested:
            wanted, self._is_ordered = self._wanted, True
            self._order = self._thread.submit(
                self._painter.paint, *wanted, self._colours, self._lit, lambda: self._wanted is wanted
            )
        if self._spotlight_order is not None and self._spotlight_order[0].done():
            self._spotlight, self._spotlight_order = (self._spotlight_order[0].result(), self._spotlight_order[1]), None
            return True
        if self._order is not None and self._order.done():
            self._painting, self._order = self._order.result(), None
            self._recolour(self._painting)
            return True
        return self._painting is not None and self._recolour(self._painting)

    def draw(self, canvas: Canvas, lit: dict[int, float]) -> None:
        """`lit` gives countries a brightness from 0 to 1."""
        camera, painting, self._lit = self._camera, self._painting, dict(lit)
        scale = camera.scale * canvas.scale
        wanted = (min(scale, self._largest_scale), camera.pen)
        if wanted != self._wanted:
            self._wanted, self._wanted_since = wanted, time.monotonic()
            self._is_ordered, self._order = False, None
        corner = [canvas.px(side) for side in camera.to_window((0, 0))]
        view = canvas.pixels(camera.viewport)
        if painting is None:
            canvas.surface.fill(theme.SEA, view)
            return
        stretch = scale / painting.scale
        if not _placed(painting.sheet.rect, corner, stretch).inflate(-8, -8).contains(view):
            canvas.surface.fill(theme.SEA, view)
        painting.light(lit)
        _show(canvas, painting.shown, corner, stretch, view)

    def draw_spotlight(self, canvas: Canvas, countries: tuple[int, ...]) -> None:
        """Brightens these countries, and dims all else that has been drawn."""
        if self._painting is not None:
            self._order_spotlight(tuple(country for country in countries if country >= 0), self._painting)
        if self._spotlight is not None:
            camera, (patch, scale) = self._camera, self._spotlight
            corner, view = [canvas.px(side) for side in camera.to_window((0, 0))], canvas.pixels(camera.viewport)
            stretch = camera.scale * canvas.scale / scale
            _show(canvas, patch, corner, stretch, view)
            _veil_around(canvas, _placed(patch.rect, corner, stretch), view)

    def close(self) -> None:
        self._wanted = None
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _order_spotlight(self, countries: tuple[int, ...], painting: Painting) -> None:
        """The last one stays until this one is painted, so that nothing flickers between two lines of the log."""
        self.spotlit = countries
        if (countries, painting.scale) == self._spotlight_wanted:
            return
        if self._spotlight_order is not None:
            self._spotlight_order[0].cancel()
        self._spotlight_wanted, self._spotlight_order = (countries, painting.scale), None
        if countries:
            order = self._thread.submit(self._painter.spotlight, countries, painting.scale, painting.pen)
            self._spotlight_order = order, painting.scale
        else:
            self._spotlight = None

    def _recolour(self, painting: Painting) -> bool:
        now, has_changed = time.monotonic(), False
        for country, colour in enumerate(self._colours):
            if country in self._fades:
                old, since = self._fades[country]
                share = (now - since) / _FADE_SECONDS
                if share >= 1:
                    del self._fades[country]
                else:
                    red, green, blue, _ = pygame.Color(old).lerp(colour, 1 - (1 - share) ** 2)
                    colour = (red, green, blue)
            if painting.colours[country] != colour and time.monotonic() - now < _RECOLOUR_BUDGET_SECONDS:
                painting.recolour(country, colour)
                has_changed = True
        return has_changed


def _placed(rect: Rect, corner: list[int], stretch: float) -> Rect:
    left, top, right, bottom = (round(side * stretch) for side in (*rect.topleft, *rect.bottomright))
    return Rect(corner[0] + left, corner[1] + top, right - left, bottom - top)


def _veil_around(canvas: Canvas, hole: Rect, view: Rect) -> None:
    veil, hole = art.box(*_VEIL_TILE, 0, VEIL, None, 0), hole.clip(view) or Rect(view.topleft, (0, 0))
    above, below = (view.x, view.y, view.w, hole.y - view.y), (view.x, hole.bottom, view.w, view.bottom - hole.bottom)
    left, right = (view.x, hole.y, hole.x - view.x, hole.h), (hole.right, hole.y, view.right - hole.right, hole.h)
    for part in map(Rect, (above, below, left, right)):
        for x, y in product(range(part.x, part.right, veil.width), range(part.y, part.bottom, veil.height)):
            canvas.surface.blit(veil, (x, y), (0, 0, part.right - x, part.bottom - y))


def _show(canvas: Canvas, patch: Patch, corner: list[int], stretch: float, view: Rect) -> None:
    place = _placed(patch.rect, corner, stretch)
    seen = place.clip(view)
    if not seen:
        return
    part = seen.move(-place.x, -place.y)
    if stretch == 1:
        canvas.surface.blit(patch.sprite, seen, part)
        return
    part = Rect([round(side / stretch) for side in part]).inflate(2, 2).clip(patch.sprite.get_rect())
    target = _placed(part.move(patch.rect.topleft), corner, stretch)
    source = patch.sprite.subsurface(part)
    if source.get_masks()[3] or target.width > view.width + _SPARE or target.height > view.height + _SPARE:
        stretched = pygame.transform.scale(source, target.size)
    else:
        scratch = _scratch(view.width + _SPARE, view.height + _SPARE).subsurface((0, 0), target.size)
        stretched = pygame.transform.scale(source, target.size, scratch)
    canvas.surface.blit(stretched, target)


@lru_cache(maxsize=1)
def _scratch(width: int, height: int) -> Surface:
    """New memory of this size in every frame would cost more than the stretching."""
    return Surface((width, height)).convert()
