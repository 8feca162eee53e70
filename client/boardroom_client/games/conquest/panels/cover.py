"""K22: whose secrets a shared screen shows, and what hides them while it changes hands."""

import time
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.phrases import shortened
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Action, Ui
from boardroom_client.ui.widgets import ENTER, Button, Style
from boardroom_protocol.answers import SeatView, Snapshot
from boardroom_protocol.conquest.views import Phase
from boardroom_protocol.words import _

_HOLD_SECONDS = 0.8


def staying_with(snapshot: Snapshot, seat: int | None) -> Snapshot:
    """While nobody at the screen is awaited, it stays with whoever has it."""
    other = next((view for view in snapshot.views if view.seat == seat), None)
    if other is None or snapshot.seat is None or snapshot.seat in snapshot.waiting_on:
        return snapshot
    shown = SeatView(snapshot.seat, snapshot.view, snapshot.events, snapshot.status_line, snapshot.log)
    rest = (shown, *(v for v in snapshot.views if v is not other))
    return replace(
        snapshot,
        seat=other.seat,
        view=other.view,
        events=other.events,
        status_line=other.status_line,
        log=other.log,
        views=rest,
    )


class Cover:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._is_lifted = False
        self._liftable_from = 0.0

    def follow(self, scene: Scene) -> None:
        before, self._scene = self._scene, scene
        has_passed_on = before.view.turn == before.snapshot.seat != scene.view.turn
        if has_passed_on or scene.snapshot.seat != before.snapshot.seat:
            self.lower()

    def lower(self) -> None:
        self._is_lifted, self._liftable_from = False, time.monotonic() + _HOLD_SECONDS

    def lifter(self, ui: Ui) -> Action | None:
        """None for a moment after it fell, so that one player's double click cannot lift the next one's."""
        if (wait := self._liftable_from - time.monotonic()) > 0:
            ui.redraw(wait)
            return None
        return partial(setattr, self, "_is_lifted", True)

    @property
    def is_needed(self) -> bool:
        view = self._scene.view
        return self._scene.shares_screen and view.seat is not None and view.rules.has_secrets and view.result is None

    @property
    def hides_secrets(self) -> bool:
        return self.is_needed and not self._is_lifted

    @property
    def hides_map(self) -> bool:
        return self.hides_secrets and self._scene.view.rules.fog

    @property
    def lets_answer(self) -> bool:
        """A defence or a vote can be given without anybody leaving the room."""
        return self._scene.is_up and self._scene.view.phase in (Phase.DEFEND, Phase.VOTE)

    def draw(self, ui: Ui, room: Rect) -> None:
        canvas, scene, seat = ui.canvas, self._scene, self._scene.snapshot.seat or 0
        name = shortened(scene.name(seat), 28)
        canvas.fill(room, theme.SEA)
        ui.place("", room)
        x, y = room.centerx, room.centery - 40
        canvas.flag(scene.flag(seat), (x, y - 64), 88)
        canvas.text(
            _("Over to {name}", name=name) if scene.is_up else _("The others are playing"),
            theme.DISPLAY,
            theme.TEXT,
            (x, y + 12),
            "centre",
        )
        advice = (
            _("Answer below, or look at the map first.") if self.lets_answer else _("Everyone else, please look away.")
        )
        canvas.text(advice, theme.BODY, theme.MUTED, (x, y + 48), "centre")
        style, keys = (Style.PLAIN, ()) if self.lets_answer else (Style.MAIN, ENTER)
        button = Button(_("I am {name}", name=name), self.lifter(ui), style, keys=keys, least_width=180)
        button.draw(ui, Rect(0, y + 84, button.width, theme.BUTTON_HEIGHT).move_to(centerx=x))
