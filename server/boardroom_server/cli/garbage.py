"""Keeps Python's garbage collector from stopping the tables, and gives memory back when the players have left."""

import asyncio
import ctypes
import gc
import sys
import time
from collections.abc import Callable

from boardroom_protocol.terms import DAY, MINUTE

# A move's objects die young, by their counts. With room for a batch of moves, the collector never sees them.
_YOUNG_OBJECTS, _YOUNG_COLLECTIONS, _NEVER = 20_000, 2, 1_000_000_000
_FEW_CONNECTIONS, _LONGER_WITH_FEW = 1000, 10
# The tables of a crowd close some time after its sockets.
_STEPS_TO_CLEAR_UP = 5


async def collect_in_small_steps(count_connections: Callable[[], int], every_seconds: float = 0.2) -> None:
    """A full collection takes most of a second at 5,000 tables. Closed tables and sockets need none."""
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS, _YOUNG_COLLECTIONS, _NEVER)
    collected_at, connections, empty_steps = time.monotonic(), 0, _STEPS_TO_CLEAR_UP
    while True:
        # A step looks at each table that has moved since the last. With few tables it is short however long the wait.
        await asyncio.sleep(every_seconds * (_LONGER_WITH_FEW if connections < _FEW_CONNECTIONS else 1))
        connections = count_connections()
        empty_steps = 0 if connections else empty_steps + 1
        is_due = time.monotonic() - collected_at > (10 * MINUTE if connections < _FEW_CONNECTIONS else DAY)
        if is_due or empty_steps == _STEPS_TO_CLEAR_UP:
            give_memory_back()
            collected_at = time.monotonic()
        else:
            # The threshold counts births less deaths. Under a steady load it is never met, and the young pile up.
            gc.collect(1)


def give_memory_back() -> None:
    gc.collect()
    # glibc keeps all that was freed below the last block in use, until it is told not to.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
