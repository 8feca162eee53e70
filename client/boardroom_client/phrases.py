"""Phrases that several screens use."""

import math
from collections.abc import Sequence
from datetime import date, datetime

from boardroom_client.graphemes import cuts, ending_of
from boardroom_protocol.seats import LEVELS, Level, Pace
from boardroom_protocol.terms import DAY, HOUR, MINUTE
from boardroom_protocol.text import counted

PACES: dict[Pace, str] = {"slow": "Slow", "normal": "Normal", "fast": "Fast", "instant": "Instant"}
STRENGTHS: dict[Level, str] = {level: level.capitalize() for level in LEVELS}


def bot_name(level: str) -> str:
    return f"Bot ({level.capitalize()})"


def listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def shortened(name: str, longest: int = 20) -> str:
    """A long name must leave room for the rest of its sentence."""
    end = "…" + ending_of(name)
    return (
        name
        if len(name) <= longest
        else name[: max(cut for cut in (0, *cuts(name)) if cut <= longest - len(end))].rstrip() + end
    )


def duration(seconds: int) -> str:
    """As a table's terms give it: "90 seconds", "3 days"."""
    for length, unit in ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute")):
        if seconds % length == 0:
            return counted(seconds // length, unit, f"{unit}s")
    return counted(seconds, "second", "seconds")


def countdown(seconds: float) -> str:
    minutes, rest = divmod(math.ceil(max(0.0, seconds)), MINUTE)
    hours, minutes = divmod(minutes, 60)
    if hours >= 48:
        return f"{hours // 24} days {hours % 24} h"
    return f"{hours} h {minutes} min" if hours else f"{minutes}:{rest:02}"


def few(names: Sequence[str]) -> str:
    shown = [shortened(name, 14) for name in names]
    return listed(shown if len(shown) <= 3 else [*shown[:2], f"{len(shown) - 2} more"])


def moment(seconds: float) -> str:
    """A Unix time, as near as it is of interest."""
    then = datetime.fromtimestamp(seconds)
    days = (date.today() - then.date()).days
    return f"{'Yesterday' if days else 'Today'}, {then:%H:%M}" if days in (0, 1) else f"{then.day} {then:%b %Y}"
