"""K13, K27, K29, K36 and K39: the ways to win."""

from collections.abc import Iterable

from boardroom_protocol.conquest.events import Ended, Ending
from boardroom_protocol.conquest.options import Rules
from boardroom_server.games.conquest.rules import missions
from boardroom_server.games.conquest.state import State


def victory(state: State) -> Ended | None:
    """The end, if a side has won outright."""
    if state.rules.goal == "world" and not state.losers:  # Asked after every step of a move.
        return None
    sides, seat = state.sides_left, state.turn
    if len(sides) == 1:
        return _won_by(state, sides, Ending.LAST_ONE_LEFT)
    if state.rules.goal == "share" and state.round >= missions.FIRST_ROUND_JUDGED:
        needed = winning_share(state.rules, len(state.owners))
        if leaders := [side for side in sides if state.strength(*side)[0] >= needed]:
            return _won_by(state, leaders, Ending.SHARE)
    if not state.is_in_turn or (side := state.rules.side_of(seat)) not in sides:
        return None
    if missions.is_met(state, seat):
        return _won_by(state, [side], Ending.MISSION)
    if all(player.capital is not None and state.owners[player.capital] in side for player in state.players):
        return _won_by(state, [side], Ending.CAPITALS)
    return None


def winning_share(rules: Rules, map_size: int) -> int:
    """In countries."""
    return -(-rules.share * (map_size - rules.closed) // 100)


def by_score(state: State, reason: Ending) -> Ended:
    """Most countries wins, then most armies; sides that are equal on both share a draw."""
    scores = {side: state.strength(*side) for side in state.sides_left}
    return _won_by(state, [side for side, score in scores.items() if score == max(scores.values())], reason)


def _won_by(state: State, sides: Iterable[tuple[int, ...]], reason: Ending) -> Ended:
    """A side's fallen members win with it, but not those who resigned."""
    winners = sorted(seat for side in sides for seat in side if not state.players[seat].resigned)
    return Ended(tuple(winners), reason.value)
