"""Shows a long list some rows at a time."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from pygame import Rect

from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.widgets import Button, Style
from boardroom_protocol.words import _

T = TypeVar("T")


class Pages:
    def __init__(self) -> None:
        self._first = 0

    def scroll(self, rows: int) -> None:
        self._first = max(0, self._first + rows)

    def draw(self, ui: Ui, room: Rect, items: Sequence[T], fit: int) -> Sequence[T]:
        """Draws its buttons above the room, if any are needed, and returns the items to show."""
        first = self._first = min(self._first, max(0, len(items) - fit))
        if len(items) > fit:
            shown = f"{first + 1}–{first + fit}" if fit > 1 else first + 1
            # Translators: Which rows of a list show, as in "1–5 of 12".
            count = _("{shown} of {total}", shown=shown, total=len(items))
            ui.canvas.text(count, theme.SMALL, theme.MUTED, (room.right - 76, room.top - 22), "right")
            earlier = partial(self.scroll, -fit) if first else None
            later = partial(self.scroll, fit) if first + fit < len(items) else None
            for left, label, icon, action in ((64, _("Previous"), "up", earlier), (28, _("Next"), "down", later)):
                button = Button(label, action, Style.OUTLINE, icon, icon_only=True)
                button.draw(ui, Rect(room.right - left, room.top - 36, 28, 28))
        return items[first : first + fit]
