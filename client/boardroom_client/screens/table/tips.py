"""Cards that explain a situation the first time that a player is in it."""

from collections.abc import Mapping
from functools import partial

from pygame import Rect

from boardroom_client.profile.profile import Profile
from boardroom_client.ui import theme
from boardroom_client.ui.canvas import paragraph_height
from boardroom_client.ui.controls import Card, Ui
from boardroom_client.ui.widgets import Button, Style, panel
from boardroom_protocol.words import _

_WIDTH = 288


class Tips:
    """`texts` has a title and a line for each situation. A tip counts as read once its situation has passed."""

    def __init__(self, profile: Profile, game: str, texts: Mapping[str, tuple[str, str]]) -> None:
        self._profile, self._game, self._texts = profile, game, texts
        self._shown: str | None = None

    def draw(self, ui: Ui, corner: tuple[int, int], situation: str | None) -> None:
        """`corner` is its bottom left, if that place is free."""
        if self._shown not in (None, situation):
            self._dismiss()
        settings = self._profile.settings
        if situation is None or not settings.tips or f"{self._game}.{situation}" in settings.tips_seen:
            return
        self._shown = situation
        (title, text), room = self._texts[situation], _WIDTH - 32
        height = paragraph_height(title, theme.LABEL, room) + paragraph_height(text, theme.SMALL, room) + 76
        wish = Rect(0, 0, _WIDTH, height).move_to(bottomleft=corner)
        ui.cards.append(Card(title, ui.notice_room or ui.canvas.rect, [(wish, partial(self._draw, ui, title, text))]))

    def _draw(self, ui: Ui, title: str, text: str, rect: Rect) -> None:
        canvas, room = ui.canvas, _WIDTH - 32
        panel(ui, rect, floats=True)
        canvas.box(rect, None, theme.FOCUS, 12, 1.5)
        used = canvas.paragraph(title, theme.LABEL, theme.TEXT, (rect.left + 16, rect.top + 12), room)
        canvas.paragraph(text, theme.SMALL, theme.MUTED, (rect.left + 16, rect.top + 16 + used), room)
        no_more = Button(_("No more tips"), partial(self._profile.change_settings, tips=False), Style.OUTLINE)
        got_it = Button(_("Got it"), self._dismiss)
        width = max(got_it.width, min(104, room - no_more.width - theme.GAP))
        got_it.draw(ui, Rect(rect.left + 16, rect.bottom - 48, width, 36))
        no_more.draw(ui, Rect(rect.left + 24 + width, rect.bottom - 48, room - width - theme.GAP, 36))

    def _dismiss(self) -> None:
        seen, self._shown = (*self._profile.settings.tips_seen, f"{self._game}.{self._shown}"), None
        self._profile.change_settings(tips_seen=seen)
