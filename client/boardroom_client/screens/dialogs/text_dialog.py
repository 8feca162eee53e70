"""Asks for one line of text."""

from collections.abc import Callable

import pygame
from pygame import Rect

from boardroom_client.ui import theme
from boardroom_client.ui.canvas import paragraph_height
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays, dialog_buttons, dialog_frame
from boardroom_client.ui.text_field import TextField
from boardroom_client.ui.widgets import ENTER, ESCAPE, Button, Style
from boardroom_protocol.words import _

_WIDTH = 500
_MOST_DIGITS = 20


class TextDialog:
    """`done` can raise a ValueError that says what is wrong with the text."""

    def __init__(
        self,
        overlays: Overlays,
        title: str,
        advice: str,
        field: TextField,
        done: Callable[[str], object],
        mistake: str = "",
        button: str = "",
    ) -> None:
        self._overlays = overlays
        self._title = title
        self._advice = advice
        self._field = field
        self._done = done
        self._behind = overlays.dialog
        self._mistake = mistake
        self._button = button or _("Continue")

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.TEXTINPUT:
            self._mistake = ""
        return self._field.handle(event)

    def draw(self, ui: Ui) -> None:
        height = max(paragraph_height(text, theme.BODY, _WIDTH - 56) for text in (self._advice, self._mistake))
        body = dialog_frame(ui, self._title, _WIDTH, height + 60)
        colour = theme.LOSS if self._mistake else theme.MUTED
        ui.canvas.paragraph(self._mistake or self._advice, theme.BODY, colour, body.topleft, body.width)
        self._field.draw(ui, Rect(body.left, body.bottom - 44, body.width, 44), is_wrong=bool(self._mistake))
        finish = Button(
            self._button, self._finish if self._field.text.strip() else None, Style.MAIN, keys=ENTER, least_width=104
        )
        dialog_buttons(ui, body, [Button(_("Cancel"), self._close, keys=ESCAPE, least_width=104), finish])

    def _close(self) -> None:
        self._overlays.dialog = self._behind

    def _finish(self) -> None:
        self._close()
        try:
            self._done(self._field.text)
        except ValueError as mistake:
            self._overlays.dialog, self._mistake = self, str(mistake)


def ask_for_number(
    overlays: Overlays, title: str, least: int, most: int, done: Callable[[int], object], now: str = ""
) -> None:
    advice = _("Type a whole number from {least} to {most}.", least=str(least), most=str(most))

    def check(typed: str) -> None:
        digits = typed.strip().removesuffix("%").strip()
        if not digits.isdecimal() or not least <= int(digits) <= most:
            raise ValueError(advice)
        done(int(digits))

    overlays.dialog = TextDialog(overlays, title, advice, TextField(_("A number"), now, _MOST_DIGITS), check)
