"""The frame of the history's lists."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from pygame import Rect

from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.paging import Pages
from boardroom_client.ui.widgets import panel

T = TypeVar("T")


def rows(ui: Ui, room: Rect, pages: Pages, items: Sequence[T], height: int) -> Iterator[tuple[Rect, T]]:
    shown = pages.draw(ui, room, items, room.height // height)
    panel(ui, room.move_to(height=height * len(shown)))
    for number, item in enumerate(shown):
        row = Rect(room.left + 20, room.top + number * height, room.width - 40, height)
        if number:
            ui.canvas.fill(row.move_to(height=1), theme.LINE)
        yield row, item


def draw_nothing(ui: Ui, room: Rect, title: str, advice: str = "") -> None:
    rect = room.move_to(height=228)
    ui.canvas.box(rect, None, theme.BUTTON, 16)
    ui.canvas.text(title, theme.NAME, theme.TEXT, (rect.centerx, rect.centery - 14), "centre")
    ui.canvas.text(advice, theme.BODY, theme.MUTED, (rect.centerx, rect.centery + 14), "centre", rect.width - 48)
