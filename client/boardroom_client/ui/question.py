"""The shapes of a banner: wide with its answers beside the words, or narrower with them below."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from pygame import Rect

from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.text import rendering
from boardroom_client.ui.widgets import Button, Widget, panel, row_from_right

_WIDEST, _MEDIUM, _NARROW, _SLIM = 760, 448, 288, 176
_LEAST_TITLE_ROOM = 160
_MOST_WIDE_LINES, _MOST_LINES = 3, 14
_TITLE_LINE, _LINE, _ROW = 20, 18, theme.BUTTON_HEIGHT + 6

Shape = tuple[tuple[int, int], Callable[[Rect], None]]


@dataclass(frozen=True)
class Question:
    ui: Ui
    title: str
    hint: str
    answers: list[Widget]

    def shapes(self, most_width: int) -> Iterator[Shape]:
        """The best first, each with its size and the way to draw it."""
        buttons = sum(answer.width + theme.GAP for answer in self.answers)
        words = max(rendering.width(self.title, theme.LABEL), rendering.width(self.hint, theme.SMALL))
        width = min(most_width, max(_WIDEST, buttons + 360), round(words) + buttons + 52)
        lines = rendering.wrapped(self.hint, theme.SMALL, max(80, width - buttons - 40))
        if len(lines) <= _MOST_WIDE_LINES:
            yield (width, 68 + _LINE * len(lines[1:])), partial(self._draw_wide, lines)
        yield from self._low(min(most_width, _MEDIUM), buttons)
        yield self._upright(max(_NARROW, buttons + 16), is_stacked=False)
        if len(rendering.wrapped(self.hint, theme.SMALL, _SLIM - 32)) <= _MOST_LINES:
            yield self._upright(max([_SLIM, *(answer.width + 24 for answer in self.answers)]), is_stacked=True)

    @property
    def _is_cornered(self) -> bool:
        """A lone button without words stands beside the title."""
        return len(self.answers) == 1 and isinstance(self.answers[0], Button) and self.answers[0].icon_only

    def _low(self, width: int, buttons: int) -> Iterator[Shape]:
        """The answers beside the title and the rest below both, for the strip of sea above a map."""
        if self.answers and not self._is_cornered and (room := width - buttons - 28) >= _LEAST_TITLE_ROOM:
            titles = rendering.wrapped(self.title, theme.LABEL, room)
            lines = rendering.wrapped(self.hint, theme.SMALL, width - 32)
            if len(titles) <= 2 and len(lines) <= _MOST_WIDE_LINES:
                yield (width, 10 + _ROW + _LINE * len(lines)), partial(self._draw_low, titles, lines)

    def _upright(self, width: int, *, is_stacked: bool) -> Shape:
        titles = rendering.wrapped(self.title, theme.LABEL, width - 32 - 32 * self._is_cornered)
        lines = rendering.wrapped(self.hint, theme.SMALL, width - 32)[:_MOST_LINES]
        rows = 0 if self._is_cornered else len(self.answers) if is_stacked else min(1, len(self.answers))
        height = 26 + _TITLE_LINE * len(titles) + _LINE * len(lines) + _ROW * rows + 6 * bool(rows)
        return (width, height), partial(self._draw_upright, titles, lines, is_stacked)

    def _draw_frame(self, rect: Rect) -> None:
        panel(self.ui, rect, floats=True)
        self.ui.canvas.box(rect, None, theme.FOCUS, 12, 1.5)

    def _draw_wide(self, lines: Sequence[str], rect: Rect) -> None:
        self._draw_frame(rect)
        free = row_from_right(self.ui, self.answers, rect.right - 12, rect.centery) - rect.left - 28
        self.ui.canvas.text(self.title, theme.LABEL, theme.TEXT, (rect.left + 20, rect.top + 23), room=free)
        for number, line in enumerate(lines):
            self.ui.canvas.text(line, theme.SMALL, theme.MUTED, (rect.left + 20, rect.top + 45 + _LINE * number))

    def _draw_low(self, titles: Sequence[str], lines: Sequence[str], rect: Rect) -> None:
        canvas, left, middle = self.ui.canvas, rect.left + 16, rect.top + 7 + theme.BUTTON_HEIGHT // 2
        self._draw_frame(rect)
        row_from_right(self.ui, self.answers, rect.right - 7, middle)
        for number, line in enumerate(titles):
            canvas.text(line, theme.LABEL, theme.TEXT, (left, middle + _TITLE_LINE * (number - len(titles[1:]) / 2)))
        for number, line in enumerate(lines):
            canvas.text(line, theme.SMALL, theme.MUTED, (left, rect.top + _ROW + 12 + _LINE * number))

    def _draw_upright(self, titles: Sequence[str], lines: Sequence[str], is_stacked: bool, rect: Rect) -> None:
        ui, left = self.ui, rect.left + 16
        self._draw_frame(rect)
        if self._is_cornered:
            row_from_right(ui, self.answers, rect.right - 2, rect.top + 24)
        elif is_stacked:
            first = Rect(
                rect.left + 12, rect.bottom - 6 - _ROW * len(self.answers), rect.width - 24, theme.BUTTON_HEIGHT
            )
            for number, answer in enumerate(self.answers):
                answer.draw(ui, first.move(0, _ROW * number))
        else:
            row_from_right(ui, self.answers, rect.right - 12, rect.bottom - 34)
        for number, line in enumerate(titles):
            ui.canvas.text(line, theme.LABEL, theme.TEXT, (left, rect.top + 22 + _TITLE_LINE * number))
        top = rect.top + 23 + _TITLE_LINE * len(titles)
        for number, line in enumerate(lines):
            ui.canvas.text(line, theme.SMALL, theme.MUTED, (left, top + _LINE * number))
