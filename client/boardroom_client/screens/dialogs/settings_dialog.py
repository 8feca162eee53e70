"""The dialog for the language, sound, pace, motion, size, and links and files. Each change holds at once."""

from functools import partial

import pygame
from pygame import Rect

from boardroom_client.phrases import paces
from boardroom_client.profile.profile import Profile
from boardroom_client.screens.dialogs.links_and_files import LinksAndFiles
from boardroom_client.screens.table.attention import play_sound
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import sound, theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.language import chosen_locale, system_locale
from boardroom_client.ui.overlays import Item, Overlays, dialog_buttons, dialog_frame
from boardroom_client.ui.widgets import ENTER, ESCAPE, Button, Style, Tick, draw_tabs
from boardroom_protocol import formats
from boardroom_protocol.languages import locales, own_name
from boardroom_protocol.requests import SetPace
from boardroom_protocol.seats import Pace, Status
from boardroom_protocol.words import _, pgettext

_ROW, _TITLES = 56, 132
_VOLUMES = (20, 40, 60, 80, 100)
_SCALES = (80, 100, 125, 150, 200)


def open_settings(overlays: Overlays, profile: Profile, table: TableSession | None) -> None:
    overlays.dialog = SettingsDialog(overlays, profile, table)


class SettingsDialog:
    def __init__(self, overlays: Overlays, profile: Profile, table: TableSession | None) -> None:
        self._overlays, self._profile, self._table = overlays, profile, table
        self._links_and_files = LinksAndFiles(overlays, profile)

    def handle(self, event: pygame.Event) -> bool:
        return False

    def draw(self, ui: Ui) -> None:
        profile, settings = self._profile, self._profile.settings
        body = dialog_frame(ui, _("Settings"), 680, 4 * _ROW + 276)

        def row(number: int, title: str) -> Rect:
            rect = Rect(body.left + _TITLES, body.top + number * _ROW, body.width - _TITLES, 40)
            ui.canvas.text(title, theme.LABEL, theme.TEXT, (body.left, rect.centery), room=_TITLES - 8)
            return rect

        now = chosen_locale(settings.language)
        languages = [
            Item(own_name(each), partial(self._set_language, each), is_checked=each == now) for each in locales()
        ]
        self._overlays.draw_chooser(ui, row(0, _("Language")).move_to(width=240), own_name(now), languages, "globe")
        volumes = {pgettext("volume", "Off"): 0} | {formats.percent(each / 100): each for each in _VOLUMES}
        volume = min(volumes, key=lambda name: abs(volumes[name] - settings.volume * settings.sound))
        draw_tabs(ui, row(1, _("Volume")), list(volumes), volume, lambda name: self._set_volume(volumes[name]))
        speeds = {name: pace for pace, name in paces().items()}
        draw_tabs(
            ui, row(2, _("Bots’ pace")), list(speeds), paces()[settings.pace], lambda name: self._set_pace(speeds[name])
        )
        sizes = {pgettext("scale", "Auto"): 0} | {f"{formats.number(each / 100)}×": each for each in _SCALES}
        scale = min(sizes, key=lambda name: abs(sizes[name] - settings.scale))
        scales = row(3, pgettext("size of the window's content", "Scale"))
        draw_tabs(ui, scales, list(sizes), scale, lambda name: profile.change_settings(scale=sizes[name]))
        note = _("Everything stays small enough to fit: for a larger scale, enlarge the window.")
        ui.canvas.text(note, theme.HINT, theme.MUTED, (scales.left + 2, scales.bottom + 14), room=scales.width)
        ticks = (
            (_("Full screen"), "F11", "full_screen"),
            (_("Reduced motion"), _("Dice, cubes and colours change at once, and nothing flashes."), "reduced_motion"),
            (_("Plain tokens"), _("An emblem and a number on every map, not only crowded ones."), "plain_tokens"),
            (_("The wheel zooms"), _("Drag the sea to move the map."), "wheel_zooms"),
            (_("Tips for new players"), _("Ticking it again brings them all back."), "tips"),
        )
        rows = [(self._tick(label, name), meaning) for label, meaning, name in ticks]
        rows.append((self._links_and_files.tick(ui), self._links_and_files.meaning))
        widest = max(200, *(tick.width for tick, _meaning in rows))
        for number, (tick, meaning) in enumerate(rows):
            rect = Rect(body.left, scales.bottom + 48 + number * 40, tick.width, 36)
            tick.draw(ui, rect)
            ui.canvas.text(
                meaning, theme.SMALL, theme.MUTED, (body.left + widest, rect.centery), room=body.width - widest
            )
        done = Button(_("Done"), self._overlays.close, Style.MAIN, keys=ENTER + ESCAPE, least_width=112)
        dialog_buttons(ui, body, [done])

    def _tick(self, label: str, name: str) -> Tick:
        is_on = getattr(self._profile.settings, name)
        changes = {name: not is_on} | ({"tips_seen": ()} if name == "tips" else {})
        return Tick(label, is_on, partial(self._profile.change_settings, **changes))

    def _set_language(self, locale: str) -> None:
        self._profile.change_settings(language="" if locale == system_locale() else locale)

    def _set_volume(self, volume: int) -> None:
        self._profile.change_settings(**{"sound": bool(volume)} | ({"volume": volume} if volume else {}))
        play_sound(self._profile, sound.YOUR_TURN)

    def _set_pace(self, pace: Pace) -> None:
        table = self._table
        self._profile.set_pace(pace)
        if table is not None and table.has_arrived and table.is_member and table.snapshot.status != Status.FINISHED:
            table.request(SetPace, pace)
