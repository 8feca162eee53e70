"""When a game's outcome is settled, and what of it goes to the ratings."""

from boardroom_protocol.base import Value
from boardroom_protocol.codec import encode
from boardroom_server.store.database import Statement
from boardroom_server.store.ratings import Result, queueing
from boardroom_server.tables.entries import Decided
from boardroom_server.tables.state import TableState


class Placing(Value, frozen=True):
    """Of a player, or of the bot of that level."""

    place: int
    player: str | None = None
    level: str | None = None
    is_program: bool = False


def decided(state: TableState) -> Decided | None:
    """Only once. Whoever has taken the game off their list comes last, and with all of them gone it is settled."""
    if not state.started or state.decided is not None:
        return None
    places, seats = state.game.places(state.position, state.seats), state.seats
    if places is None and not (state.unlisted and all(seat.player in state.unlisted for seat in seats if seat.player)):
        return None
    places = places or (1,) * len(seats)
    last = len(seats) + 1
    places = tuple(last if seat.player in state.unlisted else place for seat, place in zip(seats, places, strict=True))
    return Decided(places, state.unrated)


def result_of(state: TableState, outcome: Decided, time: float) -> list[Statement]:
    if outcome.unrated is not None or not any(seat.player for seat in state.seats):
        return []
    placings = [
        Placing(place, seat.player, None if seat.player else seat.level, seat.outside_bot)
        for seat, place in zip(state.seats, outcome.places, strict=True)
    ]
    return [queueing(Result(state.id, state.game.name, time, encode(placings)))]
