"""K13: ending the game by agreement."""

from boardroom_protocol.conquest import events
from boardroom_server.games.conquest.rules.people import living_people
from boardroom_server.games.conquest.rules.play import Play, illegal

# Before it, a proposal never lapsed, and everybody had to agree.
_SINCE_REVISION = 3


def answer(play: Play, seat: int, agree: bool) -> None:
    players = play.state.players
    if not play.seats[seat].is_persons:
        raise illegal("Only people have a say in ending the game.")
    if agree and players[seat].agrees_to_end:
        raise illegal("You have already agreed to end the game.")
    if not agree and not any(player.agrees_to_end for player in players):
        raise illegal("Nobody has proposed to end the game.")
    play.emit(events.EndAnswered(seat, agree))


def has_lapsed(play: Play) -> bool:
    state = play.state
    if state.proposal is None or play.revision < _SINCE_REVISION:
        return False
    made_in, turn = state.proposal.moment
    has_lost_a_person = any(play.seats[seat].player for seat in state.losers[state.proposal.losers :])
    return has_lost_a_person or state.moment >= (made_in + 1, turn)


def is_reached(play: Play) -> bool:
    if play.state.proposal is None:
        return False
    living = living_people(play.state, play.seats)
    silent = [seat for seat in living if not play.state.players[seat].agrees_to_end]
    if len(living) - len(silent) >= 2 and play.revision >= _SINCE_REVISION:
        return all(play.seats[seat].stand_in for seat in silent)
    return bool(living) and not silent
