"""The puzzles of Cubes: the list on the left, and the open one on the board."""

import time
from functools import partial

import pygame
from pygame import Rect

from boardroom_client.games.cubes.colours import Place, cubes_of, last_place
from boardroom_client.games.cubes.frame import Frame, draw_frame, draw_status
from boardroom_client.games.cubes.picture import Picture, draw_line, turns
from boardroom_client.games.cubes.planes import draw_planes
from boardroom_client.games.cubes.screen import DOUBLE_CLICK_SECONDS
from boardroom_client.games.cubes.typed_pile import TypedPile
from boardroom_client.profile.profile import Profile
from boardroom_client.screens.puzzles import verdict_panel
from boardroom_client.screens.puzzles.list_panel import ListPanel
from boardroom_client.screens.puzzles.puzzle_session import PuzzleSession
from boardroom_client.screens.screen import Navigator, Screen
from boardroom_client.screens.table import title_bar
from boardroom_client.screens.table.attention import play_sound
from boardroom_client.session.connector import Connector
from boardroom_client.session.puzzle_lists import PlayedGame
from boardroom_client.session.puzzle_try import PuzzleTry
from boardroom_client.ui import sound, theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays
from boardroom_client.ui.widgets import ESCAPE, Button
from boardroom_protocol import cubes
from boardroom_protocol.codec import convert
from boardroom_protocol.cubes.intents import Drop
from boardroom_protocol.cubes.views import Offers, View
from boardroom_protocol.puzzles import Outcome
from boardroom_protocol.words import _, render

_YELLOW_SECONDS = 1.2
_EMPTY = View(0, (), 0, {}, Offers())


class PuzzleScreen(Screen):
    def __init__(
        self,
        ui: Ui,
        overlays: Overlays,
        profile: Profile,
        navigator: Navigator,
        connector: Connector,
        after: PlayedGame | None,
    ) -> None:
        self._ui, self._profile, self._navigator = ui, profile, navigator
        self.session = PuzzleSession(overlays, profile, connector, cubes.GAME, after)
        self.view = _EMPTY
        self._shown: object = None
        self._list, self._picture, self._typed = ListPanel(overlays, self.session), Picture(), TypedPile()
        self._picture_rect = Rect()
        self._clicked_at = time.monotonic()
        self._played: Place | None = None
        self._yellow_until = 0.0

    @property
    def trouble(self) -> str | None:
        return self.session.trouble

    def update(self) -> None:
        self.session.update()
        shown = self.session.current.view if self.session.current else None
        if shown is None or shown is self._shown:
            return
        before, self._shown, self.view = self.view, shown, convert(shown, View, "view")
        self._yellow_until = 0.0
        if self.view.moves[:-1] == before.moves and (place := last_place(self.view)):
            self._picture.drop(place)
            play_sound(self._profile, sound.DROP)
            if self.view.turn == self.view.seat:
                self._yellow_until = time.monotonic() + _YELLOW_SECONDS
        elif self.view.moves != before.moves:
            self._picture.hurry()
        self._ui.redraw()

    def handle(self, event: pygame.Event) -> None:
        ui = self._ui
        if self._picture.handle(event, ui.pointer.position, self._picture_rect):
            self._click_picture()
        if event.type == pygame.MOUSEWHEEL:
            self._list.pages.scroll(-event.y)
        elif event.type == pygame.KEYDOWN and not ui.pointer.command:
            self._typed.take_key(event.key, ui, self.view)

    def close(self) -> None:
        self.session.close()

    def draw(self, ui: Ui) -> None:
        frame, current, view = draw_frame(ui, ui.canvas.rect), self.session.current, self.view
        takes_moves = current is not None and current.takes_moves
        is_waiting = current is not None and current.is_waiting
        picture = self._picture_rect = frame.picture_rect.move_to(
            height=frame.picture_rect.height - verdict_panel.HEIGHT
        )
        if (yellow_for := self._yellow_until - time.monotonic()) > 0:
            ui.redraw(yellow_for)
        shown = cubes_of(view, view.seat or 0, is_last_yellow=yellow_for > 0)
        marks, ghost = self._marks(current), self._landing() if takes_moves and ui.hovered is None else None
        ghost = ghost if ghost and ghost.pile in view.offers.drop else None
        lit = {**marks, ghost: theme.FOCUS} if ghost else marks
        click = self._drop if takes_moves else None
        pointed = draw_planes(ui, frame.planes, shown, last_place(view), click, is_over=not view.offers.drop, marks=lit)
        self._picture.draw(ui, picture, shown, pointed or ghost, marks=marks)
        draw_line(ui.canvas, picture, self._picture.angle, map(Place.of, view.result.line if view.result else ()))
        self._draw_buttons(ui, frame, current)
        panel = frame.picture_rect.move_to(height=verdict_panel.HEIGHT, top=picture.bottom)
        verdict_panel.draw_verdict(ui, panel, self.session)
        self._list.draw(ui, frame.side)
        if current is not None:
            puzzle = current.entry.puzzle
            name = render(puzzle.origin) if puzzle.origin else _("Puzzle {number}", number=puzzle.number)
            draw_status(ui, "hourglass" if is_waiting else "target", theme.FOCUS, render(puzzle.goal), name)
        if pointed is not None or not (ui.hovered and ui.hovered.action):
            ui.cursor = "magnifier" if takes_moves else "hourglass" if is_waiting else None

    def _draw_buttons(self, ui: Ui, frame: Frame, current: PuzzleTry | None) -> None:
        picture, following = self._picture_rect, self.session.next
        for at, ((label, icon, degrees), key) in enumerate(zip(turns(), (pygame.K_LEFT, pygame.K_RIGHT), strict=True)):
            turn = Button(label, partial(self._picture.turn, degrees), icon=icon, keys=(key,), icon_only=True)
            turn.draw(ui, Rect(picture.left + 20 + 52 * at, picture.bottom - 60, 44, 44))
        if current is not None:
            verdict_panel.draw_steps(ui, picture.right - 20, picture.bottom - 38, current)
        restart = current.restart if current is not None and current.has_begun else None
        Button(_("Start again"), restart, icon="undo", keys=(pygame.K_r,), tip="R").draw(ui, frame.change_sides)
        skip = partial(self.session.open, following) if following else None
        Button(_("Skip"), skip, icon="skip", keys=(pygame.K_n,), tip="N").draw(ui, frame.take_back)
        Button(_("Home"), self._navigator.go_home, icon="home", keys=ESCAPE).draw(ui, frame.end_of_game)
        title_bar.sound_button(self._profile).draw(ui, frame.menu)

    def _marks(self, current: PuzzleTry | None) -> dict[Place, str]:
        """The hint, or the player's cube while it awaits its verdict and once it has turned out wrong."""
        if current is None or current.verdict is None:
            return {}
        if not current.is_waiting and current.outcome != Outcome.WRONG:
            self._played = None
        if self._played is not None:
            return {self._played: theme.FOCUS if current.is_waiting else theme.LOSS}
        if current.verdict.hint is None:
            return {}
        pile = convert(current.verdict.hint, Drop, "hint").pile
        return {Place.on(pile, len(self.view.piles.get(pile, ()))): theme.GOOD}

    def _landing(self) -> Place | None:
        shown = cubes_of(self.view, 0, is_last_yellow=False)
        return self._picture.landing_under(self._ui.pointer.position, self._picture_rect, shown)

    def _click_picture(self) -> None:
        """The second half of a double click, here or on the home screen, must not drop a cube."""
        now, current = time.monotonic(), self.session.current
        if current is not None and now - self._clicked_at >= DOUBLE_CLICK_SECONDS and (place := self._landing()):
            self._clicked_at = now
            self._play(place, Drop(place.pile))

    def _drop(self, place: Place) -> None:
        self._play(place, Drop(place.pile, place.level + 1))

    def _play(self, place: Place, drop: Drop) -> None:
        if (current := self.session.current) is not None and current.takes_moves:
            self._played = place if place.pile in self.view.offers.drop else None
            current.play(drop)
