"""Who has come in which place."""

from boardroom_protocol.conquest.events import Ending
from boardroom_protocol.conquest.views import Result
from boardroom_server.games.conquest.state import State
from boardroom_server.games.interface import Seats


def result(state: State) -> Result | None:
    if state.ending is None:
        return None
    # A mission or the capitals can win for a player who is not the strongest.
    scores = {seat: (seat in state.ending.winners, state.strength(seat)) for seat in state.contenders}
    standing = sorted(scores, key=scores.__getitem__, reverse=True)
    ranked = [scores[seat] for seat in standing]
    places = (*(ranked.index(each) + 1 for each in ranked), *range(len(standing) + 1, len(state.players) + 1))
    return Result(state.ending.winners, state.ending.reason, (*standing, *reversed(state.losers)), places)


def settled_places(state: State, seats: Seats) -> tuple[int, ...] | None:
    """Also once the last person has lost: the bots may never be watched to the end."""
    if state.ending is None and not state.losers:
        return None
    people = [number for number, seat in enumerate(seats) if seat.player]
    losers = state.losers
    alive = [seat for seat in people if seat not in losers]
    # Bots are not asked, so the last person could otherwise stop whenever they are ahead.
    if state.ending is not None and state.ending.reason == Ending.AGREED and len(alive) == 1:
        losers = (*losers, *alive)
    elif (final := result(state)) is not None:
        return tuple(final.places[final.ranking.index(seat)] for seat in range(len(seats)))
    if not people or not set(people) <= set(losers):
        return None
    return tuple(len(seats) - losers.index(seat) if seat in losers else 1 for seat in range(len(seats)))
