"""C1-C3: the cubes on the board, and its lines. A field's number is its pile plus 16 for each level below it."""

from itertools import product

from msgspec import Struct

from boardroom_protocol.cubes import messages
from boardroom_protocol.cubes.notation import PILES, SIDE, pile_number, split_moves
from boardroom_protocol.messages import BAD_WRITTEN_MOVE
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.text import quoted

FIELDS = SIDE**3


def _all_lines() -> tuple[int, ...]:
    # Along each axis a line stands still, rises or falls; each is found from both its ends.
    runs = [*((at,) * SIDE for at in range(SIDE)), tuple(range(SIDE)), tuple(reversed(range(SIDE)))]
    masks = {
        sum({1 << (x + SIDE * y + len(PILES) * z) for x, y, z in zip(*axes, strict=True)})
        for axes in product(runs, repeat=3)
    }
    return tuple(sorted(mask for mask in masks if mask.bit_count() == SIDE))


LINES = _all_lines()
_LINES_THROUGH = [[line for line in LINES if line >> field & 1] for field in range(FIELDS)]


class Board(Struct, frozen=True, gc=False):
    """`fields` are the filled ones, in the order of play; `cubes` has a bit mask of them for each seat."""

    fields: tuple[int, ...] = ()
    cubes: tuple[int, int] = (0, 0)

    @property
    def turn(self) -> int:
        return len(self.fields) % 2

    def height(self, pile: int) -> int:
        return ((self.cubes[0] | self.cubes[1]) >> pile & 0x0001_0001_0001_0001).bit_count()

    @property
    def completed(self) -> int:
        """A mask of the lines that the last cube completed."""
        mask, own = 0, self.cubes[1 - self.turn]
        for line in _LINES_THROUGH[self.fields[-1]] if self.fields else ():
            if own & line == line:
                mask |= line
        return mask

    @property
    def is_full(self) -> bool:
        return len(self.fields) == FIELDS

    def check_room(self, pile: int) -> None:
        if self.height(pile) == SIDE:
            raise Refusal(Code.ILLEGAL_MOVE, messages.PILE_FULL(pile=PILES[pile]))

    def with_cube(self, pile: int) -> "Board":
        field, (first, second) = pile + len(PILES) * self.height(pile), self.cubes
        cubes = (first, second | 1 << field) if len(self.fields) % 2 else (first | 1 << field, second)
        return Board((*self.fields, field), cubes)


def read_game(text: str) -> list[int]:
    """The piles of a written game that is legal and still open."""
    board, names = Board(), split_moves(text)
    for number, name in enumerate(names, start=1):
        try:
            if board.completed:
                raise Refusal(Code.GAME_OVER, messages.ALREADY_OVER())
            pile = pile_number(name)
            board.check_room(pile)
            board = board.with_cube(pile)
            if number == len(names) and (board.completed or board.is_full):
                raise Refusal(
                    Code.GAME_OVER, messages.COMPLETES_A_LINE() if board.completed else messages.FILLS_THE_BOARD()
                )
        except Refusal as refusal:
            cause = BAD_WRITTEN_MOVE(number=number, given=quoted(name), cause=refusal.text)
            raise Refusal(refusal.code, cause) from None
    return [field % len(PILES) for field in board.fields]
