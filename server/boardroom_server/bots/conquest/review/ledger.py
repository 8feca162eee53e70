"""All that a review has found so far. The server keeps it between requests, so any worker can go on with it."""

from collections.abc import Sequence

from msgspec import Struct

from boardroom_protocol.conquest.review import ChancePoint, CostlyChoice

MISTAKES_NAMED = 3
# A glance is rough, so more get a close look than are named.
_SUSPECTS_A_SEAT = 10
_MOST_POINTS = 300


class Suspect(Struct, frozen=True):
    """A choice that may have been costly."""

    cost: float
    seat: int
    first: int
    last: int


class Ledger(Struct):
    """`chances` are those where `makers` took over. `unweighed` has the armies of luck that no chance counts yet.

    The first pass has come to `next_step`, and reads `reach` steps at a time. It has `seen` so many choices, and
    `judged` so many of them. `looks` counts the suspects that have had their close look since.
    `given_up` has the chance with which a seat resigned, and `placings` the steps of the mistakes that are placings.
    """

    start: tuple[float, ...]
    chances: tuple[float, ...]
    points: list[ChancePoint]
    dice: list[float]
    own: list[float]
    unweighed: list[float]
    mistakes: list[list[CostlyChoice]]
    makers: tuple[int, ...] = ()
    next_step: int = 1
    reach: int = 0
    seen: int = 0
    judged: int = 0
    seconds: float = 0.0
    suspects: list[Suspect] = []
    looks: int = 0
    given_up: dict[int, float] = {}
    placings: set[int] = set()

    @classmethod
    def beginning(cls, point: ChancePoint) -> "Ledger":
        nothing = [0.0] * len(point.chances)
        return cls(point.chances, point.chances, [point], [*nothing], [*nothing], [*nothing], [[] for _ in nothing])

    def add_luck(self, luck: Sequence[float]) -> None:
        """It is part of the swing that `settle` will put down to the makers."""
        for seat, gain in enumerate(luck):
            self.dice[seat] += gain
            self.own[seat] -= gain * (seat in self.makers)

    def settle(self, point: ChancePoint, last_step: int) -> None:
        """The makers' choices have led to this point. A long game's graph leaves some out."""
        for seat in self.makers:
            self.own[seat] += point.chances[seat] - self.chances[seat]
        self.chances = point.chances
        if point.step == last_step or point.step - self.points[-1].step > last_step // _MOST_POINTS:
            self.points.append(point)

    def suspect(self, new: Suspect) -> None:
        """Each seat keeps its costliest."""
        own = [new, *(each for each in self.suspects if each.seat == new.seat)]
        kept = sorted(own, key=lambda each: each.cost)[-_SUSPECTS_A_SEAT:]
        self.suspects = [*(each for each in self.suspects if each.seat != new.seat), *kept]

    def rank_suspects(self) -> None:
        """Every seat's costliest comes before any seat's second, in case the time runs out."""

        def place(one: Suspect) -> int:
            return sum(other.seat == one.seat and other.cost > one.cost for other in self.suspects)

        self.suspects = sorted(self.suspects, key=place)

    def name(self, seat: int, mistake: CostlyChoice, *, is_placing: bool) -> None:
        """Of a round's placings, of its other choices, or of those with the same words, only the costliest stays."""
        if is_placing:
            self.placings.add(mistake.step)

        def part_of_the_game(one: CostlyChoice) -> tuple[int, bool]:
            return one.round, one.step in self.placings

        kept: list[CostlyChoice] = []
        for one in sorted([*self.mistakes[seat], mistake], key=lambda each: -each.cost):
            if not any(part_of_the_game(one) == part_of_the_game(other) or one.text == other.text for other in kept):
                kept.append(one)
        self.mistakes[seat] = kept[:MISTAKES_NAMED]
