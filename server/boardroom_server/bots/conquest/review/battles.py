"""The ways in which a battle could have gone, gathered into a few that Master can each think about."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from boardroom_server.games.conquest.dice import most_defenders
from boardroom_server.games.conquest.odds import roll_outcomes

# Larger battles are scaled down to so many armies on the smaller side.
_LARGEST_EXACT = 150
_NEGLIGIBLE, _WORTH_A_THOUGHT, _WORTH_SPLITTING = 1e-7, 0.002, 0.25


class Outcome(NamedTuple):
    """The armies left on both sides. `moved_in` is only there for a battle without dice."""

    at_source: float
    at_target: float
    moved_in: int = 0


Spread = list[tuple[float, Outcome]]


@lru_cache(maxsize=1024)
def likely_outcomes(at_source: int, at_target: int, down_to: int, dice: int, is_classic: bool, parts: int) -> Spread:
    """Of attacking with up to so many `dice` until the target falls or the source is `down_to` so many.

    Wins and losses each come in up to so many `parts`, each with its chance and its mean.
    """
    scale = max(1.0, min(at_source - down_to, at_target) / _LARGEST_EXACT)
    kept = down_to * (scale > 1)
    ends = _ends(round((at_source - kept) / scale), round(at_target / scale), max(1, down_to - kept), dice, is_classic)
    spread = [
        (chance, Outcome(max(1, min(at_source, kept + left * scale)), standing * scale))
        for (left, standing), chance in sorted(ends.items(), key=lambda end: end[0][0] - end[0][1])
    ]
    wins, losses = ([each for each in spread if (not each[1].at_target) == is_won] for is_won in (True, False))
    gathered = [*_gathered(losses, parts), *_gathered(wins, parts)]
    total = sum(chance for chance, _ in gathered)
    return [(chance / total, outcome) for chance, outcome in gathered]


def _ends(at_source: int, at_target: int, down_to: int, dice: int, is_classic: bool) -> dict[tuple[int, int], float]:
    ends: defaultdict[tuple[int, int], float] = defaultdict(float)
    going_on = {(at_source, at_target): 1.0}
    while going_on:
        rolled: defaultdict[tuple[int, int], float] = defaultdict(float)
        for (left, standing), chance in going_on.items():
            if left <= down_to or not standing:
                ends[left, standing] += chance
            elif chance > _NEGLIGIBLE:
                attackers = min(dice, left - 1)
                ways = roll_outcomes(attackers, most_defenders(attackers, standing, is_classic))
                for lost, count in enumerate(ways):
                    rolled[left - lost, standing - (len(ways) - 1 - lost)] += chance * count / sum(ways)
        going_on = rolled
    return ends


def _gathered(spread: Spread, parts: int) -> Iterator[tuple[float, Outcome]]:
    total = sum(chance for chance, _ in spread)
    if total < _WORTH_A_THOUGHT:
        return
    parts, groups, below = parts if total > _WORTH_SPLITTING else 1, defaultdict[int, Spread](list), 0.0
    for chance, outcome in spread:
        groups[int((below + chance / 2) / total * parts) % parts].append((chance, outcome))
        below += chance
    yield from map(_mean, groups.values())


def _mean(spread: Sequence[tuple[float, Outcome]]) -> tuple[float, Outcome]:
    total = sum(chance for chance, _ in spread)
    at_source = sum(chance * outcome.at_source for chance, outcome in spread) / total
    return total, Outcome(at_source, sum(chance * outcome.at_target for chance, outcome in spread) / total)
