"""The entry to the rules: who may ask for what and when, and what then follows by itself."""

from typing import assert_never

from msgspec.structs import replace

from boardroom_protocol import messages as table_messages
from boardroom_protocol.conquest import events, intents, messages
from boardroom_protocol.conquest.views import Battle, Phase
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import DEFAULT_LEVEL, Control
from boardroom_server.games.conquest import dice, fog
from boardroom_server.games.conquest.rules import agreement, battle, cards, dealing, goals, people, placing
from boardroom_server.games.conquest.rules.play import Play, illegal

_HavingASay = intents.Vote | intents.Prefer | intents.Resign | intents.EndNow


def decide(play: Play, seat: int, intent: intents.Intent) -> None:
    _check_in_game(play, seat, intent)
    match intent:
        case intents.PlaceForMe(rest):
            _play_for(play, seat, rest=rest)
        case intents.Claim(country):
            _check_up(play, seat, Phase.DRAFT)
            dealing.claim(play, seat, country)
        case intents.NameCapital(country):
            _check_up(play, seat, Phase.CAPITAL)
            dealing.name_capital(play, seat, country)
        case intents.Place() | intents.TakeBack() | intents.Undo() | intents.NextPlayer() | intents.Trade():
            _check_up(play, seat, Phase.PLACE)
            placing.decide_placing(play, seat, intent)
        case intents.Vote(choice):
            placing.vote(play, seat, choice)
        case intents.Attack() | intents.Blitz() | intents.Move() | intents.EndTurn():
            if people.may_go_on_by_playing(play.state, play.seats, seat):
                play.emit(events.TurnBegan(seat))
            _check_up(play, seat, Phase.ATTACK)
            battle.decide_turn(play, seat, intent)
        case intents.Defend(armies):
            battle.defend(play, _battle_for(play, seat, Phase.DEFEND), armies)
        case intents.Occupy(armies):
            battle.occupy(play, _battle_for(play, seat, Phase.OCCUPY), armies)
        case intents.Prefer():
            _prefer(play, seat, intent)
        case intents.Resign():
            _resign(play, seat)
        case intents.EndNow(agree):
            agreement.answer(play, seat, agree)
        case _:
            assert_never(intent)
    settle(play)


def settle(play: Play, *, timed_out: bool = False) -> None:
    """Plays on until somebody has a choice to make."""
    while play.state.phase is not Phase.OVER:
        state = play.state
        if victory := goals.victory(state):
            play.emit(victory)
        elif agreement.has_lapsed(play):
            play.emit(events.EndLapsed())
        elif agreement.is_reached(play):
            play.emit(goals.by_score(state, events.Ending.AGREED))
        elif state.is_rotating and state.players[state.turn].has_delegated:
            _play_delegated(play)
        elif state.phase is Phase.ATTACK and len(state.players[state.turn].hand) >= cards.OVERFULL_HAND:
            play.emit(events.TradeForced(state.turn))
        elif state.phase is Phase.VOTE:
            placing.count_votes(play, timed_out=timed_out)
        elif (
            state.phase is Phase.DEFEND
            and state.battle
            and not people.chooses_defence(state, play.seats, state.owners[state.battle.target])
        ):
            battle.fight(play, state.battle, dice.MOST_DEFENDERS)
        if play.state is state:
            return


def _play_for(play: Play, seat: int, *, rest: bool) -> None:
    state = play.state
    is_choice = state.phase in (Phase.DRAFT, Phase.CAPITAL)
    _check_up(play, seat, state.phase if is_choice else Phase.PLACE)
    if rest:
        if not state.is_rotating:
            raise illegal(messages.CANNOT_DELEGATE())
        play.emit(events.Delegated(seat))
    elif is_choice:
        dealing.choose_for(play, seat)
    else:
        placing.place_for(play, seat)


def _play_delegated(play: Play) -> None:
    state = play.state
    if state.phase is Phase.DRAFT:
        dealing.choose_for(play, state.turn)
    elif all(player.has_delegated or not player.to_place for player in state.players):
        # Nobody is left to answer each three, and hundreds of plans in one request would hold up the server.
        dealing.place_for_everyone(play)
    else:
        placing.place_for(play, state.turn)


def _check_in_game(play: Play, seat: int, intent: intents.Intent) -> None:
    state = play.state
    if state.phase is Phase.OVER:
        raise Refusal(Code.GAME_OVER, table_messages.GAME_OVER())
    if seat not in state.owners and state.phase is not Phase.DRAFT:
        raise illegal(messages.NO_COUNTRY_LEFT())
    if state.players[seat].resigned and isinstance(intent, _HavingASay):
        raise illegal(messages.HAS_RESIGNED())


def _check_up(play: Play, seat: int, phase: Phase) -> None:
    state = play.state
    awaited = people.awaited(state, play.seats)
    if seat not in awaited:
        seen = fog.seen_phase(state, seat)
        names = [play.seats[other].name for other in (awaited if seen is state.phase else [state.turn])]
        raise Refusal(Code.NOT_YOUR_TURN, messages.WAIT_FOR[seen](names=names))
    if state.phase is not phase:
        raise Refusal(Code.WRONG_PHASE, messages.NOT_NOW[state.phase]())


def _battle_for(play: Play, seat: int, phase: Phase) -> Battle:
    _check_up(play, seat, phase)
    assert play.state.battle is not None
    return play.state.battle


def _prefer(play: Play, seat: int, intent: intents.Prefer) -> None:
    player = play.state.players[seat]
    go_on = player.always_go_on if intent.always_go_on is None else intent.always_go_on
    most = player.always_most if intent.always_most is None else intent.always_most
    play.emit(events.Preferred(seat, go_on, most))


def _resign(play: Play, seat: int) -> None:
    play.emit(events.Resigned(seat))
    if len(play.state.sides_left) > 1:
        seats = list(play.seats)
        seats[seat] = replace(seats[seat], control=Control.BOT.value, level=DEFAULT_LEVEL)
        play.reseat(tuple(seats))
