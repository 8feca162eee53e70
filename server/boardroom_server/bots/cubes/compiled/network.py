"""The evaluation: a small network whose first layer is kept up to date move by move."""

from pathlib import Path

import numpy as np

from boardroom_server.bots.cubes.compiled.bitboard import bit, without_lowest
from boardroom_server.bots.cubes.compiled.features import (
    CUBE_ROWS,
    LINE_COUNT,
    LINE_COUNT_AT,
    LINE_NUMBERS_AT,
    PLANE_COUNT,
    PLANE_ROWS,
    ROW_COUNT,
    STAGE_ROWS,
    line_row,
    planes,
)
from boardroom_server.bots.cubes.compiled.intrinsics import lowest_field, rectified, row_loader, scaled, store, total
from boardroom_server.bots.cubes.compiled.jit import Bits, Memory, inlined
from boardroom_server.bots.cubes.position import FIELD_COUNT

WEIGHTS_FILE = Path(__file__).with_name("weights.npy")
WIDE, NARROW = 64, 32
# A score is the log-odds of winning for the side to move, times this.
SCORE_UNIT = 256
MAX_ESTIMATE = 12 * SCORE_UNIT

# The later layers exist twice, once for each side to move.
WEIGHTS = np.dtype(
    [
        ("rows", np.float32, (ROW_COUNT, WIDE)),
        ("middle", np.float32, (2 * WIDE, NARROW)),
        ("middle_bias", np.float32, (2, NARROW)),
        ("output", np.float32, (2, NARROW)),
    ]
)

load_wide, load_narrow = row_loader(WIDE), row_loader(NARROW)


def read_weights(path: Path = WEIGHTS_FILE) -> Memory:
    """The numbers of WEIGHTS in one flat array. The file holds them at half precision."""
    return np.load(path).astype(np.float32)


@inlined
def start_sums(state: Memory, own: Bits, other: Bits, cubes: int) -> None:
    """Add up the rows of the lines and cubes of the position that a search starts from."""
    first, second = (other, own) if cubes & 1 else (own, other)
    rows = state.weights.rows
    sums = load_wide(rows, line_row(0, first, second))
    for line in range(1, LINE_COUNT):
        sums += load_wide(rows, line_row(line, first, second))
    for field in range(FIELD_COUNT):
        if (first | second) & bit(field):
            sums += load_wide(rows, CUBE_ROWS + field + (FIELD_COUNT if second & bit(field) else 0))
    store(state.sums, cubes, sums)


@inlined
def advance_sums(state: Memory, own: Bits, other: Bits, cubes: int, field: int) -> None:
    """Derive the sums from those of the position before the opponent played `field`."""
    first, second = (other, own) if cubes & 1 else (own, other)
    rows, earlier = state.weights.rows, ~bit(field)
    sums = load_wide(state.sums, cubes - 1) + load_wide(rows, CUBE_ROWS + field + (0 if cubes & 1 else FIELD_COUNT))
    for slot in range(LINE_COUNT_AT[field]):
        line = LINE_NUMBERS_AT[field, slot]
        sums += load_wide(rows, line_row(line, first, second))
        sums -= load_wide(rows, line_row(line, first & earlier, second & earlier))
    store(state.sums, cubes, sums)


@inlined
def estimate(state: Memory, own: Bits, other: Bits, own_threats: Bits, other_threats: Bits, cubes: int) -> int:
    """The score of a position whose sums are up to date."""
    side, weights = cubes & 1, state.weights
    first, second = (other, own) if side else (own, other)
    first_threats, second_threats = (other_threats, own_threats) if side else (own_threats, other_threats)
    marked = planes(first, second, first_threats, second_threats)
    sums = load_wide(state.sums, cubes) + load_wide(weights.rows, STAGE_ROWS + cubes)
    for plane in range(PLANE_COUNT):
        fields = marked[plane]
        while fields:
            sums += load_wide(weights.rows, PLANE_ROWS + plane * FIELD_COUNT + lowest_field(fields))
            fields = without_lowest(fields)
    store(state.hidden, 0, rectified(sums))
    middle = middle_layer(weights, state.hidden, side)
    score = int(total(middle * load_narrow(weights.output, side)) * SCORE_UNIT)
    return max(-MAX_ESTIMATE, min(MAX_ESTIMATE, score))


@inlined
def middle_layer(weights: Memory, hidden: Memory, side: int) -> Memory:
    # Two running sums, so that an addition need not wait for the one before.
    even = load_narrow(weights.middle_bias, side)
    odd = scaled(even, 0)
    for unit in range(0, WIDE, 2):
        even += scaled(load_narrow(weights.middle, side * WIDE + unit), hidden[unit])
        odd += scaled(load_narrow(weights.middle, side * WIDE + unit + 1), hidden[unit + 1])
    return rectified(even + odd)
