"""Whom the game waits for, given who controls the seats."""

from boardroom_protocol.conquest.views import NEUTRAL, Phase
from boardroom_server.games.conquest.rules import missions
from boardroom_server.games.conquest.state import State
from boardroom_server.games.interface import Seats

VOTE_SECONDS = 10.0
MOST_REDISTRIBUTIONS = 3


def living_people(state: State, seats: Seats) -> list[int]:
    return [seat for seat in state.contenders if seats[seat].is_persons]


def has_living_people(state: State, seats: Seats) -> bool:
    return any(seat.is_persons for number, seat in enumerate(seats) if number not in state.losers)


def at_several_screens(state: State, seats: Seats) -> bool:
    return len({seats[seat].player for seat in living_people(state, seats)}) > 1


def may_redistribute(state: State, seats: Seats) -> bool:
    """K5."""
    return state.redistributions < MOST_REDISTRIBUTIONS or not at_several_screens(state, seats)


def silent_voters(state: State, seats: Seats) -> list[int]:
    """K4: bots, the absent and those who always go on are not asked."""
    return [
        seat
        for seat in state.contenders
        if seats[seat].is_attended and state.players[seat].vote is None and not state.players[seat].always_go_on
    ]


def may_go_on_by_playing(state: State, seats: Seats, seat: int) -> bool:
    """K4: alone against bots, the first act of the turn is the vote."""
    if state.phase is not Phase.VOTE or living_people(state, seats) != [seat]:
        return False
    # Then it is no attack that follows the vote, but the naming of a capital, or the win.
    if state.awaits_capitals or missions.is_met(state, seat):
        return False
    return seat == next(other for other in state.order if other in state.owners)


def chooses_defence(state: State, seats: Seats, seat: int) -> bool:
    """K8: the others use the most."""
    return seat != NEUTRAL and seats[seat].is_attended and not state.players[seat].always_most


def awaited(state: State, seats: Seats) -> tuple[int, ...]:
    if state.phase in (Phase.WAITING, Phase.OVER):
        return ()
    if state.phase is Phase.VOTE:
        return tuple(silent_voters(state, seats))
    if state.phase is Phase.DEFEND and state.battle:
        return (state.owners[state.battle.target],)
    return (state.turn,)
