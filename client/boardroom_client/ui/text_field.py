"""One line of typed text: its keys, its mouse and its look."""

import math
import time
from collections.abc import Callable

import pygame
from pygame import Rect, Surface

from boardroom_client.ui import clipboard, theme
from boardroom_client.ui.canvas import Canvas
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.pointer import Pointer
from boardroom_client.ui.text import glyphs, rendering
from boardroom_client.ui.text.editing import Draft
from boardroom_protocol.text import plain

_FONT = theme.Font("Inter-Medium", 15)
_SELECTED = "#35608C"
_PADDING = 3
_BLINK_SECONDS = 0.5
_DRAG_SECONDS = 0.03
_DOUBLE_CLICK_SECONDS = 0.4
_KEY_REPEAT_MILLISECONDS = (500, 25)
_PASSED_ON = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE)
_WAYS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}


class TextField:
    """It has the keyboard whenever its owner hands it the events."""

    def __init__(
        self,
        hint: str | Callable[[], str],
        text: str = "",
        longest: int = 2000,
        *,
        is_secret: bool = False,
        font: theme.Font = _FONT,
    ) -> None:
        self._hint = hint
        """A function, for a field that outlasts a change of language."""
        self._longest = longest
        self._is_secret = is_secret
        self._font = font
        self._draft = Draft(font, longest, is_secret=is_secret)
        self._draft.write(text)
        self._composing = ""
        self._pointer = Pointer()
        self._rect: Rect | None = None
        self._text_left = 0.0
        self._scrolled = 0.0
        self._is_dragging = False
        self._last_click = (-math.inf, 0)
        self._touched_at = time.monotonic()
        self._painted: tuple[object, Surface] | None = None

    @property
    def text(self) -> str:
        return self._draft.text

    def set_text(self, text: str) -> None:
        self._draft.select_all()
        self._draft.write(text)

    def select_all(self) -> None:
        """So that the next paste replaces the text."""
        self._draft.select_all()

    def paste(self) -> None:
        """Line breaks become spaces."""
        self._draft.write(plain(clipboard.read()[: self._longest]))

    def handle(self, event: pygame.Event) -> bool:
        """Returns whether the event was the field's alone."""
        if self._rect is None or (event.type == pygame.KEYDOWN and event.key in _PASSED_ON):
            return bool(self._composing)
        if event.type == pygame.TEXTEDITING:
            self._composing = event.text
        elif event.type == pygame.TEXTINPUT:
            self._composing = ""
            self._draft.write(event.text)
        elif event.type == pygame.KEYDOWN:
            self._press(event)
        else:
            self._follow_mouse(event, self._rect)
            return False
        self._touched_at = time.monotonic()
        return True

    def draw(self, ui: Ui, rect: Rect, *, is_wrong: bool = False) -> None:
        canvas = ui.canvas
        if self._rect is None:
            self._draft.select_all()
            pygame.key.set_repeat(*_KEY_REPEAT_MILLISECONDS)
        self._pointer, self._rect = ui.pointer, rect.copy()
        self._drag()
        hint = self._hint if isinstance(self._hint, str) else self._hint()
        ui.place(hint, rect)
        canvas.box(rect, theme.WINDOW, theme.LOSS if is_wrong else theme.FOCUS, line_width=1.5)
        inner = rect.inflate(-24, -min(12, rect.height - 26))
        blinks, into_blink = divmod(time.monotonic() - self._touched_at, _BLINK_SECONDS)
        self._draw_draft(canvas, inner, shows_caret=blinks % 2 == 0)
        ui.typing_area = inner
        if self._composing:
            canvas.badge(self._composing, theme.BUTTON, theme.TEXT, (inner.right, inner.centery), "right")
        elif not self.text:
            canvas.text(hint, self._font, theme.FAINT, (inner.left + 6, inner.centery), room=inner.width - 6)
        if ui.pointer.has_focus:
            ui.redraw(_DRAG_SECONDS if self._is_dragging else _BLINK_SECONDS - into_blink)

    def _press(self, event: pygame.Event) -> None:
        draft, selects = self._draft, bool(event.mod & pygame.KMOD_SHIFT)
        # Windows tells of AltGr, which types letters, as Ctrl with Alt.
        is_command = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not event.mod & pygame.KMOD_ALT
        if event.key == pygame.K_BACKSPACE:
            draft.erase_back()
        elif event.key == pygame.K_DELETE:
            draft.erase_ahead()
        elif event.key in (pygame.K_HOME, pygame.K_END):
            draft.move(len(self.text) if event.key == pygame.K_END else 0, selects=selects)
        elif event.key in _WAYS and is_command:
            draft.move(0 if (event.key == pygame.K_RIGHT) == draft.is_from_right else len(self.text), selects=selects)
        elif event.key in _WAYS:
            draft.step(_WAYS[event.key], selects=selects)
        elif is_command:
            self._shortcut(event.key)

    def _shortcut(self, key: int) -> None:
        start, end = self._draft.selection
        if key == pygame.K_a:
            self.select_all()
        elif key == pygame.K_v:
            self.paste()
        elif key in (pygame.K_c, pygame.K_x) and start < end and not self._is_secret:
            is_copied = clipboard.write(self.text[start:end])
            if is_copied and key == pygame.K_x:
                self._draft.write("")

    def _follow_mouse(self, event: pygame.Event, rect: Rect) -> None:
        if event.type not in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) or event.button != pygame.BUTTON_LEFT:
            return
        self._drag()
        self._is_dragging = False
        position, now = self._pointer.position, time.monotonic()
        if event.type == pygame.MOUSEBUTTONDOWN and position and rect.collidepoint(position):
            place = self._place_at(position[0])
            self._draft.move(place, selects=self._pointer.shift)
            if now - self._last_click[0] < _DOUBLE_CLICK_SECONDS and place == self._last_click[1]:
                self._draft.select_word()
            else:
                self._is_dragging = True
            self._last_click, self._touched_at = (now, place), now

    def _drag(self) -> None:
        if self._is_dragging and self._pointer.position:
            self._draft.move(self._place_at(self._pointer.position[0]), selects=True)

    def _place_at(self, x: float) -> int:
        stops = self._draft.stops()
        return min(stops, key=lambda place: abs(self._text_left + stops[place] * self._font.size - x))

    def _draw_draft(self, canvas: Canvas, inner: Rect, *, shows_caret: bool) -> None:
        draft, size, scale = self._draft, self._font.size, canvas.scale
        line, caret = draft.line, draft.stops()[draft.caret] * size
        room = inner.width - 2 * _PADDING
        spare = room - line.width * size
        self._scrolled = max(0, min(max(self._scrolled, caret - room), caret, -spare))
        self._text_left = inner.left + _PADDING - self._scrolled + max(0, spare) * draft.is_from_right

        area = canvas.pixels(inner)
        left, pixels = round(self._text_left * scale), size * scale
        height, baseline = rendering.line_box(self._font, scale)
        top = area.centery - height // 2
        start, end = draft.selection
        # In mixed directions, one selection may be several stretches.
        for cell in line.cells:
            if start <= cell.start < end:
                first, last = round(cell.left * pixels), round(cell.right * pixels)
                canvas.surface.fill(_SELECTED, Rect(left + first, top, last - first, height).clip(area))
        origin = (left - area.left, top - area.top + baseline)
        look = (draft.text, pixels, area.size, origin)
        if self._painted is None or self._painted[0] != look:
            self._painted = look, glyphs.painted(line, self._font.font_name, pixels, theme.TEXT, area.size, origin)
        canvas.surface.blit(self._painted[1], area)
        if shows_caret:
            canvas.surface.fill(theme.TEXT, (left + round(caret * scale), top, max(1, round(scale)), height))
