"""Lets reviews use the workers only as far as the running games' bots leave room."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

_CORES_FOR_A_REVIEW = 4
# On a server whose bots never rest, a review is slow but does not stand still.
_LONGEST_WAIT, _LOOK_AGAIN_SECONDS = 1.0, 0.02


class ReviewQueue:
    """`thinking` counts the bots that are being asked for a move. Without it, nothing waits for them.

    Addresses take turns.
    """

    def __init__(self, thinking: Callable[[], int] = lambda: 0, cores: int | None = None) -> None:
        self._thinking, self._cores = thinking, cores or os.cpu_count() or 1
        self._places = asyncio.Semaphore(max(1, self._cores // _CORES_FOR_A_REVIEW))
        self._next_in_line: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def turn(self, address: str) -> AsyncIterator[None]:
        async with self._next_in_line.setdefault(address, asyncio.Lock()), self._places:
            deadline = time.monotonic() + _LONGEST_WAIT
            # One core is the server's own.
            while self._thinking() >= max(1, self._cores - 1) and time.monotonic() < deadline:
                await asyncio.sleep(_LOOK_AGAIN_SECONDS)
            yield
