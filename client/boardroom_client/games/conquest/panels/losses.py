"""Says who has taken what since the player's last turn, from the opening of a turn until its first move."""

from pygame import Rect

from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import draw_question
from boardroom_client.ui.widgets import Button, Style
from boardroom_protocol.formats import sentences
from boardroom_protocol.words import _


class Losses:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._read: set[tuple[int | None, int, int]] = set()

    def follow(self, scene: Scene) -> None:
        before = self._scene.view
        if self.countries and (before.armies, before.turn) != (scene.view.armies, scene.view.turn):
            self._dismiss()
        self._scene = scene

    @property
    def countries(self) -> list[int]:
        """Empty while there is nothing to say."""
        view, offers = self._scene.view, self._scene.view.offers
        has_opened = self._scene.is_up and (offers.place or offers.must_trade or offers.end_turn)
        is_new = not self._lost() <= self._read  # Winning one of them back is no news.
        return [country for loss in view.losses for country in loss.countries] if has_opened and is_new else []

    def draw(self, ui: Ui, room: Rect) -> None:
        if self.countries:
            words = sentences(*(self._scene.say(loss.text) for loss in self._scene.view.losses))
            close = Button(_("Got it"), self._dismiss, Style.BARE, "close", icon_only=True)
            draw_question(ui, room, _("Since your last turn"), words, [close])

    def _dismiss(self) -> None:
        self._read |= self._lost()

    def _lost(self) -> set[tuple[int | None, int, int]]:
        view = self._scene.view
        return {(view.seat, view.round, country) for loss in view.losses for country in loss.countries}
