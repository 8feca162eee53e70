"""A position as the searches see it: sets of fields in the bits of an integer, from the side to move."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from boardroom_protocol.cubes.notation import PILES, pile_number
from boardroom_server.games.cubes.board import LINES

PILE_COUNT = 16
FIELD_COUNT = 64
BOARD = (1 << FIELD_COUNT) - 1
LAYERS = tuple(0xFFFF << PILE_COUNT * level for level in range(4))
LINES_THROUGH = tuple(tuple(line for line in LINES if line >> field & 1) for field in range(FIELD_COUNT))


def fields_of(bits: int) -> Iterator[int]:
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def pile_of(field: int) -> str:
    return PILES[field % PILE_COUNT]


class Position(NamedTuple):
    own: int = 0
    other: int = 0
    # A threat is an empty field that would complete a line, whether or not it can be played yet.
    own_threats: int = 0
    other_threats: int = 0

    @classmethod
    def after(cls, moves: Sequence[int]) -> Self:
        position = cls()
        for pile in moves:
            position = position.play(position.top_of(pile))
        return position

    @property
    def cubes(self) -> int:
        return (self.own | self.other).bit_count()

    @property
    def playable(self) -> int:
        taken = self.own | self.other
        return (taken << PILE_COUNT | LAYERS[0]) & ~taken & BOARD

    @property
    def safe(self) -> int:
        """The moves after which the opponent cannot win at once."""
        playable = self.playable
        due = playable & self.other_threats
        if due & (due - 1):
            return 0
        return (due or playable) & ~(self.other_threats >> PILE_COUNT)

    def top_of(self, pile: int) -> int:
        """The field that a cube dropped on this pile lands on."""
        return next(field for field in fields_of(self.playable) if field % PILE_COUNT == pile)

    def play(self, field: int) -> Self:
        own, threats = self.own | 1 << field, self.own_threats
        for line in LINES_THROUGH[field]:
            missing = line & ~own
            if not missing & (missing - 1):
                threats |= missing
        empty = ~(own | self.other)
        return type(self)(self.other, own, self.other_threats & empty, threats & empty)


def position_after(moves: Sequence[str]) -> Position:
    return Position.after([pile_number(name) for name in moves])
