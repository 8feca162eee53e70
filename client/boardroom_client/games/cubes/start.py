"""C10: the start dialog, over an empty board."""

from functools import partial

import pygame
from pygame import Rect

from boardroom_client.games.cubes import side_panel
from boardroom_client.games.cubes.colours import RED, WHITE
from boardroom_client.games.cubes.frame import draw_frame
from boardroom_client.games.cubes.notation import paste_moves
from boardroom_client.games.cubes.picture import Picture
from boardroom_client.games.cubes.planes import draw_planes
from boardroom_client.phrases import bot_name
from boardroom_client.profile.profile import Profile, TablePlan
from boardroom_client.screens.screen import Navigator, Screen
from boardroom_client.session.destinations import NewTable
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Action, Ui
from boardroom_client.ui.overlays import Overlays
from boardroom_client.ui.widgets import ENTER, ESCAPE, panel
from boardroom_protocol import cubes
from boardroom_protocol.seats import BOT_SEATS, DEFAULT_LEVEL, Level, SeatKind
from boardroom_protocol.terms import Terms
from boardroom_protocol.words import _, pgettext

_TILE = (168, 156)


def strength(profile: Profile) -> Level:
    return profile.settings.strengths.get(cubes.GAME, DEFAULT_LEVEL)


class StartScreen(Screen):
    def __init__(self, ui: Ui, overlays: Overlays, profile: Profile, navigator: Navigator) -> None:
        self._ui, self._overlays, self._profile, self._navigator = ui, overlays, profile, navigator
        self._picture = Picture()
        self._has_chosen = False

    def intercept(self, event: pygame.Event) -> bool:
        if is_paste := event.type == pygame.KEYDOWN and event.key == pygame.K_v and self._ui.pointer.command:
            paste_moves(self._overlays, self._navigator)
        return is_paste

    def draw(self, ui: Ui) -> None:
        frame, level = draw_frame(ui, ui.canvas.rect), strength(self._profile)
        you = side_panel.Side(pgettext("player", "You"), _("White"), WHITE, is_computer=False)
        computer = side_panel.Side(bot_name(level), _("Red"), RED, is_computer=True)
        room = side_panel.draw_players(ui, frame.side, [you, computer])
        side_panel.draw_strength(ui, room, self._overlays, level, None)
        self._picture.draw(ui, frame.picture_rect, {}, None)
        draw_planes(ui, frame.planes, {}, None, None)
        if self._has_chosen:
            return
        ui.cover()
        ui.canvas.dim()

        rect = Rect(0, 0, 3 * _TILE[0] + 80, _TILE[1] + 128).move_to(center=frame.picture_rect.center)
        panel(ui, rect, floats=True)
        ui.canvas.text(_("Who moves first?"), theme.HEADING, theme.TEXT, (rect.left + 28, rect.top + 40))
        aim = _("Drop cubes on the piles. Four in any straight line win.")
        ui.canvas.text(aim, theme.BODY, theme.MUTED, (rect.left + 28, rect.top + 70), room=rect.width - 56)
        choices: list[tuple[str, str, str, Action, tuple[int, ...]]] = [
            (
                pgettext("player", "You"),
                "brain",
                WHITE,
                partial(self._play, level, you_begin=True),
                (*ENTER, pygame.K_1),
            ),
            (_("The computer"), "chip", RED, partial(self._play, level, you_begin=False), (pygame.K_2,)),
            (_("Stop"), "stop", theme.LINE, self._navigator.go_home, ESCAPE),
        ]
        for number, (label, icon, colour, action, keys) in enumerate(choices):
            tile = Rect((rect.left + 28 + number * (_TILE[0] + 12), rect.top + 100), _TILE)
            is_hovered = ui.place(label, tile, action, keys)
            ui.canvas.box(tile, theme.BUTTON_HOVER if is_hovered else theme.BUTTON, theme.LINE, 12)
            side_panel.draw_emblem(ui, Rect(tile.centerx - 38, tile.top + 24, 76, 76), icon, colour)
            ui.canvas.text(label, theme.NAME, theme.TEXT, (tile.centerx, tile.bottom - 30), "centre", tile.width - 8)

    def _play(self, level: Level, *, you_begin: bool) -> None:
        seats: tuple[SeatKind, ...] = ("me", BOT_SEATS[level]) if you_begin else (BOT_SEATS[level], "me")
        plan = TablePlan(seats, pace=self._profile.settings.pace, terms=Terms(hints=True))
        self._has_chosen = True
        self._navigator.open(NewTable(cubes.GAME, plan), start=True)
