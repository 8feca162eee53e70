"""The dialog for sound, pace, motion and size. Each change holds at once."""

from functools import partial

import pygame
from pygame import Rect

from boardroom_client.phrases import PACES
from boardroom_client.profile.profile import Profile
from boardroom_client.screens.table.attention import play_sound
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import sound, theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays, dialog_buttons, dialog_frame
from boardroom_client.ui.widgets import ENTER, ESCAPE, Button, Style, Tick, draw_tabs
from boardroom_protocol.requests import SetPace
from boardroom_protocol.seats import Pace, Status

_ROW, _TITLES = 56, 132
_VOLUMES = {"Off": 0, "20%": 20, "40%": 40, "60%": 60, "80%": 80, "100%": 100}
_SCALES = {"Auto": 0, "0.8×": 80, "1×": 100, "1.25×": 125, "1.5×": 150, "2×": 200}


def open_settings(overlays: Overlays, profile: Profile, table: TableSession | None) -> None:
    overlays.dialog = SettingsDialog(overlays, profile, table)


class SettingsDialog:
    def __init__(self, overlays: Overlays, profile: Profile, table: TableSession | None) -> None:
        self._overlays, self._profile, self._table = overlays, profile, table

    def handle(self, event: pygame.Event) -> bool:
        return False

    def draw(self, ui: Ui) -> None:
        profile, settings = self._profile, self._profile.settings
        body = dialog_frame(ui, "Settings", 680, 3 * _ROW + 168)

        def row(number: int, title: str) -> Rect:
            rect = Rect(body.left + _TITLES, body.top + number * _ROW, body.width - _TITLES, 40)
            ui.canvas.text(title, theme.LABEL, theme.TEXT, (body.left, rect.centery))
            return rect

        volume = min(_VOLUMES, key=lambda name: abs(_VOLUMES[name] - settings.volume * settings.sound))
        draw_tabs(ui, row(0, "Volume"), list(_VOLUMES), volume, self._set_volume)
        paces = {name: pace for pace, name in PACES.items()}
        draw_tabs(ui, row(1, "Bots’ pace"), list(paces), PACES[settings.pace], lambda name: self._set_pace(paces[name]))
        scale = min(_SCALES, key=lambda name: abs(_SCALES[name] - settings.scale))
        scales = row(2, "Scale")
        draw_tabs(ui, scales, list(_SCALES), scale, lambda name: profile.change_settings(scale=_SCALES[name]))
        note = "Everything stays small enough to fit: for a larger scale, enlarge the window."
        ui.canvas.text(note, theme.HINT, theme.MUTED, (scales.left + 2, scales.bottom + 14))
        ticks = (
            ("Full screen", "F11", "full_screen"),
            ("Reduced motion", "Dice, cubes and colours change at once, and nothing flashes.", "reduced_motion"),
            ("Tips for new players", "Ticking it again brings them all back.", "tips"),
        )
        for number, (label, meaning, name) in enumerate(ticks):
            is_on = getattr(settings, name)
            changes = {name: not is_on} | ({"tips_seen": ()} if name == "tips" else {})
            tick = Tick(label, is_on, partial(profile.change_settings, **changes))
            rect = Rect(body.left, scales.bottom + 48 + number * 44, tick.width, 36)
            tick.draw(ui, rect)
            ui.canvas.text(meaning, theme.SMALL, theme.MUTED, (body.left + 200, rect.centery))
        done = Button("Done", self._overlays.close, Style.MAIN, keys=ENTER + ESCAPE, least_width=112)
        dialog_buttons(ui, body, [done])

    def _set_volume(self, name: str) -> None:
        volume = _VOLUMES[name]
        self._profile.change_settings(**{"sound": bool(volume)} | ({"volume": volume} if volume else {}))
        play_sound(self._profile, sound.YOUR_TURN)

    def _set_pace(self, pace: Pace) -> None:
        table = self._table
        self._profile.set_pace(pace)
        if table is not None and table.has_arrived and table.is_member and table.snapshot.status != Status.FINISHED:
            table.request(SetPace, pace)
