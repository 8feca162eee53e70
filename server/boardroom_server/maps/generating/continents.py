"""Groups countries into continents that end at straits and isthmuses, and prices them."""

import math
from collections import Counter
from collections.abc import Sequence

from numpy.random import RandomState

from boardroom_server.maps.generating.crossings import Pair, neighbours_of

FEWEST_MEMBERS = 4
_TRIES = 24
# How strongly a sea route binds two countries, beside 1 for a land border.
_BY_SEA = 0.3


def bonus(members: int, gates: int) -> int:
    """By its size and the countries that must be defended, at about the world's rates."""
    return round((members + 1.5 * gates) / 3)


def gates_of(homes: Sequence[int], neighbours: Sequence[set[int]]) -> Counter[int]:
    """For each continent, how many of its countries can be attacked from outside."""
    return Counter(home for home, near in zip(homes, neighbours, strict=True) if any(homes[n] != home for n in near))


def group_countries(
    count: int, borders: Sequence[Pair], crossings: Sequence[Pair], coastal: set[int], chance: RandomState
) -> list[int] | None:
    """Each country's continent, or None if they make no fair ones."""
    ties = dict.fromkeys(borders, 1.0) | dict.fromkeys(crossings, _BY_SEA)
    neighbours, wanted = neighbours_of(count, ties), round(0.52 * math.pow(count, 0.7))
    most = min(14, max(7, count // 4))

    def cost(homes: list[int]) -> float:
        sizes, gates = Counter(homes), gates_of(homes, neighbours)
        if min(sizes.values()) < FEWEST_MEMBERS or max(sizes.values()) > most or min(gates.values()) < 2:
            return math.inf
        # One without a coast has no place for its label.
        landlocked = len(sizes.keys() - {homes[country] for country in coastal})
        cut = sum(tie for (a, b), tie in ties.items() if homes[a] != homes[b])
        return cut + 0.5 * gates.total() + 20 * landlocked + 8 * abs(len(sizes) - wanted)

    best = min((_merged(count, ties, wanted, most, chance) for _ in range(_TRIES)), key=cost)
    order = list(dict.fromkeys(best))
    return [order.index(home) for home in best] if cost(best) < math.inf else None


def _merged(count: int, ties: dict[Pair, float], wanted: int, most: int, chance: RandomState) -> list[int]:
    """Again and again, the smallest group joins the one that it is most closely tied to."""
    members = {country: [country] for country in chance.permutation(count).tolist()}
    links: dict[int, dict[int, float]] = {country: {} for country in members}
    for ((a, b), tie), whim in zip(ties.items(), chance.uniform(0.8, 1.25, len(ties)).tolist(), strict=True):
        links[a][b] = links[b][a] = tie * whim
    while True:
        small = min(members, key=lambda group: len(members[group]))
        size = len(members[small])
        fitting = [group for group in links[small] if size + len(members[group]) <= most]
        if not fitting or (len(members) <= wanted and size >= FEWEST_MEMBERS):
            break
        taker = max(fitting, key=lambda group: links[small][group] / len(members[group]) ** 0.6)
        members[taker] += members.pop(small)
        for other, tie in links.pop(small).items():
            del links[other][small]
            if other != taker:
                links[taker][other] = links[other][taker] = links[taker].get(other, 0) + tie
    homes = {country: group for group, countries in members.items() for country in countries}
    return [homes[country] for country in range(count)]
