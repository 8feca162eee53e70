"""K23, K24, K26 and K29: the options that change a turn."""

import random

import pytest
from msgspec.structs import replace

from boardroom_protocol.codec import encode
from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.intents import (
    Attack,
    Blitz,
    Defend,
    EndTurn,
    Move,
    NextPlayer,
    Occupy,
    Place,
    PlaceForMe,
    TakeBack,
    Undo,
    Vote,
)
from boardroom_protocol.conquest.views import Phase, Range
from tests.support.boards import game_on, graph_map, grid_map
from tests.support.conquest import GAME, NAMES, C, Match, position

PERU, BRAZIL = C["Peru"], C["Brazil"]


def totals(match):
    return [player.armies + player.to_place for player in match.view(None).players]


@pytest.mark.parametrize(
    ("seats", "on_world", "on_45"), [(2, 40, 43), (3, 35, 38), (4, 30, 33), (5, 25, 27), (6, 20, 22)]
)
def test_k23_starting_armies_are_in_proportion_and_rounded_up(seats, on_world, on_45):
    assert totals(Match("a" * seats, reinforce="turn")) == [on_world] * seats
    assert totals(Match("a" * seats, game=game_on(grid_map(45, 5)), reinforce="turn")) == [on_45] * seats


def test_k23_starting_armies_go_down_in_rotation_three_at_a_time_each_a_turn_of_its_own():
    match, goes = Match("ab", reinforce="turn"), []
    first = match.state.first
    assert "only 3 armies" in match.refusal(first, Place(match.state.countries_of(first)[0], 4)).message
    while not match.state.places_in_turn:
        turn = match.progress.turn
        offer = match.view(turn.seat).offers.place
        goes.append((turn.number, turn.seat, offer.most))
        match.play(turn.seat, Place(offer.countries[0], offer.most))
    assert goes == [(n + 1, (first + n) % 2, 3 if n < 12 else 1) for n in range(14)]


def test_k23_only_the_present_three_can_be_taken_back():
    match = Match("ab", reinforce="turn")
    first = match.state.first
    country = match.state.countries_of(first)[0]
    match.play(first, Place(country, 3))
    match.play(1 - first, PlaceForMe())
    match.play(first, Place(country, 2))
    assert "only 2 armies" in match.refusal(first, TakeBack(country, 3)).message
    match.play(first, Undo())
    assert match.view(first).offers.place.most == 3


def test_k23_a_person_can_leave_the_whole_opening_to_a_bot_and_no_more():
    match = Match("ab", reinforce="turn")
    first = match.state.first
    match.play(first, PlaceForMe(rest=True))
    match.play(1 - first, PlaceForMe())
    assert (match.progress.waiting_on, match.state.players[first].to_place) == ((1 - first,), 13)
    match.play(1 - first, PlaceForMe(rest=True))
    assert (match.progress.waiting_on, match.view(first).places_in_turn) == ((first,), True)
    assert [player.armies for player in match.view(None).players] == [40, 40]
    assert match.refusal(first, PlaceForMe(rest=True)).code == "illegal_move"


def test_k23_armies_come_at_the_start_of_each_own_turn_which_is_one_turn_for_the_clock():
    held = dict.fromkeys(["Peru", "Brazil", "Argentina", "Venezuela"], (1, 1))
    match = position(held, rest=0, reinforce="turn", always_most=True)
    assert match.play(0, EndTurn()) == [events.TurnBegan(1), events.Reinforced(1, 3 + 2)]
    turn = match.progress.turn
    assert match.refusal(1, EndTurn()).code == "wrong_phase"
    assert "Place your 5 armies" in match.refusal(1, NextPlayer()).message
    match.play(1, Place(BRAZIL, 5))
    match.play(1, NextPlayer())
    match.play(1, Attack(BRAZIL, C["North Africa"], 1), (1, 6))
    assert (match.progress.turn, match.state.players[0].to_place) == (turn, 0)
    match.play(1, EndTurn())
    assert (match.state.round, match.progress.turn.seat, match.state.players[1].to_place) == (3, 0, 0)


def test_k23_there_is_never_a_vote():
    match = Match("ab", reinforce="turn")
    assert "no vote" in match.refusal(0, Vote("redistribute")).message
    match.play_until(lambda state: state.round == 3 or any(match.view(seat).offers.vote for seat in (0, 1)))
    assert (match.state.round, events.AllPlaced() in match.events) == (3, False)


def test_k23_bots_place_their_threes_briskly():
    rotating, whole = Match("**", reinforce="turn"), Match("**")
    pauses = [GAME.pause_after(match.play(match.state.turn, PlaceForMe())) for match in (rotating, whole)]
    assert 3 * pauses[0] < pauses[1]


def test_k24_two_dice_may_defend_against_one():
    match = position({"Peru": (0, 2), "Brazil": (1, 2)}, battle="classic")
    match.play(0, Attack(PERU, BRAZIL, 1))
    assert match.view(1).offers.defend == Range(1, 2)
    (rolled,) = match.play(1, Defend(2), (5, 2, 5))
    assert (rolled.defence, match.armies("Peru", "Brazil")) == ((5, 2), (1, 2))


@pytest.mark.parametrize("dice", [1, 2, 3])
def test_k24_a_conquest_moves_in_an_army_for_each_die(dice):
    match = position({"Peru": (0, 6)}, battle="classic")
    match.play(0, Attack(PERU, BRAZIL, dice), (*[6] * dice, 1))
    assert match.view(0).offers.occupy == Range(dice, 5)
    assert dice == 1 or match.refusal(0, Occupy(dice - 1)).code == "illegal_move"


def test_k24_after_a_blitz_the_last_roll_counts():
    match = position({"Peru": (0, 4)}, battle="classic")
    match.play(0, Blitz(PERU, BRAZIL), (1, 1, 1, 6, 6, 6, 1))
    assert (match.armies("Peru", "Brazil"), match.state.phase) == ((1, 2), Phase.ATTACK)


def test_k24_k31_moving_in_never_takes_a_blitz_below_its_limit():
    for seed in range(60):
        match = position({"Peru": (0, 8), "Brazil": (1, 1 + seed % 4)}, "a*", battle="classic", seed=seed)
        match.play(0, Blitz(PERU, BRAZIL, 4 + seed % 3))
        assert match.armies("Peru")[0] >= 4 + seed % 3


def test_k26_armies_move_along_any_chain_of_own_countries_and_no_further():
    held = dict.fromkeys(["Peru", "Brazil", "North Africa", "Japan"], (0, 1)) | {"Argentina": (0, 5)}
    far = Move(C["Argentina"], C["North Africa"], 4)
    assert "does not border" in position(held).refusal(0, far).message

    match = position(held, fortify="connected")
    offers = match.view(0).offers
    assert {NAMES[c] for c in offers.destinations(offers.move[0])} == {"Peru", "Brazil", "North Africa"}
    assert "No chain" in match.refusal(0, Move(C["Argentina"], C["Japan"], 1)).message
    assert "already" in match.refusal(0, Move(C["Argentina"], C["Argentina"], 1)).message
    match.play(0, far)
    assert (match.armies("Argentina", "North Africa"), match.state.turn) == ((1, 5), 1)


def holding(game_map, owners):
    match = Match(game=game_on(game_map), fortify="connected")
    match.state = replace(match.state, owners=owners, armies=(2,) * len(owners), turn=0, phase=Phase.ATTACK)
    return match


@pytest.mark.parametrize("seed", range(10))
def test_k26_the_offers_follow_the_arrows(seed):
    match = holding(grid_map(36, 1, seed, one_way=0.6), tuple(random.Random(seed).choices([0, 0, 0, 1], k=36)))
    offers, own = match.view(0).offers, set(match.state.countries_of(0))
    reached = {source: match.state.board.reach([source], own) - {source} for source in own}
    assert {o.source: set(offers.destinations(o)) for o in offers.move} == {s: to for s, to in reached.items() if to}


def test_k26_the_offers_stay_small_on_the_longest_one_way_chain():
    offers = holding(graph_map([[n + 1] for n in range(999)] + [[]]), (0,) * 999 + (1,)).view(0).offers
    assert offers.destinations(offers.move[0]) == tuple(range(1, 999))
    assert len(encode(offers)) < 80 * 1000


@pytest.mark.parametrize("reinforce", ["round", "turn"])
def test_k29_the_game_ends_with_the_last_turn_of_that_round(reinforce):
    match = Match("abc", round_limit=2, reinforce=reinforce).play_until(lambda state: state.ending)
    assert sum(isinstance(event, events.TurnBegan) for event in match.events) == 6
    assert (match.state.round, match.state.ending.reason) == (2, "round_limit")


@pytest.mark.parametrize(("countries", "armies", "winners"), [(20, 50, (1,)), (21, 2, (0,)), (21, 1, (0, 1))])
def test_k29_most_countries_wins_then_most_armies_or_it_is_a_draw(countries, armies, winners):
    match = position(dict.fromkeys(NAMES[:countries], (0, 1)) | {NAMES[0]: (0, armies)}, round_limit=2)
    match.play(0, EndTurn())
    assert match.play(1, EndTurn()) == [events.Ended(winners, "round_limit")]
