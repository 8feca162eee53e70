"""The tables in memory. One stays only while somebody follows it, or it has work to do."""

import asyncio

from boardroom_protocol import messages
from boardroom_protocol.refusals import Code, Refusal
from boardroom_server.model.state import TableState
from boardroom_server.model.viewers import Viewer
from boardroom_server.tables.services import Services
from boardroom_server.tables.table import Table


class TableCache:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.tables: dict[str, Table] = {}
        self._followed: dict[Viewer, set[str]] = {}

    def use(self, table_id: str, viewer: Viewer | None = None) -> "_Use":
        """`with` it, the table stays in memory. It is loaded at its first `turn`."""
        if table_id not in self.tables:
            self.tables[table_id] = Table(table_id, self._services, self._unload)
        return _Use(self.tables[table_id], viewer, self._followed)

    async def load(self, table_id: str) -> TableState:
        """It stays for as long as it has work to do."""
        with self.use(table_id) as table:
            async with table.turn() as state:
                return state

    def check_room_to_follow(self, viewer: Viewer) -> None:
        followed, most = self._followed.get(viewer, set()), self._services.limits.tables_a_connection
        if len(followed) >= most:  # Some may have closed, or sent this viewer away.
            followed &= {name for name in followed if name in self.tables and viewer in self.tables[name].audience}
        if len(followed) >= most:
            raise Refusal(Code.TOO_MANY, messages.FOLLOWS_TOO_MANY(most=most))

    def disconnect(self, viewer: Viewer) -> None:
        for table_id in self._followed.pop(viewer, ()):
            if table := self.tables.get(table_id):
                table.remove_viewer(viewer)
                table.after_change()

    async def evict(self, table_id: str) -> None:
        """Sends everybody away from a table that has been deleted. Nothing is written from then on."""
        if table := self.tables.get(table_id):
            async with table.queue:
                table.journal.is_deleted = True
                for viewer in list(table.audience.viewers.values()):
                    table.publisher.dismiss(table_id, viewer, Refusal(Code.TABLE_CLOSED, messages.TABLE_DELETED()))
                self._unload(table)

    async def close(self) -> None:
        tables, self.tables = self.tables, {}
        jobs = [job for table in tables.values() if (job := table.close())]
        await asyncio.gather(*jobs, return_exceptions=True)

    def _unload(self, table: Table) -> None:
        if self.tables.get(table.id) is table:
            self.tables.pop(table.id).close()


class _Use:
    """It also keeps `followed` in step with whether the viewer is now at the table."""

    __slots__ = ("_followed", "_table", "_viewer")

    def __init__(self, table: Table, viewer: Viewer | None, followed: dict[Viewer, set[str]]) -> None:
        self._table, self._viewer, self._followed = table, viewer, followed

    def __enter__(self) -> Table:
        self._table.callers += 1
        return self._table

    def __exit__(self, *_: object) -> None:
        table = self._table
        table.callers -= 1
        if self._viewer is not None:
            followed = self._followed.setdefault(self._viewer, set())
            (followed.add if self._viewer in table.audience else followed.discard)(table.id)
        if not table.audience.viewers:
            table.after_change()  # It may be idle now.
