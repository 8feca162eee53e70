"""Asks in which seat, and against whom, to play on from a replay's position."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect

from boardroom_client.profile.profile import Profile, TablePlan
from boardroom_client.screens.game_plugin import GamePlugin
from boardroom_client.screens.history.playback import Playback
from boardroom_client.screens.screen import Navigator
from boardroom_client.session.destinations import NewTable
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays, dialog_buttons, dialog_frame
from boardroom_client.ui.widgets import ENTER, ESCAPE, Button, Style, Widget
from boardroom_protocol.seats import BOT_SEATS, DEFAULT_LEVEL, SeatKind
from boardroom_protocol.terms import Terms

_ROW, _COLUMNS = 52, 2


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
        body = dialog_frame(ui, f"Play on from {self._playback.stage}", 600, 60 + rows * _ROW)
        dice = ", with fresh dice" * bool(self._game.recorder)
        text = f"This opens a new, unrated table{dice}. The game that you are looking at stays as it is."
        ui.canvas.paragraph(f"{text} Which side is yours?", theme.BODY, theme.MUTED, body.topleft, body.width)
        width = (body.width + theme.GAP) // _COLUMNS
        for number, seat in enumerate(self._in_play):
            row, column = divmod(number, _COLUMNS)
            rect = Rect(body.left + column * width, body.top + 60 + row * _ROW, width - theme.GAP, _ROW - theme.GAP)
            note = self._game.seat_notes[seat] if self._game.seat_notes else ""
            icon = None if note else f"flag-{theme.known_flag(seats[seat].flag)}"
            label = self._game.name_of(seats[seat]) + (" · to move" if note and not number else "")
            style = Style.CHOSEN if seat == self._seat else Style.PLAIN
            Button(label, partial(setattr, self, "_seat", seat), style, icon).draw(ui, rect)
        buttons: list[Widget] = [
            Button("Cancel", self._overlays.close, keys=ESCAPE, least_width=104),
            Button("Set up the table…", partial(self._go, start=False), tip="Choose the bots, or invite friends"),
            Button("Play against bots", partial(self._go, start=True), Style.MAIN, keys=ENTER),
        ]
        dialog_buttons(ui, body, buttons)

    def _go(self, *, start: bool) -> None:
        playback, settings = self._playback, self._profile.settings
        usual = settings.strengths.get(self._game.name, DEFAULT_LEVEL)
        kinds: list[SeatKind] = [BOT_SEATS.get(seat.level or usual, BOT_SEATS[usual]) for seat in playback.frame.seats]
        kinds[self._seat] = "me"
        plan = TablePlan(tuple(kinds), pace=settings.pace, terms=Terms(hints=True))
        origin = (playback.table, playback.step)
        self._navigator.open(NewTable(self._game.name, plan, playback.server_requests.server, origin), start=start)
