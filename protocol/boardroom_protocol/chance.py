"""Random numbers that players can check afterwards. docs/dice.md gives the method."""

import hashlib
import hmac
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")
_SPAN = 2**64


class Unfair(Exception):
    """What happened is not what the seed, or the rules, would have led to."""


def seed_hash(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


class Chance:
    """The draws of one request. Its counter is kept only if the request is, so a retry draws the same."""

    def __init__(self, seed: bytes, entropy: Iterable[str] = (), counter: int = 0) -> None:
        self._seed = seed
        self._entropy = entropy
        self._mixed: bytes | None = None
        self.counter = counter
        self.draws: list[tuple[int, int]] = []

    def below(self, bound: int) -> int:
        # Numbers past the last whole multiple of the bound would favour the small results.
        fair = _SPAN - _SPAN % bound
        while (number := self._next()) >= fair:
            pass
        self.draws.append((bound, number % bound))
        return number % bound

    def die(self) -> int:
        return self.below(6) + 1

    def shuffled(self, things: Iterable[T]) -> list[T]:
        order = list(things)
        for last in range(len(order) - 1, 0, -1):
            chosen = self.below(last + 1)
            order[last], order[chosen] = order[chosen], order[last]
        return order

    def _next(self) -> int:
        if self._mixed is None:
            self._mixed = hashlib.sha256(",".join(self._entropy).encode()).digest()
        digest = hmac.digest(self._seed, self._mixed + self.counter.to_bytes(8, "big"), "sha256")
        self.counter += 1
        return int.from_bytes(digest[:8], "big")
