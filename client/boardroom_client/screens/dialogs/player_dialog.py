"""Asks for a name, and for the window's own player also a flag."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from boardroom_client.phrases import flag_names
from boardroom_client.profile.profile import Profile
from boardroom_client.screens.dialogs.key_transfer import offer_to_move_out
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Action, Ui
from boardroom_client.ui.overlays import Overlays, dialog_buttons, dialog_frame
from boardroom_client.ui.text_field import TextField
from boardroom_client.ui.widgets import ENTER, ESCAPE, Button, Style
from boardroom_protocol.refusals import Refusal
from boardroom_protocol.text import MAX_NAME_LENGTH, cause_of, checked_name
from boardroom_protocol.words import _, pgettext


class PlayerFields:
    """A name, and unless `flag` is None a flag."""

    def __init__(self, name: str, flag: str | None) -> None:
        self.flag = flag
        self.height = 72 if flag is None else 172
        self._field = TextField(_("Type a name"), name, MAX_NAME_LENGTH)
        self._mistake = ""

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.TEXTINPUT:
            self._mistake = ""
        return self._field.handle(event)

    def checked_name(self) -> str | None:
        """None if it will not do. The fields then say why."""
        try:
            return checked_name(self._field.text)
        except Refusal as refusal:
            self._mistake = cause_of(refusal)
            return None

    def draw(self, ui: Ui, body: Rect) -> None:
        canvas, flags = ui.canvas, flag_names()
        canvas.text(_("NAME"), theme.CAPITALS, theme.MUTED, (body.left, body.top + 10))
        canvas.text(self._mistake, theme.HINT, theme.LOSS, (body.right, body.top + 10), "right", body.width - 72)
        self._field.draw(ui, Rect(body.left, body.top + 28, body.width, 44), is_wrong=bool(self._mistake))
        if self.flag is None:
            return
        canvas.text(_("FLAG"), theme.CAPITALS, theme.MUTED, (body.left, body.top + 98))
        step = (body.width + theme.GAP) / len(flags)
        for number, (flag, label) in enumerate(flags.items()):
            rect = Rect(body.left + round(number * step), body.top + 116, round(step) - theme.GAP, 56)
            is_hovered = ui.place(label, rect, partial(setattr, self, "flag", flag))
            fill = theme.BUTTON_HOVER if is_hovered else theme.BUTTON
            canvas.box(rect, fill, theme.MAIN if flag == self.flag else None, line_width=2)
            canvas.flag(flag, rect.center, 40)


class PlayerDialog:
    """With `flag` None it asks for the name alone."""

    def __init__(
        self,
        overlays: Overlays,
        title: str,
        name: str,
        flag: str | None,
        done: Callable[[str, str | None], object],
        move_out: Action | None = None,
    ) -> None:
        self._overlays = overlays
        self._title = title
        self._fields = PlayerFields(name, flag)
        self._done = done
        self._move_out = move_out

    def handle(self, event: pygame.Event) -> bool:
        return self._fields.handle(event)

    def draw(self, ui: Ui) -> None:
        cancel = Button(_("Cancel"), self._overlays.close, keys=ESCAPE, least_width=104)
        finish = Button(_("Continue"), self._finish, Style.MAIN, keys=ENTER, least_width=128)
        tip = _("Take your name and seats to another computer")
        move = Button(
            pgettext("to another computer", "Move…"), self._move_out, Style.OUTLINE, "swap", tip=tip, least_width=120
        )
        width = max(540, move.width + cancel.width + finish.width + 80)
        body = dialog_frame(ui, self._title, width, self._fields.height)
        self._fields.draw(ui, body)
        if self._move_out is not None:
            move.draw(ui, Rect(body.left, body.bottom + 24, move.width, 44))
        dialog_buttons(ui, body, [cancel, finish])

    def _finish(self) -> None:
        if (name := self._fields.checked_name()) is not None:
            self._overlays.close()
            self._done(name, self._fields.flag)


def ask_for_player(overlays: Overlays, profile: Profile, then: Action | None = None) -> None:
    def done(name: str, flag: str | None) -> None:
        profile.change_settings(name=name, flag=flag)
        if then is not None:
            then()

    settings = profile.settings
    title = _("Your name and flag") if settings.name else _("Welcome! Who is playing?")
    name, move_out = settings.name_or_guess, partial(offer_to_move_out, overlays, profile) if settings.name else None
    overlays.dialog = PlayerDialog(overlays, title, name, settings.flag, done, move_out)
