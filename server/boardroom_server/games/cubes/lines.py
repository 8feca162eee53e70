"""The status line and the log, as one reader is told them."""

from collections.abc import Sequence
from typing import assert_never

from boardroom_protocol.cubes import events, messages
from boardroom_protocol.cubes.views import View
from boardroom_protocol.lines import LogLine, StatusLine
from boardroom_protocol.messages import LEVELS
from boardroom_protocol.seats import Control
from boardroom_protocol.words import Message, Text
from boardroom_server.games.cubes.state import State
from boardroom_server.games.interface import Reader, Seats

_DROPPED = (messages.DROPPED, messages.YOU_DROPPED, messages.COMPUTER_DROPPED)
# Looking up a member of an enum is slow, and each viewer of each move comes here.
_BOT, _ABSENT = Control.BOT.value, Control.ABSENT.value


class LineWriter:
    """A watcher is never "you", and neither is one of two people at one screen."""

    __slots__ = ("_own", "_reader", "_seats", "_you")

    def __init__(self, seats: Seats, reader: Reader) -> None:
        self._seats, self._reader = seats, reader
        # A replay can be seen from a bot's seat.
        self._own = own = _persons(seats, reader.seats) if reader.is_replay else reader.seats
        self._you = own[0] if len(own) == 1 else None

    def status_line(self, view: View) -> StatusLine:
        if view.result is not None:
            seat, (text, hint) = view.result.winner, self._outcome(view.result, len(view.moves))
            return StatusLine(text.key, text.args, seat, hint)
        if not self._reader.is_replay:
            text, why = self._expected(view.turn)
            return StatusLine(text.key, text.args, view.turn, why)
        if not view.moves:
            return StatusLine(messages.EMPTY_BOARD.key)
        seat, pile = 1 - view.turn, view.moves[-1]
        text = self._played(seat, pile)
        return StatusLine(text.key, text.args, seat, messages.LEVEL(level=len(view.piles.get(pile, ()))))

    def log_lines(self, state: State, seen: Sequence[events.Event]) -> list[LogLine]:
        lines = []
        for event in seen:
            seat = event.winner if type(event) is events.Ended else getattr(event, "seat", None)
            for text in self._told(state, event):
                lines.append(LogLine(text.key, text.args, seat))
        return lines

    def _told(self, state: State, event: events.Event) -> tuple[Text, ...]:
        match event:
            case events.Dropped(seat, pile) if pile in state.piles:
                return (self._about(seat, *_DROPPED, pile=pile, level=len(state.piles[pile])),)
            case events.Dropped(seat, pile):  # A file that holds only what one player saw has no state.
                return (self._played(seat, pile),)
            case events.Began():
                return (messages.BEGAN(),)
            case events.TakeBackAsked(seat):
                return (self._about(seat, messages.ASKS_TAKE_BACK, messages.YOU_ASK_TAKE_BACK),)
            case events.TakeBackDeclined(seat):
                return (self._about(seat, messages.DECLINES, messages.YOU_DECLINE),)
            case events.TakeBackLapsed():
                return (messages.TAKE_BACK_LAPSED(),)
            case events.TakenBack(_, cubes):
                return (messages.TAKEN_BACK(count=cubes),)
            case events.SidesChanged():
                return (messages.SIDES_CHANGED(),)
            case events.StrengthSet(_, level):
                return (messages.STRENGTH_SET(level=_strength(level)),)
            case events.Ended():
                return self._outcome(event, len(state.moves))
            case _:
                assert_never(event)

    def _expected(self, seat: int) -> tuple[Text, Text | None]:
        sitter, watching = self._seats[seat], None if self._own else messages.WATCHING()
        if sitter.stand_in:
            return self._about(seat, messages.STAND_IN, messages.YOUR_STAND_IN), None
        if seat in self._own:
            return self._about(seat, messages.TO_MOVE, messages.YOUR_MOVE), None
        if sitter.control == _BOT:
            return self._about(seat, messages.THINKING, computer=messages.COMPUTER_THINKING), watching
        is_away = sitter.control == _ABSENT
        return self._about(seat, messages.WAITING_FOR), messages.THEY_ARE_AWAY() if is_away else watching

    def _outcome(self, ended: events.Ended, cubes: int) -> tuple[Text, Text]:
        if ended.winner is None:
            return messages.DRAW(), messages.BOARD_FULL()
        title = self._about(ended.winner, messages.WINS, messages.YOU_WIN, messages.COMPUTER_WINS)
        if ended.reason != events.Ending.RESIGNED:
            return title, messages.FOUR_IN_A_ROW(move=(cubes + 1) // 2)
        return title, self._about(
            1 - ended.winner, messages.RESIGNED, messages.YOU_RESIGNED, messages.COMPUTER_RESIGNED
        )

    def _played(self, seat: int, pile: str) -> Text:
        return self._about(seat, messages.PLAYED, messages.YOU_PLAYED, messages.COMPUTER_PLAYED, pile=pile)

    def _about(
        self, seat: int, named: Message, you: Message | None = None, computer: Message | None = None, **args: object
    ) -> Text:
        """A bot is "the computer" to the one who plays against it."""
        sitter = self._seats[seat]
        if you and seat == self._you:
            return Text(you.key, args)
        if computer and self._you is not None and sitter.control == _BOT:
            return Text(computer.key, args)
        name = messages.BOT(level=_strength(sitter.level)) if sitter.level else sitter.name
        return Text(named.key, {"name": name, **args})


def _persons(seats: Seats, numbers: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(number for number in numbers if seats[number].is_persons)


def _strength(level: str) -> Text | str:
    return LEVELS[level]() if level in LEVELS else level
