"""One table's queue: a request is decided, written, answered and published before the next is looked at."""

import asyncio
from collections.abc import Callable

from boardroom_server.model.decisions import guests
from boardroom_server.model.decisions.decision import Decide
from boardroom_server.model.entries import Entry
from boardroom_server.model.origin import Origin
from boardroom_server.model.state import TableState
from boardroom_server.model.viewers import Viewer
from boardroom_server.store.database import Unavailable
from boardroom_server.tables.audience import Audience
from boardroom_server.tables.chat import TableChat
from boardroom_server.tables.private_chat import TablePrivateChat
from boardroom_server.tables.publisher import Publisher
from boardroom_server.tables.replica import Replica
from boardroom_server.tables.scheduler import Scheduler
from boardroom_server.tables.services import Services
from boardroom_server.tables.table_journal import TableJournal
from boardroom_server.tables.timers import TableTimers


class Table:
    """Whatever changes its state, audience or timers ends with `after_change`. A `turn` does that by itself.

    `on_idle` is called with it when it has nothing left to do. `callers` counts the requests that are using it.
    """

    def __init__(self, table_id: str, services: Services, on_idle: Callable[["Table"], None]) -> None:
        self.id = table_id
        self.services = services
        self.callers = 0
        self.queue = asyncio.Lock()  # It is first come, first served.
        self.timers = TableTimers(services.served_time)
        self.audience = Audience(self.timers.now)
        self.chat = TableChat(table_id, services.store.chat, self.audience)
        self.private_chat = TablePrivateChat(table_id, services.store.private_chat, self.audience)
        self.journal = TableJournal(services, table_id, self.timers, self._on_record)
        self.publisher = Publisher(self.journal, self.audience, self.timers, services.lobby)
        self.scheduler = Scheduler(services, self.audience, self.timers, self)
        self.replica = Replica(self) if services.cluster.is_shared else None
        self._on_idle: Callable[[Table], None] | None = on_idle

    @property
    def state(self) -> TableState | None:
        return self.journal.state

    def turn(self, viewer: Viewer | None = None) -> "_Turn":
        """`async with` it, to wait for the head of the queue and get the state. It refuses a viewer who is barred."""
        return _Turn(self, viewer)

    async def commit_own(self, origin: Origin, decide: Decide) -> None:
        """A bot's move or a timeout."""
        try:
            async with self.turn():
                await self.journal.commit(origin, decide)
        except Unavailable:
            self.services.cluster.look_again(self.id)
            raise

    def remove_viewer(self, viewer: Viewer) -> None:
        self.audience.remove(viewer, is_member=self.state is not None and self.state.is_member(viewer.person.id))

    def after_change(self) -> None:
        if self._on_idle is None:
            return
        if (state := self.journal.state) is not None and state.seq:
            if state.terms.clock is not None:
                self.services.timed_tables.add(self.id)
            self.scheduler.plan(state)
            if self.replica is not None:
                self.replica.report_changes(state)
            self.publisher.send_updates(state)
        awaits_other_nodes = self.replica is not None and self.replica.awaits_reports
        if not (self.callers or self.audience.viewers or self.scheduler.is_busy or awaits_other_nodes):
            self._on_idle(self)

    def close(self) -> asyncio.Task[None] | None:
        """Returns the job that is still winding down, if there is one."""
        if self.replica is not None:
            self.services.cluster.release(self.replica)
        # Without these cycles, it is freed at once.
        self._on_idle = self.journal.on_record = self.replica = None
        self.publisher.stop()
        self.services.lobby.unloaded(self.id)
        self.services.timed_tables.discard(self.id)
        return self.scheduler.stop()

    def _on_record(self, before: TableState, state: TableState, entry: Entry) -> None:
        self.scheduler.follow(state, entry)
        self.publisher.send_record(before, state, entry)


class _Turn:
    """A class, because a context manager made from a generator costs a tenth of a move's work."""

    __slots__ = ("_table", "_viewer")

    def __init__(self, table: Table, viewer: Viewer | None) -> None:
        self._table, self._viewer = table, viewer

    async def __aenter__(self) -> TableState:
        await self._table.queue.acquire()
        try:
            state = self._table.journal.settled or await self._table.journal.current()
            if self._viewer is not None:
                guests.check_may_join(state, self._viewer.person.id)
        except BaseException:
            await self.__aexit__()
            raise
        return state

    async def __aexit__(self, *_: object) -> None:
        self._table.queue.release()
        self._table.after_change()
