"""Where armies are most useful. The bot and "Place for me" share this judgement."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from boardroom_server.games.conquest.board import Board, Region

# Armies that it takes, on average, to beat one defender, and those that stay behind in each country taken.
_COST_OF_A_DEFENDER = 1.0
_COST_OF_A_COUNTRY = 1.5
# A border is guarded when it holds this share of the largest enemy force beside it.
_GUARD_SHARE = 0.8
_MOST_SPENT_ON_GUARDS = 0.5
_SURPLUS_FOR_A_SECOND_FRONT = 4


class Position:
    """The map from one seat's side."""

    def __init__(self, board: Board, owners: Sequence[int], armies: Sequence[int], seat: int) -> None:
        self.board = board
        self.owners = owners
        self.armies = armies
        self.seat = seat
        self.own = [country for country, owner in enumerate(owners) if owner == seat]

    def targets(self, country: int) -> list[int]:
        return [other for other in self.board.neighbours[country] if self.owners[other] != self.seat]

    def threat(self, country: int) -> int:
        """The largest force that could attack it."""
        enemies = (other for other in self.board.approaches[country] if self.owners[other] != self.seat)
        return max((self.armies[other] for other in enemies), default=0)

    def missing(self, continent: Region) -> list[int]:
        return [country for country in continent.countries if self.owners[country] != self.seat]

    def cost(self, countries: Sequence[int]) -> float:
        return sum(self.armies[country] * _COST_OF_A_DEFENDER + _COST_OF_A_COUNTRY for country in countries)

    @cached_property
    def front(self) -> list[int]:
        return [country for country in self.own if self.targets(country)]

    @cached_property
    def guarded(self) -> set[int]:
        """The countries of the continents that it holds."""
        held = (c for c in self.board.continents if c.bonus and not self.missing(c))
        return {country for continent in held for country in continent.countries}

    @cached_property
    def wanted(self) -> set[int]:
        """What it lacks of the continent that pays best for the effort."""
        within_reach = {target for country in self.front for target in self.targets(country)}
        choices = [c for c in self.board.continents if within_reach.intersection(c.countries)]
        return set(self.missing(max(choices, key=self._appeal))) if choices else set()

    def _appeal(self, continent: Region) -> float:
        inside = set(continent.countries)
        gates = sum(not inside.issuperset(self.board.approaches[country]) for country in inside)
        present = sum(self.armies[country] for country in inside if self.owners[country] == self.seat)
        cost = self.cost(self.missing(continent))
        return (continent.bonus + 1) / (gates + 1) * (present + 2) / (present + cost) / math.sqrt(cost)

    def guard_needed(self, country: int) -> int:
        return round(self.threat(country) * _GUARD_SHARE) if country in self.guarded else 0


def plan_placing(position: Position, armies: int) -> list[tuple[int, int]]:
    """(country, armies) pairs: guards for the continents held, and the rest where the next attack starts."""
    plan: Counter[int] = Counter()

    def lack(country: int) -> int:
        return position.guard_needed(country) - position.armies[country] - plan[country]

    for _ in range(int(armies * _MOST_SPENT_ON_GUARDS) if position.guarded else 0):
        weakest = max(position.guarded, key=lack)
        if lack(weakest) <= 0:
            break
        plan[weakest] += 1

    def promise(country: int) -> tuple[bool, float]:
        wanted = position.wanted.intersection(position.targets(country))
        return bool(wanted), position.armies[country] + len(wanted)

    bases = sorted(position.front or position.own, key=promise, reverse=True)
    left = armies - plan.total()
    surplus = int(position.armies[bases[0]] + left - 2 * position.cost(list(position.wanted)))
    if len(bases) > 1 and min(left, surplus) >= _SURPLUS_FOR_A_SECOND_FRONT:
        plan[bases[1]] += min(left // 2, surplus)
    plan[bases[0]] += armies - plan.total()
    return list(plan.items())
