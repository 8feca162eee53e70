"""K32: the chance to take a country with all armies and the most dice on both sides."""

from collections import Counter
from functools import cache, lru_cache
from itertools import product
from statistics import NormalDist

from boardroom_server.games.conquest.dice import MOST_ATTACKERS, MOST_DEFENDERS, attacker_wins, most_defenders

# A side with one or two armies left beats this many with a chance below 1e-17, which a float cannot show.
_SMALL_BATTLE = 100
# Nor can it show the chance of a side against this many times its armies, and that many more.
_HOPELESS_RATIO = 4
_HUGE_BATTLE = 3000


@cache
def roll_outcomes(attack_dice: int, defence_dice: int) -> tuple[int, ...]:
    """In how many of the equally likely rolls the attacker loses 0, 1 and 2 armies."""
    losses = Counter(
        attacker_wins(roll[:attack_dice], roll[attack_dice:]).count(False)
        for roll in product(range(6), repeat=attack_dice + defence_dice)
    )
    return tuple(losses[lost] for lost in range(min(attack_dice, defence_dice) + 1))


def chance_to_take(attackers: int, defenders: int, is_classic: bool = False) -> float:
    """`attackers` does not count the army that stays behind. `is_classic` is the battle rule of K24."""
    if attackers + defenders <= _SMALL_BATTLE:
        return _small_battle(attackers, defenders, is_classic)
    if max(attackers, defenders) >= _HOPELESS_RATIO * min(attackers, defenders) + _SMALL_BATTLE:
        return float(attackers > defenders)
    if attackers + defenders > _HUGE_BATTLE:
        return _huge_battle(attackers, defenders)
    return _large_battle(attackers, defenders, is_classic)


@cache
def _small_battle(attackers: int, defenders: int, is_classic: bool) -> float:
    if attackers <= 0 or defenders <= 0:
        return float(attackers > 0)
    dice = min(MOST_ATTACKERS, attackers)
    outcomes = roll_outcomes(dice, most_defenders(dice, defenders, is_classic))
    pairs = len(outcomes) - 1
    chance = 0.0
    for lost, ways in enumerate(outcomes):
        chance += ways * _small_battle(attackers - lost, defenders - pairs + lost, is_classic)
    return chance / sum(outcomes)


@lru_cache(maxsize=4096)
def _large_battle(attackers: int, defenders: int, is_classic: bool) -> float:
    """Takes the first rolls in one step: a table of all positions would stall the server for seconds."""
    rolls = (attackers + defenders - _SMALL_BATTLE + 1) // 2
    none, one, two = roll_outcomes(MOST_ATTACKERS, MOST_DEFENDERS)
    all_ways: int = (none + one + two) ** rolls
    # The ways to lose n armies are the coefficients of (none + one x + two x²) ** rolls.
    ways_before, ways = 0, none**rolls
    chance = 0.0
    for lost in range(min(2 * rolls, attackers) + 1):
        chance += ways / all_ways * _small_battle(attackers - lost, defenders - 2 * rolls + lost, is_classic)
        following = (rolls - lost) * one * ways + (2 * rolls + 1 - lost) * two * ways_before
        ways_before, ways = ways, following // ((lost + 1) * none)
    return min(1.0, chance)


def _huge_battle(attackers: int, defenders: int) -> float:
    """The normal approximation, since the exact sum would hold up the server."""
    ways, rolls = roll_outcomes(MOST_ATTACKERS, MOST_DEFENDERS), (attackers + defenders) / 2
    mean = sum(lost * count for lost, count in enumerate(ways)) / sum(ways)
    variance = sum((lost - mean) ** 2 * count for lost, count in enumerate(ways)) / sum(ways)
    return NormalDist(mean * rolls, (variance * rolls) ** 0.5).cdf(attackers)
