"""Lists, numbers, durations and dates, as the present language writes them."""

import math
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from functools import reduce

from babel import dates, numbers, units

from boardroom_protocol.terms import DAY, HOUR, MINUTE
from boardroom_protocol.words import _, language, ngettext


def listed(parts: Sequence[str]) -> str:
    return language().listed(parts)


def percent(share: float) -> str:
    return numbers.format_percent(share, locale=language().locale)


def number(value: float) -> str:
    return numbers.format_decimal(value, locale=language().locale)


def duration(seconds: int) -> str:
    """As a table's terms give it: "90 seconds", "3 days"."""
    lengths = ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "second"))
    length, unit = next((length, unit) for length, unit in lengths if seconds % length == 0)
    return units.format_unit(seconds // length, f"duration-{unit}", locale=language().locale)


def countdown(seconds: float) -> str:
    minutes, rest = divmod(math.ceil(max(0.0, seconds)), MINUTE)
    hours, minutes = divmod(minutes, 60)
    if hours >= 48:
        return ngettext("{count} day {hours} h", "{count} days {hours} h", hours // 24, hours=hours % 24)
    return _("{hours} h {minutes} min", hours=hours, minutes=minutes) if hours else f"{minutes}:{rest:02}"


def moment(seconds: float) -> str:
    """A Unix time, as near as it is of interest."""
    then, locale = datetime.fromtimestamp(seconds), language().locale
    time = dates.format_time(then, "short", locale=locale)
    if then.date() == date.today():
        return _("Today, {time}", time=time)
    if then.date() == date.today() - timedelta(days=1):
        return _("Yesterday, {time}", time=time)
    return dates.format_date(then, "medium", locale=locale)


def sentences(*parts: str) -> str:
    """Whole sentences in a row, without the empty ones."""
    # Translators: two whole sentences in a row. Leave the space out if your language has none there.
    return reduce(
        lambda first, second: _("{first} {second}", first=first, second=second), list(filter(None, parts)) or [""]
    )
