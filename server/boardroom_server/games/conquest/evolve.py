"""Applies events to the state. It judges nothing: stored games are loaded through it."""

from typing import TypeVar, assert_never

from msgspec.structs import replace

from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.views import Battle, Phase
from boardroom_server.games.conquest.state import Player, State

T = TypeVar("T")


def evolve(state: State, event: events.Event) -> State:
    match event:
        case events.Dealt(first, owners):
            return replace(state, first=first, turn=first, owners=owners, armies=(1,) * len(owners))
        case events.RoundBegan(number, grants):
            players = tuple(
                replace(player, to_place=grant, placed=(), vote=None)
                for player, grant in zip(state.players, grants, strict=True)
            )
            return replace(state, round=number, players=players, redistributions=0)
        case events.PlacerUp(seat):
            return _begin_turn(state, Phase.PLACE, seat)
        case events.Placed(seat, country, armies):
            return _place(state, seat, country, armies, (*state.players[seat].placed, (country, armies)))
        case events.TakenBack(seat, country, armies):
            return _place(state, seat, country, -armies, _without(state.players[seat], country, armies))
        case events.AllPlaced():
            return _enter(state, Phase.VOTE, state.first)
        case events.Voted(seat, choice):
            return _with_player(state, seat, replace(state.players[seat], vote=choice))
        case events.RedistributionBegan():
            players = tuple(replace(player, vote=None) for player in state.players)
            return replace(state, players=players, redistributions=state.redistributions + 1)
        case events.TurnBegan(seat):
            return _begin_turn(state, Phase.ATTACK, seat)
        case events.DefenceAsked(seat, _, source, target, armies, down_to):
            return _enter(state, Phase.DEFEND, seat, Battle(source, target, armies, down_to))
        case events.Rolled():
            state = _add(_add(state, event.source, -event.attacker_lost), event.target, -event.defender_lost)
            return state if state.phase is Phase.ATTACK else _enter(state, Phase.ATTACK, event.seat)
        case events.Conquered(seat, _, source, target, armies):
            return _march(replace(state, owners=_put(state.owners, target, seat)), source, target, armies)
        case events.OccupationBegan(source, target):
            return _enter(state, Phase.OCCUPY, state.turn, Battle(source, target))
        case events.Occupied(seat, source, target, armies):
            return _enter(_march(state, source, target, armies), Phase.ATTACK, seat)
        case events.Moved(_, source, target, armies):
            return _march(state, source, target, armies)
        case events.PutOut(seat):
            return _lose(state, seat)
        case events.Resigned(seat):
            return _lose(_with_player(state, seat, replace(state.players[seat], resigned=True)), seat)
        case events.Preferred(seat, go_on, most):
            player = replace(state.players[seat], always_go_on=go_on, always_most=most)
            return _with_player(state, seat, player)
        case events.EndAnswered(seat, agree):
            if agree:
                return _with_player(state, seat, replace(state.players[seat], agrees_to_end=True))
            return replace(state, players=tuple(replace(p, agrees_to_end=False) for p in state.players))
        case events.Ended():
            return replace(_enter(state, Phase.OVER, state.turn), ending=event)
        case _:
            assert_never(event)


def _put(values: tuple[T, ...], position: int, value: T) -> tuple[T, ...]:
    return (*values[:position], value, *values[position + 1 :])


def _enter(state: State, phase: Phase, turn: int, battle: Battle | None = None) -> State:
    return replace(state, phase=phase, turn=turn, battle=battle, prompt=state.prompt + 1)


def _begin_turn(state: State, phase: Phase, seat: int) -> State:
    return _enter(replace(state, turns_begun=state.turns_begun + 1), phase, seat)


def _with_player(state: State, seat: int, player: Player) -> State:
    return replace(state, players=_put(state.players, seat, player))


def _add(state: State, country: int, armies: int) -> State:
    return replace(state, armies=_put(state.armies, country, state.armies[country] + armies))


def _march(state: State, source: int, target: int, armies: int) -> State:
    return _add(_add(state, source, -armies), target, armies)


def _place(state: State, seat: int, country: int, armies: int, placed: tuple[tuple[int, int], ...]) -> State:
    player = state.players[seat]
    player = replace(player, to_place=player.to_place - armies, placed=placed)
    return _add(_with_player(state, seat, player), country, armies)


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
    player = replace(state.players[seat], lost_in=state.round, agrees_to_end=False)
    return replace(_with_player(state, seat, player), losers=(*state.losers, seat))
