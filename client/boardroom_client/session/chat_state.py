"""Who is at the open table, and what they have said."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from cachetools import FIFOCache
from msgspec.structs import replace

from boardroom_client.phrases import seat_name, shortened
from boardroom_protocol.answers import Attendee, Chat, ChatLine, Pointed, Presence, PrivateChat, PrivateLine, Snapshot
from boardroom_protocol.seats import Control, Seat, StandIn, Status
from boardroom_protocol.text import MAX_CHAT_LENGTH, MAX_NAME_LENGTH, plain
from boardroom_protocol.words import _

_MOST_LINES = 300
_MOST_PEOPLE = 500
Line = ChatLine | PrivateLine


@dataclass(frozen=True)
class Recipient:
    """Whom a line is for, unless it is for everyone: that player, or without one the team."""

    player: str | None = None
    name: str = ""


@dataclass(frozen=True)
class Note:
    """What became of the person in a seat."""

    seq: int
    seat: Seat
    words: Callable[[], str]
    """Asked when it is drawn, since the language may change."""


class ChatState:
    def __init__(self) -> None:
        self.lines: list[ChatLine] = []
        self.private_lines = FIFOCache[str, PrivateLine](_MOST_LINES)
        self.received_at = FIFOCache[int | str, float](_MOST_LINES)
        """When the lines came that came one by one, by `key_of`."""
        self.recipient: Recipient | None = None
        """Only the player changes it, so that no line meant for one ever goes to all."""
        self.wants_to_type = False
        self.read: set[int | str] = set()
        self.is_open: bool | None = None
        """None until the player folds or unfolds the panel. Like `read`, it outlasts a screen."""
        self.points = FIFOCache[str, tuple[Pointed, float]](_MOST_PEOPLE)
        """Where each player has last pointed, and when."""
        self.notes: deque[Note] = deque(maxlen=_MOST_LINES)
        self.people: dict[str, Attendee] = {}
        self.grace_ends: dict[str, float] = {}

    @property
    def all_lines(self) -> list[Line]:
        """In the order in which they were said."""
        lines: list[Line] = [*self.lines, *self.private_lines.values()]
        return sorted(lines, key=lambda line: line.number if isinstance(line, ChatLine) else line.after)

    def on_update(self, update: Chat | PrivateChat | Pointed | Presence) -> None:
        if isinstance(update, Pointed):
            self.points[update.player] = (update, time.monotonic())
            return
        if isinstance(update, PrivateChat):
            self._add_private(update.lines[-_MOST_LINES:])
            return
        if isinstance(update, Presence):
            self.people = {each.player: replace(each, name=_name(each.name)) for each in update.people[:_MOST_PEOPLE]}
            self.grace_ends = {player: time.monotonic() + left for player, left in update.grace_left.items()}
            return
        # After a break the server sends the latest lines again.
        latest = self.lines[-1].number if self.lines else 0
        new = (line for line in update.lines[-_MOST_LINES:] if line.number > latest)
        self.lines += [replace(line, name=_name(line.name), text=plain(line.text[:MAX_CHAT_LENGTH])) for line in new]
        del self.lines[:-_MOST_LINES]
        if len(update.lines) == 1 and self.people:
            self.received_at[update.lines[0].number] = time.monotonic()

    def _add_private(self, lines: tuple[PrivateLine, ...]) -> None:
        for line in lines:
            if line.id not in self.private_lines:
                text = plain(line.text[:MAX_CHAT_LENGTH])
                self.private_lines[line.id] = replace(
                    line, name=_name(line.name), to_name=_name(line.to_name), text=text
                )
                if len(lines) == 1 and self.people:
                    self.received_at[line.id] = time.monotonic()

    def note_changes(self, before: Snapshot, now: Snapshot) -> None:
        if before.status == now.status == Status.PLAYING:
            changes = ((new, _change(old, new)) for old, new in zip(before.seats, now.seats, strict=False))
            self.notes.extend(Note(now.seq, seat, words) for seat, words in changes if words)


def key_of(line: Line) -> int | str:
    return line.number if isinstance(line, ChatLine) else line.id


def _change(old: Seat, new: Seat) -> Callable[[], str] | None:
    def name(seat: Seat = new) -> str:
        return shortened(seat_name(seat), 12)

    if old.player != new.player:
        if old.flag != new.flag:  # When two change sides, the flags go along.
            return None
        if old.name == new.name:
            return lambda: _("{name} is on another device", name=name())
        return lambda: _("{name} took over from {other}", name=name(), other=name(old))
    if new.stand_in == StandIn.CLOCK != old.stand_in:
        return lambda: _("{name} ran out of time", name=name())
    if new.stand_in and new.stand_in != old.stand_in:
        return lambda: _("{name} is played by a bot", name=name())
    if new.control == Control.ABSENT != old.control:
        return lambda: _("{name} is away", name=name())
    is_back = new.is_attended and not old.is_attended and old.stand_in != StandIn.CLOCK
    return (lambda: _("{name} is back", name=name())) if is_back else None


def _name(text: str) -> str:
    return plain(text[:MAX_NAME_LENGTH])
