"""Cards that explain a situation the first time that a player is in it."""

from collections.abc import Mapping
from functools import partial

from pygame import Rect

from boardroom_client.profile.profile import Profile
from boardroom_client.ui.controls import Card, Ui
from boardroom_client.ui.question import Question
from boardroom_client.ui.widgets import Button, Style
from boardroom_protocol.words import _

_BEST_WIDTH = 288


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
        (title, text), room = self._texts[situation], ui.notice_room or ui.canvas.rect
        no_more = Button(_("No more tips"), partial(self._profile.change_settings, tips=False), Style.OUTLINE)
        shapes = Question(ui, title, text, [Button(_("Got it"), self._dismiss), no_more]).shapes(room.width - 32)
        wishes = [(Rect((0, 0), size).move_to(bottomleft=corner), draw) for size, draw in shapes]
        wishes.sort(key=lambda wish: abs(wish[0].width - _BEST_WIDTH))
        ui.cards.append(Card(title, room, wishes))

    def _dismiss(self) -> None:
        seen, self._shown = (*self._profile.settings.tips_seen, f"{self._game}.{self._shown}"), None
        self._profile.change_settings(tips_seen=seen)
