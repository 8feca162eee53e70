"""The latest lines of each table's chat."""

from msgspec import Struct
from msgspec.structs import astuple

from boardroom_protocol.answers import ChatLine
from boardroom_server.store.database import Database

LINES_KEPT = 100


class Said(Struct, frozen=True):
    request_id: str
    line: ChatLine


class ChatLog:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, table: str) -> list[Said]:
        sql = "SELECT request_id, number, seq, time, player, name, text FROM chat WHERE table_id = ? ORDER BY number"
        rows = await self._database.query(sql, table)
        return [Said(request_id.decode(), ChatLine(*line)) for request_id, *line in rows]

    async def add(self, table: str, said: Said) -> None:
        row = (table, said.request_id.encode(), *astuple(said.line))
        await self._database.write(
            [
                ("INSERT INTO chat VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row),
                ("DELETE FROM chat WHERE table_id = ? AND number <= ?", (table, said.line.number - LINES_KEPT)),
            ]
        )
