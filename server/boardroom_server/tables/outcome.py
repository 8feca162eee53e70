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


def decided(before: TableState, state: TableState) -> Decided | None:
    """Only once. Those who have taken the game off their lists come last, the first to go last of all."""
    if not state.started or state.decided is not None:
        return None
    places, seats, gone = state.game.places(state.position, state.seats), state.seats, state.unlisted
    if places is None and not (gone and all(seat.player in gone for seat in seats if seat.player)):
        return None
    if places is not None and before.started and before.game.places(before.position, before.seats) is not None:
        return None  # It was settled under a release without ratings.
    places = tuple(
        len(seats) + len(gone) - gone.index(seat.player) if seat.player in gone else place
        for seat, place in zip(seats, places or (1,) * len(seats), strict=True)
    )
    return Decided(places, state.unrated)


def result_of(state: TableState, outcome: Decided, time: float) -> list[Statement]:
    if outcome.unrated is not None or not any(seat.player for seat in state.seats):
        return []
    placings = [
        Placing(place, seat.player, None if seat.player else seat.level, seat.outside_bot)
        for seat, place in zip(state.seats, outcome.places, strict=True)
    ]
    return [queueing(Result(state.id, state.game.name, time, encode(placings)))]
