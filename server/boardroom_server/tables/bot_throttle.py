"""Bounds the work that one address can cause at tables where only bots are left to play."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from boardroom_protocol.terms import MINUTE
from boardroom_server.limits import TokenBuckets

# What the table itself spends on a move: deciding, storing and showing it.
_SECONDS_A_MOVE = 0.001
# So that one game between Masters can be watched at its usual pace. Its table's thinking time bounds that.
_MOST_FOR_A_LONE_MOVE = 0.15


class BotThrottle:
    """An address's tables move one at a time, and wait while its seconds or its storage are used up."""

    def __init__(self, seconds_a_minute: int, storage: TokenBuckets) -> None:
        self._seconds = TokenBuckets(seconds_a_minute, MINUTE)
        self._storage = storage
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._asking: Counter[str] = Counter()

    @asynccontextmanager
    async def turn(self, address: str) -> AsyncIterator[None]:
        self._asking[address] += 1
        try:
            async with self._queues.setdefault(address, asyncio.Lock()):
                await asyncio.sleep(max(self._seconds[address].wait, self._storage[address].wait))
                began = time.monotonic()
                try:
                    yield
                finally:
                    took = time.monotonic() - began + _SECONDS_A_MOVE
                    is_alone = self._asking[address] == 1
                    self._seconds[address].charge(min(took, _MOST_FOR_A_LONE_MOVE) if is_alone else took)
        finally:
            self._asking[address] -= 1
            if not self._asking[address]:
                del self._asking[address]
