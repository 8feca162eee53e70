"""The review's screen: a tab for each seat above, its verdicts at the side, and the graph under the map."""

from functools import partial

import pygame
from pygame import Rect

from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.games.conquest.review import graph, sidebar
from boardroom_client.games.conquest.review.asking import ReviewRequest
from boardroom_client.games.conquest.review.comparison import Comparison
from boardroom_client.screens.history.playback import Playback, Viewpoint
from boardroom_client.screens.table import title_bar
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.widgets import ESCAPE, Button, Style
from boardroom_protocol.conquest.review import CostlyChoice
from boardroom_protocol.words import _, pgettext

_TABS_FROM, _WIDEST_TAB = 200, 220


class ReviewScreen:
    """`seat` is the one whose review shows, and `chosen` the place of its mistake that is on the maps."""

    def __init__(self, ui: Ui, playback: Playback, scene: Scene) -> None:
        self._ui, self._playback = ui, playback
        self.request = ReviewRequest(playback, len(scene.map.countries))
        self.comparison = Comparison(scene.map, ui)
        winners = scene.view.result.winners if scene.view.result else ()
        self.seat = next(iter((*playback.outline.you, *winners)), 0)
        self.chosen: int | None = None
        self._usual_viewpoint = playback.viewpoint
        self._before_choice: tuple[CostlyChoice, Scene] | None = None

    @property
    def mistake(self) -> CostlyChoice | None:
        return None if self.chosen is None else self.request.game.seats[self.seat].mistakes[self.chosen]

    def choose(self, number: int | None) -> None:
        """The replay goes to just before that mistake, as its seat saw the game. Choosing it again puts it away."""
        if self.chosen is None:
            self._usual_viewpoint = self._playback.viewpoint
        self.chosen = None if number == self.chosen else number
        self._playback.viewpoint = self._usual_viewpoint if self.mistake is None else Viewpoint(self.seat)
        if self.mistake is not None:
            self._playback.go_to(self.mistake.step - 1)

    def handle(self, event: pygame.Event) -> bool:
        """Whether the event was for the two maps."""
        if self.chosen is not None:
            self.comparison.handle(event)
        return self.chosen is not None

    def update(self) -> None:
        if self.mistake is not None and self._playback.step != self.mistake.step - 1:
            self.choose(None)
            self._ui.redraw()
        self.comparison.update()

    def close(self) -> None:
        self.choose(None)
        self.request.stop()
        self.comparison.close()

    def map_room(self, whole: Rect) -> Rect:
        height = whole.height - title_bar.HEIGHT - graph.HEIGHT
        return Rect(whole.left, title_bar.HEIGHT, whole.width - sidebar.WIDTH, height)

    def draw_comparison(self, ui: Ui, room: Rect, scene: Scene) -> bool:
        """Whether it has. The last one stays until the position of the next has come."""
        playback, mistake = self._playback, self.mistake
        if mistake is None:
            self._before_choice = None
        elif playback.is_settled and playback.step == mistake.step - 1:
            self._before_choice = (mistake, scene)
        if self._before_choice is None:
            return False
        mistake, scene = self._before_choice
        is_playable = playback.is_settled and playback.step < playback.outline.playable
        try_again = partial(playback.play_on, self.seat) if is_playable else None
        self.comparison.draw(ui, room, scene, self.seat, mistake, try_again)
        return True

    def draw_around(self, ui: Ui, whole: Rect, scene: Scene, close: Button, leave: Button) -> None:
        room = self.map_room(whole)
        ui.place("", whole.move_to(height=title_bar.HEIGHT))
        title_bar.draw_title_bar(ui.canvas, pgettext("of a game", "Review"), scene.map.name, room=_TABS_FROM - 70)
        back = Button(
            _("Back to one map"), partial(self.choose, None), Style.OUTLINE, "back", keys=ESCAPE, icon_only=True
        )
        right = title_bar.floating_room(whole, [leave]).left - theme.GAP
        self._draw_tabs(ui, Rect(_TABS_FROM, 8, right - _TABS_FROM, 52), scene)
        title_bar.draw_buttons(ui, [leave])
        (close if self.chosen is None else back).draw(ui, title_bar.menu_rect(whole))
        side = Rect(room.right, room.top, sidebar.WIDTH, whole.bottom - room.top)
        sidebar.draw_sidebar(ui, side, self.request, scene, self.seat, self.chosen, self.choose)
        below = Rect(room.left, room.bottom, room.width, graph.HEIGHT)
        graph.draw_graph(ui, below, self.request.game, scene, self._playback, self.seat, self.chosen, self.choose)

    def _draw_tabs(self, ui: Ui, room: Rect, scene: Scene) -> None:
        canvas, point = ui.canvas, graph.point_at(self.request.game, self._playback.step)
        step = min(_WIDEST_TAB, room.width // len(scene.seats))
        for seat in range(len(scene.seats)):
            tab = Rect(room.left + seat * step, room.top, step - theme.GAP, room.height)
            label, colour = scene.name(seat), theme.seat_colours(scene.flag(seat)).flag
            is_hovered = ui.place(label, tab, partial(self._show_seat, seat), (pygame.K_1 + seat,))
            fill = theme.BUTTON if is_hovered or seat == self.seat else theme.PANEL
            canvas.box(tab, fill, colour if seat == self.seat else None, line_width=1.5)
            canvas.flag(scene.flag(seat), (tab.left + 20, tab.centery), 30)
            canvas.text(label, theme.SMALL_BOLD, theme.TEXT, (tab.left + 38, tab.top + 17), room=tab.width - 44)
            chance = graph.as_percent(point.chances[seat]) if point else "…"
            canvas.text(chance, theme.NUMBER, colour, (tab.left + 38, tab.top + 36))

    def _show_seat(self, seat: int) -> None:
        self.choose(None)
        self.seat = seat
