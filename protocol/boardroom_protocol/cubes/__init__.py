"""Cubes on the wire: its notation, intents, events and view. It has no options."""

GAME = "cubes"
SEAT_COUNTS = range(2, 3)
