"""What Advanced could attack for, each aim weighed in armies, and which is best."""

import heapq
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from boardroom_protocol.conquest.views import NEUTRAL, NOBODY, View
from boardroom_server.bots.conquest.routes import Forces, Route
from boardroom_server.games.conquest.placement.position import Position

_WORTH_OF_A_COUNTRY = 0.6
_WORTH_OF_A_RIVAL = 3.0
_WORTH_OF_WINNING = 10_000.0
# The turns for which a continent is expected to pay: once taken, or if nobody breaks it.
_TURNS_HELD, _TURNS_BROKEN = 4.0, 2.0
# Cards won from a rival can often be traded at once.
_PREMIUM_ON_BOOTY = 1.3
_COST_OF_SCATTERING = 0.2
_LEAST_CHANCE, _GOOD_CHANCE, _SURE = 0.6, 0.85, 0.99
# Between these rounds its own losses count for less and less, and then it guards no more, so that stand-offs end.
_PATIENT_ROUNDS, _RECKLESS_ROUND = 15, 27
_CARDS_IN_A_SET = 3
# These bound the work on a large map.
_MOST_BASES, _MOST_CONTINENTS = 6, 2
# A game on a larger map than this lasts longer, so land pays more often, and there are more fronts.
_SMALL_MAP, _SCALE_OF_A_LARGE_MAP = 100, 2
# How many countries it sets out to take at once.
_MOST_GOALS = 8


class Aim(NamedTuple):
    """A hunt puts a rival out or wins the game, and gets the guards too."""

    worth: float
    route: Route
    is_hunt: bool = False


class Aims:
    """For a seat with `fresh` armies that it can put on any of the `spots`."""

    def __init__(self, position: Position, view: View, fresh: int = 0, spots: tuple[int, ...] = ()) -> None:
        self.position, self.view = position, view
        armies = position.armies
        self.scale = 1 if position.board.size <= _SMALL_MAP else _SCALE_OF_A_LARGE_MAP
        bases = heapq.nlargest(_MOST_BASES * self.scale, position.front, key=armies.__getitem__)
        bases += spots if len(spots) <= _MOST_BASES else ()
        spare = {base: armies[base] - 1 for base in bases if armies[base] > 1 or base in spots}
        self.all_in = Forces(position, view.rules, spare, fresh, set(spots))
        self.guarded = self.all_in._replace(
            spare={c: max(0, armies[c] - staying_home(position, view, c)) for c in spare}
        )
        self.force = fresh + sum(spare.values())
        self.card = view.next_trade.most / _CARDS_IN_A_SET if view.next_trade else 0.0
        self.price = min(1, max(0, _RECKLESS_ROUND - view.round) / (_RECKLESS_ROUND - _PATIENT_ROUNDS))

    def best(self, *, only_hunts: bool = False) -> Aim | None:
        aims = list(self._hunts())
        if not only_hunts:
            aims += (*self._continents(), *self._raids(), *self._single_attacks())
        return max((aim for aim in aims if aim.worth > 0), key=lambda aim: aim.worth, default=None)

    def _hunts(self) -> Iterator[Aim]:
        position = self.position
        prizes = [(self._lacking_for_the_goal(), _WORTH_OF_WINNING)]
        for seat, rival in enumerate(self.view.players):
            if seat not in position.side and rival.countries > 0:
                held = [country for country, owner in enumerate(position.owners) if owner == seat]
                prizes.append((held, _WORTH_OF_A_RIVAL + rival.cards * self.card * _PREMIUM_ON_BOOTY))
        for goals, prize in prizes:
            route = self.all_in.route(goals, _SURE) if self._is_in_reach(goals) else None
            if route and route.chance >= _LEAST_CHANCE:
                yield Aim(self._worth(route, prize), route, is_hunt=True)

    def _lacking_for_the_goal(self) -> list[int]:
        position, mission = self.position, self.position.mission
        if mission and mission.rival is not None:
            return [country for country, owner in enumerate(position.owners) if owner == mission.rival]
        if mission:
            return [country for number in mission.continents for country in position.missing[number]]
        return [capital for capital in position.capitals if position.owners[capital] not in position.side]

    def _continents(self) -> Iterator[Aim]:
        position = self.position
        named = position.mission.continents if position.mission else ()
        near = {position.board.continent_of[country] for country in position.within_reach} & self._at_hand
        bonuses = {
            number: position.board.continents[number].bonus + _WORTH_OF_A_RIVAL * (number in named)
            for number in sorted(near)
            if self._is_in_reach(position.missing[number])
        }
        for number in heapq.nlargest(
            _MOST_CONTINENTS, bonuses, key=lambda number: bonuses[number] / position.cost(position.missing[number])
        ):
            route = self.guarded.route(position.missing[number], _GOOD_CHANCE)
            if route and route.chance >= _LEAST_CHANCE:
                yield Aim(
                    self._worth(
                        route, bonuses[number] * self.scale * _TURNS_HELD * self._chance_to_hold(number, route)
                    ),
                    route,
                )

    def _chance_to_hold(self, number: int, route: Route) -> float:
        """A rough one, from the armies that are left and those that stand at the gates."""
        position = self.position
        continent = position.board.continents[number]
        outside = {near for country in continent.countries for near in position.board.approaches[country]}
        outside.difference_update(continent.countries)
        threat = sum(position.armies[c] - 1 for c in outside if position.owners[c] not in (*position.side, NEUTRAL))
        return (route.left + 2) / (route.left + 2 + threat / 2 + continent.gates)

    def _raids(self) -> Iterator[Aim]:
        """Into the continents that pay rivals."""
        continents = self.position.board.continents
        prizes = {
            number: continents[number].bonus * self.scale * _TURNS_BROKEN * self._rivalry.get(holder, 0)
            for number, holder in enumerate(self.view.holders)
            if holder != NOBODY and holder not in self.position.side and number in self._at_hand
        }
        for number in heapq.nlargest(_MOST_CONTINENTS, prizes, key=prizes.__getitem__):
            goals = self.position.missing[number]
            route = self.guarded.route(goals, _GOOD_CHANCE, takes_all=False) if goals else None
            if route and route.chance >= _LEAST_CHANCE:
                yield Aim(self._worth(route, prizes[number]), route)

    def _single_attacks(self) -> Iterator[Aim]:
        position, forces = self.position, self.guarded
        sources = sorted(forces.spare, key=forces.spare.__getitem__)
        strongest = {target: source for source in sources for target in position.targets(source)}
        for target, source in strongest.items():
            if forces.spare[source] + forces.fresh * (source in forces.spots) >= position.armies[target]:
                route = forces.equip([(source, target)], _GOOD_CHANCE)
                if route.chance >= _LEAST_CHANCE:
                    yield Aim(self._worth(route, _WORTH_OF_A_COUNTRY * (target in position.wanted)), route)

    @cached_property
    def _at_hand(self) -> set[int]:
        """The continents to think about. On a large map most are too far from its forces."""
        board = self.position.board
        if self.scale == 1:
            return set(range(len(board.continents)))
        return {board.continent_of[target] for base in self.all_in.spare for target in self.position.targets(base)}

    def _is_in_reach(self, goals: list[int]) -> bool:
        return 0 < len(goals) <= _MOST_GOALS * self.scale and self.all_in.need(goals) <= self.force

    def _worth(self, route: Route, prize: float) -> float:
        position = self.position
        harm = sum(
            (position.armies[target] + _WORTH_OF_A_COUNTRY) * self._rivalry.get(position.owners[target], 0)
            for _, target in route.steps
        )
        # Once it has the force for its goal, every step on the way there counts.
        prize += _WORTH_OF_A_RIVAL * sum(target in position.wanted for _, target in route.steps if position.quarry)
        gain = prize + _WORTH_OF_A_COUNTRY * self.scale**2 * len(route.steps) + self.card * (not self.view.card_earned)
        # An army that stays behind in a country taken is lost to the main force.
        scattered = len(route.steps) + route.placing.total() / 4
        return route.chance * (gain + harm) - self.price * (route.losses + _COST_OF_SCATTERING * scattered)

    @cached_property
    def _rivalry(self) -> dict[int, float]:
        """What each owner's loss of an army is worth: all of it in a duel, and otherwise most for the leader's."""
        position, rules = self.position, self.view.rules
        rivals = [s for s, each in enumerate(self.view.players) if s not in position.side and each.lost_in is None]
        power = {}
        for seat in rivals:
            team = [self.view.players[mate] for mate in rules.side_of(seat)]
            power[rules.side_of(seat)] = 1 if rules.fog else sum(each.armies + 3 * each.income for each in team) ** 2
        return {seat: power[rules.side_of(seat)] / (sum(power.values()) or 1) for seat in rivals}


def staying_home(position: Position, view: View, country: int) -> int:
    """The armies that stay at home: at a continent's gate or a capital, enough to put the neighbours off."""
    if country not in position.guarded or view.round >= _RECKLESS_ROUND:
        return position.garrison
    enemies = sorted(position.armies[target] for target in position.targets(country))
    # With one enemy beside it, the gate moves forward with the attack.
    return max(position.garrison, enemies[-1] // 2 if len(enemies) > 1 else 1)
