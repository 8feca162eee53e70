"""The real window, and the loop that feeds the app its events and shows its frames."""

import math
import os
import sys
import time
from contextlib import suppress

import pygame

from boardroom_client.app import App
from boardroom_client.screens.table.attention import TITLE
from boardroom_client.ui import art, theme
from boardroom_client.ui.canvas import Canvas
from boardroom_client.ui.keyboard import use_latin_key

_FRAME_SECONDS = 1 / 60
# For the window's frame and title bar, and the desktop's own bars.
_ROOM_FOR_THE_DESKTOP = (16, 100)
# The screens need `theme.SMALLEST_WINDOW` points. A window with fewer pixels draws them smaller.
_FEWEST_PIXELS = (960, 540)
_MOST_DENSITY = 1.5  # Beyond it, the least size would need a zoom below a half.
_CURSOR_SIZE = 28
_SMALLEST_ZOOM = 0.8
_ARROW = pygame.Cursor(pygame.SYSTEM_CURSOR_ARROW)
_BLIND_DRIVERS = ("offscreen", "dummy")


class NoDisplay(Exception):
    pass


class Window:
    def __init__(self, app: App, size: tuple[int, int] | None = None) -> None:
        _start_pygame()
        self.app = app
        self._cursor: str | None = None
        self._is_full_screen = self._is_minimised = False
        self._title, self._alerted_at = TITLE, app.attention.alerted_at
        desktop = pygame.display.get_desktop_sizes()[0]
        self.native = pygame.Window(
            TITLE, size or first_size(desktop), resizable=True, allow_high_dpi=True, hidden=size is None
        )
        density = self.native.get_surface().width / self.native.size[0]
        self.native.minimum_size = _least_size(density)
        if size is None:  # Only a window can tell the density.
            self.native.size = first_size(in_points(desktop, density), density)
            self.native.position = pygame.WINDOWPOS_CENTERED
            self.native.show()
        self.native.set_icon(art.drawing("logo", 64))
        self._typing_area: pygame.Rect | None = None
        pygame.key.stop_text_input()

    @property
    def zoom(self) -> float:
        """It grows in steps, so that resizing seldom empties the caches, and never past what the screens need."""
        if (fit := self._fit(theme.SMALLEST_WINDOW)) < 1:
            return max(0.5, math.floor(fit * 50 + 1e-6) / 50)
        chosen = self.app.profile.settings.scale / 100
        fit = fit if chosen else self._fit(theme.USUAL_WINDOW)
        largest = max(1.0, math.floor(fit * 20 + 1e-6) / 20 if chosen else math.floor(fit * 10 + 1e-6) / 10)
        return min(largest, max(_SMALLEST_ZOOM, chosen)) if chosen else largest

    def run(self) -> None:
        while self.app.is_running:
            began = time.monotonic()
            self.step()
            time.sleep(max(0.001, began + _FRAME_SECONDS - time.monotonic()))

    def step(self) -> bool:
        """Returns whether it drew a frame."""
        for event in pygame.event.get():
            if event.type in (pygame.WINDOWMINIMIZED, pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED):
                self._is_minimised = event.type == pygame.WINDOWMINIMIZED
            use_latin_key(event)
            self.app.ui.pointer.follow(event, self.zoom)
            self.app.handle(event)
        self.app.update()
        self._draw_attention()
        self._fill_the_screen(self.app.profile.settings.full_screen)
        if time.monotonic() < self.app.ui.redraw_at:
            return False
        surface = self.native.get_surface()
        self.app.draw(Canvas(surface, self.zoom * surface.width / self.native.size[0]))
        self.native.flip()
        self._take_text_in(self.app.ui.typing_area)
        if self._cursor != self.app.ui.cursor:
            self._cursor = self.app.ui.cursor
            with suppress(pygame.error):  # Not every video driver has pointers.
                pygame.mouse.set_cursor(art.cursor(self._cursor, _CURSOR_SIZE) if self._cursor else _ARROW)
        return True

    def close(self) -> None:
        self.native.destroy()
        self.app.close()

    def _fit(self, points: tuple[int, int]) -> float:
        return min(side / needed for side, needed in zip(self.native.size, points, strict=True))

    def _take_text_in(self, area: pygame.Rect | None) -> None:
        """Outside a field, an input method would swallow the game's keys."""
        if area is None:
            if self._typing_area is not None:
                pygame.key.stop_text_input()
        else:
            pygame.key.set_text_input_rect([round(each * self.zoom) for each in area])
            if self._typing_area is None:
                pygame.key.start_text_input()
        self._typing_area = area

    def _fill_the_screen(self, is_wanted: bool) -> None:
        if is_wanted != self._is_full_screen:
            self._is_full_screen = is_wanted
            with suppress(pygame.error):
                self.native.set_fullscreen(desktop=True) if is_wanted else self.native.set_windowed()
            self.app.ui.redraw()

    def _draw_attention(self) -> None:
        attention = self.app.attention
        if self.app.wants_the_front:
            self.app.wants_the_front = False
            if self._is_minimised:
                self.native.restore()
            self.native.focus()
            with suppress(pygame.error):  # For a desktop that lets no window come forward by itself.
                self.native.flash(pygame.FLASH_BRIEFLY)
        if self._title != attention.title:
            self._title = self.native.title = attention.title
        if self._alerted_at != attention.alerted_at:
            self._alerted_at = attention.alerted_at
            with suppress(pygame.error):  # Not every desktop can.
                self.native.flash(pygame.FLASH_CANCEL if self._alerted_at is None else pygame.FLASH_UNTIL_FOCUSED)


def _start_pygame() -> None:
    # Without this, the click that brings the window forward is lost.
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    # Windows would stretch a small picture. With these, sizes are in points and frames in pixels, as on a Mac.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # An input method's list of candidates.
    try:
        pygame.display.init()
    except pygame.error:
        raise NoDisplay from None
    if pygame.display.get_driver() in _BLIND_DRIVERS and "SDL_VIDEODRIVER" not in os.environ:
        raise NoDisplay
    if pygame.display.get_driver() == "x11":
        # Frames are drawn in software. Showing them through OpenGL gains nothing, and without a GPU takes 10 ms.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.font.init()


def in_points(desktop: tuple[int, int], density: float, system: str = sys.platform) -> tuple[int, int]:
    """On Windows alone, SDL measures the desktop in pixels and a window in points."""
    return (round(desktop[0] / density), round(desktop[1] / density)) if system == "win32" else desktop


def _least_size(density: float) -> tuple[int, int]:
    """`density` is in pixels to a point."""
    width, height = (round(side / min(density, _MOST_DENSITY)) for side in _FEWEST_PIXELS)
    return width, height


def first_size(desktop: tuple[int, int], density: float = 1) -> tuple[int, int]:
    sides = zip(_least_size(density), theme.USUAL_WINDOW, desktop, _ROOM_FOR_THE_DESKTOP, strict=True)
    width, height = (max(least, min(usual, there - room)) for least, usual, there, room in sides)
    return width, height
