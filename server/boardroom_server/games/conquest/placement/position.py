"""The map from one seat's side: its fronts, what it must guard, and what it wants next."""

import math
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from boardroom_protocol.conquest.secrets import UNSEEN, Mission
from boardroom_protocol.conquest.views import NEUTRAL
from boardroom_server.games.conquest.board import Board

# Armies that it takes, on average, to beat one defender, and those that stay behind in each country taken.
_COST_OF_A_DEFENDER = 1.0
_COST_OF_A_COUNTRY = 1.5
# A border is guarded when it holds this share of the largest enemy force beside it.
_GUARD_SHARE = 0.8
_ARMIES_IN_THE_FOG = 2
_APPEAL_OF_A_MISSION = 3


class Position:
    """It is made of what the seat sees. `capitals` may hold unnamed or unseen ones. `side` has its mates too."""

    def __init__(
        self,
        board: Board,
        owners: Sequence[int],
        armies: Sequence[int],
        seat: int,
        mission: Mission | None = None,
        capitals: Iterable[int | None] = (),
        side: Collection[int] = (),
    ) -> None:
        self.board = board
        self.owners = owners
        self.armies = [_ARMIES_IN_THE_FOG if count == UNSEEN else count for count in armies]
        self.seat = seat
        self.side = {seat, *side}
        self.mission = mission
        self.capitals = [capital for capital in capitals if capital is not None and capital != UNSEEN]
        self.own = [country for country, owner in enumerate(owners) if owner == seat]

    def targets(self, country: int) -> list[int]:
        return [other for other in self.board.neighbours[country] if self.owners[other] not in self.side]

    def threat(self, country: int) -> int:
        """The largest force that could attack it."""
        enemies = (other for other in self.board.approaches[country] if self.owners[other] not in self.side)
        return max((self.armies[other] for other in enemies if self.owners[other] != NEUTRAL), default=0)

    def cost(self, countries: Collection[int]) -> float:
        return sum(self.armies[country] * _COST_OF_A_DEFENDER + _COST_OF_A_COUNTRY for country in countries)

    def guard_needed(self, country: int) -> int:
        return round(self.threat(country) * _GUARD_SHARE) if country in self.guarded else 0

    @cached_property
    def missing(self) -> list[list[int]]:
        """What its side lacks of each continent."""
        return [[c for c in region.countries if self.owners[c] not in self.side] for region in self.board.continents]

    @cached_property
    def front(self) -> list[int]:
        return [country for country in self.own if self.targets(country)]

    @cached_property
    def front_of_mates(self) -> list[int]:
        mates = self.side - {self.seat}
        return [country for country, owner in enumerate(self.owners) if owner in mates and self.targets(country)]

    @cached_property
    def within_reach(self) -> set[int]:
        return {target for country in self.front for target in self.targets(country)}

    @cached_property
    def spare(self) -> int:
        """The armies that could attack."""
        return sum(self.armies[country] - 1 for country in self.front)

    @cached_property
    def share_of_armies(self) -> float:
        """Its side's, of all that are not neutral."""
        counted = [(owner, armies) for owner, armies in zip(self.owners, self.armies, strict=True) if owner != NEUTRAL]
        return sum(armies for owner, armies in counted if owner in self.side) / sum(armies for _, armies in counted)

    @cached_property
    def guarded(self) -> set[int]:
        """The capitals that its side holds, and its continents that pay or that its mission names."""
        held = (
            continent
            for number, continent in enumerate(self.board.continents)
            if (continent.bonus or number in self._named_continents) and not self.missing[number]
        )
        capitals = {capital for capital in self.capitals if self.owners[capital] in self.side}
        return capitals.union(*(continent.countries for continent in held))

    @cached_property
    def garrison(self) -> int:
        """The armies to keep on every country: more than one when a mission that asks for it is nearly met."""
        return self.mission.armies if self.mission and self.is_near_count else 1

    @cached_property
    def is_near_count(self) -> bool:
        """Whether it has the force for the number of countries that its mission names."""
        if self.mission is None or not self.mission.countries:
            return False
        lacking = self.mission.countries - len(self.own)
        return lacking * (_COST_OF_A_DEFENDER + _COST_OF_A_COUNTRY + self.mission.armies) <= self.spare

    @cached_property
    def quarry(self) -> set[int]:
        """The countries whose fall would win the game, as far as it sees them, once it has the force to try."""
        if self.mission and self.mission.rival is not None:
            lacking = {country for country, owner in enumerate(self.owners) if owner == self.mission.rival}
        else:
            lacking = {country for number in self._named_continents for country in self.missing[number]}
            lacking.update(capital for capital in self.capitals if self.owners[capital] not in self.side)
        return lacking if self.cost(lacking) <= self.spare else set()

    @cached_property
    def wanted(self) -> set[int]:
        """Its quarry and the way there, or else what it lacks of the continent that pays best for the effort."""
        if way := self._first_steps_to(self.quarry):
            return self.quarry | way
        choices = sorted({self.board.continent_of[country] for country in self.within_reach})
        return set(self.missing[max(choices, key=self._appeal)]) if choices else set()

    @property
    def _named_continents(self) -> tuple[int, ...]:
        return self.mission.continents if self.mission else ()

    def _first_steps_to(self, goals: set[int]) -> set[int]:
        ring, passed = goals, set(goals)
        while ring and ring.isdisjoint(self.within_reach):
            ring = {near for country in ring for near in self.board.approaches[country]} - passed
            passed |= ring
        return ring & self.within_reach

    def _appeal(self, number: int) -> float:
        continent = self.board.continents[number]
        present = sum(self.armies[country] for country in continent.countries if self.owners[country] in self.side)
        cost = self.cost(self.missing[number])
        appeal = (continent.bonus + 1) / (continent.gates + 1) * (present + 2) / (present + cost) / math.sqrt(cost)
        return appeal * (_APPEAL_OF_A_MISSION if number in self._named_continents else 1)
