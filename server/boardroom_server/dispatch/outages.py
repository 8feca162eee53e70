"""Lets served time run only while the server can take a move."""

import asyncio
import logging
import time
from typing import NoReturn

from boardroom_server.dispatch.table_cache import TableCache
from boardroom_server.store.database import Unavailable
from boardroom_server.tables.services import Services
from boardroom_server.tables.table import Table

log = logging.getLogger(__name__)

BEAT_SECONDS = 0.5
_SAVE_SECONDS = 20.0


async def watch_for_outages(services: Services, table_cache: TableCache) -> NoReturn:
    """A freeze shows as a late beat. The database is tried on each while a clock runs, and otherwise now and then."""
    served_time, saved_at, is_shown_stopped = services.served_time, time.monotonic(), False
    while True:
        began = time.monotonic()
        try:
            if served_time.has_failed:
                await services.store.journal.try_a_record()
                served_time.has_failed, saved_at = False, began
            elif began - saved_at >= _SAVE_SECONDS or _is_any_clock_running(services, table_cache):
                await served_time.save()
                saved_at = began
        except Unavailable:
            served_time.stop_from(saved_at)
        except Exception:
            log.exception("The database could not be tried")
        was_stopped = served_time.has_stopped
        if not served_time.has_failed and not services.cluster.is_cut_off:
            served_time.confirm()
        if served_time.has_jumped or (was_stopped and not (served_time.has_stopped and is_shown_stopped)):
            _show_clocks_anew(table_cache)
        is_shown_stopped, served_time.has_jumped = served_time.has_stopped, False
        await asyncio.sleep(BEAT_SECONDS)


def _show_clocks_anew(table_cache: TableCache) -> None:
    """In the endless loop above, its variable would keep the last table in memory."""
    for table in list(table_cache.tables.values()):
        table.publisher.is_clock_stale = True
        table.after_change()


def _is_any_clock_running(services: Services, table_cache: TableCache) -> bool:
    """To look at all of 10,000 tables would hold up the answers."""
    return any(_has_running_clock(table_cache.tables.get(table)) for table in services.timed_tables)


def _has_running_clock(table: Table | None) -> bool:
    return table is not None and table.state is not None and table.state.is_clock_running and not table.timers.is_paused
