import itertools

import pytest
from msgspec.structs import replace

from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.intents import Attack, Blitz, Defend, EndTurn, Move, Occupy, Prefer
from boardroom_protocol.conquest.views import Phase, Range
from tests.support.conquest import C, position

PERU, BRAZIL, ARGENTINA, VENEZUELA = C["Peru"], C["Brazil"], C["Argentina"], C["Venezuela"]


def front(attackers, defenders, controls="a*"):
    """Peru against Brazil, with Argentina behind."""
    return position({"Peru": (0, attackers), "Argentina": (0, 2), "Brazil": (1, defenders)}, controls)


def rolls(happened):
    return [event for event in happened if isinstance(event, events.Rolled)]


def test_k1_armies_attack_and_move_only_along_the_arrows():
    match = front(5, 1)
    neighbours = list(match.state.board.neighbours)
    neighbours[PERU] = (VENEZUELA,)
    match.state = replace(match.state, board=replace(match.state.board, neighbours=tuple(neighbours)))

    assert "one-way" in match.refusal(0, Attack(PERU, BRAZIL, 1)).message
    assert "one-way" in match.refusal(0, Move(PERU, ARGENTINA, 1)).message
    assert [offer.target for offer in match.view(0).offers.attack if offer.source == PERU] == [VENEZUELA]
    assert match.play(0, Move(ARGENTINA, PERU, 1))[0] == events.Moved(0, ARGENTINA, PERU, 1)


def test_k6_a_turn_has_any_number_of_attacks_and_then_ends():
    match = front(9, 9)
    for _ in range(4):
        match.play(0, Attack(PERU, BRAZIL, 1))
    assert sum(match.armies("Peru", "Brazil")) == 14
    assert match.play(0, EndTurn()) == [events.TurnBegan(1)]


@pytest.mark.parametrize(
    ("attack", "cause"),
    [
        (Attack(PERU, BRAZIL, 3), "one must stay behind, so 2 can attack"),
        (Attack(PERU, BRAZIL, 4), "3 armies at most"),
        (Attack(PERU, ARGENTINA, 1), "Argentina is yours"),
        (Attack(PERU, C["Japan"], 1), "does not border"),
        (Attack(BRAZIL, PERU, 1), "Brazil belongs to"),
    ],
)
def test_k7_an_attack_needs_an_enemy_neighbour_and_one_army_to_spare(attack, cause):
    assert cause in front(3, 5).refusal(0, attack).message


@pytest.mark.parametrize("defenders", [1, 2])
def test_k8_the_defender_chooses_before_any_die_is_rolled(defenders):
    match = front(5, 5, "ab")
    drawn = match.chance.counter
    assert match.play(0, Attack(PERU, BRAZIL, 3)) == [events.DefenceAsked(0, 1, PERU, BRAZIL, 3)]
    assert (match.chance.counter, match.progress.waiting_on) == (drawn, (1,))
    assert match.refusal(0, Defend(1)).code == "not_your_turn"
    assert "2 armies at most" in match.refusal(1, Defend(3)).message

    (roll,) = match.play(1, Defend(defenders))
    assert (len(roll.attack), len(roll.defence)) == (3, defenders)


@pytest.mark.parametrize(("attackers", "holds"), [(1, 5), (3, 1)])
def test_k8_nobody_is_asked_against_one_army_or_with_one(attackers, holds):
    assert len(front(5, holds, "ab").play(0, Attack(PERU, BRAZIL, attackers))[0].defence) == 1


def test_k8_an_absent_defender_uses_the_most():
    assert len(front(5, 5, "aB").play(0, Attack(PERU, BRAZIL, 2))[0].defence) == 2

    match = front(5, 5, "ab")
    match.play(0, Attack(PERU, BRAZIL, 2))
    assert len(match.reseat("aB")[0].defence) == 2


def test_k19_ticking_always_the_most_answers_the_waiting_attack():
    match = front(5, 5, "ab")
    match.play(0, Attack(PERU, BRAZIL, 2))
    assert len(rolls(match.play(1, Prefer(always_most=True)))[0].defence) == 2


@pytest.mark.parametrize(
    ("attack", "defence", "left"),
    [
        ((1, 6, 4), (3, 5), (9, 7)),
        ((6, 6, 6), (6, 6), (7, 9)),
        ((2, 6, 2), (5, 2), (8, 8)),
        ((5, 3), (2, 6), (8, 8)),
        ((4,), (4,), (8, 9)),
        ((5,), (4,), (9, 8)),
    ],
)
def test_k9_highest_meets_highest_and_a_tie_is_the_defenders(attack, defence, left):
    match = front(9, 9)
    match.play(0, Attack(PERU, BRAZIL, len(attack)), dice=attack + defence)
    assert match.armies("Peru", "Brazil") == left


def test_k10_one_army_moves_in_and_more_may_follow_leaving_one():
    match = front(6, 1)
    match.play(0, Attack(PERU, BRAZIL, 3), dice=(6, 1, 1, 5))
    assert (match.state.owners[BRAZIL], match.armies("Peru", "Brazil")) == (0, (5, 1))
    assert match.view(0).offers.occupy == Range(1, 5)
    assert "one must stay behind" in match.refusal(0, Occupy(6)).message
    assert match.refusal(0, EndTurn()).code == "wrong_phase"

    match.play(0, Occupy(5))
    assert (match.armies("Peru", "Brazil"), match.state.phase) == ((1, 5), Phase.ATTACK)


def test_k10_with_nothing_to_move_the_step_is_skipped():
    match = front(2, 1)
    match.play(0, Attack(PERU, BRAZIL, 1), dice=(6, 1))
    assert (match.armies("Peru", "Brazil"), match.state.phase) == ((1, 1), Phase.ATTACK)


def test_k11_a_move_goes_to_an_own_neighbour_leaves_one_and_ends_the_turn():
    match = position({"Peru": (0, 5), "Argentina": (0, 1), "Brazil": (0, 1), "North Africa": (0, 1)})
    assert "one must stay" in match.refusal(0, Move(PERU, BRAZIL, 5)).message
    assert "belongs to" in match.refusal(0, Move(PERU, VENEZUELA, 1)).message
    assert "does not border" in match.refusal(0, Move(PERU, C["North Africa"], 1)).message

    match.play(0, Move(PERU, BRAZIL, 4))
    assert (match.armies("Peru", "Brazil"), match.state.turn) == ((1, 5), 1)


def test_k31_a_blitz_rolls_the_most_dice_until_the_country_falls():
    match = front(9, 5)
    happened = match.play(0, Blitz(PERU, BRAZIL), dice=(6, 6, 6, 1, 1) * 2 + (6, 6, 6, 1))
    assert [(len(roll.attack), len(roll.defence)) for roll in rolls(happened)] == [(3, 2), (3, 2), (3, 1)]
    assert match.state.owners[BRAZIL] == 0


def test_k31_a_blitz_rolls_fewer_dice_rather_than_risk_going_below_its_limit():
    match = front(9, 9)
    happened = match.play(0, Blitz(PERU, BRAZIL, down_to=4), dice=(1,) * 20)
    assert [len(roll.attack) for roll in rolls(happened)] == [3, 3, 1]
    assert match.armies("Peru") == (4,)
    assert "cannot blitz down to 4" in match.refusal(0, Blitz(PERU, BRAZIL, down_to=4)).message


def test_k31_the_defender_is_asked_once_and_the_answer_holds():
    match = front(9, 9, "ab")
    assert match.play(0, Blitz(PERU, BRAZIL)) == [events.DefenceAsked(0, 1, PERU, BRAZIL, 3, down_to=1)]
    happened = rolls(match.play(1, Defend(1)))
    assert len(happened) >= 8
    assert {len(roll.defence) for roll in happened} == {1}


@pytest.mark.parametrize("rules", ["ksirk", "classic"])
@pytest.mark.parametrize("defence", [1, 2])
def test_k31_the_first_roll_of_a_blitz_has_the_dice_that_the_defender_was_told_of(rules, defence):
    told = set()
    for armies, down_to, defenders in itertools.product(range(2, 8), range(1, 7), (2, 3)):
        match = position({"Peru": (0, armies), "Brazil": (1, defenders)}, rules=rules)
        first = match.play(0, Blitz(C["Peru"], C["Brazil"], down_to))[0] if down_to < armies else None
        if isinstance(first, events.DefenceAsked):
            told.add(first.armies)
            assert len(match.play(1, Defend(defence))[0].attack) == first.armies
    assert {2, 3} <= told
