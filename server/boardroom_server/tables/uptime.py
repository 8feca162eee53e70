"""Served time: the seconds that this server has been running, over all its starts. Clocks count in it."""

import time

from boardroom_server.store import Store

_KEY = "served"


class Uptime:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.offset = -time.monotonic()

    def now(self) -> float:
        return self.offset + time.monotonic()

    async def load(self) -> None:
        """After a crash it goes on from the last `save`, which errs in the players' favour."""
        self.set(float(await self._store.value(_KEY) or 0))

    def set(self, served: float) -> None:
        self.offset = served - time.monotonic()

    async def save(self) -> None:
        await self._store.set_value(_KEY, self.now())
