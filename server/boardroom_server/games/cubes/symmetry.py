"""The eight ways to turn and mirror the board. Gravity rules out the others."""

from collections.abc import Iterator, Sequence

from boardroom_protocol.cubes.notation import SIDE, pile_number
from boardroom_server.games.cubes.board import Board

_ALONG = (range(SIDE), range(SIDE - 1, -1, -1))
_IMAGES = tuple(
    tuple(column * step + row * (SIDE + 1 - step) for row in rows for column in columns)
    for rows in _ALONG
    for columns in _ALONG
    for step in (1, SIDE)
)


def images_of(moves: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Each seat's cubes after these moves, in each of the eight ways."""
    piles = [pile_number(name) for name in moves]
    for image in _IMAGES:
        board = Board()
        for pile in piles:
            board = board.with_cube(image[pile])
        yield board.cubes


def shape_of(moves: Sequence[str]) -> tuple[int, int]:
    """The same for all games that lead to this position, or to a turned or mirrored one."""
    return min(images_of(moves))
