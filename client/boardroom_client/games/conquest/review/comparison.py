"""A costly choice on two maps: the rest of the turn as it was played, and beside it Master's."""

from copy import copy
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import FRect, Rect, Vector2

from boardroom_client.games.conquest.map.board import Board, Marks
from boardroom_client.games.conquest.map.scrolling import Scrolling
from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.games.conquest.review.asking import countries_in
from boardroom_client.ui import theme
from boardroom_client.ui.canvas import line_height
from boardroom_client.ui.controls import Action, Ui
from boardroom_client.ui.text import rendering
from boardroom_client.ui.widgets import Button, Style, Tick, Widget, row_from_right
from boardroom_protocol.conquest.review import CostlyChoice, RestOfTurn
from boardroom_protocol.maps import GameMap
from boardroom_protocol.words import _, pgettext

_CAPTION, _FOOT = 56, 60
# Round the countries in play, in points.
_MARGIN = Vector2(150, 130)


class Comparison:
    """Both maps always show the same part."""

    def __init__(self, game_map: GameMap, ui: Ui) -> None:
        self._ui, self._map = ui, game_map
        self.boards = (Board(game_map, ui), Board(game_map, ui))
        self._scrollings = [Scrolling(board.camera, ui) for board in self.boards]
        self._leading = 0
        self._shown: tuple[Scene, CostlyChoice, bool] | None = None
        self._framed: tuple[CostlyChoice, Rect] | None = None
        self.scenes: list[Scene] = []
        self._shows_before = False

    def handle(self, event: pygame.Event) -> None:
        position = self._ui.pointer.position
        if position and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL):
            self._leading = int(self.boards[1].camera.viewport.collidepoint(position))
        self._scrollings[self._leading].handle(event)
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._scrollings[self._leading].grab()

    def update(self) -> None:
        for board in self.boards:
            if board.land.update():
                self._ui.redraw()

    def close(self) -> None:
        for board in self.boards:
            board.land.close()

    def draw(
        self, ui: Ui, rect: Rect, scene: Scene, seat: int, mistake: CostlyChoice, try_again: Action | None
    ) -> None:
        """`scene` is the position before the choice."""
        turns, canvas = (mistake.played, mistake.master), ui.canvas
        if self._shown != (scene, mistake, self._shows_before):
            self._shown = (scene, mistake, self._shows_before)
            self.scenes = [scene if self._shows_before else _after(scene, turn) for turn in turns]
            for board, each in zip(self.boards, self.scenes, strict=True):
                board.show(each, fades=False)
        left = rect.move_to(width=rect.width // 2, height=rect.height - _FOOT)
        panes = (left, left.move_to(left=left.right))
        width, step = left.width - 32, line_height(theme.SMALL)
        lines = [rendering.wrapped(scene.say(turn.text), theme.SMALL, width, most=2) for turn in turns]
        caption_height = _CAPTION + step * any(len(each) > 1 for each in lines)
        self._aim(panes, caption_height, mistake)
        yours = pgettext("as it was played", "Your turn")
        played = yours if scene.held_seats == [seat] else _("{name}’s turn", name=scene.name(seat))
        for number, title in enumerate((played, _("Master’s turn"))):
            pane, colour = panes[number], (theme.LOSS, theme.GOOD)[number]
            self._draw_map(ui, self.boards[number], self.scenes[number], turns[number], mistake)
            caption, words = pane.move_to(height=caption_height), scene.say(turns[number].text)
            ui.place("", caption, tip=words)
            canvas.fill(caption, theme.PANEL)
            canvas.fill(caption.move_to(height=2, bottom=caption.bottom), colour)
            canvas.text(title, theme.LABEL, colour, (pane.left + 16, pane.top + 17), room=width)
            for row, line in enumerate(lines[number]):
                canvas.text(line, theme.SMALL, theme.TEXT, (pane.left + 16, pane.top + 38 + row * step), room=width)
        canvas.fill(Rect(left.right - 1, left.top, 2, left.height), theme.LINE)
        self._draw_foot(ui, rect.move_to(height=_FOOT, bottom=rect.bottom), scene, mistake, try_again)

    def _aim(self, panes: tuple[Rect, Rect], caption_height: int, mistake: CostlyChoice) -> None:
        """A new choice brings the countries that it is played on into view."""
        for board, pane in zip(self.boards, panes, strict=True):
            board.camera.set_viewport(pane.move_to(height=pane.height - caption_height, bottom=pane.bottom))
        leader, follower = (self.boards[number].camera for number in (self._leading, 1 - self._leading))
        if self._framed != (mistake, panes[0]):
            self._framed = (mistake, panes[0])
            tokens = [FRect(self._map.countries[country].token, (1, 1)) for country in countries_in(mistake)]
            leader.fit()
            if tokens:
                box, room = tokens[0].unionall(tokens), leader.viewport.size - _MARGIN
                leader.zoom_by(min(room.x / box.width, room.y / box.height) / leader.scale)
                leader.centre = Vector2(box.center)
                leader.scroll(0, 0)
        follower.zoom, follower.centre = leader.zoom, leader.centre.copy()

    def _draw_map(self, ui: Ui, board: Board, scene: Scene, turn: RestOfTurn, mistake: CostlyChoice) -> None:
        marks = Marks(dict.fromkeys(mistake.countries, 0.75))
        marks.more_arrows = [
            (source, target, theme.MAIN_HOVER if is_taken else theme.LOSS) for source, target, is_taken in turn.attacks
        ]
        marks.more_arrows += [(source, target, theme.FOCUS) for source, target, _armies in turn.moves]
        if not ui.hovered and (pointed := board.country_at(ui.pointer.position)) is not None:
            marks.lit.setdefault(pointed, 0.4)
        board.draw(ui.canvas, scene, marks, ui.pointer.position)
        for country, armies in turn.placed:
            if board.camera.viewport.inflate(-24, -24).collidepoint(at := board.plates[country].move(0, -9).midtop):
                ui.canvas.badge(f"+{armies}", theme.GOOD, theme.INK, at, "centre")

    def _draw_foot(self, ui: Ui, rect: Rect, scene: Scene, mistake: CostlyChoice, try_again: Action | None) -> None:
        canvas = ui.canvas
        ui.place("", rect)
        canvas.fill(rect, theme.WINDOW)
        canvas.fill(rect.move_to(height=1), theme.LINE)
        switch = partial(setattr, self, "_shows_before", not self._shows_before)
        tip = _("A new, unrated game against bots, from just before this choice")
        widgets: list[Widget] = [
            Tick(_("Before the choice"), self._shows_before, switch),
            Button(_("Try again from here"), try_again, Style.MAIN, "undo", tip=tip),
        ]
        room = row_from_right(ui, widgets, rect.right - 12, rect.centery) - rect.left - 32
        x, y = rect.left + 16.0, rect.centery - 10 * bool(mistake.doubt)
        for word, colour in (
            (_("conquest"), theme.MAIN_HOVER),
            (_("attack in vain"), theme.LOSS),
            (_("move"), theme.FOCUS),
        ):
            canvas.icon("arrow", (x + 8, y), 16, colour)
            x += canvas.text(word, theme.HINT, theme.MUTED, (x + 20, y), room=room / 3 - 24) + 36
        if mistake.doubt is not None:
            canvas.text(scene.say(mistake.doubt), theme.SMALL, theme.WARN, (rect.left + 16, y + 21), room=room)


def _after(scene: Scene, turn: RestOfTurn) -> Scene:
    owners, armies, after = list(scene.view.owners), list(scene.view.armies), copy(scene)
    for country, owner, count in turn.changes:
        owners[country], armies[country] = owner, count
    # Who holds a continent is the server's to say, and it has said so only for the position before.
    touched = {scene.map.countries[c].continent for c, owner, _count in turn.changes if owner != scene.view.owners[c]}
    holders = tuple(-1 if number in touched else holder for number, holder in enumerate(scene.view.holders))
    after.view = replace(scene.view, owners=tuple(owners), armies=tuple(armies), holders=holders)
    return after
