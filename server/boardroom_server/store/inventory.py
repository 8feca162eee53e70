"""Every table that a database holds anything of, also one that is damaged or half stored."""

from msgspec import Struct

from boardroom_server.store.database import Database
from boardroom_server.store.index import Row

_IDS_A_READ = 500
_WITH_RECORDS = "SELECT DISTINCT table_id FROM records WHERE table_id > ? ORDER BY table_id LIMIT ?"
_ROW = """SELECT status, id, creator, changed, summary,
    (SELECT body FROM records WHERE table_id = id ORDER BY seq DESC LIMIT 1) FROM tables WHERE id = ?"""
_SIZE = """SELECT count(*), coalesce(sum(length(body)), 0), max(CASE WHEN seq = 1 THEN player END)
    FROM records WHERE table_id = ?"""


class Size(Struct, frozen=True):
    """`first_player` sent the request that made the table."""

    records: int
    bytes: int
    first_player: str | None


class Inventory:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def with_records(self) -> list[str]:
        """A few at a time, since PostgreSQL gets only seconds for a query."""
        found: list[str] = []
        while rows := await self._database.query(_WITH_RECORDS, found[-1] if found else "", _IDS_A_READ):
            if found and rows[-1][0] == found[-1]:  # A damaged id is not read as it is stored.
                break
            found += [str(table) for (table,) in rows]
        return found

    async def indexed(self) -> dict[str, str]:
        """Each table's status, the one changed last at the end."""
        rows = await self._database.query("SELECT id, status FROM tables ORDER BY changed")
        return {str(table): status for table, status in rows}

    async def all(self) -> list[str]:
        return list(dict.fromkeys([*await self.indexed(), *await self.with_records()]))

    async def row(self, table: str) -> tuple[str, Row] | None:
        """Its status, and its row in the index."""
        rows = await self._database.query(_ROW, table)
        return (rows[0][0], Row(*rows[0][1:])) if rows else None

    async def size(self, table: str) -> Size:
        return Size(*(await self._database.query(_SIZE, table))[0])

    async def files(self) -> list[str]:
        return [digest for (digest,) in await self._database.query("SELECT digest FROM files")]

    async def was_deleted(self, table: str) -> bool:
        return bool(await self._database.query("SELECT time FROM deleted WHERE table_id = ?", table))
