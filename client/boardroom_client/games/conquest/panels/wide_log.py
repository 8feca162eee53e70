"""The log, opened wide beside the map. Pointing at a line shows its country."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate, islice

import pygame
from pygame import Rect

from boardroom_client.games.conquest.panels.log import Log
from boardroom_client.screens.table.chat_rows import Entry
from boardroom_client.ui import theme
from boardroom_client.ui.controls import NEVER, Ui
from boardroom_client.ui.text import rendering
from boardroom_client.ui.widgets import Button, Style
from boardroom_protocol.words import _, pgettext

_HEAD, _LINE, _PADDING, _INDENT, _NAME_ROOM = 48, 18, 6, 30, 170
_LINES_A_NOTCH, _LINES_A_PAGE = 3, 12


class WideLog:
    """`reveal` scrolls the map to a country."""

    def __init__(self, reveal: Callable[[int], None]) -> None:
        self._reveal = reveal
        self.is_open = False
        self._rect = Rect()
        self._scrolled = self._newest = 0
        self._revealed: int | None = None

    def toggle(self) -> None:
        self.is_open, self._scrolled = not self.is_open, 0

    def intercept(self, event: pygame.Event, ui: Ui) -> bool:
        is_over = self.is_open and not ui.is_covered and self._rect.collidepoint(ui.pointer.position or (-1, -1))
        if event.type == pygame.MOUSEWHEEL and is_over:
            self._scroll(event.y * _LINES_A_NOTCH)
            return True
        return False

    def draw_button(self, ui: Ui, rect: Rect) -> None:
        ui.canvas.box(rect, theme.PANEL)
        style = Style.CHOSEN if self.is_open else Style.OUTLINE
        tip = _("The whole log (L)")
        Button(_("The whole log"), self.toggle, style, "history", keys=(pygame.K_l,), tip=tip, icon_only=True).draw(
            ui, rect
        )

    def draw(self, ui: Ui, rect: Rect, log: Log, foot: int) -> tuple[int, ...]:
        """The lines end above `foot`. Returns the country that is pointed at, if any."""
        canvas, self._rect = ui.canvas, rect
        ui.place("", rect)
        ui.keep_clear.append((rect, NEVER))
        canvas.fill(rect, theme.PANEL)
        canvas.fill(rect.move_to(width=1, right=rect.right), theme.LINE)
        canvas.fill(Rect(rect.left, rect.top + _HEAD - 1, rect.width, 1), theme.LINE)
        body = Rect(rect.left + 8, rect.top + _HEAD + 4, rect.width - 16, foot - rect.top - _HEAD - 12)
        rows, has_earlier = self._rows(log, body)
        self._draw_head(ui, rect, has_earlier=has_earlier)
        top, pointed = body.top, None
        for entry, lines in reversed(rows):
            row, country = Rect(body.left, top, body.width, _height(lines)), entry.spot
            if country is not None and ui.place(f"{entry.name} {entry.text}", row, partial(self._reveal, country)):
                canvas.box(row, theme.BUTTON, radius=8)
                pointed = country
            _draw_entry(ui, row, entry, lines)
            top = row.bottom
        if pointed is not None and pointed != self._revealed:
            self._reveal(pointed)
        self._revealed = pointed
        return () if pointed is None else (pointed,)

    def _scroll(self, lines: int) -> None:
        """Backwards in time."""
        self._scrolled = max(0, self._scrolled + lines)

    def _rows(self, log: Log, body: Rect) -> tuple[list[tuple[Entry, list[str]]], bool]:
        """Those that fit, the newest first, and whether there are earlier ones."""
        if self._scrolled:  # What is being read stays where it is.
            self._scrolled += sum(line.seq > self._newest for line in log.lines)
        self._newest = log.lines[-1].seq if log.lines else 0
        most = body.height // _height([""])
        entries = list(islice(log.newest_first(), self._scrolled + most + 1))
        if len(entries) <= self._scrolled + most:
            log.fetch_earlier()
            oldest = [_height(_lines_of(entry, body.width)) for entry in entries[: -most - 1 : -1]]
            fitting = sum(total <= body.height for total in accumulate(oldest))
            self._scrolled = min(self._scrolled, len(entries) - fitting)
        rows: list[tuple[Entry, list[str]]] = []
        room = body.height
        for entry in entries[self._scrolled :]:
            if (room := room - _height(lines := _lines_of(entry, body.width))) < 0:
                return rows, True
            rows.append((entry, lines))
        return rows, False

    def _draw_head(self, ui: Ui, rect: Rect, *, has_earlier: bool) -> None:
        ui.canvas.text(pgettext("tab", "Log"), theme.NAME, theme.TEXT, (rect.left + 16, rect.top + _HEAD // 2))
        earlier = partial(self._scroll, _LINES_A_PAGE) if has_earlier else None
        later = partial(self._scroll, -_LINES_A_PAGE) if self._scrolled else None
        buttons = (
            Button(_("Earlier"), earlier, Style.OUTLINE, "up", keys=(pygame.K_PAGEUP,), icon_only=True),
            Button(
                pgettext("lines of the log", "Later"),
                later,
                Style.OUTLINE,
                "down",
                keys=(pygame.K_PAGEDOWN,),
                icon_only=True,
            ),
            Button(_("Close the log"), self.toggle, Style.BARE, "close", icon_only=True),
        )
        for number, button in enumerate(buttons):
            button.draw(ui, Rect(rect.right - 124 + 40 * number, rect.top + 8, 34, 32))


def _height(lines: list[str]) -> int:
    return _LINE * len(lines) + _PADDING


def _name_width(entry: Entry) -> float:
    return rendering.width(rendering.elided(entry.name, theme.SMALL_BOLD, _NAME_ROOM), theme.SMALL_BOLD) + 4


def _lines_of(entry: Entry, width: int) -> list[str]:
    if not entry.name:
        return [entry.text]
    first = rendering.wrapped(entry.text, theme.SMALL, width - _INDENT - 4 - _name_width(entry))[0]
    rest = entry.text[len(first) :].strip()
    return [first, *(rendering.wrapped(rest, theme.SMALL, width - _INDENT - 4) if rest else ())]


def _draw_entry(ui: Ui, row: Rect, entry: Entry, lines: list[str]) -> None:
    canvas, left, y = ui.canvas, row.left + _INDENT, row.top + (_LINE + _PADDING) // 2
    if not entry.name:
        used = round(canvas.text(entry.text, theme.BADGE, theme.MUTED, (row.left + 8, y), room=row.width - 32))
        canvas.fill(Rect(row.left + used + 16, y, row.width - used - 24, 1), theme.LINE)
        return
    canvas.flag(entry.flag or "", (row.left + 16, y), 19)
    canvas.text(entry.name, theme.SMALL_BOLD, theme.TEXT, (left, y), room=_NAME_ROOM)
    for number, line in enumerate(lines):
        canvas.text(line, theme.SMALL, entry.colour, (left + (0 if number else _name_width(entry)), y + _LINE * number))
