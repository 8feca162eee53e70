"""K13, K27 and K29: the ways to win."""

from boardroom_protocol.conquest.events import Ended, Ending
from boardroom_server.games.conquest.rules import missions
from boardroom_server.games.conquest.state import State


def victory(state: State) -> Ended | None:
    """The end, if somebody has won outright."""
    contenders, seat = state.contenders, state.turn
    if len(contenders) == 1:
        return Ended(tuple(contenders), Ending.LAST_ONE_LEFT.value)
    if not state.is_in_turn or seat not in contenders:
        return None
    if missions.is_met(state, seat):
        return Ended((seat,), Ending.MISSION.value)
    if all(player.capital is not None and state.owners[player.capital] == seat for player in state.players):
        return Ended((seat,), Ending.CAPITALS.value)
    return None


def by_score(state: State, reason: Ending) -> Ended:
    """Most countries wins, then most armies; those equal on both share a draw."""
    best = max(map(state.strength, state.contenders))
    return Ended(tuple(seat for seat in state.contenders if state.strength(seat) == best), reason.value)
