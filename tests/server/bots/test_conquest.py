import pytest

from boardroom_protocol.conquest.intents import Blitz, EndTurn, Move
from tests.support.conquest import C, bots_game, position


def test_it_builds_on_the_border_of_the_continent_that_it_nearly_holds():
    held = dict.fromkeys(["Indonesia", "New Guinea", "Western Australia", "Ural", "Egypt"], (0, 1))
    match = position(held, "**")
    match.play(0, EndTurn())
    match.play(1, EndTurn())
    assert C["Eastern Australia"] in match.state.board.neighbours[match.bot_intent(0).country]


def test_it_completes_a_continent_before_taking_an_easier_country():
    held = {"Brazil": (0, 9), "Peru": (0, 1), "Venezuela": (0, 1), "Argentina": (1, 3)}
    intent = position(held, "**").bot_intent(0)
    assert (type(intent), intent.target) == (Blitz, C["Argentina"])


def test_it_does_not_attack_on_bad_odds():
    assert position({"Japan": (0, 4), "Mongolia": (1, 6), "Kamchatka": (1, 6)}, "**").bot_intent(0) == EndTurn()


def test_it_brings_idle_armies_to_the_front():
    held = {"Japan": (0, 7), "Mongolia": (0, 1), "Kamchatka": (0, 1), "China": (1, 9)}
    assert position(held, "**").bot_intent(0) == Move(C["Japan"], C["Mongolia"], 6)


@pytest.mark.parametrize("seat_count", range(2, 7))
def test_bots_finish_their_games_by_conquest(seat_count):
    for seed in range(3):
        state = bots_game(seat_count, seed).state
        assert (state.ending.reason, len(set(state.owners))) == ("last_one_left", 1)
        assert state.round < 100


def test_it_wins_more_than_its_share_against_three_greedy_players():
    wins = sum(bots_game(4, seed, {0, 1, 2, 3} - {seed % 4}).state.ending.winners == (seed % 4,) for seed in range(20))
    assert wins >= 10
