"""Plays moves that are written in a game's notation."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any, NamedTuple

from boardroom_protocol import messages
from boardroom_protocol.base import Tagged
from boardroom_protocol.chance import Chance
from boardroom_protocol.refusals import Refusal
from boardroom_protocol.text import quoted
from boardroom_server.games.interface import AnyGame, Seats


class PlayedMove(NamedTuple):
    """`position` is the game's state after it."""

    seat: int
    intent: Tagged
    facts: Sequence[Tagged]
    position: Any


def play_written(game: AnyGame, position: Any, seats: Seats, text: str, chance: Chance) -> Iterator[PlayedMove]:
    """A refusal says which of the moves it is about."""
    for number, (word, intent) in enumerate(game.read_moves(text), start=1):
        seat = next(iter(game.progress(position, seats).waiting_on), 0)
        try:
            facts = game.decide(position, seats, seat, intent, chance)
        except Refusal as refusal:
            cause = messages.BAD_WRITTEN_MOVE(number=number, given=quoted(word), cause=refusal.text)
            raise Refusal(refusal.code, cause) from None
        position = reduce(game.evolve, facts, position)
        yield PlayedMove(seat, intent, facts, position)
