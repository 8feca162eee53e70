"""K3-K5 and K23: placing armies, taking them back, and the vote on a redistribution."""

from typing import assert_never

from boardroom_protocol.conquest import intents, messages
from boardroom_protocol.conquest.events import AttacksBegan, Placed, RedistributionBegan, TakenBack, Voted
from boardroom_protocol.conquest.views import Phase
from boardroom_protocol.refusals import Code, Refusal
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
                raise illegal(messages.NOTHING_TO_UNDO())
            play.emit(TakenBack(seat, *player.placed[-1]))
        case intents.NextPlayer():
            _check_traded(state, seat)
            if state.placeable:
                raise illegal(messages.PLACE_FIRST(count=state.placeable))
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


def _check_traded(state: State, seat: int) -> None:
    if cards.must_trade(state, seat):
        raise illegal(messages.TRADE_FIRST(count=len(state.players[seat].hand)))


def _check_armies_left(state: State, armies: int) -> None:
    left = state.placeable
    if not left:
        raise illegal(messages.ALL_DOWN_IN_TURN() if state.places_in_turn else messages.ALL_DOWN())
    if armies > left:
        raise illegal((messages.TOO_FEW_THIS_TIME if state.is_rotating else messages.TOO_FEW_LEFT)(count=left))


def _place(play: Play, seat: int, country: int, armies: int) -> None:
    _check_traded(play.state, seat)
    _check_armies_left(play.state, armies)  # First: with all armies down, a click on an enemy is meant as an attack.
    play.check_own_side(seat, country, messages.PLACE_ON_OWN, messages.PLACE_ON_TEAMS)
    play.emit(Placed(seat, country, armies))
    if play.state.is_opening and not play.state.placeable:
        call_placer(play, play.state.still_to_come)


def _take_back(play: Play, seat: int, country: int, armies: int) -> None:
    play.check_own_side(seat, country, messages.TAKE_BACK_FROM_OWN, messages.TAKE_BACK_FROM_OWN)
    placed = play.state.players[seat].placed_by_country[country]
    if armies > placed:
        cause = messages.PLACED_FEWER if placed else messages.PLACED_NOTHING
        raise illegal(cause(country=play.name_of(country), count=placed))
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
        raise illegal(messages.NO_VOTE_HERE())
    if not armies_are_down(state, seat):
        raise Refusal(Code.WRONG_PHASE, messages.VOTE_TOO_EARLY())
    if not may_redistribute(state, play.seats):
        raise illegal(messages.NO_MORE_VOTES(most=MOST_REDISTRIBUTIONS))
    if choice == state.players[seat].vote:
        raise illegal(messages.ALREADY_VOTED())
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
