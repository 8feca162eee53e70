"""Lists, numbers, durations and dates, as the present language writes them."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from babel import dates, numbers

from boardroom_protocol.words import _, language


def listed(parts: Sequence[str]) -> str:
    return language().listed(parts)


def number(value: int) -> str:
    return numbers.format_decimal(value, locale=language().locale)


def moment(seconds: float) -> str:
    """A Unix time, as near as it is of interest."""
    then, locale = datetime.fromtimestamp(seconds), language().locale
    time = dates.format_time(then, "short", locale=locale)
    if then.date() == date.today():
        return _("Today, {time}", time=time)
    if then.date() == date.today() - timedelta(days=1):
        return _("Yesterday, {time}", time=time)
    return dates.format_date(then, "medium", locale=locale)
