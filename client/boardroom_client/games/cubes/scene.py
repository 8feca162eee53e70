"""The latest snapshot of a game of Cubes, and the words for it."""

from dataclasses import replace

from boardroom_client.games.cubes.colours import RED, WHITE, last_place
from boardroom_client.games.cubes.side_panel import Side
from boardroom_client.phrases import bot_name, shortened
from boardroom_protocol.answers import Snapshot
from boardroom_protocol.codec import convert
from boardroom_protocol.cubes.events import Ending
from boardroom_protocol.cubes.views import View
from boardroom_protocol.seats import Control, Seat


def name_of(seat: Seat) -> str:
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
        return "You" if seat == self.you else name_of(self.snapshot.seats[seat])

    def subject(self, seat: int) -> str:
        """The name as a sentence begins with it, short enough for the rest to show."""
        return "The computer" if self.is_computer(seat) and self.you is not None else shortened(self.name(seat), 24)

    def side(self, seat: int, *, is_paused: bool = False) -> Side:
        """`is_paused` is the time in which the computer's cube is yellow."""
        colour, word = (WHITE, "White") if seat == self.white else (RED, "Red")
        is_up, result = seat in self.snapshot.waiting_on, self.view.result
        if result is not None:
            note = "drew" if result.winner is None else "won" if result.winner == seat else "lost"
        elif self.snapshot.seats[seat].stand_in:
            note = "a bot plays"
        elif self.snapshot.seats[seat].control == Control.ABSENT:
            note = "away"
        elif is_paused:
            is_up, note = not is_up, "up next" if is_up else "just moved"
        elif is_up:
            note = "thinking" if self.is_computer(seat) else "to move"
        else:
            note = "moves second" if not self.view.moves else "moved first" if seat == 0 else "moved second"
        is_program = self.is_computer(seat) or self.snapshot.seats[seat].outside_bot
        return Side(self.name(seat), f"{word} · {note}", colour, is_program, is_up)

    def past_side(self, seat: int) -> Side:
        """In a replay nobody thinks, or is awaited."""
        side, is_up = self.side(seat), self.view.result is None and seat == self.view.turn
        return replace(side, note=f"{side.note.partition(' ')[0]} · to move", is_up=True) if is_up else side

    def outcome(self) -> tuple[str, str]:
        result = self.view.result
        if result is None or result.winner is None:
            return "A draw", "The board is full, with no line."
        title = "You win!" if result.winner == self.you else f"{self.subject(result.winner)} wins"
        if result.reason == Ending.RESIGNED:
            return title, f"{self.subject(1 - result.winner)} resigned."
        return title, f"Four in a row, in move {(len(self.view.moves) + 1) // 2}."

    def last_move(self) -> tuple[str, str]:
        place = last_place(self.view)
        if place is None:
            return "", ""
        return f"{self.subject(1 - self.view.turn)} played {place.pile}", f"level {place.level + 1}"

    def expected(self) -> tuple[str, str]:
        seat = self.view.turn
        name = shortened(self.name(seat), 24)
        if self.snapshot.seats[seat].stand_in:
            return f"A bot is moving for {'you' if seat == self.you else name}", ""
        if seat in self.snapshot.you:
            return "Your move" if seat == self.you else f"{name} to move", "Click a lit field on the right"
        if self.snapshot.seats[seat].control == Control.ABSENT:
            return f"Waiting for {name}", "They are away"
        title = f"{self.subject(seat)} is thinking…" if self.is_computer(seat) else f"Waiting for {name}"
        return title, "" if self.snapshot.you else "You are watching"
