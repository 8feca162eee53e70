"""Conquest on the wire: its options, intents, events and view."""

from boardroom_protocol.conquest.options import Options

__all__ = ["GAME", "SEAT_COUNTS", "Options"]

GAME = "conquest"
SEAT_COUNTS = range(2, 9)
