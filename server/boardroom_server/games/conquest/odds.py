"""K32: the chance to take a country with all armies and the most dice on both sides, and what is then left."""

import math
from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache, partial
from itertools import product
from statistics import NormalDist

from boardroom_protocol.conquest.options import Rules
from boardroom_server.games.conquest.dice import MOST_ATTACKERS, MOST_DEFENDERS, attacker_wins, most_defenders

# A side with one or two armies left beats this many with a chance below 1e-17, which a float cannot show.
_SMALL_BATTLE = 100
# Nor can it show the chance of a side against this many times its armies, and that many more.
_HOPELESS_RATIO = 4
_HUGE_BATTLE = 3000
# Beyond so many, each further defender costs the attacker the same.
_LAST_DEFENDERS = 10


@cache
def roll_outcomes(attack_dice: int, defence_dice: int) -> tuple[int, ...]:
    """In how many of the equally likely rolls the attacker loses 0, 1 and 2 armies."""
    losses = Counter(
        attacker_wins(roll[:attack_dice], roll[attack_dice:]).count(False)
        for roll in product(range(6), repeat=attack_dice + defence_dice)
    )
    return tuple(losses[lost] for lost in range(min(attack_dice, defence_dice) + 1))


def outlook(rules: Rules, attackers: int, defenders: int) -> tuple[float, int]:
    """The chance to take it, and the attackers then left."""
    return outlook_under(rules)(attackers, defenders)


def outlook_under(rules: Rules) -> Callable[[int, int], tuple[float, int]]:
    """For many battles."""
    return partial(_dice_outlook, rules.has_classic_battles) if rules.has_dice else _certain_outlook


def _certain_outlook(attackers: int, defenders: int) -> tuple[float, int]:
    return float(attackers > defenders), max(0, attackers - defenders)


@lru_cache(maxsize=4096)
def _dice_outlook(is_classic: bool, attackers: int, defenders: int) -> tuple[float, int]:
    return chance_to_take(attackers, defenders, is_classic), armies_left(attackers, defenders, is_classic)


def chance_to_take(attackers: int, defenders: int, is_classic: bool = False) -> float:
    """`attackers` does not count the army that stays behind. `is_classic` is the battle rule of K24."""
    if attackers + defenders <= _SMALL_BATTLE:
        return _small_battle(attackers, defenders, is_classic)
    if max(attackers, defenders) >= _HOPELESS_RATIO * min(attackers, defenders) + _SMALL_BATTLE:
        return float(attackers > defenders)
    if attackers + defenders > _HUGE_BATTLE:
        return _huge_battle(attackers, defenders)
    return _large_battle(attackers, defenders, is_classic)


def armies_left(attackers: int, defenders: int, is_classic: bool = False) -> int:
    """The attackers expected to be left if the country falls. Past a small battle it is a close estimate."""
    if attackers + defenders <= _SMALL_BATTLE:
        return round(_survivors(attackers, defenders, is_classic) / _small_battle(attackers, defenders, is_classic))
    mean, variance = losses_in_a_roll(MOST_ATTACKERS, MOST_DEFENDERS)
    cost, last = mean / (2 - mean), min(defenders, _LAST_DEFENDERS)
    force = _SMALL_BATTLE - last
    left = attackers - force + _survivors(force, last, is_classic) - cost * (defenders - last)
    spread = (1 + cost) * (variance * defenders / (2 - mean)) ** 0.5
    # The mean of the normal distribution's part above zero, which is all that can be left.
    lead = max(-5.0, left / spread)
    return max(1, min(attackers, round(spread * (lead + NormalDist().pdf(lead) / NormalDist().cdf(lead)))))


@cache
def losses_in_a_roll(attack_dice: int, defence_dice: int) -> tuple[float, float]:
    """The mean and variance of the attacker's."""
    ways = roll_outcomes(attack_dice, defence_dice)
    mean = sum(lost * count for lost, count in enumerate(ways)) / sum(ways)
    return mean, sum((lost - mean) ** 2 * count for lost, count in enumerate(ways)) / sum(ways)


def _after_a_roll(attackers: int, defenders: int, is_classic: bool, then: Callable[[int, int, bool], float]) -> float:
    """The mean of `then` over the ways that one roll can fall."""
    dice = min(MOST_ATTACKERS, attackers)
    outcomes = roll_outcomes(dice, most_defenders(dice, defenders, is_classic))
    pairs = len(outcomes) - 1
    total = 0.0
    for lost, ways in enumerate(outcomes):
        total += ways * then(attackers - lost, defenders - pairs + lost, is_classic)
    return total / sum(outcomes)


@cache
def _survivors(attackers: int, defenders: int, is_classic: bool) -> float:
    """On average, counting a lost battle as none."""
    if attackers <= 0 or defenders <= 0:
        return max(0, attackers)
    return _after_a_roll(attackers, defenders, is_classic, _survivors)


@cache
def _small_battle(attackers: int, defenders: int, is_classic: bool) -> float:
    if attackers <= 0 or defenders <= 0:
        return float(attackers > 0)
    return _after_a_roll(attackers, defenders, is_classic, _small_battle)


@lru_cache(maxsize=4096)
def _large_battle(attackers: int, defenders: int, is_classic: bool) -> float:
    """Takes the first rolls in one step: a table of all positions would stall the server for seconds."""
    rolls = (attackers + defenders - _SMALL_BATTLE + 1) // 2
    ways = roll_outcomes(MOST_ATTACKERS, MOST_DEFENDERS)
    # Worked out from both ends, since past the middle rounding errors would grow.
    chances = _few_losses(ways, rolls) + _few_losses(ways[::-1], rolls)[-2::-1]
    wins = max(0, 2 * rolls - defenders + 1)
    chance = sum(chances[:wins])
    for lost in range(wins, min(len(chances), attackers)):
        chance += chances[lost] * _small_battle(attackers - lost, defenders - 2 * rolls + lost, is_classic)
    return min(1.0, chance)


def _few_losses(ways: tuple[int, ...], rolls: int) -> list[float]:
    """The chances to lose 0 to `rolls` armies: the first coefficients of (none + one x + two x²) ** rolls.

    It goes by their ratios and logarithms, since the first ones are too small for a float.
    """
    none, one, two = ways
    ratio, logs = math.inf, [rolls * math.log(none / sum(ways))]
    for lost in range(rolls):
        ratio = ((rolls - lost) * one + (2 * rolls + 1 - lost) * two / ratio) / ((lost + 1) * none)
        logs.append(logs[-1] + math.log(ratio))
    return list(map(math.exp, logs))


def _huge_battle(attackers: int, defenders: int) -> float:
    """The normal approximation, since the exact sum would hold up the server."""
    (mean, variance), rolls = losses_in_a_roll(MOST_ATTACKERS, MOST_DEFENDERS), (attackers + defenders) / 2
    return NormalDist(mean * rolls, (variance * rolls) ** 0.5).cdf(attackers)
