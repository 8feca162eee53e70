"""The latest snapshot of a game of Cubes."""

from boardroom_client.games.cubes.colours import RED, WHITE, last_place
from boardroom_client.games.cubes.side_panel import Side
from boardroom_client.phrases import bot_name, said
from boardroom_protocol.answers import Snapshot
from boardroom_protocol.codec import convert
from boardroom_protocol.cubes import messages
from boardroom_protocol.cubes.views import View
from boardroom_protocol.lines import LogLine, StatusLine
from boardroom_protocol.past import PASTED_PLAYER
from boardroom_protocol.seats import Control, Seat
from boardroom_protocol.words import Text, _, pgettext, render


def name_of(seat: Seat) -> str:
    for number in (0, 1):
        if seat.player == PASTED_PLAYER.format(seat=number):
            return _("Player {number}", number=number + 1)
    return bot_name(seat.level) if seat.level else seat.name


class Scene:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.view = convert(snapshot.view, View, "view")
        self.you = snapshot.you[0] if len(snapshot.you) == 1 else None
        """None for a watcher, and for two people at one screen."""
        self.white = self.you or 0

    def is_computer(self, seat: int) -> bool:
        return self.snapshot.seats[seat].control == Control.BOT

    @property
    def strength(self) -> str | None:
        """That of the computer which the player plays against."""
        return None if self.you is None else self.snapshot.seats[1 - self.you].level

    @property
    def is_computer_thinking(self) -> bool:
        return any(map(self.is_computer, self.snapshot.waiting_on))

    def name(self, seat: int) -> str:
        return pgettext("player", "You") if seat == self.you else name_of(self.snapshot.seats[seat])

    def say(self, line: StatusLine | LogLine | Text | None) -> str:
        return said(line, self.snapshot, 24, name_of)

    def status(self) -> tuple[str, str]:
        line = self.snapshot.status_line
        return self.say(line), self.say(line.hint if line else None)

    def last_move(self) -> tuple[str, str]:
        """The opponent's, for as long as their cube is yellow."""
        place, seat = last_place(self.view), 1 - self.view.turn
        if place is None:
            return "", ""
        played = messages.COMPUTER_PLAYED if self.is_computer(seat) and self.you is not None else messages.PLAYED
        return self.say(played(name=self.name(seat), pile=place.pile)), render(messages.LEVEL(level=place.level + 1))

    def side(self, seat: int, *, is_paused: bool = False, is_past: bool = False) -> Side:
        """`is_paused` is the time in which the computer's cube is yellow. In the past, nobody thinks."""
        sitter, result = self.snapshot.seats[seat], self.view.result
        is_up = result is None and seat == self.view.turn if is_past else seat in self.snapshot.waiting_on
        if result is not None and result.draw:
            note = pgettext("side", "drew")
        elif result is not None:
            note = pgettext("side", "won") if result.winner == seat else pgettext("side", "lost")
        elif is_past and is_up:
            note = pgettext("side", "to move")
        elif sitter.stand_in:
            note = pgettext("side", "a bot plays")
        elif sitter.control == Control.ABSENT:
            note = pgettext("side", "away")
        elif is_paused:
            is_up, note = not is_up, pgettext("side", "up next") if is_up else pgettext("side", "just moved")
        elif is_up:
            note = pgettext("side", "thinking") if self.is_computer(seat) else pgettext("side", "to move")
        elif self.view.moves:
            note = pgettext("side", "moved second") if seat else pgettext("side", "moved first")
        else:
            note = pgettext("side", "moves second")
        colour, word = (WHITE, _("White")) if seat == self.white else (RED, _("Red"))
        is_program = self.is_computer(seat) or sitter.outside_bot
        return Side(self.name(seat), f"{word} · {note}", colour, is_program, is_up)
