"""Round times and dates for a graph's axis, on the local clock."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import count, dropwhile, takewhile

from babel import dates

from boardroom_protocol.terms import DAY, HOUR, MINUTE
from boardroom_protocol.words import language

_MONTH = 30 * DAY
_YEAR = 12 * _MONTH
_STEPS = (
    *(MINUTE * minutes for minutes in (1, 2, 5, 10, 15, 30)),
    *(HOUR * hours for hours in (1, 2, 3, 6, 12)),
    *(DAY * days for days in (1, 2, 4, 7, 14)),
    *(_MONTH * months for months in (1, 2, 3, 6)),
    *(_YEAR * years for years in (1, 2, 5, 10, 20, 50, 100)),
)


def ticks(begin: float, end: float, most: int) -> list[tuple[float, str]]:
    """About `most` Unix times from `begin` to `end`, with their labels. Within one minute there may be none."""
    step = next((step for step in _STEPS if end - begin <= step * most), _STEPS[-1])
    first, last = datetime.fromtimestamp(begin), datetime.fromtimestamp(end)
    within = takewhile(lambda at: at <= last, dropwhile(lambda at: at < first, _round_times(first, step)))
    return [(at.timestamp(), _label(at, step)) for at in within]


def _round_times(first: datetime, step: int) -> Iterator[datetime]:
    if step < _MONTH:
        midnight = first.replace(hour=0, minute=0, second=0, microsecond=0)
        return (midnight + timedelta(seconds=seconds) for seconds in count(0, step))
    months = step // _MONTH
    return (datetime(month // 12, month % 12 + 1, 1) for month in count(12 * first.year // months * months, months))


def _label(at: datetime, step: int) -> str:
    locale = language().locale
    if at.hour or at.minute:
        return dates.format_time(at, "short", locale=locale)
    return dates.format_skeleton("MMMd" if step < _MONTH else "yMMM" if step < _YEAR else "y", at, locale=locale)
