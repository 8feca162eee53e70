"""K3-K5 and K23: placing armies, taking them back, and the vote on a redistribution."""

from typing import assert_never

from boardroom_protocol.conquest import intents
from boardroom_protocol.conquest.events import AttacksBegan, Placed, RedistributionBegan, TakenBack, Voted
from boardroom_protocol.conquest.views import Phase
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.text import counted
from boardroom_server.games.conquest.placement.seen_position import position_of
from boardroom_server.games.conquest.placement.strategy import plan_placing
from boardroom_server.games.conquest.rules import cards
from boardroom_server.games.conquest.rules.people import MOST_REDISTRIBUTIONS, may_redistribute, silent_voters
from boardroom_server.games.conquest.rules.play import Play, illegal
from boardroom_server.games.conquest.rules.rounds import begin_turns, call_placer
from boardroom_server.games.conquest.state import State
from boardroom_server.games.interface import Seats


def decide_placing(play: Play, seat: int, intent: intents.PlacingIntent) -> None:
    state = play.state
    player = state.players[seat]
    match intent:
        case intents.Place(country, armies):
            _place(play, seat, country, armies)
        case intents.Trade(numbers):
            cards.trade(play, seat, numbers)
        case intents.TakeBack(country, armies):
            _take_back(play, seat, country, armies)
        case intents.Undo():
            if not player.placed:
                raise illegal("You have placed nothing yet, so there is nothing to undo.")
            play.emit(TakenBack(seat, *player.placed[-1]))
        case intents.NextPlayer():
            _check_traded(state, seat)
            if state.placeable:
                raise illegal(f"Place your {_armies(state.placeable)} first.")
            if state.places_in_turn:
                play.emit(AttacksBegan(seat))
            else:
                call_placer(play, state.still_to_come)
        case _:
            assert_never(intent)


def place_for(play: Play, seat: int) -> None:
    """K17. It trades only what must be traded: when to cash in a set is the player's own choice."""
    while cards.must_trade(play.state, seat):
        cards.trade(play, seat, cards.trade_offers(play.state, seat)[0].cards)
    _check_armies_left(play.state, 1)
    for country, armies in plan_placing(position_of(play.state, seat), play.state.placeable):
        _place(play, seat, country, armies)


def _armies(count: int) -> str:
    return counted(count, "army", "armies")


def _check_traded(state: State, seat: int) -> None:
    if cards.must_trade(state, seat):
        raise illegal(f"You hold {len(state.players[seat].hand)} cards, so you must trade a set first.")


def _check_armies_left(state: State, armies: int) -> None:
    left = state.placeable
    if not left:
        way_on = "go on to attack" if state.places_in_turn else "end with Next player"
        raise illegal(f"All your armies are down. Take some back, or {way_on}.")
    if armies > left:
        raise illegal(f"You have only {_armies(left)} left to place{' this time round' if state.is_rotating else ''}.")


def _place(play: Play, seat: int, country: int, armies: int) -> None:
    play.check_own(seat, country, "Place armies on your own countries.")
    _check_traded(play.state, seat)
    _check_armies_left(play.state, armies)
    play.emit(Placed(seat, country, armies))
    if play.state.is_opening and not play.state.placeable:
        call_placer(play, play.state.still_to_come)


def _take_back(play: Play, seat: int, country: int, armies: int) -> None:
    play.check_own(seat, country, "Take armies back from your own countries.")
    placed = play.state.players[seat].placed_by_country[country]
    if armies > placed:
        amount = f"only {_armies(placed)}" if placed else "nothing"
        raise illegal(f"You put {amount} on {play.name_of(country)} in this placing. No more can come back.")
    play.emit(TakenBack(seat, country, armies))


def armies_are_down(state: State, seat: int) -> bool:
    """In a placing that ends with a vote."""
    if state.phase is Phase.PLACE and not state.places_in_turn and not state.rules.reinforces_each_turn:
        return seat not in state.still_to_come and not state.players[seat].to_place
    return state.phase is Phase.VOTE


def open_choices(state: State, seats: Seats, seat: int) -> tuple[str, ...]:
    if not armies_are_down(state, seat) or seat not in state.contenders or not may_redistribute(state, seats):
        return ()
    return tuple(choice for choice in ("go_on", "redistribute") if choice != state.players[seat].vote)


def vote(play: Play, seat: int, choice: str) -> None:
    state = play.state
    if state.rules.reinforces_each_turn:
        raise illegal("There is no vote at this table: each player places at the start of their own turn.")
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
        begin_turns(play)
    elif asker is not None:
        play.emit(RedistributionBegan(asker))
        call_placer(play, state.order)
    elif timed_out or not silent_voters(state, play.seats):
        begin_turns(play)
