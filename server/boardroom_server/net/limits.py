"""How much one connection may ask."""

import time

from boardroom_protocol.refusals import Code, Refusal

HELLO_SECONDS = 10.0
REQUESTS_A_SECOND = 200
REQUESTS_IN_A_BURST = 1000


class Allowance:
    def __init__(self) -> None:
        self._left = float(REQUESTS_IN_A_BURST)
        self._counted_at = time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        self._left = min(REQUESTS_IN_A_BURST, self._left + (now - self._counted_at) * REQUESTS_A_SECOND)
        self._counted_at = now
        if self._left < 1:
            raise Refusal(Code.RATE_LIMITED, f"Send at most {REQUESTS_A_SECOND} requests a second.")
        self._left -= 1
