"""What lists need to know of each table, without reading its records. It can be rebuilt from those."""

import time
from collections.abc import Sequence

from msgspec import Struct

from boardroom_protocol.seats import Status
from boardroom_server.store.database import Database, Statement

CLOSED = "closed"
UNSTARTED = (Status.WAITING.value, CLOSED)
PLAYED = (Status.PLAYING.value, Status.FINISHED.value)
UNFINISHED = (Status.WAITING.value, Status.PLAYING.value)
EVER_OPEN = tuple(status.value for status in Status)

_UPSERT = """INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET status = excluded.status,
    is_public = excluded.is_public, due = excluded.due, changed = excluded.changed, summary = excluded.summary"""
_SELECT = "SELECT id, creator, changed, summary FROM tables"
_OWN = "JOIN members ON table_id = id WHERE player = ? AND is_listed AND status IN (?, ?)"


class Card(Struct, frozen=True):
    """`due` is the served time at which the table must be woken. `members` says who of them has it listed."""

    table: str
    status: str
    is_public: bool
    creator: str
    due: float | None
    summary: bytes
    members: dict[str, bool]


class Row(Struct, frozen=True):
    table: str
    creator: str
    changed: float
    summary: bytes


def indexing(before: Card | None, card: Card, changed: float) -> list[Statement]:
    """Nothing for a record that changes no list."""
    if card == before:
        return []
    row = (card.table, card.status, card.is_public, card.creator, card.due, changed, card.summary)
    statements: list[Statement] = [(_UPSERT, row)]
    if before is None or before.members != card.members:
        statements.append(("DELETE FROM members WHERE table_id = ?", (card.table,)))
        statements += [("INSERT INTO members VALUES (?, ?, ?)", (card.table, *each)) for each in card.members.items()]
    return statements


class Index:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def unfinished_of(self, player: str, most: int) -> list[Row]:
        return await self._rows(f"{_SELECT} {_OWN} ORDER BY changed DESC LIMIT ?", player, *UNFINISHED, most)

    async def finished_of(self, player: str, most: int, offset: int) -> list[Row]:
        sql = f"{_SELECT} JOIN members ON table_id = id WHERE player = ? AND status = ? ORDER BY changed DESC, id"
        return await self._rows(f"{sql} LIMIT ? OFFSET ?", player, Status.FINISHED.value, most, offset)

    async def count_unfinished_by(self, creator: str) -> int:
        sql = f"SELECT count(*) FROM tables {_OWN} AND creator = player"
        return int((await self._database.query(sql, creator, *UNFINISHED))[0][0])

    async def public_and_waiting(self) -> list[Row]:
        return await self._rows(f"{_SELECT} WHERE status = ? AND is_public ORDER BY changed", Status.WAITING.value)

    async def with_status(self, statuses: Sequence[str]) -> list[Row]:
        marks = ", ".join("?" * len(statuses))
        return await self._rows(f"{_SELECT} WHERE status IN ({marks}) ORDER BY changed", *statuses)

    async def due(self, served: float) -> list[str]:
        return await self._ids("SELECT id FROM tables WHERE due <= ? ORDER BY due", served)

    async def unchanged_since(self, moment: float, statuses: tuple[str, str]) -> list[str]:
        return await self._ids("SELECT id FROM tables WHERE status IN (?, ?) AND changed < ?", *statuses, moment)

    async def clear(self) -> None:
        await self._database.write([("DELETE FROM members", ()), ("DELETE FROM tables", ())])

    async def missing(self) -> list[str]:
        """The tables that have records, but are not in the index."""
        return await self._ids("SELECT table_id FROM records WHERE seq = 1 AND table_id NOT IN (SELECT id FROM tables)")

    async def put(self, card: Card, changed: float) -> None:
        await self._database.write(indexing(None, card, changed))

    async def touch(self, table: str) -> bool:
        """Keeps the table from expiring soon. Returns whether there is one."""
        await self._database.write([("UPDATE tables SET changed = ? WHERE id = ?", (time.time(), table))])
        return bool(await self._ids("SELECT id FROM tables WHERE id = ?", table))

    async def _rows(self, sql: str, *values: object) -> list[Row]:
        return [Row(*row) for row in await self._database.query(sql, *values)]

    async def _ids(self, sql: str, *values: object) -> list[str]:
        rows: Sequence[tuple[str]] = await self._database.query(sql, *values)
        return [table for (table,) in rows]
