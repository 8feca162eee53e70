"""The game's log in lines."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from boardroom_client.games.conquest.model.scene import EVENTS, Scene
from boardroom_client.screens.table.chat_panel import Entry
from boardroom_client.ui import theme
from boardroom_protocol.answers import HistoryPage, PastEvents
from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.secrets import UNSEEN
from boardroom_protocol.text import counted


@dataclass(frozen=True)
class Line:
    """Without a seat it is a heading. Lines in a row with one `topic` become one, and add up their `tally`."""

    seat: int | None
    text: str
    topic: tuple[object, ...] = ()
    tally: tuple[int, ...] = ()
    is_loss: bool = False
    seq: int = 0
    is_by_stand_in: bool = False

    @property
    def words(self) -> str:
        if self.topic[:1] == ("placed",):
            total = self.tally[0]
            return f"{'placed' if total > 0 else 'took back'} {abs(total)} {'on' if total > 0 else 'from'} {self.text}"
        return f"{self.text}, lost {self.tally[0]}" if self.tally and self.tally[0] and not self.is_loss else self.text


def line_of(event: events.Event, scene: Scene) -> Line | None:
    """It names no card and no mission, because others may be looking at the same screen."""

    def short(country: int) -> str:
        return "the fog" if country == UNSEEN else scene.map.countries[country].short_name

    match event:
        case events.Dealt(first) | events.DraftBegan(first):
            return Line(first, "won the draw to go first")
        case events.RoundBegan(number):
            return Line(None, f"Round {number}")
        case events.Placed(seat, country, count):
            return Line(seat, short(country), ("placed", seat, country), (count,))
        case events.TakenBack(seat, country, count):
            return Line(seat, short(country), ("placed", seat, country), (-count,))
        case events.Claimed(seat, country):
            return Line(seat, f"claimed {short(country)}")
        case events.CapitalNamed(seat, country):
            return Line(seat, f"made {short(country)} a capital")
        case events.CardDrawn(seat):
            return Line(seat, "drew a card")
        case events.Traded(seat, _, count):
            return Line(seat, f"traded cards for {count}")
        case events.BonusPlaced(seat, country, count):
            return Line(seat, f"got {count} more on {short(country)}")
        case events.CardsTaken(seat, _, count) if count:
            return Line(seat, f"won {counted(count, 'card', 'cards')}")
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
        case events.EndLapsed():
            return Line(None, "The proposal to end has lapsed")
        case events.Ended():
            return Line(None, "The end")
    return None


class Log:
    def __init__(self, fetch_before: Callable[[int], None], scene: Scene) -> None:
        self._fetch_before = fetch_before
        self.scene = scene
        self._records: dict[int, list[Line]] = {}
        self.lines: list[Line] = []
        self._has_more = False

    def add(self, record: PastEvents) -> None:
        if record.events and record.seq not in self._records:
            self._records[record.seq] = self._lines_of(record)
            self._append(self._records[record.seq])

    def add_past(self, page: HistoryPage, *, is_latest: bool) -> None:
        if is_latest and page.more and page.records:
            # There may be a gap between what was seen before a break and this page.
            self._records = {seq: lines for seq, lines in self._records.items() if seq > page.records[0].seq}
        self._records |= {record.seq: self._lines_of(record) for record in page.records}
        self.lines, self._has_more = [], page.more
        for seq in sorted(self._records):
            self._append(self._records[seq])

    def fetch_earlier(self) -> None:
        if self._has_more and self._records:
            self._has_more = False
            self._fetch_before(min(self._records))

    def newest_first(self) -> Iterator[Entry]:
        for line in reversed(self.lines):
            if line.seat is None:
                yield Entry((line.seq, 0), "", line.text)
            else:
                name, flag = self.scene.name(line.seat), self.scene.flag(line.seat)
                name = ("Your bot" if self.scene.is_you(line.seat) else "A bot") if line.is_by_stand_in else name
                yield Entry((line.seq, 0), name, line.words, flag, theme.LOSS if line.is_loss else theme.MUTED)

    def _lines_of(self, record: PastEvents) -> list[Line]:
        lines = (line_of(event, self.scene) for event in EVENTS.read_known(record.events))
        return [replace(line, seq=record.seq, is_by_stand_in=line.seat == record.played_for) for line in lines if line]

    def _append(self, lines: list[Line]) -> None:
        for line in lines:
            if line.topic and self.lines and self.lines[-1].topic == line.topic:
                line = replace(line, tally=tuple(map(sum, zip(self.lines.pop().tally, line.tally, strict=True))))
            if any(line.tally) or not line.topic:
                self.lines.append(line)
