"""From the network's scores to chances that come true as often as they say.

`python -m bench.conquest_review fit FOLDER` writes calibration.json anew, which new weights call for.
"""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import msgspec

from boardroom_server.games.conquest.state import State

FILE = Path(__file__).with_name("calibration.json")
_TINY = 1e-9


class Calibration(msgspec.Struct, frozen=True):
    """What each of `Estimate.terms` counts for in a side's log-odds."""

    sharpness: float
    sharpness_in_a_duel: float
    sharpness_near_the_limit: float
    lead_near_the_limit: float
    moving_last: float
    moving_next: float
    following_the_plan: float


@cache
def _shipped() -> tuple[float, ...]:
    return msgspec.structs.astuple(msgspec.json.decode(FILE.read_bytes(), type=Calibration))


class Estimate(NamedTuple):
    """The network's `shares` and the countries `held`, for each of the state's `sides_left`.

    `is_planned` says that it counts on Master's plan for the seat that is up, which is more than most seats achieve.
    """

    state: State
    shares: tuple[float, ...]
    held: tuple[float, ...]
    is_planned: bool = False

    @classmethod
    def of_scores(cls, state: State, scores: Sequence[float], held: Sequence[int]) -> Self:
        sides = state.sides_left
        highest = max(scores[seat] for side in sides for seat in side)
        weights = [sum(math.exp(scores[seat] - highest) for seat in side) for side in sides]
        return cls(state, _shares(weights), tuple(sum(held[seat] for seat in side) for side in sides))

    @classmethod
    def won(cls, state: State, held: Sequence[int]) -> Self:
        """By the side that is up. One that has resigned wins nothing, so then the others stay level."""
        is_up = [state.turn in side for side in state.sides_left]
        shares = _shares([float(each or not any(is_up)) for each in is_up])
        return cls(state, shares, tuple(sum(held[seat] for seat in side) for side in state.sides_left))

    def mixed(self, other: Self, part: float) -> Self:
        def mix(own: Sequence[float], others: Sequence[float]) -> tuple[float, ...]:
            return tuple(one + part * (two - one) for one, two in zip(own, others, strict=True))

        return self._replace(shares=mix(self.shares, other.shares), held=mix(self.held, other.held), is_planned=True)

    def raised(self, seat: int, gain: float) -> Self:
        """The rivals pay for it in proportion. A loss takes no more than half of what there is."""
        is_own = [seat in side for side in self.state.sides_left]
        if not any(is_own) or not _TINY < (old := self.shares[is_own.index(True)]) < 1 - _TINY:
            return self
        new = min(max(old / 2, old + gain), (1 + old) / 2)
        shares = (new if own else share * (1 - new) / (1 - old) for own, share in zip(is_own, self.shares, strict=True))
        return self._replace(shares=tuple(shares))

    def terms(self) -> list[tuple[float, ...]]:
        """For each side, in the order of `Calibration`. At a round limit, countries decide."""
        state, sides, nearness = self.state, self.state.sides_left, 0.0
        if state.rules.round_limit is not None:
            rounds_left = state.rules.round_limit - state.round + len(state.still_to_come) / len(state.players)
            nearness = 1 / (1 + max(0.0, rounds_left))
        nearness *= max(self.shares) < 1 - _TINY
        following = next(seat for seat in (*state.still_to_come, *state.order) if seat in state.owners)
        return [
            (
                (log := math.log(max(share, _TINY))),
                log * (len(sides) == 2),
                log * nearness,
                nearness**2 * held / math.sqrt(state.board.size),
                float(not self.is_planned and state.turn in side),
                float(not self.is_planned and following in side),
                float(self.is_planned and state.turn in side),
            )
            for side, share, held in zip(sides, self.shares, self.held, strict=True)
        ]

    def chances(self, *, at_best: bool = False) -> tuple[float, ...]:
        """By seat. With `at_best`, the seat that is up is trusted to carry out Master's plan."""
        state, terms = self.state, (self._replace(is_planned=False) if at_best else self).terms()
        log_odds = [sum(factor * term for factor, term in zip(_shipped(), each, strict=True)) for each in terms]
        return by_seat(state, state.sides_left, [math.exp(each - max(log_odds)) for each in log_odds])


def by_seat(state: State, sides: Sequence[tuple[int, ...]], weights: Sequence[float]) -> tuple[float, ...]:
    """K36: a side's fallen members win with it, but not those who resigned."""
    of_seat = {seat: share for side, share in zip(sides, _shares(weights), strict=True) for seat in side}
    return tuple(0.0 if player.resigned else of_seat.get(seat, 0.0) for seat, player in enumerate(state.players))


def _shares(weights: Sequence[float]) -> tuple[float, ...]:
    total = sum(weights)
    return tuple(weight / total for weight in weights)
