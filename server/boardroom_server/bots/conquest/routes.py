"""The attacks that take some countries cheaply, the armies that they need, and their chance."""

import heapq
import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from statistics import NormalDist
from typing import NamedTuple

from boardroom_protocol.conquest.options import Rules
from boardroom_server.games.conquest.odds import chance_to_take
from boardroom_server.games.conquest.placement.position import Position

# The attackers that a defender costs against three dice. The last one rolls one die, and costs less.
_LOSS, _SAVED_ON_THE_LAST, _VARIANCE = 0.86, 0.3, 1.9
# Each line of attack needs this many more at its end, so as to roll enough dice.
_RESERVE = 1.0
# When choosing a way, what an army counts that must first be placed, or that is not to be had at all.
_COST_OF_PLACING, _COST_OF_LACKING = 0.3, 3.0
# A way is dropped once it lacks this share of the armies that it needs.
_HOPELESS = 0.2
_LONGEST_DETOUR = 3
_PORTIONS = 6

Step = tuple[int, int]


class Route(NamedTuple):
    """`steps` are attacks in order. `placing` has the fresh armies that they need, and `left` those that survive."""

    steps: list[Step]
    placing: Counter[int]
    chance: float
    losses: float
    left: float


class Forces(NamedTuple):
    """The `spare` armies of each country that could attack, and `fresh` ones that can go to any of the `spots`."""

    position: Position
    rules: Rules
    spare: Mapping[int, int]
    fresh: int
    spots: Collection[int]

    def losses(self, target: int) -> float:
        defenders = self.position.armies[target]
        return defenders * _LOSS - _SAVED_ON_THE_LAST if self.rules.has_dice else defenders

    def need(self, targets: Iterable[int]) -> float:
        return sum(self.losses(target) + 1 for target in targets)

    def route(self, goals: Collection[int], enough: float, *, takes_all: bool = True) -> Route | None:
        """To all the goals, or to the nearest. Fresh armies are used until the chance is `enough`."""
        room = {base: float(armies) for base, armies in self.spare.items()}
        base_of, ends = {base: base for base in room}, set[int]()
        lacking, steps, fresh = set(goals), list[Step](), float(self.fresh)
        while lacking:
            way = self._cheapest_way(lacking, base_of, ends, room, fresh)
            if way is None:
                return None
            base, taken = base_of[way[0]], way[1:]
            room[base] -= self.need(taken) + _RESERVE * (way[0] not in ends)
            if room[base] < 0 and base in self.spots:
                fresh, room[base] = max(0, fresh + room[base]), 0
            base_of.update(dict.fromkeys(taken, base))
            ends = ends - {way[0]} | {way[-1]}
            steps += zip(way, taken, strict=False)
            lacking = lacking.difference(taken) if takes_all else set()
        return self.equip(steps, enough)

    def equip(self, steps: list[Step], enough: float) -> Route:
        """Gives fresh armies, a few at a time, to the base whose attacks are the most likely to fail."""
        base_of: dict[int, int] = {}
        lines: dict[int, list[Step]] = {}
        for source, target in steps:
            base_of[target] = base_of.get(source, source)
            lines.setdefault(base_of[target], []).append((source, target))
        chances = {base: self._chance(line, self.spare[base]) for base, line in lines.items()}
        spots, placing, fresh = [base for base in lines if base in self.spots], Counter[int](), self.fresh
        while fresh and spots and chances[base := min(spots, key=chances.__getitem__)] < enough:
            portion = min(fresh, 1 + max(placing[base], self.position.armies[lines[base][0][1]]) // _PORTIONS)
            placing[base] += portion
            fresh -= portion
            chances[base] = self._chance(lines[base], self.spare[base] + placing[base])
        need = self.need(base_of)
        left = sum(self.spare[base] for base in lines) + self.fresh - need
        return Route(steps, placing, math.prod(chances.values()), need - len(steps), max(0, left))

    def _chance(self, line: list[Step], attackers: int) -> float:
        armies, targets = self.position.armies, [target for _, target in line]
        if not self.rules.has_dice:
            return float(attackers >= self.need(targets))
        if len(line) == 1:
            return chance_to_take(attackers, armies[targets[0]], self.rules.has_classic_battles)
        ends = set(targets).difference(source for source, _ in line)
        spread = math.sqrt(sum(armies[target] * _VARIANCE - 1 for target in targets))
        return NormalDist(self.need(targets) + _RESERVE * (len(ends) - 1), spread).cdf(attackers)

    def _cheapest_way(
        self, goals: set[int], base_of: dict[int, int], ends: set[int], room: dict[int, float], fresh: float
    ) -> tuple[int, ...] | None:
        """From a base or a country on the route to a goal. Only the armies that are spent on detours count as cost."""
        position, passed = self.position, set(base_of)
        ways: list[tuple[float, float, tuple[int, ...]]] = [
            (0.0, 0.0 if start in ends else _RESERVE, (start,)) for start in base_of
        ]
        heapq.heapify(ways)
        while ways:
            _, spent, way = heapq.heappop(ways)
            if way[-1] in goals:
                return way
            if len(way) > 1 and way[-1] in passed:
                continue
            passed.add(way[-1])
            base = base_of[way[0]]
            for target in position.targets(way[-1]):
                if target not in passed and (target in goals or len(way) <= _LONGEST_DETOUR):
                    need = spent + self.losses(target) + 1
                    short = max(0, need - room[base])
                    lack = max(0, short - fresh * (base in self.spots))
                    if lack > _RESERVE + need * _HOPELESS:
                        continue
                    cost = (spent if target in goals else need) + _COST_OF_PLACING * short + _COST_OF_LACKING * lack
                    # Among equals, the corners come first, so that the line need not fork, and then the larger force.
                    onward = len(goals.intersection(position.board.neighbours[target]))
                    heapq.heappush(ways, (cost + onward / 10 + 1 / (2 + room[base] ** 2), need, (*way, target)))
        return None
