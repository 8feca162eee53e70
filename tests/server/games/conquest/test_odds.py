import csv
from pathlib import Path

import numpy as np
import pytest

from boardroom_server.games.conquest import odds
from boardroom_server.games.conquest.odds import chance_to_take, roll_outcomes
from tests.support.conquest import C, position


def test_k32_three_against_two_has_the_known_outcomes():
    assert roll_outcomes(3, 2) == (2890, 2611, 2275)


@pytest.mark.parametrize("rule", ["ksirk", "classic"])
def test_k32_whole_battles_match_the_reference_table(rule):
    with (Path(__file__).parents[3] / "data/battle-odds.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    ours = [chance_to_take(int(row["attackers"]), int(row["defenders"]), rule == "classic") for row in rows]
    assert len(rows) == 100
    assert ours == pytest.approx([float(row[rule]) for row in rows], abs=1e-9)


@pytest.mark.parametrize("is_classic", [False, True])
def test_k32_the_shortcut_for_large_battles_agrees_with_the_whole_chain(is_classic):
    size = 260
    chain = [[1.0] + [0.0] * size if attackers else [0.0] * (size + 1) for attackers in range(size + 1)]
    for a in range(1, size + 1):
        for d in range(1, size + 1):
            ways = roll_outcomes(min(3, a), min(2, d) if is_classic else min(2, a, d))
            chain[a][d] = sum(w * chain[a - n][d - len(ways) + 1 + n] for n, w in enumerate(ways)) / sum(ways)

    battles = [(a, d) for a in (1, 2, 3, 50, 51, 99, 100, 171, 260) for d in (1, 2, 50, 51, 101, 200, 259)]
    assert [chance_to_take(a, d, is_classic) for a, d in battles] == pytest.approx(
        [chain[a][d] for a, d in battles], abs=1e-12
    )
    assert 0.4 < chance_to_take(2560, 3000) < 0.6


@pytest.mark.parametrize(("rule", "odds"), [("ksirk", (15 / 36) ** 2), ("classic", 55 / 216 * 15 / 36)])
def test_k32_an_offer_has_the_odds_of_all_armies_but_the_one_that_stays(rule, odds):
    offers = position({"Peru": (0, 2), "Brazil": (1, 2)}, battle=rule).view(0).offers.attack
    assert next(offer.odds for offer in offers if offer.target == C["Brazil"]) == pytest.approx(odds)


@pytest.mark.parametrize("attackers", [1300, 1385, 1480])
def test_k32_the_largest_exact_battle_agrees_with_rolling_out_its_losses(attackers):
    defenders, ways, losses = 3000 - attackers, np.array(roll_outcomes(3, 2)) / 6**5, [1.0]
    for _ in range(1450):
        losses = np.convolve(losses, ways)
    ends = [(attackers - lost, defenders - 2900 + lost) for lost in range(attackers)]
    rolled_out = sum(losses[lost] * chance_to_take(*end) for lost, end in enumerate(ends))
    assert chance_to_take(attackers, defenders) == pytest.approx(rolled_out, abs=1e-10)


def test_the_odds_of_a_huge_battle_are_within_half_a_point_of_the_exact_ones():
    for attackers in range(1300, 1500, 20):
        exact = odds._large_battle(attackers, 3001 - attackers, False)
        assert abs(odds.chance_to_take(attackers, 3001 - attackers) - exact) < 0.005
