"""Served time: the seconds in which this server could take a move, over all its starts. Clocks count in it."""

import math
import time

from boardroom_server.store import Store

_KEY = "served"
# A longer gap between two confirmations is an outage.
_GAP_SECONDS = 2.0
# After one, windows need this long to reconnect and send their moves again.
_RECOVERY_SECONDS = 3.0


class ServedTime:
    """It runs on trust for a moment after each `confirm`. Without another, it falls back to that one and stands."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._confirmed_at = time.monotonic()
        self._trusted_until = math.inf
        self.offset = -self._confirmed_at
        self.has_jumped = self.has_failed = False
        """Whether a write has failed, and nothing has shown since that records can be written again."""

    def now(self) -> float:
        moment = time.monotonic()
        return self.offset + (moment if self._confirmed_at < moment <= self._trusted_until else self._confirmed_at)

    @property
    def has_stopped(self) -> bool:
        return time.monotonic() > self._trusted_until

    def confirm(self) -> None:
        """The server can take a move just now."""
        moment = time.monotonic()
        if self.has_stopped:
            self.offset -= moment + _RECOVERY_SECONDS - self._confirmed_at
            self._confirmed_at = moment + _RECOVERY_SECONDS
        self._confirmed_at = max(self._confirmed_at, moment)
        self._trusted_until = moment + _GAP_SECONDS

    def stop_from(self, moment: float) -> None:
        """The database has been failing since then, on the monotonic clock."""
        if not self.has_stopped and self._confirmed_at <= time.monotonic():
            self._confirmed_at = min(self._confirmed_at, moment)
        self._trusted_until, self.has_failed = -math.inf, True

    async def load(self) -> None:
        """After a crash it goes on from the last `save`, which errs in the players' favour."""
        self.offset += float(await self._store.value(_KEY) or 0) - self.now()

    def set(self, served: float) -> None:
        self.offset += served - self.now()
        self.has_jumped = True

    async def save(self) -> None:
        await self._store.set_value(_KEY, self.now())
