"""Who is at the open table, and what they have said."""

import time

from msgspec.structs import replace

from boardroom_protocol.answers import Attendee, Chat, ChatLine, Presence
from boardroom_protocol.text import MAX_CHAT_LENGTH, MAX_NAME_LENGTH, plain

_MOST_LINES = 300
_MOST_PEOPLE = 500


class Company:
    def __init__(self) -> None:
        self.lines: list[ChatLine] = []
        self.people: dict[str, Attendee] = {}
        self.grace_ends: dict[str, float] = {}

    def hear(self, news: Chat | Presence) -> None:
        if isinstance(news, Presence):
            self.people = {each.player: replace(each, name=_name(each.name)) for each in news.people[:_MOST_PEOPLE]}
            self.grace_ends = {player: time.monotonic() + left for player, left in news.grace_left.items()}
            return
        # After a break the server sends the latest lines again.
        latest = self.lines[-1].number if self.lines else 0
        new = (line for line in news.lines[-_MOST_LINES:] if line.number > latest)
        self.lines += [replace(line, name=_name(line.name), text=plain(line.text[:MAX_CHAT_LENGTH])) for line in new]
        del self.lines[:-_MOST_LINES]


def _name(text: str) -> str:
    return plain(text[:MAX_NAME_LENGTH])
