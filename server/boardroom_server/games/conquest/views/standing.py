"""Who has come in which place."""

from boardroom_protocol.conquest.views import Result
from boardroom_server.games.conquest.state import State


def result(state: State) -> Result | None:
    if state.ending is None:
        return None
    # A mission or the capitals can win for a player who is not the strongest.
    scores = {seat: (seat in state.ending.winners, state.strength(seat)) for seat in state.contenders}
    standing = sorted(scores, key=scores.__getitem__, reverse=True)
    ranked = [scores[seat] for seat in standing]
    places = (*(ranked.index(each) + 1 for each in ranked), *range(len(standing) + 1, len(state.players) + 1))
    return Result(
        state.ending.winners, state.ending.reason, (*standing, *reversed(state.losers)), places, state.is_drawn
    )


def places(state: State) -> tuple[int, ...]:
    """By seat, in a finished game."""
    final = result(state)
    assert final is not None
    return tuple(final.places[final.ranking.index(seat)] for seat in range(len(state.players)))
