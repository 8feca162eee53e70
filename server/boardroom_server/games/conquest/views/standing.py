"""Who has come in which place."""

from boardroom_protocol.conquest.views import Result
from boardroom_server.games.conquest.state import State


def result(state: State) -> Result | None:
    if state.ending is None:
        return None
    winners = state.ending.winners
    # A mission or the capitals can win for a side that is not the strongest.
    scores = {
        seat: (seat in winners, state.strength(*side))
        for side in state.sides_left
        for seat in side
        if not state.players[seat].resigned
    }
    ranking = sorted(scores, key=lambda seat: (scores[seat], -state.rules.side_of(seat)[0], state.strength(seat)))[::-1]
    ranked = [scores[seat] for seat in ranking]
    places = [ranked.index(each) + 1 for each in ranked]
    for together in reversed(defeats(state)):
        places += [len(ranking) + 1] * len(together)
        ranking += together
    # Mates count as one, so that the second of two teams is second.
    entrants = {(place, state.rules.side_of(seat)[0]) for place, seat in zip(places, ranking, strict=True)}
    places = [1 + sum(other < place for other, _ in entrants) for place in places]
    return Result(winners, state.ending.reason, tuple(ranking), tuple(places), state.is_drawn)


def defeats(state: State) -> list[list[int]]:
    """K36: the seats that have lost, in that order. Those who are out lose together, when their team is beaten."""
    found: list[list[int]] = []
    for count, seat in enumerate(state.losers, start=1):
        side = state.rules.side_of(seat)
        if state.players[seat].resigned:
            found.append([seat])
        if set(side) <= set(state.losers[:count]):
            found.append([member for member in side if not state.players[member].resigned])
    return [together for together in found if together]


def places(state: State) -> tuple[int, ...]:
    """By seat, in a finished game."""
    final = result(state)
    assert final is not None
    return tuple(final.places[final.ranking.index(seat)] for seat in range(len(state.players)))
