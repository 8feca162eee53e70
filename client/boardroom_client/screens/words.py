"""Phrases that several screens use."""

from collections.abc import Sequence

from boardroom_protocol.seats import LEVELS, Level, Pace

PACES: dict[Pace, str] = {"slow": "Slow", "normal": "Normal", "fast": "Fast", "instant": "Instant"}
STRENGTHS: dict[Level, str] = {level: level.capitalize() for level in LEVELS}


def bot_name(level: str) -> str:
    return f"Bot ({level.capitalize()})"


def listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def shortened(name: str, longest: int = 20) -> str:
    """A long name must leave room for the rest of its sentence."""
    return name if len(name) <= longest else name[: longest - 1].rstrip() + "…"
