"""Buttons, ticks and panels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import partial
from itertools import pairwise

import pygame
from pygame import Rect

from boardroom_client.ui import art, theme
from boardroom_client.ui.controls import Action, Ui
from boardroom_client.ui.text import rendering

ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)
ESCAPE = (pygame.K_ESCAPE,)
_ICON_ROOM = 26


class Style(Enum):
    """Fill, fill under the pointer, line and text."""

    PLAIN = (theme.BUTTON, theme.BUTTON_HOVER, theme.LINE, theme.TEXT)
    MAIN = (theme.MAIN, theme.MAIN_HOVER, None, theme.INK)
    CHOSEN = ("#3B4654", "#46525F", theme.MAIN, theme.MAIN)
    OUTLINE = (None, theme.BUTTON, theme.LINE, theme.TEXT)
    BARE = (None, theme.BUTTON_HOVER, None, theme.TEXT)
    DISABLED = (None, None, "#263950", theme.FAINT)


@dataclass(frozen=True)
class Button:
    """Without an action it is greyed. With `icon_only` the label is its tip. `opens` adds a menu's arrow."""

    label: str
    action: Action | None
    style: Style = Style.PLAIN
    icon: str | None = None
    die: int | None = None
    keys: tuple[int, ...] = ()
    tip: str = ""
    icon_only: bool = False
    opens: bool = False
    least_width: int = 0

    @property
    def width(self) -> int:
        return theme.BUTTON_HEIGHT if self.icon_only else max(self.least_width, round(self._content_width) + 28)

    @property
    def _content_width(self) -> float:
        marks = bool(self.icon or self.die) + self.opens
        return rendering.width(self.label, theme.LABEL) + marks * _ICON_ROOM

    def draw(self, ui: Ui, rect: Rect) -> None:
        canvas = ui.canvas
        tip = self.tip or (self.label if self.icon_only else "")
        is_hovered = ui.place(self.label, rect, self.action, self.keys, tip)
        style = self.style if self.action else Style.DISABLED
        fill, hover_fill, line, colour = style.value
        canvas.box(rect, hover_fill if is_hovered else fill, line, line_width=2 if style is Style.CHOSEN else 1)
        if self.icon_only and self.icon:
            canvas.icon(self.icon, rect.center, colour=colour)
            return
        x = rect.left + 14 if self.opens else max(rect.left + 8, rect.centerx - self._content_width / 2)
        if self.icon:
            canvas.icon(self.icon, (x + 9, rect.centery), colour=colour)
        if self.die:
            canvas.put(art.die(self.die, canvas.px(18), colour, fill or theme.INK), (x + 9, rect.centery))
        x += _ICON_ROOM if self.icon or self.die else 0
        if self.opens:
            canvas.icon("down", (rect.right - 20, rect.centery), 16, theme.MUTED)
        room = rect.right - x - (32 if self.opens else 8)
        canvas.text(self.label, theme.LABEL, colour, (x, rect.centery), room=room)


@dataclass(frozen=True)
class Tick:
    label: str
    is_on: bool
    action: Action | None
    tip: str = ""

    @property
    def width(self) -> int:
        return round(rendering.width(self.label, theme.BODY)) + 44

    def draw(self, ui: Ui, rect: Rect) -> None:
        is_hovered = ui.place(self.label, rect, self.action, tip=self.tip) and self.action is not None
        square = Rect(rect.left, rect.centery - 10, 20, 20)
        if self.is_on:
            ui.canvas.box(square, theme.FOCUS if self.action else theme.FAINT, radius=6)
            ui.canvas.icon("check", square.center, 16, theme.INK)
        else:
            ui.canvas.box(square, theme.WINDOW, theme.MUTED if is_hovered else theme.FAINT, 6, 1.5)
        colour = theme.TEXT if self.action else theme.MUTED
        ui.canvas.text(self.label, theme.BODY, colour, (square.right + 10, rect.centery), room=rect.width - 30)


@dataclass(frozen=True)
class Readout:
    """A number between buttons."""

    text: str
    width: int = 64

    def draw(self, ui: Ui, rect: Rect) -> None:
        ui.canvas.text(self.text, theme.TITLE, theme.MAIN, rect.center, "centre")


@dataclass(frozen=True)
class Divider:
    width: int = 9

    def draw(self, ui: Ui, rect: Rect) -> None:
        ui.canvas.fill(Rect(rect.centerx, rect.top + 4, 1, rect.height - 8), theme.LINE)


Widget = Button | Tick | Readout | Divider


def row_from_right(ui: Ui, widgets: list[Widget], right: int, middle: int) -> int:
    """Returns where the row begins."""
    left = x = right + theme.GAP - sum(widget.width + theme.GAP for widget in widgets)
    for widget in widgets:  # From the left, which is the order that Tab takes.
        widget.draw(ui, Rect(x, middle - theme.BUTTON_HEIGHT // 2, widget.width, theme.BUTTON_HEIGHT))
        x += widget.width + theme.GAP
    return left


def draw_tabs(
    ui: Ui,
    rect: Rect,
    labels: Sequence[str],
    chosen: str,
    choose: Callable[[str], object],
    keys: Sequence[tuple[int, ...]] = (),
) -> None:
    """One choice out of a few, side by side."""
    ui.canvas.box(rect, theme.WINDOW, theme.LINE)
    for number, (label, tab) in enumerate(zip(labels, tab_rects(rect, labels, theme.LABEL), strict=True)):
        is_hovered = ui.place(label, tab, partial(choose, label), keys[number] if keys else ())
        ui.canvas.box(tab, theme.BUTTON_HOVER if label == chosen else theme.ROW if is_hovered else None, radius=8)
        ui.canvas.text(
            label, theme.LABEL, theme.MAIN if label == chosen else theme.MUTED, tab.center, "centre", tab.width - 4
        )


def tab_rects(rect: Rect, labels: Sequence[str], font: theme.Font) -> list[Rect]:
    """Equally wide, unless a label needs more than its share."""
    inner, widths = rect.inflate(-6, -6), [rendering.width(label, font) + 8 for label in labels]
    shares = widths if max(widths) * len(labels) > inner.width else [1.0] * len(labels)
    edges = [inner.left + round(inner.width * sum(shares[:end]) / sum(shares)) for end in range(len(labels) + 1)]
    return [Rect(left, inner.top, right - left, inner.height) for left, right in pairwise(edges)]


def panel(ui: Ui, rect: Rect, *, floats: bool = False) -> None:
    ui.place("", rect)
    if floats:
        ui.canvas.shadow(rect)
    ui.canvas.box(rect, theme.PANEL, theme.LINE, 12 if floats else 16)
