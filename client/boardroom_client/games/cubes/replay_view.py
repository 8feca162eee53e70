"""Cubes in a replay, with Master's review on request."""

from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Rect

from boardroom_client.games.cubes import review_panel, side_panel
from boardroom_client.games.cubes.colours import Place, cubes_of, last_place
from boardroom_client.games.cubes.frame import draw_frame, draw_status
from boardroom_client.games.cubes.notation import copy_moves
from boardroom_client.games.cubes.picture import Picture, draw_line, turns
from boardroom_client.games.cubes.planes import draw_planes
from boardroom_client.games.cubes.review import Review
from boardroom_client.games.cubes.scene import Scene
from boardroom_client.screens.history.playback import Playback
from boardroom_client.screens.table import title_bar
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays
from boardroom_client.ui.widgets import Button, Style
from boardroom_protocol.cubes.notation import PILES
from boardroom_protocol.words import _


class CubesReplayView:
    dwell = 1.0
    has_secrets = False

    def __init__(self, ui: Ui, overlays: Overlays, playback: Playback, reviews: bool) -> None:
        self._ui, self._overlays, self._playback = ui, overlays, playback
        self.scene = self._scene_now()
        self._picture, self._moves = Picture(), side_panel.MoveList()
        self._picture_room = Rect()
        self.review = Review(playback) if reviews and playback.outline.has_review else None
        self._has_pointed_out, self._review_began_at = False, playback.step

    @property
    def seats_in_play(self) -> list[int]:
        return [self.scene.view.turn, 1 - self.scene.view.turn]

    def show(self, follows: bool) -> None:
        before, self.scene = self.scene, self._scene_now()
        place = last_place(self.scene.view)
        if follows and place and len(self.scene.view.moves) > len(before.view.moves):
            self._picture.drop(place)
        else:
            self._picture.hurry()

    def handle(self, event: pygame.Event) -> None:
        pointer = self._ui.pointer
        self._picture.handle(event, pointer.position, self._picture_room)
        if event.type == pygame.MOUSEWHEEL:
            self._moves.scroll(event.y)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_c and pointer.command:
            copy_moves(self._overlays, self.scene.view)

    def update(self) -> None:
        if self.review is not None and self.review.game.verdict and not self._has_pointed_out:
            self._has_pointed_out, playback = True, self._playback
            # Unless the player is looking at something else.
            if (blunder := self.review.blunder) and playback.step == self._review_began_at:
                playback.go_to(blunder.step)

    def close(self) -> None:
        """It holds nothing."""

    def draw(self, ui: Ui, room: Rect, close: Button) -> None:
        frame, scene, view = draw_frame(ui, room, has_buttons=False), self.scene, self.scene.view
        cubes = cubes_of(view, scene.white, is_last_yellow=False)
        now = self.review.at(view.moves) if self.review else None
        marks = {}
        if now and now.best in PILES and now.value != "loss":
            marks = {self._landing(now.played): theme.LOSS} if now.played in PILES and now.mistake else {}
            marks[self._landing(now.best)] = theme.GOOD
        pointed = draw_planes(ui, frame.planes, cubes, last_place(view), None, is_over=True, marks=marks)
        picture_rect = self._picture_room = frame.picture_rect.move_to(
            height=frame.picture_rect.height - review_panel.HEIGHT * bool(self.review)
        )
        self._picture.draw(ui, picture_rect, cubes, pointed, marks)
        draw_line(ui.canvas, picture_rect, self._picture.angle, map(Place.of, view.result.line if view.result else ()))
        for number, ((label, icon, degrees), key) in enumerate(zip(turns(), "AD", strict=True)):
            turn, tip = partial(self._picture.turn, degrees), f"{label} ({key})"
            button = Button(label, turn, icon=icon, keys=(pygame.key.key_code(key),), tip=tip, icon_only=True)
            button.draw(ui, Rect(picture_rect.left + 16 + 52 * number, picture_rect.bottom - 60, 44, 44))
        if self.review is not None:
            panel = frame.picture_rect.move_to(height=review_panel.HEIGHT, bottom=frame.picture_rect.bottom)
            review_panel.draw_review(ui, panel, self.review, scene, self._playback)
        elif self._playback.outline.has_review:
            ask = Button(_("Review the game"), self._begin_review, Style.MAIN, "magnifier", keys=(pygame.K_r,), tip="R")
            ask.draw(ui, Rect(0, picture_rect.bottom - 60, ask.width, 44).move_to(right=picture_rect.right - 16))
        side = side_panel.draw_players(
            ui, frame.side, [scene.side(seat, is_past=True) for seat in (scene.white, 1 - scene.white)]
        )
        self._moves.draw(ui, side, side_panel.listed_moves(view, scene.white, cubes))
        if scene.snapshot.seat == self._playback.viewpoint.seat:
            icon, colour = ("trophy", theme.WARN) if view.result else ("history", theme.FOCUS)
            draw_status(ui, icon, colour, *scene.status())
        close.draw(ui, frame.menu)
        copy = Button(
            _("Copy the moves so far"), partial(copy_moves, self._overlays, view), Style.OUTLINE, "copy", icon_only=True
        )
        title_bar.draw_buttons(ui, [copy])

    def draw_over(self, ui: Ui) -> None:
        """Nothing of it covers the bar."""

    def _scene_now(self) -> Scene:
        """Whoever has changed sides is white throughout, as they were at the time."""
        frame = self._playback.frame
        own = tuple(n for n, seat in enumerate(frame.seats) if seat.player == self._playback.server_requests.player)
        scene = Scene(replace(frame, you=own))
        # The server words a frame for the seat that it is seen from.
        viewers = self._playback.outline.viewers
        if scene.you in viewers:
            self._playback.viewpoint = self._playback.viewpoint._replace(seat=scene.you)
        return scene

    def _landing(self, pile: str) -> Place:
        return Place.on(pile, len(self.scene.view.piles.get(pile, ())))

    def _begin_review(self) -> None:
        self.review, self._review_began_at = Review(self._playback), self._playback.step
