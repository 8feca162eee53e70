"""The bar under a replay: the slider, step and play, and their keys."""

from functools import partial

import pygame
from pygame import Rect

from boardroom_client.screens.history.playback import SPEEDS, Playback
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Item, Overlays
from boardroom_client.ui.slider import Slider
from boardroom_client.ui.widgets import Button, Style, Widget, row_from_right
from boardroom_protocol.formats import number
from boardroom_protocol.words import _, pgettext

HEIGHT = 76
_FRACTIONS = {0.25: "¼", 0.5: "½"}


class ReplayBar:
    def __init__(self, playback: Playback, overlays: Overlays) -> None:
        self._playback, self._overlays = playback, overlays
        self.slider = Slider(_("The replay's slider"), lambda share: playback.go_to(round(share * playback.last_step)))

    def handle(self, event: pygame.Event, ui: Ui) -> bool:
        playback = self._playback
        if event.type != pygame.KEYDOWN:
            return self.slider.handle(event, ui)
        move = playback.skip_to_stage if ui.pointer.shift else playback.move
        actions = {
            pygame.K_LEFT: partial(move, -1),
            pygame.K_RIGHT: partial(move, 1),
            pygame.K_PAGEUP: partial(playback.skip_to_stage, -1),
            pygame.K_PAGEDOWN: partial(playback.skip_to_stage, 1),
            pygame.K_HOME: partial(playback.go_to, 0),
            pygame.K_END: partial(playback.go_to, playback.last_step),
            pygame.K_UP: partial(playback.change_speed, 1),
            pygame.K_DOWN: partial(playback.change_speed, -1),
        }
        if event.key in actions:
            actions[event.key]()
        return event.key in actions

    def draw(self, ui: Ui, rect: Rect, extra: list[Widget]) -> None:
        canvas, playback = ui.canvas, self._playback
        ui.place("", rect)
        canvas.fill(rect, theme.WINDOW)
        canvas.fill(rect.move_to(height=1), theme.LINE)
        step, last = playback.step, playback.last_step
        back, on = partial(playback.move, -1) if step else None, partial(playback.move, 1) if step < last else None
        play, icon = (
            (pgettext("replay", "Pause"), "pause") if playback.is_playing else (pgettext("replay", "Play"), "play")
        )
        tip = _("Pause (Space)") if playback.is_playing else _("Play (Space)")
        buttons: list[Widget] = [
            Button(
                _("Step back"), back, icon="step-back", icon_only=True, tip=_("Step back (Left; with Shift, further)")
            ),
            Button(play, playback.toggle, Style.MAIN, icon, keys=(pygame.K_SPACE,), icon_only=True, tip=tip),
            Button(_("Step on"), on, icon="step-on", icon_only=True, tip=_("Step on (Right; with Shift, further)")),
        ]
        row_from_right(ui, buttons, rect.left + 164, rect.centery)
        speeds = [
            Item(_times(s), partial(setattr, playback, "speed", s), is_checked=s == playback.speed) for s in SPEEDS
        ]
        chooser = Rect(rect.left + 172, rect.centery - 22, 84, 44)
        self._overlays.draw_chooser(ui, chooser, _times(playback.speed), speeds, tip=_("The speed (Up and Down)"))
        right = row_from_right(ui, extra, rect.right - 16, rect.centery)
        track = Rect(chooser.right + 28, rect.top + 48, right - chooser.right - 56, 6)
        used = canvas.text(
            _heading(playback), theme.LABEL, theme.TEXT, (track.left, rect.top + 24), room=track.width / 2
        )
        count = _("Step {step} of {last}", step=number(step), last=number(last))
        canvas.text(count, theme.SMALL, theme.MUTED, (track.right, rect.top + 24), "right", track.width - used - 8)
        marks = playback.outline.marks
        ticks = [mark.step / max(1, last) for mark in marks[1:]] if len(marks) * 6 < track.width else []
        self.slider.draw(ui, track, step / max(1, last), ticks)


def _heading(playback: Playback) -> str:
    """The stage where it stands alone. One that was stored in words shows as it was written."""
    match playback.mark.stage_args:
        case {"move": int(move)}:
            return pgettext("stage", "Move {move}", move=move)
        case {"round": int(count)}:
            return pgettext("stage", "Round {round}", round=count)
    return playback.stage


def _times(speed: float) -> str:
    return f"{_FRACTIONS.get(speed, speed)}×"
