"""Served time: the seconds that this server has been running, over all its starts. Clocks count in it."""

import math
import time

from boardroom_server.store import Store

_KEY = "served"


class Uptime:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.offset = -time.monotonic()
        self._stops_at = math.inf

    def now(self) -> float:
        return self.offset + min(time.monotonic(), self._stops_at)

    @property
    def has_stopped(self) -> bool:
        return time.monotonic() > self._stops_at

    def run_until(self, moment: float) -> None:
        """On the monotonic clock. Time that it has stood still is not made up for."""
        self.offset -= max(0.0, min(time.monotonic(), moment) - self._stops_at)
        self._stops_at = moment

    async def load(self) -> None:
        """After a crash it goes on from the last `save`, which errs in the players' favour."""
        self.set(float(await self._store.value(_KEY) or 0))

    def set(self, served: float) -> None:
        self.offset += served - self.now()

    async def save(self) -> None:
        await self._store.set_value(_KEY, self.now())
