"""What lists need to know of each table, without reading its records. It can be rebuilt from those."""

import time
from collections.abc import Sequence

from msgspec import Struct

from boardroom_protocol.seats import Status
from boardroom_server.store.database import Database, Statement, placeholders

CLOSED = "closed"
UNSTARTED = (Status.WAITING.value, CLOSED)
PLAYED = (Status.PLAYING.value, Status.FINISHED.value)
UNFINISHED = (Status.WAITING.value, Status.PLAYING.value)

_UPSERT = """INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET status = excluded.status,
    is_public = excluded.is_public, due = excluded.due, summary = excluded.summary,
    changed = CASE WHEN tables.status = 'finished' AND excluded.status = 'finished' THEN tables.changed
        ELSE excluded.changed END"""
_UPSERT_MEMBER = """INSERT INTO members VALUES (?, ?, ?)
    ON CONFLICT (table_id, player) DO UPDATE SET is_listed = excluded.is_listed"""
_COLUMNS = """id, creator, changed, summary,
    (SELECT body FROM records WHERE records.table_id = tables.id ORDER BY seq DESC LIMIT 1)"""
_SELECT = f"SELECT {_COLUMNS} FROM"
# A player who was removed from the table has a result of their own: see `ratings.removal_key`.
_RATING_CHANGES = """coalesce((SELECT changes FROM rated WHERE rated.table_id = tables.id || ' ' || members.player),
    (SELECT changes FROM rated WHERE rated.table_id = tables.id))"""
# SQLite keeps the order of a cross join, and would otherwise go through all tables of that status.
_OF_PLAYER = "members CROSS JOIN tables WHERE members.table_id = id AND members.player = ?"
_OWN = f"{_OF_PLAYER} AND is_listed AND status IN (?, ?)"


class IndexEntry(Struct, frozen=True):
    """`due` is the served time at which the table must be woken. `members` says who of them has it listed."""

    table: str
    status: str
    is_public: bool
    creator: str
    due: float | None
    summary: bytes
    members: dict[str, bool]


class Row(Struct, frozen=True):
    """`changed` is when its entry last did. What changes with each move is in `last_record`, to save a write."""

    table: str
    creator: str
    changed: float
    summary: bytes
    last_record: bytes | None
    rating_changes: bytes | None = None


def indexing(before: IndexEntry | None, index_entry: IndexEntry, changed: float) -> list[Statement]:
    """Nothing for a record that changes no list."""
    if index_entry == before:
        return []
    row = (
        index_entry.table,
        index_entry.status,
        index_entry.is_public,
        index_entry.creator,
        index_entry.due,
        changed,
        index_entry.summary,
    )
    statements: list[Statement] = [(_UPSERT, row)]
    if before is None or before.members != index_entry.members:
        others = f"DELETE FROM members WHERE table_id = ? AND player NOT IN ({placeholders(index_entry.members)})"
        statements.append((others, (index_entry.table, *index_entry.members)))
        statements += [(_UPSERT_MEMBER, (index_entry.table, *each)) for each in index_entry.members.items()]
    return statements


class Index:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def unfinished_of(self, player: str, most: int) -> list[Row]:
        return await self._rows(f"{_SELECT} {_OWN} ORDER BY changed DESC LIMIT ?", player, *UNFINISHED, most)

    async def running_of(self, player: str) -> list[Row]:
        """Also those that they have taken off their list."""
        return await self._rows(f"{_SELECT} {_OF_PLAYER} AND status = ?", player, Status.PLAYING.value)

    async def finished_of(self, player: str, most: int, offset: int) -> list[Row]:
        sql = f"SELECT {_COLUMNS}, {_RATING_CHANGES} FROM {_OF_PLAYER} AND status = ? ORDER BY changed DESC, id"
        return await self._rows(f"{sql} LIMIT ? OFFSET ?", player, Status.FINISHED.value, most, offset)

    async def count_unfinished_by(self, creator: str) -> int:
        sql = f"SELECT count(*) FROM {_OWN} AND creator = player"
        return int((await self._database.query(sql, creator, *UNFINISHED))[0][0])

    async def public_and_waiting(self) -> list[Row]:
        return await self._rows(
            f"{_SELECT} tables WHERE status = ? AND is_public ORDER BY changed", Status.WAITING.value
        )

    async def with_status(self, statuses: Sequence[str]) -> list[Row]:
        marks = placeholders(statuses)
        return await self._rows(f"{_SELECT} tables WHERE status IN ({marks}) ORDER BY changed", *statuses)

    async def due(self, served: float) -> list[str]:
        return await self._ids("SELECT id FROM tables WHERE due <= ? ORDER BY due", served)

    async def unchanged_since(self, moment: float, statuses: tuple[str, str]) -> list[Row]:
        return await self._rows(f"{_SELECT} tables WHERE status IN (?, ?) AND changed < ?", *statuses, moment)

    async def clear(self) -> None:
        await self._database.write([("DELETE FROM members", ()), ("DELETE FROM tables", ())])

    async def missing(self) -> list[str]:
        """The tables that have records, but are not in the index."""
        return await self._ids("SELECT table_id FROM records WHERE seq = 1 AND table_id NOT IN (SELECT id FROM tables)")

    async def put(self, index_entry: IndexEntry, changed: float) -> None:
        await self._database.write(indexing(None, index_entry, changed))

    async def unlist(self, table: str, player: str) -> None:
        """For a table that cannot be loaded, so that no record can say it."""
        sql = "UPDATE members SET is_listed = ? WHERE table_id = ? AND player = ?"
        await self._database.write([(sql, (False, table, player))])

    async def touch(self, table: str) -> None:
        """Keeps the table from expiring soon."""
        await self._database.write([("UPDATE tables SET changed = ? WHERE id = ?", (time.time(), table))])

    async def _rows(self, sql: str, *values: object) -> list[Row]:
        return [Row(*row) for row in await self._database.query(sql, *values)]

    async def _ids(self, sql: str, *values: object) -> list[str]:
        rows: Sequence[tuple[str]] = await self._database.query(sql, *values)
        return [table for (table,) in rows]
