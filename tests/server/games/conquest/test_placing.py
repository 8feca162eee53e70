import pytest
from msgspec.structs import replace

from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.intents import (
    Attack,
    EndTurn,
    Move,
    NextPlayer,
    Place,
    PlaceForMe,
    Prefer,
    TakeBack,
    Undo,
    Vote,
)
from boardroom_protocol.conquest.views import Phase
from tests.support.conquest import C, Match, position

HELD = {"Peru": (0, 4), "Brazil": (0, 1), "Japan": (2, 1)}
GO_ON, REDISTRIBUTE = Vote("go_on"), Vote("redistribute")


def new_round(controls="abc", held=HELD, **options):
    match = position(held, controls, **options)
    for seat in sorted(set(match.state.owners)):
        match.play(seat, EndTurn())
    return match


@pytest.mark.parametrize(("players", "armies"), [(2, 52), (3, 35), (4, 26), (5, 21), (6, 17)])
def test_k2_starting_armies_include_the_one_on_each_country(players, armies):
    view = Match("abcdef"[:players]).view(None)
    assert set(view.armies) == {1}
    assert [player.countries + player.to_place for player in view.players] == [armies] * players


@pytest.mark.parametrize("seed", range(5))
def test_k2_the_deal_begins_with_the_last_player_and_goes_backwards(seed):
    state = Match("abcde", seed).state
    assert [state.owners.count(seat) for seat in state.order] == [8, 8, 8, 9, 9]
    assert state.turn == state.first


def test_k2_the_first_player_and_the_countries_are_drawn_by_lot():
    deals = [Match("abc", seed).state for seed in range(20)]
    assert {state.first for state in deals} == {0, 1, 2}
    assert len({state.owners for state in deals}) == 20


def test_k2_the_first_player_stays_first():
    match = Match("abc", seed=next(s for s in range(20) if Match("abc", s).state.first == 2), always_go_on=True)
    for _ in range(2):
        match.finish_placing()
        for seat in (2, 0, 1):
            match.play(seat, EndTurn())
    assert (match.state.round, match.state.turn) == (3, 2)


def test_k3_armies_go_only_on_own_countries_and_in_turn():
    match = new_round()
    assert "belongs to P1" in match.refusal(0, Place(C["China"])).message
    assert "only 3 armies" in match.refusal(0, Place(C["Peru"], 4)).message
    assert "no country 42" in match.refusal(0, Place(42)).message
    assert match.refusal(1, Place(C["China"])).code == "not_your_turn"


def test_k3_only_what_was_put_on_that_country_comes_back_from_it():
    match = new_round()
    match.play(0, Place(C["Peru"]))
    match.play(0, Place(C["Brazil"], 2))

    assert "only 1 army on Peru" in match.refusal(0, TakeBack(C["Peru"], 2)).message
    match.play(0, TakeBack(C["Peru"]))
    assert "nothing on Peru" in match.refusal(0, TakeBack(C["Peru"])).message
    assert (match.armies("Peru", "Brazil"), match.state.players[0].to_place) == ((4, 3), 1)


def test_k3_armies_of_an_earlier_placing_stay():
    match = new_round(always_go_on=True).finish_placing()
    placed_on = match.state.players[0].placed[0][0]
    for seat in range(3):
        match.play(seat, EndTurn())
    assert "nothing on" in match.refusal(0, TakeBack(placed_on)).message


def test_k3_at_the_start_the_next_player_is_up_with_the_last_army():
    match = Match("ab")
    first = match.state.turn
    country = match.state.countries_of(first)[0]
    match.play(first, Place(country, 30))
    assert match.state.turn == first
    match.play(first, Place(country))
    assert match.state.turn == 1 - first


def test_k3_a_player_with_nothing_to_place_is_skipped():
    match = new_round(held={"Peru": (0, 4), "Japan": (2, 1)})
    first, second, third = match.state.players
    match.state = replace(match.state, players=(first, replace(second, to_place=0), third))
    match.play(0, PlaceForMe())
    assert match.play(0, NextPlayer()) == [events.PlacerUp(2)]


def test_k17_undo_takes_back_the_latest_that_is_still_down():
    match = new_round()
    match.play(0, Place(C["Peru"], 2))
    match.play(0, Place(C["Brazil"]))
    match.play(0, TakeBack(C["Brazil"]))
    assert match.play(0, Undo()) == [events.TakenBack(0, C["Peru"], 2)]
    assert "nothing to undo" in match.refusal(0, Undo()).message


def test_k17_place_for_me_places_the_rest_as_the_bot_would():
    match = new_round()
    bots_choice = match.bot_intent(0)
    assert match.play(0, PlaceForMe()) == [events.Placed(0, bots_choice.country, 3)]


def test_k4_going_on_takes_them_all():
    match = new_round().finish_placing()
    match.play(0, GO_ON)
    match.play(2, GO_ON)
    assert (match.state.phase, match.progress.waiting_on) == (Phase.VOTE, (1,))
    assert match.play(1, GO_ON)[-1] == events.TurnBegan(0)


def test_k4_one_asking_is_enough_for_a_redistribution():
    match = new_round().finish_placing()
    match.play(0, GO_ON)
    assert match.play(2, REDISTRIBUTE)[1:] == [events.RedistributionBegan(2), events.PlacerUp(0)]


def test_k4_bots_the_absent_and_those_who_always_go_on_are_not_asked():
    match = new_round("ab*").finish_placing()
    assert match.progress.waiting_on == (0, 1)
    match.play(0, Prefer(always_go_on=True))
    assert match.progress.waiting_on == (1,)
    assert match.reseat("aB*") == [events.TurnBegan(0)]


def test_k4_a_player_may_vote_as_soon_as_their_own_armies_are_down():
    match = new_round()
    assert match.refusal(0, REDISTRIBUTE).code == "wrong_phase"
    match.play(0, PlaceForMe())
    assert match.play(0, REDISTRIBUTE) == [events.Voted(0, "redistribute")]
    assert match.refusal(1, GO_ON).code == "wrong_phase"
    assert match.finish_placing().state.redistributions == 1


def test_k4_silence_goes_on_after_ten_seconds_with_people_at_several_screens():
    assert new_round("aa*").finish_placing().progress.patience is None
    match = new_round("ab*").finish_placing()
    assert match.progress.patience == 10
    assert match.time_out() == [events.TurnBegan(0)]


@pytest.mark.parametrize("intent", [Attack(C["Peru"], C["Argentina"], 1), Move(C["Peru"], C["Brazil"], 1), EndTurn()])
def test_k4_alone_against_bots_playing_goes_on(intent):
    assert new_round("a**").finish_placing().play(0, intent)[0] == events.TurnBegan(0)
    assert new_round("ab*").finish_placing().refusal(0, intent).code == "wrong_phase"


def test_k5_each_places_again_ends_with_next_player_and_votes_again():
    match = new_round()
    match.play(0, Place(C["Peru"], 3))
    match.finish_placing().play(1, REDISTRIBUTE)

    match.play(0, TakeBack(C["Peru"], 3))
    assert "Place your 3 armies first" in match.refusal(0, NextPlayer()).message
    match.play(0, Place(C["Brazil"], 3))
    for seat in range(3):
        match.play(seat, NextPlayer())
    assert match.armies("Peru", "Brazil") == (4, 4)
    assert (match.state.phase, match.progress.waiting_on) == (Phase.VOTE, (0, 1, 2))


@pytest.mark.parametrize(("controls", "phase"), [("ab*", Phase.ATTACK), ("aa*", Phase.VOTE)])
def test_k5_several_screens_get_three_redistributions_at_most(controls, phase):
    match = new_round(controls).finish_placing()
    for _ in range(3):
        match.play(0, REDISTRIBUTE)
        match.finish_placing()
    assert match.state.phase is phase


@pytest.mark.parametrize(
    ("countries", "armies"),
    [
        (["Peru"], 3),
        (["Peru", "Brazil", "Argentina", "Venezuela"], 3 + 2),
        (list(C)[1:12], 3),
        (list(C)[:12], 4 + 5),
        (list(C)[:-1], 13 + 5 + 2 + 5 + 3 + 7),
    ],
)
def test_k12_income_is_a_third_of_the_countries_at_least_three_and_whole_continents(countries, armies):
    assert new_round("ab", dict.fromkeys(countries, (0, 1))).state.players[0].to_place == armies


def test_k12_all_get_armies_when_the_last_has_played_and_end_with_next_player():
    match = new_round()
    assert match.state.round == 3
    assert all(player.to_place for player in match.state.players)
    match.play(0, Place(C["Peru"], 3))
    assert match.state.turn == 0
    assert match.play(0, NextPlayer()) == [events.PlacerUp(1)]


def test_k19_the_ticks_can_be_set_for_all_and_changed_at_any_time_unseen():
    match = position(HELD, "abc", always_go_on=True, always_most=True)
    match.play(1, Prefer(always_most=False))
    assert [(match.view(seat).always_go_on, match.view(seat).always_most) for seat in (0, 1)] == [
        (True, True),
        (True, False),
    ]
