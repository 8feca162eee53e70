import hashlib
import hmac
from collections import Counter

from boardroom_server.games.chance import Chance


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
