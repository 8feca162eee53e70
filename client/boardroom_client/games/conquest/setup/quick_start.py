"""Play Conquest: the table that it starts, and the choice of a preset before the first one."""

from functools import partial

import pygame
from msgspec import to_builtins
from pygame import Rect

from boardroom_client.games.conquest.setup.own_presets import own_name
from boardroom_client.profile.profile import Profile, TablePlan
from boardroom_client.screens.dialogs.player_dialog import PlayerFields
from boardroom_client.screens.screen import Navigator
from boardroom_client.screens.table_text import rules_name
from boardroom_client.session.destinations import NewTable
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays, dialog_buttons, dialog_frame
from boardroom_client.ui.widgets import ENTER, ESCAPE, Button
from boardroom_protocol import conquest
from boardroom_protocol.codec import convert
from boardroom_protocol.conquest import messages
from boardroom_protocol.conquest.options import Options
from boardroom_protocol.conquest.presets import USUAL_SEATS, WORLD_SIZE, describe, fitted_presets
from boardroom_protocol.refusals import Refusal
from boardroom_protocol.seats import BOT_SEATS, DEFAULT_LEVEL, SeatKind
from boardroom_protocol.terms import Terms
from boardroom_protocol.words import _, render

_BEST_KNOWN = "classic"
_WIDTH, _ROW = 560, 52


def last_table(profile: Profile) -> NewTable:
    if plan := profile.last_plan(conquest.GAME, hosted=False):
        return NewTable(conquest.GAME, plan)
    chosen = profile.settings.first_presets.get(conquest.GAME, "")
    options, seat_count = fitted_presets(USUAL_SEATS, WORLD_SIZE).get(chosen, (Options(), None))
    seats: tuple[SeatKind, ...] = ("me", *[BOT_SEATS[DEFAULT_LEVEL]] * ((seat_count or USUAL_SEATS) - 1))
    plan = TablePlan(seats, to_builtins(options), pace=profile.settings.pace, terms=Terms(hints=True))
    return NewTable(conquest.GAME, plan)


def play(ui: Ui, overlays: Overlays, profile: Profile, navigator: Navigator) -> None:
    if _has_chosen(profile):
        navigator.open(last_table(profile), start=True)
    else:
        overlays.dialog = _FirstGameDialog(overlays, profile, navigator)


def next_rules(profile: Profile) -> tuple[str, str] | None:
    """The name of the rules that `play` will start, and the line that explains them, if one does."""
    if not _has_chosen(profile):
        return None
    plan = last_table(profile).plan
    try:
        about = describe(convert(plan.options, Options, "option").in_force, len(plan.seats), "")
    except Refusal:  # From a newer server, or edited by hand.
        return None
    if name := own_name(profile, plan.options, len(plan.seats)):
        return name, rules_name(about)
    return rules_name(about), "" if about.changed else render(messages.PRESETS[about.preset][1]())


def _has_chosen(profile: Profile) -> bool:
    return conquest.GAME in profile.settings.first_presets or bool(profile.last_plan(conquest.GAME, hosted=False))


class _FirstGameDialog:
    """It asks a newcomer's name too, so that the first move is their third click."""

    def __init__(self, overlays: Overlays, profile: Profile, navigator: Navigator) -> None:
        self._overlays, self._profile, self._navigator = overlays, profile, navigator
        settings = profile.settings
        self._player = None if settings.name else PlayerFields(settings.name_or_guess, settings.flag)

    def handle(self, event: pygame.Event) -> bool:
        return self._player is not None and self._player.handle(event)

    def draw(self, ui: Ui) -> None:
        canvas, above = ui.canvas, self._player.height + 44 if self._player else 0
        title = _("Welcome! Who is playing?") if self._player else _("Which rules shall it be?")
        body = dialog_frame(ui, title, _WIDTH, above + _ROW * len(messages.PRESETS) - 12)
        if self._player is not None:
            self._player.draw(ui, body)
            canvas.text(_("CHOOSE THE RULES TO START"), theme.CAPITALS, theme.MUTED, (body.left, body.top + above - 18))
        for number, name in enumerate(sorted(messages.PRESETS, key=lambda name: name != _BEST_KNOWN)):
            self._draw_preset(ui, Rect(body.left, body.top + above + number * _ROW, body.width, _ROW - 6), name)
        cancel = Button(_("Cancel"), self._overlays.close, keys=ESCAPE, least_width=104)
        advice = _("To change them later, use the button next to Play Conquest.")
        canvas.text(advice, theme.HINT, theme.MUTED, (body.left, body.bottom + 46), room=body.width - cancel.width - 12)
        dialog_buttons(ui, body, [cancel])

    def _draw_preset(self, ui: Ui, row: Rect, name: str) -> None:
        title, meaning = (render(message()) for message in messages.PRESETS[name])
        is_main = name == _BEST_KNOWN
        is_hovered = ui.place(title, row, partial(self._start, name), ENTER if is_main else ())
        fills = (theme.MAIN, theme.MAIN_HOVER) if is_main else (theme.BUTTON, theme.BUTTON_HOVER)
        strong, weak = (theme.INK, theme.INK) if is_main else (theme.TEXT, theme.MUTED)
        ui.canvas.box(row, fills[is_hovered], None if is_main else theme.LINE)
        ui.canvas.text(title, theme.NAME, strong, (row.left + 16, row.centery), room=96)
        ui.canvas.text(meaning, theme.BODY, weak, (row.left + 116, row.centery), room=row.width - 156)
        ui.canvas.icon("play", (row.right - 24, row.centery), 16, weak)

    def _start(self, preset: str) -> None:
        if self._player is not None:
            if (name := self._player.checked_name()) is None:
                return
            self._profile.change_settings(name=name, flag=self._player.flag)
        self._profile.change_settings(first_presets=self._profile.settings.first_presets | {conquest.GAME: preset})
        self._overlays.close()
        self._navigator.open(last_table(self._profile), start=True)
