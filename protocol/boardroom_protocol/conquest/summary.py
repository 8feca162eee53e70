"""A finished game of Conquest in figures."""

from boardroom_protocol.base import Value


class Luck(Value, frozen=True):
    """The armies that a seat destroyed and lost, attacking and defending.

    `expected` and `variance` are those of `won`, for the dice that were thrown.
    """

    won: int
    lost: int
    expected: float
    variance: float


class Summary(Value, frozen=True):
    """The first three have, for each seat, a figure for the start of each round and one for the end of the game."""

    countries: tuple[tuple[int, ...], ...]
    armies: tuple[tuple[int, ...], ...]
    income: tuple[tuple[int, ...], ...]
    luck: tuple[Luck, ...]
