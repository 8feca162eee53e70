"""What a view says so that no client has to work it out: losses, an easy card, and what a battle leaves."""

import random

import pytest

from boardroom_protocol.conquest.intents import Attack, EndTurn
from boardroom_protocol.words import in_english
from boardroom_server.games.conquest.odds import armies_left, chance_to_take, roll_outcomes
from tests.support.conquest import C, position

WIN = (6, 1)


def test_losses_are_told_from_the_end_of_one_turn_to_the_end_of_the_next():
    held = {"Japan": (0, 1), "Peru": (0, 1), "Alaska": (0, 1), "Brazil": (1, 2), "Mongolia": (2, 2)}
    match = position(held, "abc")
    for seat, attack in ((0, None), (1, Attack(C["Brazil"], C["Peru"], 1)), (2, Attack(C["Mongolia"], C["Japan"], 1))):
        if attack:
            match.play(seat, attack, WIN)
        match.play(seat, EndTurn())
    match.play_until(lambda state: state.is_in_turn)
    losses = match.view(0).losses
    assert [(loss.seat, loss.countries) for loss in losses] == [(1, (C["Peru"],)), (2, (C["Japan"],))]
    assert in_english(losses[0].text) == "P1 took Peru."
    assert match.view(1).losses == match.view(None).losses == ()
    match.play(0, EndTurn())
    assert match.view(0).losses == ()


@pytest.mark.parametrize(("armies", "cards", "is_easy"), [(5, "fixed", True), (2, "fixed", False), (5, "none", False)])
def test_a_card_is_within_easy_reach_on_good_odds(armies, cards, is_easy):
    assert bool(position({"Brazil": (0, armies)}, cards=cards).view(0).offers.easy_card) == is_easy


def test_no_card_is_within_reach_once_it_is_earned():
    match = position({"Brazil": (0, 2), "Japan": (0, 9)}, cards="fixed")
    match.play(0, Attack(C["Brazil"], C["Peru"], 1), WIN)
    assert match.view(0).offers.easy_card is None


@pytest.mark.parametrize(("attackers", "defenders"), [(8, 14), (10, 3), (60, 40), (70, 60), (50, 60), (300, 5)])
def test_k32_the_armies_left_are_those_that_real_battles_leave(attackers, defenders):
    luck, survivors = random.Random(0), []
    while len(survivors) < 400:
        left, standing = attackers, defenders
        while left and standing:
            ways = roll_outcomes(min(3, left), min(2, standing))
            (lost,) = luck.choices(range(len(ways)), ways)
            left, standing = left - lost, standing - (len(ways) - 1 - lost)
        survivors += [left] * bool(left)
    assert armies_left(attackers, defenders, True) == pytest.approx(sum(survivors) / 400, abs=1.5)


async def test_k32_the_odds_of_a_blitz_with_a_limit_can_be_asked_for(server):
    ada = await server.player()
    told = await ada.ok("get_odds", game="conquest", battle={"attackers": 8, "defenders": 14, "battle": "classic"})
    assert told["odds"] == {"odds": chance_to_take(8, 14, True), "left": 3}
    assert (await ada.refused("get_odds", game="conquest", battle={"attackers": 0}))["code"] == "malformed"
    assert (await ada.refused("get_odds", game="cubes", battle={}))["code"] == "unknown_request"
