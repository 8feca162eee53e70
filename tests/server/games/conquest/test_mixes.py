"""Seeded games under random options, seats and maps. `python -m bench.conquest_mixes` plays many more."""

import pytest

from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.views import Phase
from tests.support.boards import game_on, grid_map
from tests.support.conquest import Match
from tests.support.mixes import check_game, is_all_reachable, steps_of

ROUNDS = 30


@pytest.mark.parametrize("seed", [*range(25), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(25, 50))])
def test_k23_to_k42_no_mix_sticks_refuses_a_bot_or_loses_a_piece(seed):
    match = check_game(seed, largest=24, most_rounds=ROUNDS, bots_only=seed % 3 == 0)
    if result := match.view(None).result:
        assert sorted(result.ranking) == list(range(len(match.seats)))
    elif is_all_reachable(match.state.board):
        rounds = [number for number, event in enumerate(match.events) if isinstance(event, events.RoundBegan)]
        assert any(isinstance(event, events.Conquered) for event in match.events[rounds[-10] :]), "Nobody attacks."


def test_k25_k27_a_map_of_a_thousand_countries_gets_its_deck_and_missions():
    game = game_on(grid_map(1000, 150, one_way=0.05))
    match = Match("*" * 6, 0, game, rules="classic", goal="missions", fog=True, deal="auto", round_limit=1)
    for _ in steps_of(match, 0):
        assert match.state.phase is not Phase.VOTE
    assert all(player.mission for player in match.state.players)
    assert (match.state.ending.reason, len(match.state.deck)) == ("round_limit", 1002 - 6)
