"""Conquest in a replay: the map, the dice, the latest lines of the log, and the secrets that the view has."""

from itertools import islice

import pygame
from pygame import Rect

from boardroom_client.games.conquest.end.end_screen import EndScreen
from boardroom_client.games.conquest.layout import EDGE, Layout, lay_out
from boardroom_client.games.conquest.map.board import Board, Marks
from boardroom_client.games.conquest.map.effects import Effects
from boardroom_client.games.conquest.map.marks import show_last_action
from boardroom_client.games.conquest.map.scrolling import Scrolling
from boardroom_client.games.conquest.model.scene import EVENTS, Scene, map_of
from boardroom_client.games.conquest.panels import dice_panel, floating, players_bar, rail_foot, secrets_bar
from boardroom_client.games.conquest.panels.log import Log
from boardroom_client.games.conquest.panels.rail import Rail
from boardroom_client.games.conquest.panels.wide_log import WideLog
from boardroom_client.games.conquest.review.review_screen import ReviewScreen
from boardroom_client.screens.history.playback import Playback
from boardroom_client.screens.table import chat_rows, title_bar
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays
from boardroom_client.ui.widgets import ESCAPE, Button, Style, panel
from boardroom_protocol.answers import PastEvents
from boardroom_protocol.conquest import events
from boardroom_protocol.words import _

_LOG_ROWS = 4
_DWELLS: dict[type[events.Event], float] = {
    events.Rolled: 1.0,
    events.Clashed: 1.0,
    events.Traded: 0.9,
    events.Moved: 0.7,
    events.Dealt: 1.0,
}


class ConquestReplayView:
    def __init__(self, ui: Ui, overlays: Overlays, playback: Playback, reviews: bool) -> None:
        self._ui, self._playback = ui, playback
        game_map = map_of(playback.files.get("map", b""), playback.frame)
        self.scene = Scene(playback.frame, game_map, playback.server_requests.player)
        self.board = Board(self.scene.map, ui)
        self._scrolling = Scrolling(self.board.camera, ui)
        self._dice, self._effects, self._room = dice_panel.DicePanel(), Effects(lingers=True), Rect()
        self._ending: EndScreen | None = None
        self._log = Log(lambda seq: None, self.scene)
        self._rail, self._wide_log = Rail(), WideLog(self.board.bring_into_view)
        self._step_before_results = 0
        self.dwell = 1.0
        self.has_secrets = self.scene.view.rules.has_secrets or playback.frame.options.get("fog") is True
        self.review: ReviewScreen | None = None
        self.show(follows=False)
        if reviews and playback.outline.has_review:
            self._begin_review()

    @property
    def seats_in_play(self) -> list[int]:
        view, count = self.scene.view, len(self.scene.seats)
        return [seat for step in range(count) if (seat := (view.turn + step) % count) not in self.scene.lost]

    def show(self, follows: bool) -> None:
        frame, playback = self._playback.frame, self._playback
        self.scene = Scene(frame, self.scene.map, playback.server_requests.player)
        self.board.show(self.scene, fades=follows and self._ui.has_motion)
        happened = EVENTS.read_known(frame.events)
        if not follows:
            self._log = Log(lambda seq: None, self.scene)
        self._log.scene = self.scene
        self._log.add(PastEvents(frame.seq, (), frame.played_for, frame.log))
        self._effects.skip()
        self._effects.show(happened)
        if not follows:
            self._dice.clear()
        self._dice.show(happened)
        if not follows or not playback.is_playing or playback.speed > 1:
            self._dice.skip()
        self.dwell = max((_DWELLS.get(type(event), 0.35) for event in happened), default=0.05)

    def handle(self, event: pygame.Event) -> None:
        if self.review.handle(event) if self.review else self._wide_log.intercept(event, self._ui):
            return
        self._scrolling.handle(event)
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._scrolling.grab()

    def update(self) -> None:
        self._scrolling.update()
        if self.board.land.update():
            self._ui.redraw()
        if self.review is not None:
            self.review.update()

    def close(self) -> None:
        self._end_review()
        self.board.land.close()

    def draw(self, ui: Ui, whole: Rect, close: Button) -> None:
        if self.review is not None:
            self._draw_review(ui, whole, close, self.review)
            return
        scene, board = self.scene, self.board
        strip_height = secrets_bar.open_height_for(scene.view.rules)
        layout = lay_out(scene, whole, strip_height, has_actions=False, has_log=self._wide_log.is_open)
        results = Button(_("Results and graphs"), self._show_results, Style.OUTLINE, "chart", icon_only=True)
        buttons, room = [results] if self._playback.outline.finished else [], layout.map
        if self._playback.outline.has_review:
            ask = Button(
                _("Review the game"), self._begin_review, Style.OUTLINE, "magnifier", keys=(pygame.K_v,), icon_only=True
            )
            buttons.insert(0, ask)
        log_rect = Rect(room.left + EDGE, 0, 288, chat_rows.ROW * (1 if layout.has_rail else _LOG_ROWS) + 16)
        log_rect.bottom = room.bottom - EDGE
        if room != self._room:
            taken = [log_rect, layout.zoom, layout.log_button, title_bar.floating_room(whole, buttons)]
            self._room, self._scrolling.buttons_room = room, layout.zoom
            board.camera.set_viewport(room)
            board.keep_clear_of(taken)
            self._dice.wish = dice_panel.place_on(board, scene.map, taken)
        pointed = None if ui.hovered else board.country_at(ui.pointer.position)
        marks = Marks({} if pointed is None else {pointed: 0.4})
        marks.spotlight = self._draw_sides(ui, layout)
        show_last_action(marks, scene, self._effects)
        board.draw(ui.canvas, scene, marks, ui.pointer.position)
        self._effects.draw(ui, board)
        ui.notice_room = room
        floating.keep_tokens_clear(ui, board, marks.arrow or (), ())
        if not layout.log:
            self._draw_log(ui, log_rect)
        self._dice.draw(ui, scene, board)
        self._scrolling.draw_buttons(ui)
        self._wide_log.draw_button(ui, layout.log_button)
        if layout.has_rail:
            title_bar.draw_floating_buttons(ui, close, buttons)
        else:
            players_bar.draw_players_bar(ui, layout.players, scene, close, buttons, is_covered=False)

    def _draw_review(self, ui: Ui, whole: Rect, close: Button, review: ReviewScreen) -> None:
        board, room = self.board, review.map_room(whole)
        ui.notice_room = room
        if not review.draw_comparison(ui, room, self.scene):
            if room != self._room:
                self._room, self._scrolling.buttons_room = room, Rect(room.right - 56, room.bottom - 128, 56, 128)
                board.camera.set_viewport(room)
                board.keep_clear_of([self._scrolling.buttons_room])
            pointed = None if ui.hovered else board.country_at(ui.pointer.position)
            marks = Marks({} if pointed is None else {pointed: 0.4})
            show_last_action(marks, self.scene, self._effects)
            board.draw(ui.canvas, self.scene, marks, ui.pointer.position)
            self._effects.draw(ui, board)
            self._scrolling.draw_buttons(ui)
        review.draw_around(ui, whole, self.scene, close, Button(_("Plain replay"), self._end_review, Style.OUTLINE))

    def _begin_review(self) -> None:
        self.review = ReviewScreen(self._ui, self._playback, self.scene)

    def _end_review(self) -> None:
        if self.review is not None:
            self.review.close()
        self.review = None

    def _draw_sides(self, ui: Ui, layout: Layout) -> tuple[int, ...]:
        """The panels that can point at countries, which are returned."""
        scene, rail = self.scene, self._rail
        pointed = self._wide_log.draw(ui, layout.log, self._log, layout.log.bottom) if layout.log else ()
        if layout.has_rail:
            foot = rail_foot.height_for(scene.view.rules)
            rail.draw(ui, layout.players, scene, foot, is_covered=False, hides_secrets=False)
            seat = next(each for each in (rail.shown, scene.view.seat, scene.view.turn) if each is not None)
            pointed += rail_foot.draw_open_foot(ui, layout.players, scene, seat)
        elif layout.secrets:
            secrets_bar.draw_open_secrets(ui, layout.secrets, scene)
        return pointed

    def draw_over(self, ui: Ui) -> None:
        if self._ending is not None and self.scene.view.result is not None:
            back = Button(_("Back to the replay"), self._close_results, Style.MAIN, keys=ESCAPE)
            self._ending.draw(ui, self.scene, [], [], [back])

    def _show_results(self) -> None:
        self._step_before_results = self._playback.step
        self._playback.go_to(self._playback.last_step)
        self._ending = EndScreen()
        self._ending.take_summary(self._playback.outline.summary)

    def _close_results(self) -> None:
        self._ending = None
        self._playback.go_to(self._step_before_results)

    def _draw_log(self, ui: Ui, room: Rect) -> None:
        if entries := list(islice(self._log.newest_first(), room.height // chat_rows.ROW)):
            rect = room.move_to(height=chat_rows.ROW * len(entries) + 16, bottom=room.bottom)
            panel(ui, rect, floats=True)
            for number, entry in enumerate(reversed(entries)):
                chat_rows.draw_row(
                    ui,
                    Rect(rect.left + 14, rect.top + 8 + number * chat_rows.ROW, rect.width - 26, chat_rows.ROW),
                    entry,
                )
