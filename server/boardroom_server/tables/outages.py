"""Lets served time run only while the server can take a move."""

import asyncio
import time
from typing import NoReturn

from boardroom_server.store.database import Unavailable
from boardroom_server.tables.residence import Residence
from boardroom_server.tables.services import Services

BEAT_SECONDS = 0.5
_SAVE_SECONDS = 20.0


async def watch_for_outages(services: Services, residence: Residence) -> NoReturn:
    """A freeze shows as a late beat. The database is tried on each while a clock runs, and otherwise now and then."""
    uptime, saved_at, is_shown_stopped = services.uptime, time.monotonic(), False
    while True:
        began, tables = time.monotonic(), residence.tables.values()
        try:
            if uptime.has_failed:
                await services.store.journal.try_a_record()
                uptime.has_failed, saved_at = False, began
            elif began - saved_at >= _SAVE_SECONDS or any(table.has_running_clock for table in tables):
                await uptime.save()
                saved_at = began
        except Unavailable:
            uptime.stop_from(saved_at)
        if services.cluster.is_cut_off:
            uptime.stop_from(began)
        was_stopped = uptime.has_stopped
        if not uptime.has_failed:
            uptime.confirm()
        if was_stopped and not (uptime.has_stopped and is_shown_stopped):
            for table in list(residence.tables.values()):
                table.follow_served_time()
        is_shown_stopped = uptime.has_stopped
        await asyncio.sleep(BEAT_SECONDS)
