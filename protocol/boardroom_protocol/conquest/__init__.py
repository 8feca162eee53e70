"""Conquest on the wire: its options, intents, events and view."""

from typing import Literal

from boardroom_protocol.base import Value

GAME = "conquest"
SEAT_COUNTS = range(2, 7)


class Options(Value, frozen=True):
    """The two `always_` switches tick those boxes for everyone; each player can change their own."""

    rules: Literal["ksirk"] = "ksirk"
    map: str = "world"
    always_go_on: bool = False
    always_most: bool = False
