"""K13: ending the game by agreement."""

from boardroom_protocol.conquest import events, messages
from boardroom_server.games.conquest.rules.people import living_people
from boardroom_server.games.conquest.rules.play import Play, illegal
from boardroom_server.games.conquest.state import State
from boardroom_server.games.interface import Seats

# Before it, a proposal never lapsed, and everybody had to agree.
_SINCE_REVISION = 3


def answer(play: Play, seat: int, agree: bool) -> None:
    players = play.state.players
    if not play.seats[seat].is_persons:
        raise illegal(messages.ONLY_PEOPLE_END())
    if agree and players[seat].agrees_to_end:
        raise illegal(messages.ALREADY_AGREED())
    if not agree and not any(player.agrees_to_end for player in players):
        raise illegal(messages.NO_PROPOSAL())
    play.emit(events.EndAnswered(seat, agree))


def has_lapsed(play: Play) -> bool:
    state = play.state
    if state.proposal is None or play.revision < _SINCE_REVISION:
        return False
    made_in, turn = state.proposal.moment
    has_lost_a_person = any(play.seats[seat].player for seat in state.losers[state.proposal.losers :])
    return has_lost_a_person or state.moment >= (made_in + 1, turn)


def yet_to_agree(state: State, seats: Seats, *, asks_all: bool = False) -> tuple[int, ...]:
    """Once two people agree, those for whom a bot stands in are not waited for."""
    living = living_people(state, seats)
    silent = [seat for seat in living if not state.players[seat].agrees_to_end]
    asks_all = asks_all or len(living) - len(silent) < 2
    return tuple(seat for seat in silent if asks_all or not seats[seat].stand_in)


def unasked(state: State, seats: Seats) -> tuple[int, ...]:
    """The seats of the sides that are still in the game only through their bots."""
    living = set(living_people(state, seats))
    return tuple(seat for side in state.sides_left if living.isdisjoint(side) for seat in side)


def is_reached(play: Play) -> bool:
    if play.state.proposal is None or not living_people(play.state, play.seats):
        return False
    return not yet_to_agree(play.state, play.seats, asks_all=play.revision < _SINCE_REVISION)
