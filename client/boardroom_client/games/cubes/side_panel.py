"""The left panel: the players, the strength menu and the move list."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from pygame import Rect

from boardroom_client.games.cubes.colours import WHITE, Cube, Place, last_place, plain_cube
from boardroom_client.games.cubes.planes import draw_cube
from boardroom_client.phrases import level_name, strengths
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Item, Overlays
from boardroom_client.ui.widgets import Button, Style
from boardroom_protocol.cubes.views import View
from boardroom_protocol.seats import Level
from boardroom_protocol.words import _

_MOVE_ROW = 34


@dataclass(frozen=True)
class Side:
    name: str
    note: str
    colour: str
    is_computer: bool
    is_up: bool = False

    @property
    def icon(self) -> str:
        return "chip" if self.is_computer else "brain"


def draw_emblem(ui: Ui, tile: Rect, icon: str, colour: str) -> None:
    ui.canvas.box(tile, colour, radius=tile.width / 5)
    ui.canvas.icon(icon, tile.center, tile.width * 0.62, theme.INK if colour == WHITE else theme.TEXT)


def _heading(ui: Ui, room: Rect, text: str) -> Rect:
    ui.canvas.text(text, theme.CAPITALS, theme.MUTED, (room.left, room.top + 8))
    return _below(room, 26)


def _below(room: Rect, used: int) -> Rect:
    return Rect(room.left, room.top + used, room.width, room.height - used)


def draw_players(ui: Ui, room: Rect, sides: Sequence[Side]) -> Rect:
    """Like the two below, it returns the room that is left."""
    room = _heading(ui, room, _("PLAYERS"))
    for side in sides:
        card = room.move_to(height=68)
        ui.canvas.box(
            card, theme.BUTTON if side.is_up else None, theme.MAIN if side.is_up else theme.LINE, 12, 1 + side.is_up
        )
        draw_emblem(ui, Rect(card.left + 11, card.top + 11, 46, 46), side.icon, side.colour)
        ui.canvas.text(side.name, theme.NAME, theme.TEXT, (card.left + 70, card.top + 23), room=card.width - 78)
        ui.canvas.text(side.note, theme.SMALL, theme.MUTED, (card.left + 70, card.top + 46), room=card.width - 78)
        room = _below(room, 78)
    return _below(room, 10)


def draw_strength(ui: Ui, room: Rect, overlays: Overlays, level: str, choose: Callable[[Level], object] | None) -> Rect:
    """C7. Without `choose` the menu is off."""
    room = _heading(ui, room, _("STRENGTH"))
    rect = room.move_to(height=theme.BUTTON_HEIGHT)
    open_menu = None
    if choose is not None:
        items = [
            Item(name, partial(choose, each), f"strength-{each}", each == level) for each, name in strengths().items()
        ]
        open_menu = partial(overlays.open_menu, rect, items)
    Button(level_name(level), open_menu, Style.OUTLINE, opens=True).draw(ui, rect)
    return _below(room, rect.height + 20)


def listed_moves(view: View, white: int, cubes: Mapping[Place, Cube]) -> list[tuple[str, Cube]]:
    """The last one has the colour that it has on the board."""
    moves = [(pile, plain_cube(number % 2, white)) for number, pile in enumerate(view.moves)]
    return [*moves[:-1], (place.pile, cubes[place])] if (place := last_place(view)) else moves


class MoveList:
    def __init__(self) -> None:
        self.rect = Rect()
        self._scrolled = 0

    def scroll(self, rows: int) -> None:
        """Backwards in time."""
        self._scrolled = max(0, self._scrolled + rows)

    def draw(self, ui: Ui, room: Rect, moves: Sequence[tuple[str, Cube]]) -> None:
        canvas, room = ui.canvas, _heading(ui, room, _("MOVES"))
        self.rect = room
        count, fit = (len(moves) + 1) // 2, max(1, room.height // _MOVE_ROW)
        self._scrolled = min(self._scrolled, max(0, count - fit))
        last = count - self._scrolled
        if count > fit:
            track = fit * _MOVE_ROW
            thumb = Rect(room.right + 8, room.top + track * (last - fit) // count, 4, track * fit // count)
            canvas.box(thumb, theme.LINE, radius=2)
        for line, number in enumerate(range(max(0, last - fit), last)):
            row = Rect(room.left, room.top + line * _MOVE_ROW, room.width, _MOVE_ROW - 2)
            if number % 2:
                canvas.box(row, theme.ROW, radius=8)
            canvas.text(str(number + 1), theme.SMALL, theme.MUTED, (row.left + 30, row.centery), "right")
            for left, (pile, cube) in zip((54, 140), moves[2 * number : 2 * number + 2], strict=False):
                draw_cube(canvas, Rect(row.left + left, row.centery - 7, 14, 14), cube)
                canvas.text(pile, theme.BODY, theme.TEXT, (row.left + left + 22, row.centery))
