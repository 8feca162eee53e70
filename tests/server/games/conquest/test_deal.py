import pytest

from boardroom_protocol.chance import Chance
from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.intents import Claim, EndNow, Place, PlaceForMe, Resign, Undo, Vote
from boardroom_protocol.conquest.views import NOBODY, Phase
from tests.support.conquest import GAME, Match


def test_k30_in_a_draft_the_players_claim_one_country_at_a_time_in_turn():
    match = Match("abcd", deal="draft")
    order = match.state.order
    assert set(match.view(None).owners) == {NOBODY}
    for country in range(42):
        seat = order[country % 4]
        assert (match.progress.turn.number, match.progress.waiting_on) == (country + 1, (seat,))
        assert match.view(seat).offers.claim == tuple(range(country, 42))
        match.play(seat, Claim(country))
    assert match.state.armies == (1,) * 42
    assert (match.state.phase, [match.state.players[seat].to_place for seat in order]) == ("place", [15, 15, 16, 16])


def test_k30_only_a_free_country_can_be_claimed_and_only_in_turn():
    match = Match(deal="draft")
    first, second = match.state.order
    assert GAME.pause_after(match.play(first, Claim(7))) < 0.1
    assert match.refusal(first, Claim(8)).code == "not_your_turn"
    assert "is taken" in match.refusal(second, Claim(7)).message
    assert "no country 42" in match.refusal(second, Claim(42)).message
    assert "claim a country" in match.refusal(second, Place(7)).message


def test_k30_the_draft_can_be_left_to_a_bot_which_stops_when_it_is_over():
    match = Match(deal="draft", rules="classic")
    first, second = match.state.order
    match.play(first, PlaceForMe(rest=True))
    match.play(second, PlaceForMe())
    assert (match.state.owners.count(first), match.progress.waiting_on) == (2, (second,))
    match.play(second, PlaceForMe(rest=True))
    assert (match.state.armies, match.progress.waiting_on) == ((1,) * 42, (first,))


def test_k30_k13_a_draft_can_be_resigned_or_ended_before_anyone_has_a_country():
    match = Match("abc", deal="draft")
    match.play(0, Resign())
    match.play(1, EndNow())
    match.play(2, EndNow())
    assert match.view(None).result.winners == (1, 2)


@pytest.mark.parametrize("reinforce", ["round", "turn"])
def test_k30_auto_deals_as_random_does_and_places_for_everyone(reinforce):
    match = Match("abc", 5, deal="auto", reinforce=reinforce)
    assert match.state.owners == Match("abc", 5).state.owners
    assert [player.armies for player in match.view(None).players] == [35] * 3
    assert (match.state.phase, match.state.places_in_turn) == (
        (Phase.VOTE, False) if reinforce == "round" else (Phase.PLACE, True)
    )
    assert max(match.state.armies) < 12


def test_k30_k5_armies_that_were_placed_for_one_can_be_redistributed():
    match = Match(deal="auto")
    match.play(0, Vote("redistribute"))
    assert isinstance(match.play(match.state.first, Undo())[0], events.TakenBack)


def test_the_draws_of_the_set_up_come_in_the_documented_order():
    match, chance = Match("abc", 3, goal="missions", cards="fixed"), Chance(b"3")
    assert chance.below(3) == match.state.first
    chance.shuffled(range(42))
    for seat, player in enumerate(match.state.players):
        kind, which = chance.below(4), chance.below(match.chance.draws[len(chance.draws)][0])
        mission = player.mission
        assert [bool(mission.continents), mission.countries == 24, mission.countries == 18, True].index(True) == kind
        assert kind != 3 or mission.rival == [other for other in range(3) if other != seat][which]
    assert chance.draws == match.chance.draws
