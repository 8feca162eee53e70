import hashlib
import hmac
from collections import Counter

import pytest

from boardroom_protocol.chance import Chance


def test_draws_follow_the_documented_method():
    chance = Chance(b"seed", ["aa", "bb"], counter=7)
    message = hashlib.sha256(b"aa,bb").digest() + (7).to_bytes(8, "big")
    expected = int.from_bytes(hmac.digest(b"seed", message, "sha256")[:8], "big") % 1000

    assert chance.below(1000) == expected
    assert (chance.counter, chance.draws) == (8, [(1000, expected)])


def test_each_players_bytes_change_the_draws():
    assert Chance(b"seed", ["aa"]).shuffled(range(42)) != Chance(b"seed", ["ab"]).shuffled(range(42))


def test_there_is_no_modulo_bias():
    # With this bound a bare modulo would put half of all draws in the lowest third.
    bound, chance = 3 * 2**62, Chance(b"seed")
    lowest_third = sum(chance.below(bound) < 2**62 for _ in range(3000))
    assert 900 < lowest_third < 1100
    assert chance.counter > 3000


def test_a_shuffle_reaches_every_order_equally():
    chance = Chance(b"seed")
    orders = Counter(tuple(chance.shuffled("abc")) for _ in range(6000))
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())


def chi_square(counts, cells):
    expected = counts.total() / cells
    assert len(counts) == cells
    return sum((count - expected) ** 2 / expected for count in counts.values())


@pytest.mark.slow
def test_a_million_dice_pass_a_chi_square_test_alone_and_in_pairs():
    chance = Chance(b"a million dice", ["00"])
    dice = [chance.die() for _ in range(1_000_000)]
    # The 0.1% and 99.9% points for 5 and 35 degrees of freedom: too even would be suspect as well.
    assert 0.21 < chi_square(Counter(dice), 6) < 20.52
    assert 14.69 < chi_square(Counter(zip(dice[::2], dice[1::2], strict=True)), 36) < 66.62
