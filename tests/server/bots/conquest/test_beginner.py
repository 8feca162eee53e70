from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.intents import Blitz, EndTurn
from tests.support.conquest import GAME, C, Match, position


def intents_of(match):
    return {match.bot_intent(0, seed, "beginner") for seed in range(30)}


def test_it_spreads_its_armies_but_only_over_its_fronts():
    held = dict.fromkeys(["Venezuela", "Brazil", "Peru", "Argentina"], (0, 1))
    match = position(held, "**", reinforce="turn")
    match.state = GAME.evolve(match.state, events.Reinforced(0, 9))
    assert {intent.country for intent in intents_of(match)} == {C["Venezuela"], C["Brazil"]}


def test_it_takes_no_risk():
    assert intents_of(position({"Japan": (0, 6), "Mongolia": (1, 4), "Kamchatka": (1, 4)}, "**")) == {EndTurn()}


def test_it_may_pass_up_an_easy_country_but_not_its_card():
    held, attack = {"Japan": (0, 9), "Kamchatka": (1, 9)}, Blitz(C["Japan"], C["Mongolia"])
    assert intents_of(position(held, "**")) == {attack, EndTurn()}
    assert intents_of(position(held, "**", cards="fixed")) == {attack}


def test_it_spares_a_players_last_country_unless_that_wins_the_game():
    held = {"Japan": (0, 9), "Kamchatka": (1, 9), "Mongolia": (2, 1)}
    assert intents_of(position(held, "***", cards="fixed")) == {EndTurn()}
    last_rival = position({"Japan": (0, 9), "Mongolia": (1, 1), "Peru": (0, 1)}, "**", rest=0, cards="fixed")
    assert intents_of(last_rival) == {Blitz(C["Japan"], C["Mongolia"])}


def test_beginners_come_to_an_end():
    match = Match("***")
    while not match.progress.finished:
        seat = match.progress.waiting_on[0]
        match.play(seat, match.bot_intent(seat, len(match.events), "beginner"))
    assert match.state.ending.reason == "last_one_left"
