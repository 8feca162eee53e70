"""Where armies are most useful, and which country to claim or make the capital. The bot and "Place for me" share it.

Saved games are checked by playing this again, so a change to what it chooses is a new revision of the rules.
"""

import heapq
from collections import Counter
from collections.abc import Sequence

from boardroom_server.games.conquest.board import Board
from boardroom_server.games.conquest.placement.position import Position

_MOST_SPENT_ON_GUARDS = 0.5
_SURPLUS_FOR_A_SECOND_FRONT = 4
_SPREAD_AT_THE_START = 0.7
# How much less a continent is worth in the draft for each country that the others have in it.
_WEIGHT_OF_A_RIVAL = 2


def plan_placing(position: Position, armies: int) -> list[tuple[int, int]]:
    """(country, armies) pairs: a mission's garrisons, guards for what is held, and the rest for the next attack."""
    plan = _garrisons(position, armies)
    plan += _guards(position, int((armies - plan.total()) * _MOST_SPENT_ON_GUARDS))

    def promise(country: int) -> tuple[bool, float]:
        wanted = position.wanted.intersection(position.targets(country))
        return bool(wanted), position.armies[country] + len(wanted)

    bases = heapq.nlargest(2, position.front or position.front_of_mates or position.own, key=promise)
    left = armies - plan.total()
    surplus = int(position.armies[bases[0]] + left - 2 * position.cost(position.wanted))
    if len(bases) > 1 and min(left, surplus) >= _SURPLUS_FOR_A_SECOND_FRONT:
        plan[bases[1]] += min(left // 2, surplus)
    plan[bases[0]] += armies - plan.total()
    return list((+plan).items())


def _garrisons(position: Position, armies: int) -> Counter[int]:
    """Only as many as the mission still lacks, and the safest countries first."""
    if position.mission is None or position.garrison == 1:
        return Counter()
    thin = sorted((c for c in position.own if position.armies[c] < position.garrison), key=position.threat)
    lacking = position.mission.countries - (len(position.own) - len(thin))
    return Counter(thin[: max(0, min(lacking, armies))])


def _guards(position: Position, armies: int) -> Counter[int]:
    """One at a time, to the country that lacks most."""
    plan: Counter[int] = Counter()
    surpluses = sorted((position.armies[c] - position.guard_needed(c), c) for c in position.guarded)
    for _ in range(armies):
        if not surpluses or surpluses[0][0] >= 0:
            break
        surplus, country = surpluses[0]
        heapq.heapreplace(surpluses, (surplus + 1, country))
        plan[country] += 1
    return plan


def plan_opening(position: Position, armies: int) -> list[tuple[int, int]]:
    """Starting armies placed in one go. Most are spread along the fronts, which leaves the player a choice of plans."""
    if not armies:
        return []
    fronts = position.front or position.own
    spread = int(armies * _SPREAD_AT_THE_START)
    plan = Counter(fronts[step % len(fronts)] for step in range(spread))
    plan.update(dict(plan_placing(position, armies - spread)))
    return list(plan.items())


def choose_claim(board: Board, own: Sequence[int], free: Sequence[int]) -> int:
    """In the continent that is cheapest to complete for its bonus, and there next to own countries."""
    held, left = (Counter(map(board.continent_of.__getitem__, countries)) for countries in (own, free))

    def appeal(number: int) -> float:
        continent = board.continents[number]
        rivals = len(continent.countries) - held[number] - left[number]
        effort = left[number] + _WEIGHT_OF_A_RIVAL * rivals
        return (continent.bonus + 1) / (continent.gates + 1) * (held[number] + 1) / effort

    best, mine = max(left, key=appeal), set(own)
    choices = (country for country in free if board.continent_of[country] == best)
    return max(choices, key=lambda country: len(mine.intersection(board.surroundings[country])))


def choose_capital(position: Position) -> int:
    """The country that best outweighs the enemies beside it."""
    return max(position.own, key=lambda country: 2 * position.armies[country] - position.threat(country))
