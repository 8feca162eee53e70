"""Phrases that several screens use."""

from collections.abc import Sequence

from boardroom_protocol.seats import Pace

PACES: dict[Pace, str] = {"slow": "Slow", "normal": "Normal", "fast": "Fast", "instant": "Instant"}


def listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)
