"""A line of the chat or the log, and the rows in which it is drawn."""

from dataclasses import dataclass, replace

from pygame import Rect

from boardroom_client.ui import theme
from boardroom_client.ui.canvas import badge_width
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.text import rendering

ROW = 22
_INDENT, _NAME_ROOM = 22, 84


@dataclass(frozen=True)
class Entry:
    """One without a name, a flag or `is_chat` is a heading. `place` is the seq and, for chat, the time."""

    place: tuple[int, float]
    name: str
    text: str
    flag: str | None = None
    colour: str = theme.MUTED
    is_chat: bool = False
    tag: str = ""
    spot: int | None = None
    """Where on the board it happened, such as a country's number."""
    tail_of: "Entry | None" = None
    """The whole line, in each of its rows but the first."""


def row_width(row: Entry) -> int:
    return _INDENT + round(_name_width(row) + rendering.width(row.text, theme.SMALL))


def _name_width(entry: Entry) -> float:
    tag = badge_width(entry.tag) + 5 if entry.tag else 0
    return tag + rendering.width(rendering.elided(entry.name, theme.SMALL_BOLD, _NAME_ROOM), theme.SMALL_BOLD) + 4


def rows_of(entry: Entry, width: int, most: int | None = None) -> list[Entry]:
    """The last first. The last of the `most` has all that is left. A player's line of the log takes two at most."""
    if not (entry.is_chat or entry.name) or not entry.text or most == 1:
        return [entry]
    tail = replace(entry, name="", is_chat=True, tail_of=entry)
    if not entry.is_chat:
        first, *more = rendering.wrapped(entry.text, theme.SMALL, width - _INDENT - _name_width(entry), most=2)
        return [*(replace(tail, text=line) for line in more), replace(entry, text=first)]
    first = rendering.wrapped(entry.text, theme.SMALL, width - _INDENT - _name_width(entry))[0]
    rest = rendering.wrapped(entry.text[len(first) :], theme.SMALL, width - _INDENT, most and most - 1)
    rows = [*(replace(tail, text=line) for line in reversed(rest)), replace(entry, text=first)]
    return [replace(row, text=rendering.quotation(row.text, entry.text)) for row in rows]


def from_a_start(rows: list[Entry], width: int) -> list[Entry]:
    """The last first. A line that is cut by the top edge shows its start instead of its end.

    One that fills all the rows stays as it is, or its end could never be read.
    """
    cut = rows[-1].tail_of if rows else None
    below = [row for row in rows if row.tail_of is not cut]
    return [*below, *rows_of(cut, width, len(rows) - len(below))] if cut and below else rows


def draw_row(ui: Ui, rect: Rect, row: Entry) -> None:
    canvas, left = ui.canvas, float(rect.left + _INDENT)
    if not row.name and not row.is_chat and not row.flag:
        used = round(canvas.text(row.text, theme.BADGE, theme.FAINT, rect.midleft))
        canvas.fill(Rect(rect.left + used + 8, rect.centery, rect.width - used - 8, 1), theme.LINE)
        return
    if row.flag and not row.name and not row.is_chat:
        canvas.flag(row.flag, (rect.left + 8, rect.centery), 19)
    if row.name:
        if row.flag:
            canvas.flag(row.flag, (rect.left + 8, rect.centery), 19)
        else:
            canvas.icon("eye", (rect.left + 8, rect.centery), 15, theme.MUTED)
        tag = canvas.badge(row.tag, row.colour + "33", row.colour, (left, rect.centery)) + 5 if row.tag else 0
        canvas.text(row.name, theme.SMALL_BOLD, theme.TEXT, (left + tag, rect.centery), room=_NAME_ROOM)
        left += _name_width(row)
    whole = f"{row.name} {row.text}"
    is_cut = rendering.width(row.name, theme.SMALL_BOLD) > _NAME_ROOM
    ui.place("", rect, tip=whole if is_cut or rendering.width(row.text, theme.SMALL) > rect.right - left else "")
    text = rendering.elided(row.text, theme.SMALL, rect.right - left, keeps_ending=False)
    canvas.text(text, theme.SMALL, row.colour, (left, rect.centery))
