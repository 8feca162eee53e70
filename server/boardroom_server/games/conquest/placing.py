"""K3-K5: placing armies, taking them back, and the vote on a redistribution."""

from typing import assert_never

from boardroom_protocol.conquest import intents
from boardroom_protocol.conquest.events import Placed, RedistributionBegan, TakenBack, Voted
from boardroom_protocol.conquest.views import Phase
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.text import counted
from boardroom_server.games.conquest.people import MOST_REDISTRIBUTIONS, may_redistribute, silent_voters
from boardroom_server.games.conquest.play import Play, illegal
from boardroom_server.games.conquest.rounds import call_attacker, call_placer
from boardroom_server.games.conquest.state import State
from boardroom_server.games.conquest.strategy import Position, plan_placing
from boardroom_server.games.interface import Seats


def decide_placing(play: Play, seat: int, intent: intents.PlacingIntent) -> None:
    state = play.state
    player = state.players[seat]
    match intent:
        case intents.Place(country, armies):
            _place(play, seat, country, armies)
        case intents.PlaceForMe():
            _check_armies_left(state, seat, 1)
            position = Position(state.board, state.owners, state.armies, seat)
            for country, armies in plan_placing(position, player.to_place):
                _place(play, seat, country, armies)
        case intents.TakeBack(country, armies):
            _take_back(play, seat, country, armies)
        case intents.Undo():
            if not player.placed:
                raise illegal("You have placed nothing yet, so there is nothing to undo.")
            play.emit(TakenBack(seat, *player.placed[-1]))
        case intents.NextPlayer():
            if player.to_place:
                raise illegal(f"Place your {_armies(player.to_place)} first.")
            call_placer(play, state.still_to_come)
        case _:
            assert_never(intent)


def _armies(count: int) -> str:
    return counted(count, "army", "armies")


def _check_armies_left(state: State, seat: int, armies: int) -> None:
    left = state.players[seat].to_place
    if not left:
        raise illegal("All your armies are down. Take some back, or end with Next player.")
    if armies > left:
        raise illegal(f"You have only {_armies(left)} left to place.")


def _place(play: Play, seat: int, country: int, armies: int) -> None:
    play.check_own(seat, country, "Place armies on your own countries.")
    _check_armies_left(play.state, seat, armies)
    play.emit(Placed(seat, country, armies))
    if play.state.is_opening and not play.state.players[seat].to_place:
        call_placer(play, play.state.still_to_come)


def _take_back(play: Play, seat: int, country: int, armies: int) -> None:
    play.check_own(seat, country, "Take armies back from your own countries.")
    placed = play.state.players[seat].placed_on(country)
    if armies > placed:
        amount = f"only {_armies(placed)}" if placed else "nothing"
        raise illegal(f"You put {amount} on {play.name_of(country)} in this placing. No more can come back.")
    play.emit(TakenBack(seat, country, armies))


def armies_are_down(state: State, seat: int) -> bool:
    if state.phase is Phase.PLACE:
        return seat not in state.still_to_come and not state.players[seat].to_place
    return state.phase is Phase.VOTE


def open_choices(state: State, seats: Seats, seat: int) -> tuple[str, ...]:
    if not armies_are_down(state, seat) or seat not in state.contenders or not may_redistribute(state, seats):
        return ()
    return tuple(choice for choice in ("go_on", "redistribute") if choice != state.players[seat].vote)


def vote(play: Play, seat: int, choice: str) -> None:
    state = play.state
    if not armies_are_down(state, seat):
        raise Refusal(Code.WRONG_PHASE, "You can vote during a placing, once your own armies are down.")
    if not may_redistribute(state, play.seats):
        raise illegal(f"There is no vote: a placing has {MOST_REDISTRIBUTIONS} redistributions at most.")
    if choice == state.players[seat].vote:
        raise illegal("You have already voted for that.")
    play.emit(Voted(seat, choice))


def count_votes(play: Play, *, timed_out: bool) -> None:
    state = play.state
    asker = next((seat for seat in state.contenders if state.players[seat].vote == "redistribute"), None)
    if not may_redistribute(state, play.seats):
        call_attacker(play, state.order)
    elif asker is not None:
        play.emit(RedistributionBegan(asker))
        call_placer(play, state.order)
    elif timed_out or not silent_voters(state, play.seats):
        call_attacker(play, state.order)
