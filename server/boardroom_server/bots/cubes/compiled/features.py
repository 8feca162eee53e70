"""What the network sees. Each fact about a position is one row of its first layer.

Sides are told apart as first and second player, not as own and other: zugzwang treats the two differently.
"""

import numpy as np

from boardroom_server.bots.cubes.compiled.bitboard import UP, gaps_of_pairs, playable_fields
from boardroom_server.bots.cubes.compiled.jit import Bits, inlined
from boardroom_server.bots.cubes.position import FIELD_COUNT, LINES_THROUGH, fields_of
from boardroom_server.games.cubes.board import LINES

LINE_COUNT = len(LINES)
_PATTERNS = 16
_PATTERN_SHIFT = np.uint64(60)

# Lines with cubes of both sides share one row, which stays zero.
DEAD_LINE_ROW = 0
_LINE_ROWS = 1
CUBE_ROWS = _LINE_ROWS + LINE_COUNT * 2 * _PATTERNS
STAGE_ROWS = CUBE_ROWS + 2 * FIELD_COUNT
PLANE_ROWS = STAGE_ROWS + FIELD_COUNT
PLANE_COUNT = 6
ROW_COUNT = PLANE_ROWS + PLANE_COUNT * FIELD_COUNT


def _gatherer(line: int) -> int:
    """The factor that moves a line's four bits to the top of a word."""
    fields = list(fields_of(line))
    if fields[1] - fields[0] == 3:  # In rising order, the partial products of this one step would overlap.
        fields.reverse()
    return sum({1 << int(_PATTERN_SHIFT) + place - field for place, field in enumerate(fields)})


_MASKS = np.array(LINES, dtype=np.uint64)
_GATHERERS = np.array([_gatherer(line) for line in LINES], dtype=np.uint64)
LINE_COUNT_AT = np.array([len(lines) for lines in LINES_THROUGH], dtype=np.uint8)
LINE_NUMBERS_AT = np.array(
    [np.resize([LINES.index(line) for line in lines], LINE_COUNT_AT.max()) for lines in LINES_THROUGH], dtype=np.uint8
)


@inlined
def line_row(line: int, first: Bits, second: Bits) -> int:
    """The row for exactly which fields of a line one side holds."""
    first &= _MASKS[line]
    second &= _MASKS[line]
    pattern = np.int64((first | second) * _GATHERERS[line] >> _PATTERN_SHIFT)
    row = _LINE_ROWS + (2 * np.int64(line) + (second != 0)) * _PATTERNS + pattern
    return DEAD_LINE_ROW if (first != 0) & (second != 0) else int(row)


@inlined
def planes(first: Bits, second: Bits, first_threats: Bits, second_threats: Bits) -> tuple[Bits, ...]:
    """Sets of fields with a row for each field: threats, forcing moves, and moves that allow a forcing move."""
    playable = playable_fields(first | second)
    near = playable | playable << UP
    return (
        first_threats,
        second_threats,
        gaps_of_pairs(first, playable),
        gaps_of_pairs(second, playable),
        gaps_of_pairs(first, near) & ~playable,
        gaps_of_pairs(second, near) & ~playable,
    )
