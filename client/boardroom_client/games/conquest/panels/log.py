"""The game's log in lines, as the server words them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.phrases import seat_name
from boardroom_client.screens.table.chat_rows import Entry
from boardroom_client.ui import theme
from boardroom_protocol.answers import HistoryPage, PastEvents
from boardroom_protocol.lines import LogLine, merged
from boardroom_protocol.words import _


@dataclass(frozen=True)
class Line:
    said: LogLine
    seq: int
    is_by_stand_in: bool


class Log:
    def __init__(self, fetch_before: Callable[[int], None], scene: Scene) -> None:
        self._fetch_before = fetch_before
        self.scene = scene
        self._records: dict[int, list[Line]] = {}
        self.lines: list[Line] = []
        self._has_more = False

    def add(self, record: PastEvents) -> None:
        if record.log and record.seq not in self._records:
            self._records[record.seq] = _lines_of(record)
            self._append(self._records[record.seq])

    def add_past(self, page: HistoryPage, *, is_latest: bool) -> None:
        if is_latest and page.more and page.records:
            # There may be a gap between what was seen before a break and this page.
            self._records = {seq: lines for seq, lines in self._records.items() if seq > page.records[0].seq}
        self._records |= {record.seq: _lines_of(record) for record in page.records}
        self.lines, self._has_more = [], page.more
        for seq in sorted(self._records):
            self._append(self._records[seq])

    def fetch_earlier(self) -> None:
        if self._has_more and self._records:
            self._has_more = False
            self._fetch_before(min(self._records))

    def newest_first(self) -> Iterator[Entry]:
        scene = self.scene
        for line in reversed(self.lines):
            seat, words, place = line.said.seat, scene.say(line.said), line.said.place
            country = place if place is not None and 0 <= place < len(scene.map.countries) else None
            if words and seat is None:
                yield Entry((line.seq, 0), "", words)
            elif words and seat is not None and 0 <= seat < len(scene.seats):
                stand_in = _("Your bot") if scene.is_you(seat) else _("A bot")
                # Never "You": in most languages the line's verb would then need another form.
                name = stand_in if line.is_by_stand_in else seat_name(scene.seats[seat])
                colour = theme.LOSS if line.said.is_loss else theme.MUTED
                yield Entry((line.seq, 0), name, words, scene.flag(seat), colour, spot=country)

    def _append(self, lines: list[Line]) -> None:
        for line in lines:
            if self.lines and (both := merged(self.lines[-1].said, line.said)) is not None:
                self.lines[-1:] = [replace(line, said=said) for said in both]
            else:
                self.lines.append(line)


def _lines_of(record: PastEvents) -> list[Line]:
    return [Line(said, record.seq, said.seat == record.played_for) for said in record.log]
