"""All of one player's games, from the index and the ratings. It reads no record."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from boardroom_server.store.database import Database, placeholders
from boardroom_server.store.index import PLAYED

# SQLite's one thread also writes the moves, which must not wait for a long query.
_ROWS_A_QUERY = 200
# A player who was removed from the table has a result of their own: see `ratings.removal_key`.
# The status is left out of it, or SQLite might go through all tables that have it.
_SELECT = """SELECT status, id, changed, summary, coalesce(removal.number, rated.number),
        coalesce(removal.changes, rated.changes)
    FROM tables LEFT JOIN rated ON rated.table_id = id
    LEFT JOIN rated AS removal ON removal.table_id = id || ' ' || ?"""


class PlayedGame(NamedTuple):
    """`number` is its place in the order in which the server has rated its games."""

    table: str
    changed: float
    summary: bytes
    number: int | None
    rating_changes: bytes | None


async def played_games(database: Database, player: str) -> AsyncIterator[list[PlayedGame]]:
    """A page at a time, in no order."""
    tables = [table for (table,) in await database.query("SELECT table_id FROM members WHERE player = ?", player)]
    for first in range(0, len(tables), _ROWS_A_QUERY):
        page = tables[first : first + _ROWS_A_QUERY]
        rows = await database.query(f"{_SELECT} WHERE id IN ({placeholders(page)})", player, *page)
        yield [PlayedGame(*row) for status, *row in rows if status in PLAYED]
