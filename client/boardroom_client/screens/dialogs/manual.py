"""A game's rules, a page at a time."""

import tomllib
from functools import partial

import pygame
from pygame import Rect

from boardroom_client.ui import theme
from boardroom_client.ui.art import ASSETS
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays, dialog_buttons, dialog_frame
from boardroom_client.ui.widgets import ENTER, ESCAPE, Button, Style
from boardroom_protocol.text import game_title

_INDEX_WIDTH, _MARGIN_WIDTH = 176, 148
_WAYS = {
    pygame.K_UP: -1,
    pygame.K_LEFT: -1,
    pygame.K_PAGEUP: -1,
    pygame.K_DOWN: 1,
    pygame.K_RIGHT: 1,
    pygame.K_PAGEDOWN: 1,
}


def open_manual(overlays: Overlays, game: str) -> None:
    overlays.dialog = ManualDialog(overlays, game)


class ManualDialog:
    def __init__(self, overlays: Overlays, game: str) -> None:
        self._overlays, self._title = overlays, game_title(game)
        text = (ASSETS / "manuals" / f"{game}.toml").read_text("utf-8")
        self._manual: dict[str, dict[str, str]] = tomllib.loads(text)
        self._page = 0

    def handle(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN or event.key not in _WAYS:
            return False
        self._page = (self._page + _WAYS[event.key]) % len(self._manual)
        return True

    def draw(self, ui: Ui) -> None:
        canvas, body = ui.canvas, dialog_frame(ui, f"How to play {self._title}", 960, 456)
        for number, name in enumerate(self._manual):
            rect = Rect(body.left, body.top + number * 44, _INDEX_WIDTH, 40)
            is_hovered = ui.place(name, rect, partial(setattr, self, "_page", number))
            is_open = number == self._page
            canvas.box(rect, theme.BUTTON if is_open else theme.ROW if is_hovered else None)
            canvas.text(name, theme.LABEL, theme.MAIN if is_open else theme.MUTED, (rect.left + 14, rect.centery))
        sheet = body.move_to(width=body.width - _INDEX_WIDTH - 16, right=body.right)
        canvas.box(sheet, theme.WINDOW, radius=12)
        left, top = sheet.left + 24, sheet.top + 20
        for lead, words in list(self._manual.values())[self._page].items():
            beside = canvas.paragraph(lead, theme.LABEL, theme.MAIN, (left, top), _MARGIN_WIDTH - 12)
            room = sheet.right - 24 - left - _MARGIN_WIDTH
            top += (
                max(beside, canvas.paragraph(words, theme.BODY, theme.TEXT, (left + _MARGIN_WIDTH, top + 1), room)) + 14
            )
        dialog_buttons(
            ui, body, [Button("Done", self._overlays.close, Style.MAIN, keys=ENTER + ESCAPE, least_width=112)]
        )
