"""One line of typed text. pygame_gui does the editing; the frame and the hint are ours."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import pygame
from pygame import Rect
from pygame_gui import UIManager
from pygame_gui.elements import UITextEntryLine

from boardroom_client.ui import lettering, theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.pointer import Pointer
from boardroom_protocol.text import plain

_FONT = theme.Font("Inter-Medium", 15)
_BLINK_SECONDS = 0.2
_MOUSE_BUTTON_EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_PASSED_ON = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE)


class _Manager(UIManager):
    """Takes the pointer from our events: the window's units are not pixels on every screen."""

    def __init__(self, pointer: Pointer, scale: float, font: theme.Font) -> None:
        self._pointer, self._scale = pointer, scale
        entry = {
            "colours": {
                "dark_bg": theme.WINDOW,
                "normal_text": theme.TEXT,
                "selected_bg": "#35608C",
                "selected_text": theme.TEXT,
                "text_cursor": theme.TEXT,
            },
            "font": {
                "name": font.face,
                "size": str(round(font.size * scale)),
                "regular_path": lettering.font_path(font.face),
            },
            "misc": {"border_width": "0", "shadow_width": "0", "padding": "2,2"},
        }
        super().__init__((16384, 16384), {"text_entry_line": entry}, enable_live_theme_updates=False)

    def calculate_scaled_mouse_position(self, position: tuple[int, int]) -> tuple[int, int]:
        x, y = self._pointer.position or (-1, -1)
        return round(x * self._scale), round(y * self._scale)


class TextField:
    """It has the keyboard whenever its owner hands it the events."""

    def __init__(
        self, hint: str, text: str = "", longest: int = 2000, *, is_secret: bool = False, font: theme.Font = _FONT
    ) -> None:
        self._hint = hint
        self._text = text
        self._longest = longest
        self._is_secret = is_secret
        self._font = font
        self._entry: UITextEntryLine | None = None
        self._built_for: tuple[tuple[int, int], float] | None = None
        self._composing = ""
        self._updated_at = time.monotonic()
        self._pointer = Pointer()

    @property
    def text(self) -> str:
        return self._text

    def set_text(self, text: str) -> None:
        self._text = text[: self._longest]
        if self._entry is not None:
            with self._guarded():
                self._entry.set_text(self._text)

    def select_all(self) -> None:
        """So that the next paste replaces the text."""
        if self._entry is not None:
            self._entry.select_range = [0, len(self._text)]

    def paste(self) -> None:
        """Line breaks become spaces. pygame_gui would drop the whole of such a paste without a word."""
        start, end = len(self._text), len(self._text)
        if self._entry is not None:
            start, end = sorted(self._entry.select_range)
            if start == end:
                start = end = self._entry.edit_position
            self._entry.select_range = [0, 0]
        self.set_text(self._text[:start] + plain(pygame.scrap.get_text()[: self._longest]) + self._text[end:])

    def handle(self, event: pygame.Event) -> bool:
        """Returns whether the event was the field's alone."""
        if self._entry is None or (event.type == pygame.KEYDOWN and event.key in _PASSED_ON):
            return bool(self._composing)
        if event.type == pygame.TEXTEDITING:
            self._composing = event.text
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_v and self._pointer.command:
            self.paste()
        elif event.type in (pygame.KEYDOWN, pygame.TEXTINPUT, *_MOUSE_BUTTON_EVENTS):
            with self._guarded():
                self._entry.process_event(event)
                self._text = self._entry.get_text()
            if event.type == pygame.TEXTINPUT:
                self._composing = ""
        return event.type in (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.TEXTEDITING)

    def draw(self, ui: Ui, rect: Rect, *, is_wrong: bool = False) -> None:
        canvas, now = ui.canvas, time.monotonic()
        self._pointer = ui.pointer
        ui.place(self._hint, rect)
        canvas.box(rect, theme.WINDOW, theme.LOSS if is_wrong else theme.FOCUS, line_width=1.5)
        inner = rect.inflate(-24, -min(12, rect.height - 26))
        area = canvas.pixels(inner)
        with self._guarded():
            if self._entry is None or self._built_for != (area.size, canvas.scale):
                self._entry, self._built_for = self._build(ui, area), (area.size, canvas.scale)
            self._entry.set_relative_position(area.topleft)
            self._entry.update(now - self._updated_at)
            if self._entry.image is not None:
                canvas.surface.blit(self._entry.image, area)
        self._updated_at = now
        pygame.key.set_text_input_rect(area)
        if self._composing:
            canvas.badge(self._composing, theme.BUTTON, theme.TEXT, (inner.right, inner.centery), "right")
        elif not self._text:
            canvas.text(self._hint, self._font, theme.FAINT, (inner.left + 6, inner.centery))
        if ui.pointer.has_focus:
            ui.redraw(_BLINK_SECONDS)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """pygame_gui fails on a piece of text with no width, such as a lone joiner. It starts anew without those."""
        try:
            yield
        except pygame.error:
            self._text = "".join(char for char in self._text if lettering.width(char, _FONT) or char == " ")
            self._built_for = None

    def _build(self, ui: Ui, area: Rect) -> UITextEntryLine:
        manager = _Manager(ui.pointer, ui.canvas.scale, self._font)
        entry = UITextEntryLine(area, manager)
        entry.set_text_length_limit(self._longest)
        entry.set_text_hidden(self._is_secret)  # type: ignore[no-untyped-call]
        entry.set_text(self._text)
        manager.set_focus_set(entry)
        if self._entry is None:
            entry.select_range = [0, len(self._text)]
        return entry
