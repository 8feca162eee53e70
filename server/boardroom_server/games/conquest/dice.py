"""K7-K9 and K24: how many dice each side may roll, and who wins each pair."""

from collections.abc import Iterable
from operator import gt

MOST_ATTACKERS = 3
MOST_DEFENDERS = 2


def most_attackers(armies: int) -> int:
    return min(MOST_ATTACKERS, armies - 1)


def most_defenders(attackers: int, armies: int, is_classic: bool) -> int:
    return min(MOST_DEFENDERS, armies) if is_classic else min(MOST_DEFENDERS, attackers, armies)


def highest_first(dice: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(dice, reverse=True))


def attacker_wins(attack: Iterable[int], defence: Iterable[int]) -> tuple[bool, ...]:
    return tuple(map(gt, highest_first(attack), highest_first(defence)))
