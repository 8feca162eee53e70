"""The move list of a replay: the whole game, with its mistakes marked. A click goes to a move."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from boardroom_client.games.cubes.colours import Cube, plain_cube
from boardroom_client.games.cubes.planes import draw_cube
from boardroom_client.games.cubes.review import Review
from boardroom_client.games.cubes.review_trial import TrialLine
from boardroom_client.games.cubes.scene import Scene
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Action, Ui
from boardroom_protocol.cubes.views import KeptMoves
from boardroom_protocol.words import _

_ROW = 32
_HEADING = 26
_CELLS_FROM, _CELL = 40, 91


class ListedMove(NamedTuple):
    """`mark` is "?" for an estimated mistake and "??" for a proved one, and `tip` says why."""

    pile: str
    cube: Cube
    go: Action | None = None
    mark: str = ""
    tip: str = ""
    is_tried: bool = False


def listed_moves(
    scene: Scene, kept: KeptMoves, review: Review | None, trying: TrialLine | None, go_to: Callable[[int], None]
) -> list[ListedMove]:
    """A line that is being tried, or was taken back, replaces the rest of the game."""
    game, steps, shown = kept.moves, dict(enumerate(kept.steps)), scene.view.moves
    if not steps and review is not None:  # An unfinished game has no summary.
        game, steps = review.game.moves, {each.cubes: each.step for each in review.game.positions}
    moves = game if trying is None and game[: len(shown)] == shown else shown

    def listed(index: int) -> ListedMove:
        move = ListedMove(moves[index], plain_cube(index % 2, scene.white))
        if trying is not None and index >= trying.cubes:
            return move._replace(is_tried=True)
        if moves[: index + 1] != game[: index + 1]:
            return move
        if (judged := review.after(index) if review else None) is None or not judged.mistake:
            return move._replace(go=partial(go_to, steps[index + 1])) if index + 1 in steps else move
        proof = judged.explanation if judged.explanation and judged.explanation.is_mistake else None
        tip = scene.say(proof.sentences[0]) if proof and proof.sentences else _("A mistake, by Master’s estimate.")
        return move._replace(go=partial(go_to, judged.step), mark="??" if proof else "?", tip=tip)

    return [listed(index) for index in range(len(moves))]


class GameMoveList:
    def __init__(self) -> None:
        self._first_row = 0
        self._followed: int | None = None

    def scroll(self, rows: int) -> None:
        self._first_row -= rows

    def draw(self, ui: Ui, room: Rect, moves: Sequence[ListedMove], played: int) -> None:
        """The first `played` are on the board. If the next is a mistake, that is the one being explained."""
        canvas, top = ui.canvas, room.top + _HEADING
        canvas.text(_("MOVES"), theme.CAPITALS, theme.MUTED, (room.left, room.top + 8))
        count, fit = (len(moves) + 1) // 2, max(1, (room.bottom - top) // _ROW)
        if self._followed != played:
            self._followed = played
            self._first_row = min(max(self._first_row, played // 2 + 1 - fit), (played - 1) // 2)
        first = self._first_row = max(0, min(self._first_row, count - fit))
        if count > fit:
            track = fit * _ROW
            canvas.box(
                Rect(room.right + 8, top + track * first // count, 4, track * fit // count), theme.LINE, radius=2
            )
        for number in range(first, min(count, first + fit)):
            row = Rect(room.left, top + (number - first) * _ROW, room.width, _ROW - 2)
            if number % 2:
                canvas.box(row, theme.ROW, radius=8)
            canvas.text(str(number + 1), theme.SMALL, theme.MUTED, (row.left + 28, row.centery), "right")
            for index in range(2 * number, min(len(moves), 2 * number + 2)):
                cell = Rect(row.left + _CELLS_FROM + index % 2 * (_CELL + 2), row.top, _CELL, row.height)
                _draw_move(ui, cell, moves[index], index, played)


def _draw_move(ui: Ui, cell: Rect, move: ListedMove, index: int, played: int) -> None:
    canvas, mark_colour = ui.canvas, theme.LOSS if move.mark == "??" else theme.WARN
    label = _("Cube {number}: {pile}", number=index + 1, pile=move.pile)
    tip = move.tip if index != played else ""  # It would cover the panel, which says the same.
    is_hovered = ui.place(label, cell, move.go, tip=tip, takes_focus=bool(move.mark)) and move.go is not None
    fill = theme.BUTTON_HOVER if index == played - 1 else theme.BUTTON if is_hovered else None
    canvas.box(cell, fill, mark_colour if move.mark and index == played else None, 8, 1.5)
    draw_cube(canvas, Rect(cell.left + 10, cell.centery - 7, 14, 14), move.cube)
    colour = theme.FOCUS if move.is_tried else theme.TEXT if index < played else theme.MUTED
    canvas.text(move.pile, theme.BODY, colour, (cell.left + 32, cell.centery))
    canvas.text(move.mark, theme.NUMBER, mark_colour, (cell.left + 57, cell.centery))
