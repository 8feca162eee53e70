"""The side panel that lists the puzzles, one set at a time, with how far the player has got."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from boardroom_client.phrases import moment
from boardroom_client.screens.puzzles.puzzle_session import PuzzleSession
from boardroom_client.session.puzzle_lists import Entry
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Item, Overlays
from boardroom_client.ui.paging import Pages
from boardroom_client.ui.widgets import Button, Style
from boardroom_protocol import puzzle_messages
from boardroom_protocol.puzzles import ListedPuzzle, Standing
from boardroom_protocol.words import _, ngettext, render

_COLUMNS, _TILE_GAP, _HIGHEST_TILE = 5, 5, 42
_OWN_ROW = 76
# The fill, line and text of a puzzle's tile.
_LOOKS: dict[str, tuple[str | None, str | None, str]] = {
    Standing.NEW: (theme.ROW, None, theme.MUTED),
    Standing.TRIED: (theme.ROW, theme.WARN, theme.WARN),
    Standing.HELPED: (theme.GOOD + "22", theme.GOOD, theme.GOOD),
    Standing.SOLVED: (theme.GOOD, None, theme.INK),
}


class ListPanel:
    def __init__(self, overlays: Overlays, session: PuzzleSession) -> None:
        self._overlays, self._session = overlays, session
        self.pages = Pages()
        self._set: int | None = 0
        """None for the player's own."""
        self._followed: str | None = None

    def draw(self, ui: Ui, room: Rect) -> None:
        lists = self._session.lists
        if not lists.sets:
            return
        self._follow_the_open_puzzle()
        shipped, own = [entry.puzzle for entry in lists.shipped], lists.own
        ui.canvas.text(_("PUZZLES"), theme.CAPITALS, theme.MUTED, (room.left, room.top + 8))
        ui.canvas.text(_progress(shipped), theme.SMALL, theme.MUTED, (room.right, room.top + 8), "right")
        bar = Rect(room.left, room.top + 26, room.width, 6)
        ui.canvas.box(bar, theme.WINDOW, radius=3)
        if solved := sum(each.is_solved for each in shipped):
            ui.canvas.box(bar.move_to(width=max(6, bar.width * solved // len(shipped))), theme.GOOD, radius=3)
        chooser = Rect(room.left, bar.bottom + 16, room.width, theme.BUTTON_HEIGHT)
        self._draw_chooser(ui, chooser)
        rest = Rect(room.left, chooser.bottom + 12, room.width, room.bottom - chooser.bottom - 12)
        if self._set is None:
            self._draw_own(ui, rest, own)
            return
        foot = self._draw_tiles(ui, rest.move_to(height=rest.height - 60), lists.sets[self._set].puzzles)
        waiting = sum(not entry.puzzle.is_solved for entry in own)
        label = ngettext("{count} missed win", "{count} missed wins", waiting) if waiting else _own_title()
        button = Button(label, partial(self._choose, None), Style.CHOSEN if waiting else Style.OUTLINE, "history")
        button.draw(ui, chooser.move_to(top=foot + 12))

    def _follow_the_open_puzzle(self) -> None:
        current, sets = self._session.current, self._session.lists.sets
        if current is not None and self._followed != (puzzle := current.entry.puzzle.id):
            holding = (at for at, each in enumerate(sets) if any(member.id == puzzle for member in each.puzzles))
            self._followed, self._set = puzzle, next(holding, None)

    def _choose(self, chosen: int | None) -> None:
        self._set = chosen

    def _draw_chooser(self, ui: Ui, rect: Rect) -> None:
        lists = self._session.lists
        sets: dict[int | None, tuple[str, Sequence[ListedPuzzle]]]
        sets = {at: (render(each.title), each.puzzles) for at, each in enumerate(lists.sets)}
        sets[None] = (_own_title(), [entry.puzzle for entry in lists.own])
        items = [
            Item(
                f"{title} · {_progress(puzzles)}" if puzzles else title,
                partial(self._choose, at),
                is_checked=at == self._set,
            )
            for at, (title, puzzles) in sets.items()
        ]
        self._overlays.draw_chooser(ui, rect, sets[self._set][0], items)

    def _draw_tiles(self, ui: Ui, room: Rect, puzzles: Sequence[ListedPuzzle]) -> int:
        """Returns where they end."""
        rows = max(1, -(-len(puzzles) // _COLUMNS))
        across, down = (room.width + _TILE_GAP) / _COLUMNS, min(_HIGHEST_TILE + _TILE_GAP, room.height // rows)
        for at, puzzle in enumerate(puzzles):
            row, column = divmod(at, _COLUMNS)
            tile = Rect(room.left + column * across, room.top + row * down, across - _TILE_GAP, down - _TILE_GAP)
            entry, label = Entry(puzzle, self._session.lists.home), _("Puzzle {number}", number=puzzle.number)
            tip = " · ".join(filter(None, (render(puzzle.goal), _standing(puzzle))))
            is_hovered = ui.place(label, tile, partial(self._session.open, entry), tip=tip)
            fill, line, colour = _LOOKS.get(puzzle.standing, _LOOKS[Standing.NEW])
            ui.canvas.box(tile, theme.BUTTON_HOVER if is_hovered and fill == theme.ROW else fill, line, 8)
            ui.canvas.text(str(puzzle.number), theme.SMALL_BOLD, colour, tile.center, "centre")
            if puzzle.id == self._followed:
                ui.canvas.box(tile.inflate(6, 6), None, theme.MAIN, 11, 2)
        return room.top + rows * down - _TILE_GAP

    def _draw_own(self, ui: Ui, room: Rect, own: Sequence[Entry]) -> None:
        canvas, lists = ui.canvas, self._session.lists
        note = lists.failure or ""
        if lists.unsearched:
            note = ngettext("Searching {count} more game…", "Searching {count} more games…", lists.unsearched)
        elif not own and not note:
            note = _("When you miss a win in a game, it waits here as a puzzle.")
        used = canvas.paragraph(note, theme.SMALL, theme.MUTED, room.topleft, room.width) + 8 if note else 0
        if len(own) * _OWN_ROW > room.height - used:
            used += 40  # For the buttons that turn the pages.
        room = Rect(room.left, room.top + used, room.width, room.height - used)
        for at, entry in enumerate(self.pages.draw(ui, room, own, max(1, room.height // _OWN_ROW))):
            puzzle, row = entry.puzzle, Rect(room.left, room.top + at * _OWN_ROW, room.width, _OWN_ROW - 6)
            goal, origin = render(puzzle.goal), render(puzzle.origin) if puzzle.origin else ""
            is_hovered = ui.place(f"{goal} · {origin}", row, partial(self._session.open, entry), tip=_standing(puzzle))
            line = theme.MAIN if puzzle.id == self._followed else None
            canvas.box(row, theme.BUTTON_HOVER if is_hovered else theme.ROW, line, line_width=2)
            left, width = row.left + 12, row.width - 24
            canvas.text(goal, theme.LABEL, theme.TEXT, (left, row.top + 17), room=width - 24)
            canvas.text(origin, theme.SMALL, theme.MUTED, (left, row.top + 37), room=width)
            canvas.text(moment(puzzle.time or 0), theme.HINT, theme.MUTED, (left, row.top + 55), room=width)
            if puzzle.is_solved:
                canvas.icon("check", (row.right - 20, row.top + 18), 18, theme.GOOD)


def _own_title() -> str:
    return render(puzzle_messages.OWN())


def _progress(puzzles: Sequence[ListedPuzzle]) -> str:
    return _("{solved} of {total} solved", solved=sum(each.is_solved for each in puzzles), total=len(puzzles))


def _standing(puzzle: ListedPuzzle) -> str:
    words = {Standing.TRIED: _("Tried"), Standing.HELPED: _("Solved with help"), Standing.SOLVED: _("Solved")}
    return next((said for standing, said in words.items() if standing == puzzle.standing), "")
