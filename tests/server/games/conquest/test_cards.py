from collections import Counter

import pytest
from msgspec.structs import replace

from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.intents import (
    Attack,
    EndTurn,
    Move,
    NextPlayer,
    Occupy,
    Place,
    PlaceForMe,
    TakeBack,
    Trade,
    Undo,
    Vote,
)
from boardroom_protocol.conquest.views import Phase, Range
from boardroom_server.games.conquest.rules.cards import card_of
from tests.support.conquest import GAME, NAMES, C, Match, position

# Card ids; 42 and 43 are the jokers. The first ten countries are never seat 0's here, unless a test says so.
INFANTRY, CAVALRY, CANNON = (0, 3, 6, 9), (1, 4, 7), (2, 5, 8)
EGYPT, CONGO = C["Egypt"], C["Congo"]
AFRICA, EAST = C["North Africa"], C["East Africa"]
WIN = (6, 1)


def placing(hand, cards="escalating", reinforce="turn", own=()):
    """Seat 0 has three armies to place."""
    held = {"Egypt": (0, 9)} | {NAMES[country]: (0, 1) for country in own}
    match = position(held, cards=cards, reinforce=reinforce).give(0, hand=hand)
    return match.play_until(lambda state: state.round == 3)


def test_k25_the_deck_has_a_card_for_each_country_and_two_jokers():
    state = Match(cards="fixed").state
    deck = [card_of(state, number) for number in state.deck]
    assert Counter(card.kind for card in deck) == {"infantry": 14, "cavalry": 14, "cannon": 14, "joker": 2}
    assert [card.country for card in deck] == [*range(42), None, None]


@pytest.mark.parametrize("ending", [EndTurn(), Move(EGYPT, AFRICA, 1)])
@pytest.mark.parametrize(("cards", "drawn"), [("fixed", 1), ("none", 0)])
def test_k25_one_card_for_a_turn_with_conquests(ending, cards, drawn):
    match = position({"Egypt": (0, 9)}, cards=cards)
    for target in (AFRICA, EAST):
        match.play(0, Attack(EGYPT, target, 1), WIN)
        match.play(0, Occupy(1))
    assert (match.view(0).card_earned, match.view(0).players[0].cards) == (bool(drawn), 0)
    match.play(0, ending)
    match.play(1, EndTurn())
    assert [player.cards for player in match.view(None).players] == [drawn, 0]


def conquer_and_end(match):
    match.play(0, Attack(EGYPT, AFRICA, 1), WIN)
    return match.play(0, EndTurn())


def test_k25_a_card_is_drawn_by_lot_and_seen_only_by_its_holder():
    match = position({"Egypt": (0, 2)}, cards="fixed").give(1, hand=(0, 1))
    drawn = conquer_and_end(match)[0]
    bound, number = match.chance.draws[-1]
    assert (bound, drawn.card.id) == (42, number + 2)
    assert [GAME.view_event(match.state, drawn, viewer).card for viewer in (0, 1, None)] == [drawn.card, None, None]
    assert [match.view(viewer).players[0].hand for viewer in (0, 1, None)] == [(drawn.card,), (), ()]


@pytest.mark.parametrize(("discards", "held"), [((5, 2, 9), 1), ((), 0)])
def test_k25_traded_cards_are_shuffled_back_when_the_deck_runs_out(discards, held):
    match = position({"Egypt": (0, 2)}, cards="fixed")
    match.state = replace(match.state, deck=(), discards=discards)
    conquer_and_end(match)
    hand = [card.id for card in match.state.players[0].hand]
    assert (len(hand), sorted([*hand, *match.state.deck]), match.state.discards) == (held, sorted(discards), ())


@pytest.mark.parametrize(
    ("cards", "armies"),
    [
        (INFANTRY[:3], 4),
        (CAVALRY, 6),
        (CANNON, 8),
        ((0, 1, 2), 10),
        ((0, 3, 42), 4),
        ((2, 5, 42), 8),
        ((0, 1, 42), 10),
        ((0, 42, 43), 10),
    ],
)
def test_k25_fixed_pays_by_kind_and_a_joker_counts_for_the_best(cards, armies):
    match = placing(cards, "fixed")
    assert [offer.armies for offer in match.view(0).offers.trade] == [armies]
    match.play(0, Trade(cards))
    assert (match.view(0).offers.place.most, match.view(1).next_trade) == (3 + armies, Range(4, 10))


def test_k25_escalating_counts_over_the_whole_table_and_everyone_sees_the_next_value():
    match, paid = placing(()), []
    for _ in range(9):
        seat, announced = match.state.turn, match.view(None).next_trade
        paid.append(match.give(seat, hand=CANNON).play(seat, Trade(CANNON))[0].armies)
        assert announced == Range(paid[-1], paid[-1])
        match.play_until(lambda state, seat=seat: state.turn != seat)
    assert paid == [4, 6, 8, 10, 12, 15, 20, 25, 30]


def test_k25_only_a_set_from_ones_own_hand_trades():
    match = placing((0, 3, 1)).give(1, hand=(2,))
    assert match.view(0).offers.trade == ()
    assert "three cards alike or three different" in match.refusal(0, Trade((0, 3, 1))).message
    assert {match.refusal(0, Trade(cards)).message for cards in ((0, 1, 2), (0, 1, 5), (0, 0, 0), (0, 1, 99))} == {
        "Trade three of the cards in your hand."
    }
    assert "without cards" in placing((), "none").refusal(0, Trade((0, 1, 2))).message


def test_k25_cards_trade_in_a_placing_but_not_in_a_redistribution_or_between_attacks():
    match = placing(CANNON, reinforce="round")
    assert match.view(0).offers.trade
    match.finish_placing().play(0, Vote("redistribute"))
    assert match.view(0).offers.trade == ()
    assert "redistribution" in match.refusal(0, Trade(CANNON)).message
    match.play_until(lambda state: state.phase is Phase.ATTACK)
    assert match.refusal(0, Trade(CANNON)).code == "wrong_phase"


@pytest.mark.parametrize("reinforce", ["round", "turn"])
def test_k25_the_first_pictured_own_country_gets_two_for_good_once_a_placing(reinforce):
    match = placing((*CAVALRY, *CANNON), reinforce=reinforce, own=(4, 7, 5))
    assert match.play(0, Trade((1, 7, 4)))[1:] == [events.BonusPlaced(0, 7, 2)]
    assert "nothing" in match.refusal(0, TakeBack(7)).message
    assert len(match.play(0, Trade(CANNON))) == 1
    match.play_until(lambda state: state.round == 4).give(0, hand=CANNON)
    assert match.play(0, Trade(CANNON))[1:] == [events.BonusPlaced(0, 5, 2)]


def test_k25_the_best_trade_comes_first():
    assert set(placing((0, 3, 6, 1, 2), "fixed").view(0).offers.trade[0].cards) >= {1, 2}
    assert set(placing((42, *CANNON)).view(0).offers.trade[0].cards) == set(CANNON)
    best = placing(INFANTRY, own=(9,)).view(0).offers.trade[0]
    assert (best.cards[0], best.bonus_country) == (9, 9)
    bonus = placing(INFANTRY, own=(9,)).view(0).card_bonus
    assert (9 in bonus.cards, bonus.armies) == (True, 2)


def test_k25_with_five_cards_one_must_trade_before_placing():
    assert not placing(INFANTRY).view(0).offers.must_trade
    match = placing((*INFANTRY, 1))
    assert (match.view(0).offers.must_trade, match.view(0).offers.place) == (True, None)
    assert "must trade" in match.refusal(0, Place(EGYPT)).message
    match.play(0, PlaceForMe())
    assert (len(match.state.players[0].hand), match.armies("Egypt")) == (2, (9 + 3 + 4,))


def put_out(own_hand, **options):
    match = position({"Egypt": (0, 9), "North Africa": (2, 1)}, "abc", cards="escalating", **options)
    match.give(0, hand=own_hand, placed=((EGYPT, 3),)).give(2, hand=(*CANNON, 42))
    return match, match.play(0, Attack(EGYPT, AFRICA, 1), WIN)


@pytest.mark.parametrize("had_bonus", [False, True])
def test_k25_a_trade_after_putting_out_brings_no_second_bonus_in_one_turn(had_bonus):
    match, _ = put_out(INFANTRY, reinforce="turn")
    match.state = replace(match.state, owners=(0, *match.state.owners[1:]))
    match.give(0, had_bonus=had_bonus).play(0, Occupy(5))
    assert (events.BonusPlaced(0, 0, 2) in match.play(0, Trade(INFANTRY[:3]))) != had_bonus


def test_k25_who_puts_a_player_out_takes_their_cards_and_may_keep_five():
    match, happened = put_out((0,))
    taken = next(event for event in happened if isinstance(event, events.CardsTaken))
    assert [len(GAME.view_event(match.state, taken, viewer).cards) for viewer in (0, 1, 2, None)] == [4, 0, 4, 0]
    match.play(0, Occupy(1))
    assert (match.state.phase, [player.cards for player in match.view(1).players]) == (Phase.ATTACK, [5, 0, 0])


@pytest.mark.parametrize("reinforce", ["round", "turn"])
@pytest.mark.parametrize(("own_hand", "trades"), [(INFANTRY[:2], 1), (INFANTRY, 2)])
def test_k25_with_six_or_more_they_move_in_trade_down_place_and_attack_on(reinforce, own_hand, trades):
    match, _ = put_out(own_hand, reinforce=reinforce)
    match.state, turn = replace(match.state, redistributions=1), match.progress.turn
    match.play(0, Occupy(5))
    for _ in range(trades):
        assert "must trade" in match.refusal(0, NextPlayer()).message
        match.play(0, Trade(match.view(0).offers.trade[0].cards))
    assert "four or fewer" in match.refusal(0, Trade((0, 1, 2))).message
    assert "nothing to undo" in match.refusal(0, Undo()).message
    match.play(0, Place(AFRICA, (4, 10)[trades - 1]))
    assert not any(match.view(seat).offers.vote for seat in (0, 1))
    match.play(0, NextPlayer())
    match.play(0, Attack(AFRICA, CONGO, 1), (1, 6))
    assert match.progress.turn == turn
    assert isinstance(match.play(0, EndTurn())[0], events.CardDrawn)
