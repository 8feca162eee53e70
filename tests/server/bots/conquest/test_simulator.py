"""Master's simulator against the real rules, on every step of games under random options and maps."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.events import Ending
from boardroom_protocol.conquest.options import CLASSIC, KSIRK
from boardroom_protocol.conquest.views import Phase
from boardroom_server.bots.conquest.compiled import simulator, survey
from boardroom_server.bots.conquest.compiled.judgement import read_weights
from boardroom_server.bots.conquest.compiled.loading import load_view, new_world
from boardroom_server.bots.conquest.compiled.odds import foresee
from boardroom_server.bots.conquest.compiled.records import POSITION, TABLED, blank
from boardroom_server.games.conquest.odds import chance_to_take
from tests.support.conquest import GAME, Match
from tests.support.engines import from_python
from tests.support.mixes import random_match, steps_of
from tools.fit_conquest.dice import blitz

conquer, trade, shift = map(from_python, (simulator.conquer, simulator.trade, simulator.shift))
has_won, earns_card = map(from_python, (simulator.has_won, simulator.earns_card))
list_destinations = from_python(simulator.list_destinations)
count_holdings, count_turns = map(from_python, (survey.count_holdings, survey._count_turns_and_cards))
foresee, blitz = map(from_python, (foresee, blitz))
BOARD = Match().state.board


def loaded(world, state, seats, seat):
    """With no fog, so that the simulator can be expected to know."""
    position = blank(POSITION)[0]
    view = GAME.view(replace(state, rules=replace(state.rules, fog=False)), seats, seat)
    load_view(world, position, state.board, view, seat)
    return position


def follow(world, position, happened):
    """The simulator is told the dice and the choices, and works out the rest. Returns whether the turn went on."""
    for event in happened:
        match event:
            case events.Rolled() | events.Clashed():
                position.armies[event.source] -= event.attacker_lost
                position.armies[event.target] -= event.defender_lost
            case events.Conquered():
                conquer(position, event.source, event.target, float(event.armies))
            case events.Occupied() | events.Moved():
                shift(position, event.source, event.target, float(event.armies))
            case events.Traded():
                trade(world, position, event.armies)
            case events.Placed():
                position.armies[event.country] += event.armies
                position.reserve -= event.armies
            case events.BonusPlaced():
                position.armies[event.country] += event.armies
            case events.CardDrawn():
                assert earns_card(world, position)
                return False
            case events.TurnBegan() | events.RoundBegan():
                return False
    return True


def check_offers(world, position, match):
    state, offers = match.state, match.view(match.state.turn).offers
    for move in offers.move[:3]:
        count = list_destinations(world, position, move.source)
        assert sorted(world.queue[1 : count + 1]) == sorted(offers.destinations(move))
    for attack in offers.attack[:3]:
        attackers, defenders = state.armies[attack.source] - 1, state.armies[attack.target]
        if max(attackers, defenders) <= TABLED // 2:
            assert foresee(world, float(attackers), 0.0, float(defenders))[0] == pytest.approx(attack.odds)
    count_holdings(world, position)
    count_turns(world, position)
    for seat in set(state.owners).intersection(range(len(state.players))):
        assert world.tally[survey.INCOME, seat] == state.income(seat)


@settings(max_examples=25)
@given(st.integers(0, 2**32))
def test_the_simulator_keeps_to_the_real_rules(seed):
    match = random_match(seed, bots_only=True)
    world, size = new_world(match.state.board, match.state.rules, read_weights()), len(match.state.owners)
    position, counted = None, 0
    for _ in steps_of(match, seed, most_rounds=12):
        state, happened, counted = match.state, match.events[counted:], len(match.events)
        if position is not None and follow(world, position, happened):
            is_won = state.phase is Phase.OVER and state.ending.reason != Ending.ROUND_LIMIT
            assert has_won(world, position) == is_won
            real = loaded(world, state, match.seats, position.turn)
            for field in ("owners", "armies"):
                assert position[field][:size].tolist() == real[field][:size].tolist()
            for field in ("held", "cards", "reserve", "next_trade"):
                assert position[field].tolist() == real[field].tolist()
        position = loaded(world, state, match.seats, state.turn) if state.is_in_turn else None
        if position is not None:
            check_offers(world, position, match)


@pytest.mark.parametrize("rules", [KSIRK, CLASSIC])
@pytest.mark.parametrize(("attackers", "defenders"), [(1, 2), (3, 1), (7, 6)])
def test_the_dice_of_self_play_come_to_what_is_foreseen(rules, attackers, defenders):
    world, position, battles = new_world(BOARD, rules, read_weights()), blank(POSITION)[0], 4000
    survivors, holdouts = [], []
    for _ in range(battles):
        position.armies[:2], position.owners[:2] = (attackers + 1, defenders), (0, 1)
        if blitz(world, position, 0, 1):
            survivors.append(position.armies[:2].sum() - 1)
        else:
            holdouts.append(position.armies[1])
    seen = (len(survivors) / battles, np.mean(survivors), np.var(survivors), np.mean(holdouts))
    assert seen == pytest.approx(foresee(world, float(attackers), 0.0, float(defenders)), rel=0.1)
    exact = chance_to_take(attackers, defenders, rules.has_classic_battles)
    assert seen[0] == pytest.approx(exact, abs=2 / math.sqrt(battles))


@pytest.mark.parametrize(("attackers", "defenders"), [(200, 200), (150, 200), (900, 3), (3, 900), (500, 540)])
def test_battles_beyond_the_table_are_foreseen_roughly(attackers, defenders):
    world = new_world(BOARD, CLASSIC, read_weights())
    chance, survivors, _, _ = foresee(world, float(attackers), 0.0, float(defenders))
    assert chance == pytest.approx(chance_to_take(attackers, defenders, True), abs=0.2)
    assert attackers - defenders <= survivors <= attackers
