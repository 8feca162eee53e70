"""Looks after the tables that are out of memory: wakes those whose clock has run out, and clears old ones away."""

import asyncio
import logging
import time
from collections.abc import Mapping

from msgspec import Struct

from boardroom_protocol.terms import DAY, HOUR, MINUTE
from boardroom_server.dispatch.outages import watch_for_outages
from boardroom_server.dispatch.restoring import reseed_if_restored
from boardroom_server.dispatch.router import RequestRouter
from boardroom_server.games.interface import AnyGame
from boardroom_server.limits import TokenBucket, TokenBuckets
from boardroom_server.model.damage_log import in_the_log, report_damage
from boardroom_server.model.listing import INDEX_VERSION, index_entry_of, read_listings
from boardroom_server.model.loading import load
from boardroom_server.store import Store, index
from boardroom_server.store.database import Unavailable

log = logging.getLogger(__name__)

_ROUND_SECONDS = 2.0
_LIST_SECONDS = 20.0
_INDEXED = "indexed"


class Retention(Struct, frozen=True):
    """The days that a table is kept after its last change. None is for ever."""

    unstarted_days: float
    played_days: float | None


class Housekeeper:
    def __init__(self, router: RequestRouter, retention: Retention) -> None:
        self._router = router
        self._services = router.services
        self._retention = retention
        self._sweeps = TokenBucket(1, HOUR)
        self._deleted: set[str] = set()
        self._listings = TokenBucket(1, _LIST_SECONDS)
        self._complaints = TokenBuckets(1, 10 * MINUTE)

    async def prepare(self) -> None:
        """Before the first player comes."""
        await self._services.served_time.load()
        await _complete_index(self._services.store, self._services.games)
        await reseed_if_restored(self._services)
        await self.list_unattended_tables()

    async def list_unattended_tables(self) -> None:
        """Those with a long clock wait in the lobby without their creator, whichever node has made them."""
        lobby = self._services.lobby
        gone = lobby.unattended
        for row in await self._services.store.index.public_and_waiting():
            for listing in read_listings([row]):
                gone.discard(listing.table)
                if listing.terms.is_long and listing.table not in self._router.table_cache.tables:
                    lobby.show(listing, row.creator, is_live=False)
        for table in gone & lobby.unattended:
            lobby.hide(table)

    async def run(self) -> None:
        await asyncio.gather(watch_for_outages(self._services, self._router.table_cache), self._run_jobs())

    async def _run_jobs(self) -> None:
        rate = self._services.rater.catch_up
        jobs = (self.follow_deletions, self.wake_due_tables, self._update_lobby, rate, self._sweep)
        while True:
            for job in jobs:
                try:
                    await job()
                except Exception as error:
                    is_outage = isinstance(error, Unavailable)
                    if self._complaints["database" if is_outage else job.__name__].take():
                        log.error("Looking after the tables failed: %s", error, exc_info=not is_outage)
            await asyncio.sleep(_ROUND_SECONDS)

    async def follow_deletions(self) -> None:
        """The host's command deletes a table behind the server's back, which may have added records since."""
        deleted = set(await self._services.store.deleted_lately())
        for table in (new := deleted - self._deleted):
            await self._router.table_cache.evict(table)
            await self._delete(table)
        self._deleted = deleted
        if new:
            await self._services.store.delete_unused_files()

    async def wake_due_tables(self) -> None:
        for table in await self._services.store.index.due(self._services.served_time.now()):
            if table in self._router.table_cache.tables or self._complaints[table].left < 1:
                continue
            try:
                await self._router.table_cache.load(table)
            except Unavailable:
                raise
            except Exception as error:
                self._complaints[table].take()
                report_damage(table, error)

    async def sweep(self, now: float) -> None:
        store, retention = self._services.store, self._retention
        for statuses, days in ((index.UNSTARTED, retention.unstarted_days), (index.PLAYED, retention.played_days)):
            if days is None:
                continue
            for listing in read_listings(await store.index.unchanged_since(now - days * DAY, statuses)):
                table, is_stale = listing.table, listing.changed < now - days * DAY
                if (
                    is_stale
                    and not await self._services.cluster.is_in_use(table)
                    and table not in self._router.table_cache.tables
                ):
                    await self._delete(table)
                    log.info("Table %s: deleted, after %g days without a change", in_the_log(table), days)
        await store.delete_unused_files()

    async def _delete(self, table: str) -> None:
        await self._services.store.delete_table(table)
        self._services.lobby.hide(table)
        self._router.history.forget(table)

    async def _update_lobby(self) -> None:
        if self._services.cluster.is_shared and self._listings.take():
            await self.list_unattended_tables()
        self._services.lobby.hide_those_of(await self._services.store.players.bans())

    async def _sweep(self) -> None:
        self._router.history.expire()
        self._router.reviews.expire()
        if self._sweeps.take():
            await self.sweep(time.time())


async def _complete_index(store: Store, games: Mapping[str, AnyGame]) -> None:
    """Makes it anew if another release wrote it, or none did."""
    version, _, lack = (await store.value(_INDEXED) or "").partition(" ")
    if version == INDEX_VERSION and not lack:
        return
    if version != INDEX_VERSION:
        await store.index.clear()
    is_complete = True
    for table in await store.index.missing():
        try:
            async for step in load(store.journal, games, table):
                state, entry = step
            index_entry = index_entry_of(state)
        except Unavailable:
            raise
        except Exception as error:
            report_damage(table, error)
            is_complete = False
        else:
            await store.index.put(index_entry, entry.time)
    await store.set_value(_INDEXED, INDEX_VERSION if is_complete else f"{INDEX_VERSION} incomplete")
