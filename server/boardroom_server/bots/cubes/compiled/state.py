"""All that a search reads and writes, in one record: a recursive call then passes a single pointer."""

import numba
import numpy as np

from boardroom_server.bots.cubes.compiled.jit import Memory
from boardroom_server.bots.cubes.compiled.network import WEIGHTS, WIDE
from boardroom_server.bots.cubes.position import FIELD_COUNT, PILE_COUNT

# A win scores WIN less the cubes on the board when it comes, so a score holds wherever the position turns up.
WIN = 10_000
SLOWEST_WIN = WIN - FIELD_COUNT
NO_FIELD = FIELD_COUNT
TABLE_BITS = 21
_CACHE_LINE = 64

# The vectors come first, so that they start on cache lines. Arrays over plies are indexed by the cubes on the board.
_STATE = np.dtype(
    [
        ("weights", WEIGHTS),
        ("sums", np.float32, (FIELD_COUNT + 1, WIDE)),
        ("hidden", np.float32, (WIDE,)),
        ("table", np.int64, (1 << TABLE_BITS, 2)),
        ("moves", np.int64, (FIELD_COUNT, PILE_COUNT)),
        ("history", np.int64, (2, FIELD_COUNT)),
        ("replies", np.int64, (2, FIELD_COUNT, FIELD_COUNT)),
        ("whims", np.int64, (PILE_COUNT,)),
        ("nodes", np.int64),
        # Compiled code has no clock. Another thread ends a search by setting this to zero.
        ("node_limit", np.int64),
        ("best_field", np.int64),
        ("best_score", np.int64),
        ("depth", np.int64),
    ],
    align=True,
)
STATE = numba.from_dtype(_STATE)


def new_state(weights: Memory) -> Memory:
    # Not np.zeros: the system would hand over its pages only during the first search, and make that one late.
    memory = np.full(_STATE.itemsize + _CACHE_LINE, 0, dtype=np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    memory[start : start + WEIGHTS.itemsize] = weights.view(np.uint8)
    return memory[start : start + _STATE.itemsize].view(_STATE)[0]
