"""Gradient descent on the network's cross-entropy, with Adam. Each sample is seen in a random one of 8 symmetries."""

import math

import numba
import numpy as np

from boardroom_server.bots.cubes.compiled import features
from boardroom_server.bots.cubes.compiled.bitboard import NONE, bit, without_lowest
from boardroom_server.bots.cubes.compiled.intrinsics import count_bits, lowest_field, rectified, scaled, store, total
from boardroom_server.bots.cubes.compiled.jit import Bits, Memory, inlined
from boardroom_server.bots.cubes.compiled.network import NARROW, WEIGHTS, WIDE, load_narrow, load_wide, middle_layer
from boardroom_server.bots.cubes.position import FIELD_COUNT

_BATCH = 1024
_MOMENTUM, _SPREAD_MEMORY, _EPSILON = np.float32(0.9), np.float32(0.995), np.float32(1e-8)
_WEIGHT_DECAY = np.float32(0.25)
_WARM_UP_STEPS = 100
_LAST_RATE_SHARE = 0.02
_FIRST_SPREADS = {"rows": 0.04, "middle": 0.15, "middle_bias": 0.05, "output": 0.1}

_CUBE = np.arange(FIELD_COUNT).reshape(4, 4, 4)
_SYMMETRIES = np.array(
    [np.rot90(cube, turns, axes=(1, 2)).ravel() for cube in (_CUBE, _CUBE[:, ::-1]) for turns in range(4)]
)


def random_weights(chance: np.random.Generator) -> Memory:
    weights = np.zeros(1, dtype=WEIGHTS)
    for name, spread in _FIRST_SPREADS.items():
        weights[name] = chance.normal(0, spread, weights[name].shape)
    weights["rows"][0, features.DEAD_LINE_ROW] = 0
    return weights.view(np.float32)


def train(weights: Memory, samples: Memory, steps: int, rate: float, chance: np.random.Generator) -> float:
    """Improve the weights in place. Returns the mean squared error of the predicted chances in the last tenth."""
    slopes, momenta, spreads = (np.zeros_like(weights) for _ in range(3))
    errors = []
    for step in range(steps):
        batch = samples.take(chance.integers(len(samples), size=_BATCH))
        symmetries = chance.integers(len(_SYMMETRIES), size=_BATCH)
        errors.append(_add_slopes(weights.view(WEIGHTS)[0], slopes.view(WEIGHTS)[0], batch, symmetries))
        share = min((step + 1) / _WARM_UP_STEPS, max(1 - step / steps, _LAST_RATE_SHARE))
        _descend(weights, slopes, momenta, spreads, np.float32(rate * share))
    return float(np.mean(errors[-steps // 10 :]))


@inlined
def _turned(bits: Bits, symmetry: int) -> Bits:
    turned = NONE
    while bits:
        turned |= bit(_SYMMETRIES[symmetry, lowest_field(bits)])
        bits = without_lowest(bits)
    return turned


@inlined
def _list_rows(position: Memory, symmetry: int, rows: Memory) -> tuple[int, int]:
    """Fill `rows` with the position's features. Returns how many, and the side to move."""
    cubes = count_bits(position[0] | position[1])
    side = cubes & 1
    first, second = _turned(position[side], symmetry), _turned(position[1 - side], symmetry)
    marked = features.planes(
        first, second, _turned(position[2 + side], symmetry), _turned(position[3 - side], symmetry)
    )
    rows[0], count = features.STAGE_ROWS + cubes, 1
    for line in range(features.LINE_COUNT):
        rows[count] = features.line_row(line, first, second)
        count += rows[count] != features.DEAD_LINE_ROW
    count = _list_fields(first, features.CUBE_ROWS, rows, count)
    count = _list_fields(second, features.CUBE_ROWS + FIELD_COUNT, rows, count)
    for plane in range(features.PLANE_COUNT):
        count = _list_fields(marked[plane], features.PLANE_ROWS + plane * FIELD_COUNT, rows, count)
    return count, side


@inlined
def _list_fields(fields: Bits, first_row: int, rows: Memory, count: int) -> int:
    while fields:
        rows[count] = first_row + lowest_field(fields)
        fields, count = without_lowest(fields), count + 1
    return count


@numba.njit(nogil=True, fastmath=True, error_model="numpy")
def _add_slopes(weights: Memory, slopes: Memory, batch: Memory, symmetries: Memory) -> float:
    rows = np.empty(features.ROW_COUNT, np.int64)
    hidden, hidden_slopes = np.empty(WIDE, np.float32), np.empty(WIDE, np.float32)
    middle, middle_slopes = np.empty(NARROW, np.float32), np.empty(NARROW, np.float32)
    squared_error = 0.0
    for number in range(len(batch)):
        count, side = _list_rows(batch[number].position, symmetries[number], rows)
        sums = load_wide(weights.rows, rows[0])
        for place in range(1, count):
            sums += load_wide(weights.rows, rows[place])
        store(hidden, 0, rectified(sums))
        active = middle_layer(weights, hidden, side)
        error = 1 / (1 + math.exp(-total(active * load_narrow(weights.output, side)))) - batch[number].chance
        squared_error += error * error

        store(slopes.output, side, load_narrow(slopes.output, side) + scaled(active, error))
        store(middle, 0, active)
        for unit in range(NARROW):
            middle_slopes[unit] = error * weights.output[side, unit] * (middle[unit] > 0)
        back = load_narrow(middle_slopes, 0)
        store(slopes.middle_bias, side, load_narrow(slopes.middle_bias, side) + back)
        for unit in range(WIDE):
            row = side * WIDE + unit
            store(slopes.middle, row, load_narrow(slopes.middle, row) + scaled(back, hidden[unit]))
            hidden_slopes[unit] = total(back * load_narrow(weights.middle, row)) * (hidden[unit] > 0)
        further_back = load_wide(hidden_slopes, 0)
        for place in range(count):
            store(slopes.rows, rows[place], load_wide(slopes.rows, rows[place]) + further_back)
    return squared_error / len(batch)


@numba.njit(nogil=True, fastmath=True, error_model="numpy")
def _descend(weights: Memory, slopes: Memory, momenta: Memory, spreads: Memory, rate: float) -> None:
    for each in range(len(weights)):
        # Adding epsilon keeps the numbers of unused rows out of the slow subnormal range.
        slope = slopes[each]
        momenta[each] = _MOMENTUM * (momenta[each] - slope) + slope + _EPSILON * _EPSILON
        spreads[each] = _SPREAD_MEMORY * (spreads[each] - slope * slope) + slope * slope + _EPSILON
        weights[each] -= rate * (momenta[each] / np.sqrt(spreads[each]) + _WEIGHT_DECAY * weights[each])
        slopes[each] = 0
