"""Applies events to the state. It judges nothing: stored games are loaded through it."""

from typing import Any, TypeVar, assert_never

from msgspec.structs import replace

from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.views import CLOSED, NEUTRAL, Battle, Phase
from boardroom_server.games.conquest import memory
from boardroom_server.games.conquest.state import Player, Proposal, State

T = TypeVar("T")


def evolve(state: State, event: events.Event) -> State:
    """The cases are tried in turn, so those of an ordinary turn come first."""
    match event:
        case events.Rolled() | events.Clashed():
            state = _add(_add(state, event.source, -event.attacker_lost), event.target, -event.defender_lost)
            return state if state.phase is Phase.ATTACK else _enter(state, Phase.ATTACK, event.seat)
        case events.Conquered(seat, defender, source, target, armies):
            if defender != NEUTRAL:
                state = _change(state, defender, losses=(*state.players[defender].losses, (target, seat)))
            state = replace(state, owners=_put(state.owners, target, seat), has_conquered=True)
            return _remember_conquest(_march(state, source, target, armies), event)
        case events.OccupationBegan(source, target):
            return _enter(state, Phase.OCCUPY, state.turn, Battle(source, target))
        case events.Occupied(seat, source, target, armies):
            return _enter(_march(state, source, target, armies), Phase.ATTACK, seat)
        case events.Placed(seat, country, armies):
            return _place(state, seat, country, armies, (*state.players[seat].placed, (country, armies)))
        case events.DefenceAsked(seat, _, source, target, armies, down_to):
            return _enter(state, Phase.DEFEND, seat, Battle(source, target, armies, down_to))
        case events.AttacksBegan(seat):
            return _enter(state, Phase.ATTACK, seat)
        case events.TurnBegan(seat):
            return _begin_turn(_change(_end_turn(state), seat, had_bonus=False), Phase.ATTACK, seat)
        case events.Reinforced(seat, armies):
            return _place_in_turn(state, seat, armies)
        case events.CardDrawn(seat, card):
            assert card is not None, "Only a viewer's copy lacks the card."
            drawn = state.deck.index(card.id)
            state = replace(state, deck=state.deck[:drawn] + state.deck[drawn + 1 :])
            return _change(state, seat, hand=(*state.players[seat].hand, card))
        case events.Moved(_, source, target, armies):
            return _march(replace(state, moves=state.moves + 1), source, target, armies)
        case events.CountriesClosed(countries):
            deck = tuple(sorted(set(state.deck).difference(countries)))
            return _set_aside(replace(state, board=state.board.without(countries), deck=deck), countries, CLOSED, 0)
        case events.NeutralsDrawn(countries, armies):
            return _set_aside(state, countries, NEUTRAL, armies)
        case events.Dealt(first, owners):
            dealt = tuple(armies if owner < 0 else 1 for owner, armies in zip(owners, state.armies, strict=True))
            return replace(state, first=first, turn=first, owners=owners, armies=dealt)
        case events.DraftBegan(first):
            return replace(state, first=first, turn=first, round=1)
        case events.ClaimerUp(seat):
            return _begin_turn(state, Phase.DRAFT, seat)
        case events.Claimed(seat, country):
            return _add(replace(state, owners=_put(state.owners, country, seat)), country, 1)
        case events.Delegated(seat):
            return _change(state, seat, has_delegated=True)
        case events.MissionGiven(seat, mission):
            return _change(state, seat, mission=mission)
        case events.CapitalAsked(seat):
            return _begin_turn(state, Phase.CAPITAL, seat)
        case events.CapitalNamed(seat, country):
            return _change(state, seat, capital=country)
        case events.RoundBegan(number, grants):
            state = _end_turn(state)
            players = tuple(
                replace(player, to_place=grant, placed=(), vote=None, had_bonus=False, has_delegated=False)
                for player, grant in zip(state.players, grants, strict=True)
            )
            return replace(state, round=number, players=players, redistributions=0)
        case events.PlacerUp(seat, most):
            state = state if most is None else _change(state, seat, placed=())
            return _begin_turn(state, Phase.PLACE, seat, most)
        case events.TakenBack(seat, country, armies):
            return _place(state, seat, country, -armies, _without(state.players[seat], country, armies))
        case events.AllPlaced():
            return _enter(state, Phase.VOTE, state.first)
        case events.Voted(seat, choice):
            return _change(state, seat, vote=choice)
        case events.RedistributionBegan():
            players = tuple(replace(player, vote=None) for player in state.players)
            return replace(state, players=players, redistributions=state.redistributions + 1)
        case events.TradeForced(seat):
            return _place_in_turn(state, seat, 0)
        case events.Reshuffled():
            return replace(state, deck=tuple(sorted(state.discards)), discards=())
        case events.Traded(seat, cards, armies):
            player = state.players[seat]
            hand = tuple(card for card in player.hand if card not in cards)
            state = replace(state, discards=(*state.discards, *(card.id for card in cards)), trades=state.trades + 1)
            state = replace(state, memories=memory.after_trade(state.memories, event, state.rules, state.round))
            return _change(state, seat, hand=hand, to_place=player.to_place + armies)
        case events.BonusPlaced(seat, country, armies):
            return _add(_change(state, seat, had_bonus=True), country, armies)
        case events.CardsTaken(seat, loser, _, cards):
            return _change(_change(state, loser, hand=()), seat, hand=state.players[seat].hand + cards)
        case events.PutOut(seat, by):
            return _lose(_change(state, seat, put_out_by=by), seat)
        case events.Resigned(seat):
            return _lose(_change(state, seat, resigned=True), seat)
        case events.Preferred(seat, go_on, most):
            return _change(state, seat, always_go_on=go_on, always_most=most)
        case events.EndAnswered(seat, True):
            proposal = state.proposal or Proposal(state.moment, len(state.losers))
            return replace(_change(state, seat, agrees_to_end=True), proposal=proposal)
        case events.EndAnswered() | events.EndLapsed():
            return replace(state, players=tuple(replace(p, agrees_to_end=False) for p in state.players), proposal=None)
        case events.Ended():
            return replace(_enter(state, Phase.OVER, state.turn), ending=event)
        case _:
            assert_never(event)


def _put(values: tuple[T, ...], position: int, value: T) -> tuple[T, ...]:
    changed = list(values)
    changed[position] = value
    return tuple(changed)


def _set_aside(state: State, countries: tuple[int, ...], owner: int, armies: int) -> State:
    owners, counts = list(state.owners), list(state.armies)
    for country in countries:
        owners[country], counts[country] = owner, armies
    return replace(state, owners=tuple(owners), armies=tuple(counts))


def _remember_conquest(state: State, event: events.Conquered) -> State:
    if not state.memories:
        return state
    shown = {c: (state.owners[c], state.armies[c], state.round) for c in state.board.surroundings[event.target]}
    return replace(state, memories=memory.after_conquest(state.memories, event, state.rules, shown))


def _end_turn(state: State) -> State:
    return replace(_change(state, state.turn, losses=()), moves=0) if state.is_in_turn else state


def _enter(state: State, phase: Phase, turn: int, battle: Battle | None = None) -> State:
    return replace(state, phase=phase, turn=turn, battle=battle, prompt=state.prompt + 1, places_in_turn=False)


def _begin_turn(state: State, phase: Phase, seat: int, quota: int | None = None) -> State:
    state = replace(state, turns_begun=state.turns_begun + 1, turn_prompt=state.prompt + 1)
    return _enter(replace(state, quota=quota, has_conquered=False), phase, seat)


def _place_in_turn(state: State, seat: int, armies: int) -> State:
    return replace(_enter(_change(state, seat, to_place=armies, placed=()), Phase.PLACE, seat), places_in_turn=True)


def _change(state: State, seat: int, **changes: Any) -> State:
    return replace(state, players=_put(state.players, seat, replace(state.players[seat], **changes)))


def _add(state: State, country: int, armies: int) -> State:
    return replace(state, armies=_put(state.armies, country, state.armies[country] + armies))


def _march(state: State, source: int, target: int, armies: int) -> State:
    return _add(_add(state, source, -armies), target, armies)


def _place(state: State, seat: int, country: int, armies: int, placed: tuple[tuple[int, int], ...]) -> State:
    return _add(_change(state, seat, to_place=state.players[seat].to_place - armies, placed=placed), country, armies)


def _without(player: Player, country: int, armies: int) -> tuple[tuple[int, int], ...]:
    """The player's placings, less the latest `armies` on that country."""
    kept = []
    for where, placed in reversed(player.placed):
        taken = min(armies, placed) if where == country else 0
        armies -= taken
        if placed > taken:
            kept.append((where, placed - taken))
    return tuple(reversed(kept))


def _lose(state: State, seat: int) -> State:
    if seat in state.losers:
        return state
    return replace(_change(state, seat, lost_in=state.round, agrees_to_end=False), losers=(*state.losers, seat))
