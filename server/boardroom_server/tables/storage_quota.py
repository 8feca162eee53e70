"""How much each address may add to the database."""

from boardroom_protocol import messages
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.terms import DAY, HOUR
from boardroom_server.limits import MEGABYTE, Limits, TokenBuckets

# What a row takes beside its content: its keys, and its entries in the indexes.
_BYTES_A_ROW = 150


class StorageQuota:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.stored = TokenBuckets(limits.stored_megabytes_a_day * MEGABYTE, DAY)
        self._copied = TokenBuckets(limits.copied_megabytes_an_hour * MEGABYTE, HOUR)

    def check(self, address: str) -> None:
        if self.stored[address].left <= 0:
            most = self._limits.stored_megabytes_a_day
            raise Refusal(Code.RATE_LIMITED, messages.STORAGE_USED_UP(most=most))

    def check_copy(self, address: str) -> None:
        if self._copied[address].left <= 0:
            most = self._limits.copied_megabytes_an_hour
            raise Refusal(Code.RATE_LIMITED, messages.COPIES_USED_UP(most=most))

    def charge(self, address: str, size: int, rows: int = 1) -> None:
        self.stored[address].charge(size + rows * _BYTES_A_ROW)

    def charge_copy(self, address: str, size: int, rows: int) -> None:
        self.charge(address, size, rows)
        self._copied[address].charge(size + rows * _BYTES_A_ROW)
