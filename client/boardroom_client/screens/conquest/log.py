"""The game's story in lines, and the panel that shows it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from pygame import Rect

from boardroom_client.screens.conquest.scene import Scene
from boardroom_client.ui import lettering, theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.widgets import Button, Style, panel
from boardroom_protocol.conquest import events

_WIDTH = 288
_HEADER = 40
_ROW = 24


def size_in(room: Rect) -> tuple[int, int]:
    return _WIDTH, _HEADER + 12 + _ROW * (6 if room.height > 700 else 4)


@dataclass(frozen=True)
class Line:
    """Without a seat it is a heading. Lines in a row with one `topic` become one, and add up their `tally`."""

    seat: int | None
    text: str
    topic: tuple[object, ...] = ()
    tally: tuple[int, ...] = ()
    is_loss: bool = False

    @property
    def words(self) -> str:
        if self.topic[:1] == ("placed",):
            total = self.tally[0]
            return f"{'placed' if total > 0 else 'took back'} {abs(total)} {'on' if total > 0 else 'from'} {self.text}"
        return f"{self.text}, lost {self.tally[0]}" if self.tally and self.tally[0] and not self.is_loss else self.text


def line_of(event: events.Event, scene: Scene) -> Line | None:
    def short(country: int) -> str:
        return scene.map.countries[country].short_name

    match event:
        case events.Dealt(first):
            return Line(first, "won the draw to go first")
        case events.RoundBegan(number):
            return Line(None, f"Round {number}")
        case events.Placed(seat, country, count):
            return Line(seat, short(country), ("placed", seat, country), (count,))
        case events.TakenBack(seat, country, count):
            return Line(seat, short(country), ("placed", seat, country), (-count,))
        case events.RedistributionBegan(seat):
            return Line(seat, "asked to redistribute")
        case events.Rolled(seat, _, _, target):
            tally = (event.attacker_lost, event.defender_lost)
            return Line(seat, f"attacked {short(target)}", ("battle", seat, target), tally)
        case events.Conquered(seat, defender, _, target) if scene.is_you(defender):
            return Line(seat, f"took your {short(target)}", ("battle", seat, target), (0, 0), is_loss=True)
        case events.Conquered(seat, _, _, target):
            return Line(seat, f"took {short(target)}", ("battle", seat, target), (0, 0))
        case events.Moved(seat, _, target, count):
            return Line(seat, f"moved {count} to {short(target)}")
        case events.PutOut(seat, by):
            return Line(by, f"put {'you' if scene.is_you(seat) else scene.name(seat)} out")
        case events.Resigned(seat):
            return Line(seat, "resigned")
        case events.EndAnswered(seat, agree):
            return Line(seat, "agreed to end now" if agree else "chose to play on")
        case events.Ended():
            return Line(None, "The end")
    return None


class Log:
    def __init__(self, fetch_before: Callable[[int], None]) -> None:
        self._fetch_before = fetch_before
        self._records: dict[int, list[Line]] = {}
        self.lines: list[Line] = []
        self.is_open = True
        self._has_more = False
        self._scrolled = self._rows = 0

    def add(self, seq: int, happened: list[events.Event], scene: Scene) -> None:
        if happened and seq not in self._records:
            self._records[seq] = [line for event in happened if (line := line_of(event, scene))]
            before = len(self.lines)
            self._append(self._records[seq])
            if self._scrolled:
                self._scrolled += len(self.lines) - before

    def add_past(self, past: dict[int, list[events.Event]], scene: Scene, *, is_latest: bool, has_more: bool) -> None:
        if is_latest and has_more:
            # There may be a gap between what was seen before a break and this page.
            self._records = {seq: lines for seq, lines in self._records.items() if seq > min(past, default=0)}
        for seq, happened in past.items():
            self._records[seq] = [line for event in happened if (line := line_of(event, scene))]
        self.lines, self._has_more = [], has_more
        for seq in sorted(self._records):
            self._append(self._records[seq])

    def scroll(self, rows: int) -> None:
        """Backwards in time."""
        top = max(0, len(self.lines) - self._rows)
        self._scrolled = max(0, min(top, self._scrolled + rows))
        if self._scrolled == top and self._has_more and self._records:
            self._has_more = False
            self._fetch_before(min(self._records))

    def draw(self, ui: Ui, room: Rect, scene: Scene) -> None:
        canvas = ui.canvas
        rect = room if self.is_open else Rect(room.left, room.bottom - _HEADER, 96, _HEADER)
        panel(ui, rect, floats=True)
        toggle = partial(setattr, self, "is_open", not self.is_open)
        ui.place("Log", rect.move_to(height=_HEADER), toggle)
        canvas.text("Log", theme.SMALL_BOLD, theme.TEXT, (rect.left + 16, rect.top + 20))
        canvas.icon("down" if self.is_open else "up", (rect.right - 22, rect.top + 20), 16, theme.MUTED)
        if not self.is_open:
            return
        if self._scrolled:
            latest = partial(self.scroll, -self._scrolled)
            Button("Latest", latest, Style.OUTLINE).draw(ui, Rect(rect.right - 124, rect.top + 6, 80, 28))
        canvas.fill(Rect(rect.left + 1, rect.top + _HEADER - 1, rect.width - 2, 1), theme.LINE)
        self._rows = (rect.height - _HEADER) // _ROW
        end = len(self.lines) - self._scrolled
        shown = self.lines[max(0, end - self._rows) : max(0, end)]
        for number, line in enumerate(shown):
            _draw_line(
                ui,
                Rect(rect.left + 14, rect.top + _HEADER + 5 + number * _ROW, rect.width - 26, _ROW),
                line,
                scene,
            )

    def _append(self, lines: list[Line]) -> None:
        for line in lines:
            if line.topic and self.lines and self.lines[-1].topic == line.topic:
                line = replace(line, tally=tuple(map(sum, zip(self.lines.pop().tally, line.tally, strict=True))))
            if any(line.tally) or not line.topic:
                self.lines.append(line)


def _draw_line(ui: Ui, row: Rect, line: Line, scene: Scene) -> None:
    canvas = ui.canvas
    if line.seat is None:
        used = round(canvas.text(line.text.upper(), theme.CAPITALS, theme.FAINT, row.midleft))
        canvas.fill(Rect(row.left + used + 8, row.centery, row.width - used - 8, 1), theme.LINE)
        return
    name = scene.name(line.seat)
    ui.place(
        "",
        row,
        tip=f"{name} {line.words}" if lettering.width(f"{name} {line.words}", theme.SMALL) > row.width - 28 else "",
    )
    canvas.flag(scene.flag(line.seat), (row.left + 8, row.centery), 19)
    left = row.left + 22 + canvas.text(name, theme.SMALL_BOLD, theme.TEXT, (row.left + 22, row.centery), room=84) + 3
    canvas.text(
        line.words, theme.SMALL, theme.LOSS if line.is_loss else theme.MUTED, (left, row.centery), room=row.right - left
    )
