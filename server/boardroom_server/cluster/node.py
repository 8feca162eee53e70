"""Keeps one of several nodes in step with the others. docs/several-nodes.md has the reasoning."""

import asyncio
import logging
import math
import secrets
import time
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from boardroom_protocol.answers import Pointed
from boardroom_protocol.codec import encode
from boardroom_protocol.refusals import Refusal
from boardroom_protocol.terms import MINUTE
from boardroom_server.cluster.cluster import Cluster, Member, Report
from boardroom_server.cluster.served_time import ServedTime
from boardroom_server.limits import TokenBucket
from boardroom_server.lobby.lobby import Groups, Lobby
from boardroom_server.store.database import Unavailable
from boardroom_server.store.nodes import Heartbeat, Nodes
from boardroom_server.store.postgres import LEASE_SECONDS

log = logging.getLogger(__name__)

BEAT_SECONDS = 0.5
# Even if no notice comes, the tables that are shared with another node are looked at this often.
RECHECK_SECONDS = 3.0
_TABLES_A_LOOK = 250
_MOST_DRIFT_SECONDS = 1.0


class Node(Cluster):
    is_shared = True

    def __init__(self, nodes: Nodes, served_time: ServedTime, lobby: Lobby) -> None:
        self._nodes, self._served_time, self._lobby = nodes, served_time, lobby
        self.load: Callable[[str], Coroutine[Any, Any, object]] | None = None
        """Loads a table for a moment."""
        self._tables: dict[str, Member] = {}
        self._to_report: set[str] = set()
        self._to_look_at: set[str] = set()
        self._shared: set[str] = set()
        self._has_work = asyncio.Event()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._others: dict[str, str] = {}
        self._served_by_others: dict[str, tuple[float, float]] = {}
        self._lobbies: dict[str, Groups] = {}
        self._sent_lobby: bytes | None = None
        self._clock_offset, self._leased_until = 0.0, math.inf
        self._rechecks, self._complaints = TokenBucket(1, RECHECK_SECONDS), TokenBucket(1, MINUTE)

    def now(self) -> float:
        return time.monotonic() + self._clock_offset

    @property
    def is_cut_off(self) -> bool:
        return time.monotonic() > self._leased_until and bool(self._others)

    def look_again(self, table: str) -> None:
        self._to_look_at.add(table)

    def announce(self, table: Member) -> None:
        if table.id not in self._tables:
            self._to_look_at.add(table.id)
        self._tables[table.id] = table
        self._to_report.add(table.id)
        self._has_work.set()

    def release(self, table: Member) -> None:
        if self._tables.get(table.id) is table:
            del self._tables[table.id]
            self._shared.discard(table.id)
            self._to_report.add(table.id)
            self._has_work.set()

    def drop_wish(self, table: str, player: str) -> None:
        self._spawn(self._nodes.tell("wish", table, player))

    def point(self, pointed: Pointed, hearers: Sequence[str]) -> None:
        about = (pointed.table, pointed.player, str(pointed.seat), str(pointed.place))
        self._spawn(self._nodes.tell("point", *about, *hearers))

    async def is_in_use(self, table: str) -> bool:
        return await self._nodes.is_leased(table)

    async def database_identity(self) -> str:
        return await self._nodes.database_identity()

    async def run(self) -> None:
        """The beat has its own task and connection, so that a queue of other work does not let the leases lapse."""
        try:
            await asyncio.gather(self._keep(self._beat_and_rest), self._keep(self._sync))
        finally:
            for task in self._tasks:
                task.cancel()

    async def leave(self) -> None:
        """The others then take over at once, rather than when the leases lapse."""
        with suppress(Unavailable):
            await self._nodes.leave(self.node or "")

    async def beat(self) -> None:
        if await self._nodes.keep_listening(self._hear):
            self._to_look_at |= self._tables.keys()
        lobby, served, sent_at = encode(self._lobby.own), self._served_time.now(), time.monotonic()
        news = None if lobby == self._sent_lobby else lobby
        heartbeat = await self._nodes.beat(self.node, served, news, list(self._lobbies)) if self.node else None
        if heartbeat is None:
            await self._enter()
            return await self.beat()
        self._sent_lobby, self._leased_until = lobby, sent_at + LEASE_SECONDS
        self._follow_served_time(served, heartbeat)
        if len(heartbeat.others) != len(self._others):
            log.info("Nodes on this database: %d", len(heartbeat.others) + 1)
        if self._others.keys() - heartbeat.others.keys() or self._rechecks.take():
            self._to_look_at |= self._shared
        self._take_heartbeat(heartbeat)
        self._has_work.set()

    def _follow_served_time(self, served: float, heartbeat: Heartbeat) -> None:
        """Any node's outage is given back on all. That of one that has gone began with its last beat."""
        gone = (last for node, (last, _) in self._served_by_others.items() if node not in heartbeat.served)
        least = min((served, *gone, *(by_now for _, by_now in heartbeat.served.values())))
        if served - least > _MOST_DRIFT_SECONDS:
            self._served_time.set(self._served_time.now() - (served - least))
        self._served_by_others = heartbeat.served

    async def _keep(self, work: Callable[[], Awaitable[None]]) -> None:
        while True:
            try:
                await work()
            except Exception as error:
                if self._complaints.take():
                    log.error(
                        "Keeping in step through the database failed: %s",
                        error,
                        exc_info=not isinstance(error, Unavailable),
                    )
                await asyncio.sleep(BEAT_SECONDS)

    async def _beat_and_rest(self) -> None:
        await asyncio.sleep(BEAT_SECONDS)
        # One that cannot store a move lets its leases lapse, rather than stop the clocks on all nodes for ever.
        if not self._served_time.has_failed:
            await self.beat()

    async def _enter(self) -> None:
        if self.node is not None:
            log.warning("This node reaches the database again. Its leases had lapsed, so it joins anew")
        node = secrets.token_hex(6)
        self._served_time.set(await self._nodes.enter(node, self._served_time.now()))
        self.node, self._sent_lobby, self._served_by_others = node, None, {}
        self._to_report |= self._tables.keys()
        self._to_look_at |= self._tables.keys()

    def _take_heartbeat(self, heartbeat: Heartbeat) -> None:
        self._clock_offset, self._others = heartbeat.now - time.monotonic(), heartbeat.others
        new = {digest: msgspec.msgpack.decode(data, type=Groups) for digest, data in heartbeat.lobbies.items() if data}
        self._lobbies = {
            digest: groups for digest, groups in (self._lobbies | new).items() if digest in heartbeat.others.values()
        }
        self._lobby.set_others(list(self._lobbies.values()))

    async def _sync(self) -> None:
        await self._has_work.wait()
        self._has_work.clear()
        node, tables = self.node or "", self._tables
        reported, self._to_report = self._to_report, set()
        looked_at, self._to_look_at = self._to_look_at, set()
        try:
            await self._nodes.report(
                node, {name: encode(tables[name].report()) if name in tables else None for name in reported}
            )
            names = sorted(looked_at & tables.keys())
            for first in range(0, len(names), _TABLES_A_LOOK):
                await self._look_at(node, names[first : first + _TABLES_A_LOOK])
        except Exception:
            self._to_report |= reported
            self._to_look_at |= looked_at
            raise

    async def _look_at(self, node: str, names: list[str]) -> None:
        for stored in await self._nodes.look(node, names):
            if (table := self._tables.get(stored.table)) is None:
                continue
            (self._shared.discard if stored.is_leased and not stored.reports else self._shared.add)(table.id)
            if table.is_behind(stored.seq, stored.chat, stored.private_chat):
                self._spawn(table.catch_up(with_chat=True), table.id)
            reports = [msgspec.msgpack.decode(data, type=Report) for data in stored.reports]
            table.take_reports(reports, is_in_charge=stored.is_leased)

    def _hear(self, kind: str, subjects: list[str]) -> None:
        if kind == "wish" and len(subjects) == 2 and subjects[0] in self._tables:
            self._tables[subjects[0]].drop_wish(subjects[1])
        elif kind == "point" and len(subjects) >= 4 and subjects[0] in self._tables:
            table, player, seat, place, *hearers = subjects
            self._tables[table].show_point(Pointed(table, player, int(seat), int(place), bool(hearers)), hearers)
        elif kind == "report":
            self._to_look_at.update(self._tables.keys() & subjects)
            self._has_work.set()
        for name in subjects if kind == "record" else ():
            if name in self._tables:
                self._spawn(self._tables[name].catch_up(with_chat=False), name)
            elif self._lobby.has(name) and self.load is not None:
                self._spawn(self.load(name))  # It waits in this node's lobby, and has changed elsewhere.

    def _spawn(self, work: Coroutine[Any, Any, object], table: str | None = None) -> None:
        """If it fails, that table is looked at again after the next beat."""

        def ended(task: asyncio.Task[object]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and (error := task.exception()):
                self._to_look_at |= {table} if table and isinstance(error, Unavailable) else set()
                if not isinstance(error, Refusal) and self._complaints.take():
                    log.error("Catching up with another node failed: %r", error)

        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(ended)
