"""Pointing at a country for the team or for everyone, and the marks of those who point."""

import time
from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from boardroom_client.games.conquest.map.board import Board
from boardroom_client.phrases import shortened
from boardroom_client.profile.profile import Profile
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Item, Overlays
from boardroom_client.ui.text import rendering
from boardroom_client.ui.widgets import Button, Style, panel
from boardroom_protocol.answers import Pointed
from boardroom_protocol.maps import GameMap
from boardroom_protocol.requests import Point
from boardroom_protocol.words import _

MARK_SECONDS = 5.0
_RADIUS, _RIPPLE, _RIPPLES, _RIPPLE_SECONDS = 27, 30, 2, 0.7


class Pointing:
    """G or a click with Alt points at once. After its button, the next choice of a country does."""

    def __init__(
        self, ui: Ui, overlays: Overlays, profile: Profile, table: TableSession, board: Board, game_map: GameMap
    ) -> None:
        self._ui, self._overlays, self._profile, self._table = ui, overlays, profile, table
        self._board, self._map = board, game_map
        self._is_for_team: bool | None = None
        """None unless it waits for a country."""

    @property
    def _is_offered(self) -> bool:
        return self._table.is_shared and self._table.snapshot.offers.point

    def handle(self, event: pygame.Event, cursor: int | None, at_pointer: Callable[[], int | None]) -> bool:
        """`cursor` is the country that the keys have chosen. Returns whether the event was for pointing."""
        key = event.key if event.type == pygame.KEYDOWN else None
        is_click = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if not (key or is_click) or not self._is_offered:
            return False
        is_waiting, pointer = self._is_for_team is not None, self._ui.pointer
        if is_waiting and key == pygame.K_ESCAPE:
            self._stop_waiting()
            return True
        is_shortcut = (key == pygame.K_g and not pointer.is_repeat) or (is_click and pointer.alt)
        if not (is_shortcut or (is_waiting and (is_click or (key == pygame.K_SPACE and cursor is not None)))):
            return False
        usual = self._table.snapshot.offers.say_to_team and not pointer.shift
        is_for_team = usual if self._is_for_team is None else self._is_for_team
        if (country := at_pointer() if is_click or cursor is None else cursor) is not None:
            self._stop_waiting()
            self._table.request(Point, country, is_for_team)
        elif not is_click:
            self._wait(is_for_team=is_for_team)
        return country is not None or not is_click

    def draw_button(self, ui: Ui, rect: Rect, floats: bool) -> Rect | None:
        if not self._is_offered:
            return None
        if floats:
            panel(ui, rect, floats=True)
        for_all = partial(self._wait, is_for_team=False)
        action: Callable[[], None] = for_all
        tip = _("Point at a country. G does it at once.")
        if self._is_for_team is not None:
            action = self._stop_waiting
        elif self._table.snapshot.offers.say_to_team:
            for_team = Item(_("Point for my team"), partial(self._wait, is_for_team=True), "people")
            items = [for_team, Item(_("Point for everyone"), for_all, "globe")]
            action = partial(self._overlays.open_menu, rect, items)
            tip = _("Point at a country. G does it for your team, and Shift+G for everyone.")
        style = Style.BARE if self._is_for_team is None else Style.CHOSEN
        Button(_("Point at a country"), action, style, "target", tip=tip, icon_only=True).draw(ui, rect)
        return rect

    def draw(self, ui: Ui) -> None:
        now, seats = time.monotonic(), self._table.snapshot.seats
        for player, (pointed, since) in self._table.chat_state.points.items():
            is_known = 0 <= pointed.place < len(self._map.countries) and 0 <= pointed.seat < len(seats)
            if is_known and now - since < MARK_SECONDS and player not in self._profile.settings.muted:
                self._draw_mark(ui, pointed, now - since)

    def _draw_mark(self, ui: Ui, pointed: Pointed, age: float) -> None:
        """For a country that is out of sight, the words stand at the nearest edge."""
        canvas, room, seat = ui.canvas, self._board.camera.viewport, self._table.snapshot.seats[pointed.seat]
        colour, at = theme.seat_colours(seat.flag).flag, self._board.token_at(pointed.place)
        ring = Rect(0, 0, 2 * _RADIUS, 2 * _RADIUS).move_to(center=at)
        canvas.surface.set_clip(canvas.pixels(room))
        if ui.has_motion and age < _RIPPLES * _RIPPLE_SECONDS:
            centre, grown = (at[0] * canvas.scale, at[1] * canvas.scale), age / _RIPPLE_SECONDS % 1
            width = max(1, canvas.px(5 * (1 - grown)))
            pygame.draw.aacircle(canvas.surface, theme.TEXT, centre, canvas.px(_RADIUS + _RIPPLE * grown), width)
            ui.redraw()
        ui.redraw(MARK_SECONDS - age)
        canvas.box(ring.inflate(6, 6), None, theme.INK, _RADIUS + 3, 10)
        canvas.box(ring, None, colour, _RADIUS, 4)
        canvas.surface.set_clip(None)
        name, country = shortened(seat.name, 12), self._map.countries[pointed.place].name
        words = (
            _("{name} points the team to {country}", name=name, country=country)
            if pointed.team
            else _("{name} points at {country}", name=name, country=country)
        )
        label = Rect(0, 0, round(rendering.width(words, theme.SMALL_BOLD)) + 44, 28)
        label = label.move_to(midbottom=(ring.centerx, ring.top - 6))
        label = (label if label.top >= room.top else label.move_to(top=ring.bottom + 6)).clamp(room.inflate(-16, -8))
        canvas.box(label, theme.INK, colour, 14, 1.5)
        canvas.emblem(seat.flag, (label.left + 16, label.centery), 18)
        canvas.text(words, theme.SMALL_BOLD, theme.TEXT, (label.left + 31, label.centery))

    def _wait(self, *, is_for_team: bool) -> None:
        self._is_for_team = is_for_team
        self._overlays.notify(
            _("Choose the country to show your team.") if is_for_team else _("Choose the country to show everyone.")
        )

    def _stop_waiting(self) -> None:
        if self._is_for_team is not None:
            self._is_for_team, self._overlays.notice = None, ""
