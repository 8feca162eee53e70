"""How a settled game went for each player, and against whom. docs/after-the-game.md gives the rules."""

from typing import Literal

from boardroom_protocol.base import Value
from boardroom_protocol.player_record import PEOPLE
from boardroom_protocol.seats import DEFAULT_LEVEL, LEVELS, Status
from boardroom_server.games.interface import Seats
from boardroom_server.model.state import TableState

_STRENGTHS: dict[str, int] = {level: number for number, level in enumerate((*LEVELS, PEOPLE))}


class PlayerResult(Value, frozen=True):
    level: str
    outcome: Literal["won", "drawn", "lost", "uncounted"]


def player_results(state: TableState) -> dict[str, PlayerResult]:
    """As the game first ended: what happens after a take-back changes nothing."""
    if state.decided is not None:
        seats, places = state.seats_when_decided or state.seats, state.decided.places
    elif state.status is Status.FINISHED:  # It ended under a release without ratings.
        seats, places = state.seats, state.game.places(state.position, state.seats)
    else:
        return {}
    players = {
        number: player for number, seat in enumerate(seats) if (player := seat.player or state.removed_from.get(number))
    }
    return {player: _result(state, seats, places, players, number) for number, player in players.items()}


def _result(
    state: TableState, seats: Seats, places: tuple[int, ...], players: dict[int, str], own: int
) -> PlayerResult:
    player, sides, stakes = players[own], state.teams or range(len(seats)), state.stakes
    rivals = [number for number in range(len(seats)) if sides[number] != sides[own]]

    def strongest(weakened: dict[int, str]) -> str:
        levels = (PEOPLE if n in players else weakened.get(n) or seats[n].level or DEFAULT_LEVEL for n in rivals)
        return max(levels, key=_STRENGTHS.__getitem__)

    lead = min(places[rival] for rival in rivals) - places[own]
    if state.decided is not None and player in state.decided.given_up and stakes.unrated is None:
        return PlayerResult(strongest({}), "lost")
    may_count = stakes.reason_for(player) is None or (lead < 0 and stakes.only_loss_counts_for(player))
    if not may_count or seats[own].player is None:
        return PlayerResult(strongest({}), "uncounted")
    if lead < 0:
        return PlayerResult(strongest({}), "lost")
    return PlayerResult(strongest(state.weakened), "won" if lead else "drawn")
