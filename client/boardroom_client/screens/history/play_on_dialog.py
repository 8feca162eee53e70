"""Asks in which seat, and against whom, to play on from a replay's position."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect

from boardroom_client.phrases import shortened
from boardroom_client.profile.profile import Profile, TablePlan
from boardroom_client.screens.game_plugin import GamePlugin
from boardroom_client.screens.history.playback import Playback
from boardroom_client.screens.screen import Navigator
from boardroom_client.screens.table_text import labels, team_name
from boardroom_client.session.destinations import NewTable
from boardroom_client.ui import theme
from boardroom_client.ui.canvas import paragraph_height
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays, dialog_buttons, dialog_frame
from boardroom_client.ui.widgets import ENTER, ESCAPE, Button, Style, Widget
from boardroom_protocol.formats import sentences
from boardroom_protocol.seats import BOT_SEATS, DEFAULT_LEVEL, SeatKind
from boardroom_protocol.terms import Terms
from boardroom_protocol.text import MAX_NAME_LENGTH
from boardroom_protocol.words import _, pgettext

_ROW, _COLUMNS, _WIDTH = 52, 2, 640
_NAME_BESIDE_TEAM = 18


class PlayOnDialog:
    """`in_play` are the seats that have not lost, the one that is up first."""

    def __init__(
        self,
        overlays: Overlays,
        profile: Profile,
        navigator: Navigator,
        game: GamePlugin,
        playback: Playback,
        in_play: Sequence[int],
    ) -> None:
        self._overlays, self._profile, self._navigator = overlays, profile, navigator
        self._game, self._playback, self._in_play = game, playback, in_play
        self._seat = next((seat for seat in in_play if seat in playback.outline.you), in_play[0])

    def handle(self, event: pygame.Event) -> bool:
        return False

    def draw(self, ui: Ui) -> None:
        seats, rows = self._playback.frame.seats, -(-len(self._in_play) // _COLUMNS)
        teams = self._playback.frame.teams
        table = (
            _("This opens a new, unrated table, with fresh dice.")
            if self._game.recorder
            else _("This opens a new, unrated table.")
        )
        text = sentences(table, _("The game that you are looking at stays as it is. Which side is yours?"))
        above = paragraph_height(text, theme.BODY, _WIDTH - 64) + 16
        body = dialog_frame(ui, labels(_("Play on from here"), self._playback.stage), _WIDTH, above + rows * _ROW)
        ui.canvas.paragraph(text, theme.BODY, theme.MUTED, body.topleft, body.width)
        width = (body.width + theme.GAP) // _COLUMNS
        for number, seat in enumerate(self._in_play):
            row, column = divmod(number, _COLUMNS)
            rect = Rect(body.left + column * width, body.top + above + row * _ROW, width - theme.GAP, _ROW - theme.GAP)
            note = notes[seat] if (notes := self._game.seat_notes()) else ""
            icon = None if note else f"flag-{theme.known_flag(seats[seat].flag)}"
            team = team_name(teams[seat]) if teams else ""
            name = shortened(self._game.name_of(seats[seat]), _NAME_BESIDE_TEAM if team else MAX_NAME_LENGTH)
            label = labels(name, team, pgettext("side", "to move") if note and not number else "")
            style = Style.CHOSEN if seat == self._seat else Style.PLAIN
            Button(label, partial(setattr, self, "_seat", seat), style, icon).draw(ui, rect)
        buttons: list[Widget] = [
            Button(_("Cancel"), self._overlays.close, keys=ESCAPE, least_width=104),
            Button(_("Set up the table…"), partial(self._go, start=False), tip=_("Choose the bots, or invite friends")),
            Button(_("Play against bots"), partial(self._go, start=True), Style.MAIN, keys=ENTER),
        ]
        dialog_buttons(ui, body, buttons)

    def _go(self, *, start: bool) -> None:
        play_on(self._profile, self._navigator, self._playback, self._seat, start=start)


def play_on(profile: Profile, navigator: Navigator, playback: Playback, seat: int, *, start: bool = True) -> None:
    """Bots keep their levels, and people's seats go to bots of the usual one."""
    game, settings = playback.outline.game, profile.settings
    usual = settings.strengths.get(game, DEFAULT_LEVEL)
    kinds: list[SeatKind] = [BOT_SEATS.get(each.level or usual, BOT_SEATS[usual]) for each in playback.frame.seats]
    kinds[seat] = "me"
    plan = TablePlan(tuple(kinds), pace=settings.pace, terms=Terms(hints=True))
    origin = (playback.table, playback.step)
    navigator.open(NewTable(game, plan, playback.server_requests.server, origin), start=start)
