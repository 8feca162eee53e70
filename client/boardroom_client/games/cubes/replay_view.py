"""Cubes in a replay, with Master's review on request."""

import time
from functools import partial

import pygame
from msgspec import to_builtins
from msgspec.structs import replace
from pygame import Rect

from boardroom_client.games.cubes import review_marks, review_panel, side_panel
from boardroom_client.games.cubes.colours import Place, cubes_of, last_place, plain_cube
from boardroom_client.games.cubes.frame import draw_frame, draw_status
from boardroom_client.games.cubes.notation import copy_moves
from boardroom_client.games.cubes.picture import Picture, draw_line, turns
from boardroom_client.games.cubes.planes import draw_planes
from boardroom_client.games.cubes.review import Review
from boardroom_client.games.cubes.review_moves import GameMoveList, listed_moves
from boardroom_client.games.cubes.review_trial import TrialLine
from boardroom_client.games.cubes.scene import Scene
from boardroom_client.games.cubes.screen import DOUBLE_CLICK_SECONDS
from boardroom_client.games.cubes.typed_pile import TypedPile
from boardroom_client.screens.history.play_on_dialog import PlayOnDialog
from boardroom_client.screens.history.playback import Playback
from boardroom_client.screens.table import title_bar
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays
from boardroom_client.ui.widgets import Button, Style
from boardroom_protocol.codec import convert
from boardroom_protocol.cubes import messages
from boardroom_protocol.cubes.events import Ending
from boardroom_protocol.cubes.notation import PILES, SIDE
from boardroom_protocol.cubes.views import KeptMoves
from boardroom_protocol.words import _, render


class CubesReplayView:
    dwell = 1.0
    has_secrets = False

    def __init__(self, ui: Ui, overlays: Overlays, playback: Playback, reviews: bool) -> None:
        self._ui, self._overlays, self._playback = ui, overlays, playback
        self.trying: TrialLine | None = None
        self.scene = self._scene_now()
        self._picture, self._moves, self._typed = Picture(), GameMoveList(), TypedPile()
        self._picture_room = Rect()
        self.review = Review(playback) if reviews and playback.outline.has_review else None
        self._has_pointed_out, self._review_began_at = False, playback.step
        self._summary = convert(playback.outline.summary or {}, KeptMoves, "summary")
        self._tried_at = playback.step
        self._clicked_at = float("-inf")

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
        if self._picture.handle(event, pointer.position, self._picture_room):
            self._click_picture()
        if event.type == pygame.MOUSEWHEEL:
            self._moves.scroll(event.y)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_c and pointer.command:
            copy_moves(self._overlays, self.scene.view)
        elif event.type == pygame.KEYDOWN and not pointer.command:
            self._typed.take_key(event.key, self._ui, self.scene.view)

    def update(self) -> None:
        has_moved_on = self._playback.step != self._tried_at or self._playback.is_playing
        # Playing on begins in the game's own position, so that must show.
        if self.trying is not None and (has_moved_on or isinstance(self._overlays.dialog, PlayOnDialog)):
            self._leave_trial()
        if self.review is not None and self.review.game.verdict and not self._has_pointed_out:
            self._has_pointed_out, playback = True, self._playback
            # Unless the player is looking at something else.
            if (blunder := self.review.blunder) and playback.step == self._review_began_at and not self.trying:
                playback.go_to(blunder.step)

    def close(self) -> None:
        """It holds nothing."""

    def draw(self, ui: Ui, room: Rect, close: Button) -> None:
        frame, scene, view = draw_frame(ui, room, has_buttons=False), self.scene, self.scene.view
        picture_rect = self._picture_room = frame.picture_rect.move_to(
            height=frame.picture_rect.height - review_panel.HEIGHT * bool(self.review)
        )
        self._draw_board(ui, picture_rect, frame.planes)
        for number, ((label, icon, degrees), key) in enumerate(zip(turns(), "QE", strict=True)):
            turn, tip = partial(self._picture.turn, degrees), f"{label} ({key})"
            button = Button(label, turn, icon=icon, keys=(pygame.key.key_code(key),), tip=tip, icon_only=True)
            button.draw(ui, Rect(picture_rect.left + 16 + 52 * number, picture_rect.bottom - 60, 44, 44))
        close.draw(ui, frame.menu)  # Before the trial's buttons, which take its key.
        panel = frame.picture_rect.move_to(height=review_panel.HEIGHT, bottom=frame.picture_rect.bottom)
        if self.trying is not None:
            review_panel.draw_trial(ui, panel, self.trying, scene, self._take_back, self._leave_trial)
        elif self.review is not None:
            review_panel.draw_review(ui, panel, self.review, scene, self._playback, may_try=self._is_open)
            if mistake := self.review.next_mistake(len(view.moves)):
                go = partial(self._go_to, mistake.step)
                _draw_in_corner(
                    ui, picture_rect, Button(_("Next mistake"), go, icon="skip", keys=(pygame.K_n,), tip="N")
                )
        elif self._playback.outline.has_review:
            ask = Button(_("Review the game"), self._begin_review, Style.MAIN, "magnifier", keys=(pygame.K_r,), tip="R")
            _draw_in_corner(ui, picture_rect, ask)
        side = side_panel.draw_players(
            ui, frame.side, [scene.side(seat, is_past=True) for seat in (scene.white, 1 - scene.white)]
        )
        moves = listed_moves(scene, self._summary, self.review, self.trying, self._go_to)
        self._moves.draw(ui, side, moves, len(view.moves))
        if self.trying is not None:
            draw_status(ui, "bulb", theme.FOCUS, _("You are trying other moves"))
        elif scene.snapshot.seat == self._playback.viewpoint.seat:
            icon, colour = ("trophy", theme.WARN) if view.result else ("history", theme.FOCUS)
            draw_status(ui, icon, colour, *scene.status())
        copy = Button(
            _("Copy the moves so far"), partial(copy_moves, self._overlays, view), Style.OUTLINE, "copy", icon_only=True
        )
        title_bar.draw_buttons(ui, [copy])

    def draw_over(self, ui: Ui) -> None:
        """Nothing of it covers the bar."""

    def _draw_board(self, ui: Ui, picture_rect: Rect, planes: Rect) -> None:
        view, white, trying = self.scene.view, self.scene.white, self.trying
        cubes, marks, explanation = cubes_of(view, white, is_last_yellow=False), {}, None
        if trying is not None and trying.asked is not None:
            cubes[self._landing(trying.asked)] = plain_cube(view.turn, white)
        elif trying is not None and trying.latest is not None:
            explanation = trying.latest.explanation
        elif now := self.review.at(view.moves) if self.review else None:
            explanation = now.explanation
            if now.played in PILES and now.mistake:
                marks[self._landing(now.played)] = theme.LOSS
            if now.best in PILES and (now.value != "loss" or now.mistake):
                marks[self._landing(now.best)] = theme.GOOD
        click = self._try if self._may_try else None
        pointed = draw_planes(ui, planes, cubes, last_place(view), click, is_over=click is None, marks=marks)
        self._picture.draw(ui, picture_rect, cubes, pointed or self._landing_in_picture(), marks)
        angle = self._picture.angle
        draw_line(ui.canvas, picture_rect, angle, map(Place.of, view.result.line if view.result else ()))
        if explanation is not None:
            review_marks.draw_in_planes(ui.canvas, planes, explanation, white, cubes)
            review_marks.draw_in_picture(ui.canvas, picture_rect, angle, explanation, white, cubes)

    def _go_to(self, step: int) -> None:
        self._leave_trial()
        self._playback.go_to(step)

    @property
    def _is_open(self) -> bool:
        """Whether play could go on from the position that shows."""
        view, kept = self.scene.view, self._summary
        is_final = bool(kept.steps) and view.moves == kept.moves
        return view.result is None or (view.result.reason == Ending.RESIGNED and is_final)

    @property
    def _may_try(self) -> bool:
        playback = self._playback
        is_waiting = playback.is_playing or not playback.is_settled or (self.trying and self.trying.asked)
        return self.review is not None and self._is_open and not is_waiting

    def _landing_in_picture(self) -> Place | None:
        if not self._may_try or self._ui.hit_area_at_pointer() is not None:
            return None
        cubes = cubes_of(self.scene.view, self.scene.white, is_last_yellow=False)
        place = self._picture.landing_under(self._ui.pointer.position, self._picture_room, cubes)
        return place if place is not None and place.level < SIDE else None

    def _click_picture(self) -> None:
        """The second half of a double click must not try another move."""
        if time.monotonic() - self._clicked_at >= DOUBLE_CLICK_SECONDS and (place := self._landing_in_picture()):
            self._clicked_at = time.monotonic()
            self._try(place)

    def _try(self, place: Place) -> None:
        view = self.scene.view
        if self._landing(place.pile).level == SIDE:
            self._overlays.notify(render(messages.PILE_FULL(pile=place.pile)), theme.LOSS)
            return
        if self.trying is None:
            # After a resignation, play goes on from the last cube.
            step = self._summary.steps[-1] if view.result else self._playback.step
            self.trying = TrialLine(self._playback, step, len(view.moves), partial(self.show, follows=True))
            self._tried_at = self._playback.step
        self.trying.play(place.pile)

    def _take_back(self) -> None:
        if self.trying is not None:
            self.trying.take_back()
            self.trying = self.trying if self.trying.latest else None
            self.show(follows=False)

    def _leave_trial(self) -> None:
        self.trying = None
        self.show(follows=False)

    def _scene_now(self) -> Scene:
        """Whoever has changed sides is white throughout, as they were at the time."""
        frame = self._playback.frame
        own = tuple(n for n, seat in enumerate(frame.seats) if seat.player == self._playback.server_requests.player)
        trial = self.trying.latest if self.trying else None
        scene = Scene(replace(frame, you=own, view=to_builtins(trial.view) if trial else frame.view))
        # The server words a frame for the seat that it is seen from.
        viewers = self._playback.outline.viewers
        if scene.you in viewers:
            self._playback.viewpoint = self._playback.viewpoint._replace(seat=scene.you)
        return scene

    def _landing(self, pile: str) -> Place:
        return Place.on(pile, len(self.scene.view.piles.get(pile, ())))

    def _begin_review(self) -> None:
        self.review, self._review_began_at = Review(self._playback), self._playback.step


def _draw_in_corner(ui: Ui, picture_rect: Rect, button: Button) -> None:
    button.draw(ui, Rect(0, picture_rect.bottom - 60, button.width, 44).move_to(right=picture_rect.right - 16))
