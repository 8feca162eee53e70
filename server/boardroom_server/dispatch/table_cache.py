"""The tables in memory. One stays only while somebody follows it, or it has work to do."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from boardroom_protocol.refusals import Code, Refusal
from boardroom_server.model.state import TableState
from boardroom_server.tables.audience import Viewer
from boardroom_server.tables.services import Services
from boardroom_server.tables.table import Table


class TableCache:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.tables: dict[str, Table] = {}
        self._followed: dict[Viewer, set[str]] = {}

    @contextmanager
    def visit(self, table_id: str, viewer: Viewer | None = None) -> Iterator[Table]:
        if table_id not in self.tables:
            self.tables[table_id] = Table(table_id, self._services, self.unload_if_idle)
        table = self.tables[table_id]
        table.callers += 1
        try:
            yield table
        finally:
            table.callers -= 1
            if viewer is not None:
                self._note_following(viewer, table)
            self.unload_if_idle(table)

    async def wake(self, table_id: str) -> TableState:
        """Loads the table, for as long as it has work to do."""
        with self.visit(table_id) as table:
            async with table.turn() as state:
                return state

    def check_room_to_follow(self, viewer: Viewer) -> None:
        followed, most = self._followed.get(viewer, set()), self._services.limits.tables_a_connection
        if len(followed) >= most:  # Some may have closed, or sent this viewer away.
            followed &= {name for name in followed if name in self.tables and viewer in self.tables[name].audience}
        if len(followed) >= most:
            raise Refusal(Code.TOO_MANY, f"One connection can follow {most} tables. Leave one first.")

    def part(self, viewer: Viewer) -> None:
        for table_id in self._followed.pop(viewer, ()):
            if table := self.tables.get(table_id):
                table.part(viewer)
                self.unload_if_idle(table)

    def unload_if_idle(self, table: Table) -> None:
        if not table.is_needed and self.tables.get(table.id) is table:
            del self.tables[table.id]
            table.close()

    async def evict(self, table_id: str, refusal: Refusal) -> None:
        """For a table that has been deleted."""
        if table := self.tables.get(table_id):
            await table.close_for_good(refusal)
            if self.tables.get(table_id) is table:
                del self.tables[table_id]
                table.close()

    async def close(self) -> None:
        tables, self.tables = self.tables, {}
        jobs = [job for table in tables.values() if (job := table.close())]
        await asyncio.gather(*jobs, return_exceptions=True)

    def _note_following(self, viewer: Viewer, table: Table) -> None:
        followed = self._followed.setdefault(viewer, set())
        if viewer in table.audience:
            followed.add(table.id)
        else:
            followed.discard(table.id)
