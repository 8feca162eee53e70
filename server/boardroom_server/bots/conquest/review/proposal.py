"""Master's plan for the rest of a turn, in plain values."""

from typing import NamedTuple


class Proposal(NamedTuple):
    """`hope` is the chance that all `attacks` succeed. `wins` and `armies` are for that case.

    `moved_in` is what it has in a conquest that waits for its armies.
    """

    trades: bool = False
    placed: tuple[tuple[int, int], ...] = ()
    moved_in: int = 0
    attacks: tuple[tuple[int, int], ...] = ()
    move: tuple[int, int, int] | None = None
    hope: float = 1.0
    wins: bool = False
    armies: tuple[int, ...] = ()
