"""K20: the last roll, paired, with its losses. A blitz runs through its rolls with a running total.

K42: a battle without dice shows the armies on each side.
"""

import random
import time
from functools import partial

from pygame import FRect, Rect

from boardroom_client.games.conquest.map.board import Board
from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.ui import art, theme
from boardroom_client.ui.canvas import Canvas, Point
from boardroom_client.ui.controls import Card, Ui
from boardroom_protocol.conquest.events import Clashed, Event, Rolled
from boardroom_protocol.maps import GameMap
from boardroom_protocol.words import _, ngettext, pgettext

SIZE = (196, 124)
_TUMBLE_SECONDS = 0.3
_BLITZ_STEP_SECONDS = 0.14
_LONGEST_BLITZ_SECONDS = 1.2
_FACES_A_SECOND = 20
_DIE = 32
_CLOCK_ROOM = 40
_SECONDS_OVER_A_TOKEN = 4.0


def place_on(board: Board, game_map: GameMap, taken: list[Rect]) -> Rect:
    """Along the lower edge or a side, where it hides the fewest tokens, and then the least coast."""
    room = board.camera.viewport
    tokens, coast = (
        [board.camera.to_fitted(point) for point in points]
        for points in ([country.token for country in game_map.countries], board.outlines.coast_points)
    )
    inner = room.inflate(-24, -24)
    places = [Rect((left, inner.bottom - SIZE[1]), SIZE) for left in range(inner.right - SIZE[0], inner.left, -8)]
    for top in range(inner.bottom - SIZE[1], inner.top + _CLOCK_ROOM, -16):
        places += [Rect((inner.left, top), SIZE), Rect((inner.right - SIZE[0], top), SIZE)]
    plates, shore = [FRect(0, 0, 56, 44).move_to(center=at) for at in tokens], [FRect(at, (1, 1)) for at in coast]
    free = (place for place in places if place.inflate(0, 2 * theme.GAP).collidelist(taken) < 0)
    return min(
        free,
        key=lambda at: (len(at.collidelistall(plates)), len(at.collidelistall(shore))),
        default=Rect(inner.topleft, SIZE),
    )


class DicePanel:
    def __init__(self) -> None:
        self.rolls: list[Rolled] = []
        self.clash: Clashed | None = None
        self.wish = self.last_rect = Rect((0, 0), SIZE)
        self._rolled_at = self._shown_at = 0.0
        self._has_left = False

    @property
    def is_empty(self) -> bool:
        return not self.rolls and self.clash is None

    def clear(self) -> None:
        self.rolls, self.clash = [], None

    def show(self, happened: list[Event]) -> bool:
        """Returns whether there was a battle. Without one, the last stays."""
        rolls = [event for event in happened if isinstance(event, Rolled)]
        clash = next((event for event in happened if isinstance(event, Clashed)), None)
        if rolls or clash:
            self.rolls, self.clash, self._rolled_at = rolls, clash, time.monotonic()
            self._shown_at, self._has_left = self._rolled_at, False
        return bool(rolls or clash)

    def skip(self) -> None:
        self._rolled_at = -_LONGEST_BLITZ_SECONDS - _TUMBLE_SECONDS

    @property
    def shown_rolls(self) -> int:
        """How many have come to rest."""
        since = time.monotonic() - self._rolled_at - _TUMBLE_SECONDS
        step = min(_BLITZ_STEP_SECONDS, _LONGEST_BLITZ_SECONDS / max(1, len(self.rolls)))
        return 0 if since < 0 else min(len(self.rolls), 1 + int(since / step))

    def draw(self, ui: Ui, scene: Scene, board: Board) -> None:
        """It keeps clear of what is in play, as banners do. It takes no clicks."""
        if not self.is_empty and not self._has_left:
            draw = partial(self._draw_unless_in_the_way, ui, scene, board)
            ui.cards.append(Card("dice", board.camera.viewport, [(self.wish, draw)]))

    def _draw_unless_in_the_way(self, ui: Ui, scene: Scene, board: Board, rect: Rect) -> None:
        """It steps aside for a pointer that wants the country under it, and hides no token or label for long."""
        position, self.last_rect = ui.pointer.position, rect
        if rect.inflate(-8, -8).collidelist([*board.plates, *board.pills.values()]) >= 0:
            if (left := self._shown_at + _SECONDS_OVER_A_TOKEN - time.monotonic()) <= 0:
                self._has_left = True
                return
            ui.redraw(left)
        if not (position and rect.collidepoint(position) and board.country_at(position) is not None):
            self._draw(ui, rect, scene)

    def _draw(self, ui: Ui, rect: Rect, scene: Scene) -> None:
        if self.clash is not None:
            _draw_clash(ui.canvas, rect, scene, self.clash)
            return
        if not ui.has_motion:
            self.skip()
        canvas, shown = ui.canvas, self.rolls[: self.shown_rolls]
        if len(shown) < len(self.rolls):
            ui.redraw()
        roll = shown[-1] if shown else self.rolls[0]
        title = (
            ngettext("{count} ROLL", "{count} ROLLS", len(shown))
            if len(shown) > 1
            else _("LAST ROLL")
            if shown
            else _("ROLLING")
        )
        _draw_frame(canvas, rect, scene, title, roll.target)
        sides = (
            (roll.seat, roll.attack, False, sum(r.attacker_lost for r in shown), rect.top + 47),
            (roll.defender, roll.defence, True, sum(r.defender_lost for r in shown), rect.top + 99),
        )
        for seat, dice, loses_when, lost, y in sides:
            _draw_side(canvas, scene, seat, (rect.left + 22, y))
            for column, value in enumerate(dice):
                has_lost = roll.wins[column] == loses_when if column < len(roll.wins) else None
                self._draw_die(
                    ui,
                    (rect.left + 55 + column * 39, y),
                    theme.seat_colours(scene.flag(seat)).flag if seat >= 0 else theme.NEUTRAL_DOTS,
                    value if shown else None,
                    has_lost,
                )
            if lost:
                canvas.text(f"−{lost}", theme.SUBHEADING, theme.LOSS, (rect.right - 12, y), "right")
        for column, has_won in enumerate(roll.wins if shown else ()):
            word = (
                pgettext("a die", "beats")
                if has_won
                else pgettext("a die", "tie")
                if roll.attack[column] == roll.defence[column]
                else pgettext("a die", "loses")
            )
            canvas.text(word, theme.HINT, theme.MUTED, (rect.left + 55 + column * 39, rect.top + 72), "centre")

    def _draw_die(self, ui: Ui, at: tuple[int, int], colour: str, value: int | None, has_lost: bool | None) -> None:
        """It tumbles while `value` is None. `has_lost` is None for a die that meets no other."""
        canvas = ui.canvas
        if value is None:
            tumble = random.Random(hash((at, int(time.monotonic() * _FACES_A_SECOND))))
            shaken = (at[0] + tumble.uniform(-2, 2), at[1] + tumble.uniform(-3, 3))
            canvas.put(art.die(tumble.randint(1, 6), canvas.px(_DIE), colour), shaken)
            return
        opacity = 0.35 if has_lost is None else 0.65 if has_lost else 1
        canvas.put(art.faded(art.die(value, canvas.px(_DIE), colour), opacity), at)
        if has_lost:
            mark = Rect(at[0] + 6, at[1] - 22, 16, 16)
            canvas.box(mark, theme.LOSS, theme.INK)
            canvas.icon("close", mark.center, 12, theme.INK)


def _draw_frame(canvas: Canvas, rect: Rect, scene: Scene, title: str, target: int) -> None:
    canvas.shadow(rect)
    canvas.box(rect, theme.PANEL, theme.LINE, 12)
    used = canvas.text(title, theme.CAPITALS, theme.MUTED, (rect.left + 14, rect.top + 17))
    name = scene.map.countries[target].short_name if target >= 0 else ""
    canvas.text(name, theme.HINT, theme.MUTED, (rect.right - 14, rect.top + 17), "right", rect.width - used - 34)


def _draw_side(canvas: Canvas, scene: Scene, owner: int, at: Point) -> None:
    """Neutrals have a ring, and no flag."""
    if owner >= 0:
        canvas.flag(scene.flag(owner), at, 24)
    else:
        canvas.box(Rect(0, 0, 18, 18).move_to(center=at), theme.NEUTRAL_LAND, theme.NEUTRAL_DOTS, 9, 2)


def _draw_clash(canvas: Canvas, rect: Rect, scene: Scene, clash: Clashed) -> None:
    _draw_frame(canvas, rect, scene, _("LAST BATTLE"), clash.target)
    has_fallen = clash.armies > clash.attacker_lost
    sides = (
        (clash.seat, ngettext("{count} sent", "{count} sent", clash.armies), clash.attacker_lost),
        (clash.defender, _("It fell") if has_fallen else _("It held"), clash.defender_lost),
    )
    for (owner, words, lost), y in zip(sides, (rect.top + 54, rect.top + 94), strict=True):
        _draw_side(canvas, scene, owner, (rect.left + 22, y))
        canvas.text(words, theme.LABEL, theme.TEXT, (rect.left + 42, y), room=100)
        if lost:
            canvas.text(f"−{lost}", theme.SUBHEADING, theme.LOSS, (rect.right - 12, y), "right")
