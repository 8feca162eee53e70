"""A game's rules, a page at a time."""

from collections.abc import Callable, Mapping
from functools import partial

import pygame
from pygame import Rect

from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays, dialog_buttons, dialog_frame
from boardroom_client.ui.widgets import ENTER, ESCAPE, Button, Style
from boardroom_protocol.text import game_title
from boardroom_protocol.words import _

ManualPages = Mapping[str, Mapping[str, str]]
"""By its title, each page's paragraphs. The key of a paragraph stands in the margin beside it."""

_INDEX_WIDTH, _MARGIN_WIDTH = 176, 148
_WAYS = {
    pygame.K_UP: -1,
    pygame.K_LEFT: -1,
    pygame.K_PAGEUP: -1,
    pygame.K_DOWN: 1,
    pygame.K_RIGHT: 1,
    pygame.K_PAGEDOWN: 1,
}


def open_manual(overlays: Overlays, game: str, pages: Callable[[], ManualPages]) -> None:
    overlays.dialog = ManualDialog(overlays, game_title(game), pages())


class ManualDialog:
    def __init__(self, overlays: Overlays, title: str, manual: ManualPages) -> None:
        self._overlays, self._title, self._manual = overlays, title, manual
        self._page = 0

    def handle(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN or event.key not in _WAYS:
            return False
        self._page = (self._page + _WAYS[event.key]) % len(self._manual)
        return True

    def draw(self, ui: Ui) -> None:
        canvas, body = ui.canvas, dialog_frame(ui, _("How to play {game}", game=self._title), 960, 456)
        for number, name in enumerate(self._manual):
            rect = Rect(body.left, body.top + number * 44, _INDEX_WIDTH, 40)
            is_hovered = ui.place(name, rect, partial(setattr, self, "_page", number))
            is_open = number == self._page
            canvas.box(rect, theme.BUTTON if is_open else theme.ROW if is_hovered else None)
            canvas.text(
                name,
                theme.LABEL,
                theme.MAIN if is_open else theme.MUTED,
                (rect.left + 14, rect.centery),
                room=rect.width - 20,
            )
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
            ui, body, [Button(_("Done"), self._overlays.close, Style.MAIN, keys=ENTER + ESCAPE, least_width=112)]
        )
