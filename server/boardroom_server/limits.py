"""How much anyone may ask of a server. Each figure is above what a class of 100 behind one router needs."""

import time
from collections import OrderedDict
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

Amount = Annotated[int, Meta(ge=1, le=10**9)]

MEGABYTE = 1_000_000
_NO_LIMIT = 10**9
_MOST_KEYS = 50_000


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    """The `[limits]` of the settings file."""

    seconds_to_say_hello: Annotated[float, Meta(gt=0, le=3600)] = 10.0
    requests_a_second: Amount = 200
    requests_a_second_an_address: Amount = 1000
    connections: Amount = 20_000
    connections_an_address: Amount = 256
    new_connections_a_minute: Amount = 1500
    new_players_an_hour: Amount = 300
    wrong_passwords_in_ten_minutes: Amount = 60
    wrong_codes_in_ten_minutes: Amount = 20
    join_requests_in_ten_minutes: Amount = 10
    new_tables_an_hour: Amount = 1000
    random_maps_an_hour: Amount = 300
    random_maps_waiting: Amount = 24
    tables_a_player: Amount = 200
    tables_a_connection: Amount = 100
    people_a_table: Amount = 200
    public_tables_a_player: Amount = 3
    records_a_player: Amount = 50_000
    records_read_a_minute: Amount = 600_000
    chat_lines_a_minute: Amount = 30
    points_a_minute: Amount = 20
    bot_seconds_an_hour: Amount = 1800
    bots_alone_seconds_a_minute: Amount = 5
    stored_megabytes_a_day: Amount = 200
    copied_megabytes_an_hour: Amount = 10

    def lifted(self) -> "Limits":
        """For load tests. What guards the password, the codes and the wait for a hello stays."""
        kept = ("seconds_to_say_hello", "wrong_passwords_in_ten_minutes", "wrong_codes_in_ten_minutes")
        return replace(self, **{name: _NO_LIMIT for name in self.__struct_fields__ if name not in kept})


class TokenBucket:
    """`amount` can be spent at once, and comes back evenly over `seconds`."""

    __slots__ = ("_amount", "_counted_at", "_left", "_rate")

    def __init__(self, amount: float, seconds: float) -> None:
        self._amount = self._left = amount
        self._rate = amount / seconds
        self._counted_at = time.monotonic()

    @property
    def left(self) -> float:
        now = time.monotonic()
        self._left = min(self._amount, self._left + (now - self._counted_at) * self._rate)
        self._counted_at = now
        return self._left

    @property
    def spent(self) -> float:
        return self._amount - self.left

    @property
    def idle(self) -> float:
        """The seconds since it was last used."""
        return time.monotonic() - self._counted_at

    @property
    def wait(self) -> float:
        """The seconds until it is no longer overdrawn."""
        return max(0.0, -self.left / self._rate)

    def take(self, amount: float = 1) -> bool:
        """Takes nothing unless there is enough."""
        # `left` is written out, since every request comes here three times.
        now = time.monotonic()
        left, self._counted_at = self._left + (now - self._counted_at) * self._rate, now
        left = left if left < self._amount else self._amount
        is_enough = left >= amount or left == self._amount
        self._left = left - amount if is_enough else left
        return is_enough

    def charge(self, amount: float) -> None:
        """For what has been used already."""
        self._left = self.left - amount


class TokenBuckets:
    """One for each key. Those that have long been left alone are dropped, so memory stays bounded."""

    def __init__(self, amount: float, seconds: float) -> None:
        self._amount, self._seconds = amount, seconds
        # The last used comes last. Every move asks twice, and a TTLCache takes ten times as long.
        self._by_key = OrderedDict[str, TokenBucket]()

    def __getitem__(self, key: str) -> TokenBucket:
        """Use it at once: one that is kept may be dropped meanwhile."""
        by_key = self._by_key
        if key in by_key:
            by_key.move_to_end(key)
        else:
            # Twice the time, since a bucket can be overdrawn.
            while by_key and (len(by_key) >= _MOST_KEYS or next(iter(by_key.values())).idle > 2 * self._seconds):
                by_key.popitem(last=False)
            by_key[key] = TokenBucket(self._amount, self._seconds)
        return by_key[key]
