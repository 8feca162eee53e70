"""The latest lines that each table's players have sent to their team, or to one another."""

import msgspec
from msgspec import Struct

from boardroom_protocol.answers import PrivateLine
from boardroom_protocol.codec import encode
from boardroom_server.store.chat import LINES_KEPT
from boardroom_server.store.database import Database

# For each group of hearers, or a line that vanished would tell of those that others have sent.
_TRIM = """DELETE FROM private_chat WHERE table_id = ? AND hearers = ? AND number NOT IN
    (SELECT number FROM private_chat WHERE table_id = ? AND hearers = ? ORDER BY number DESC LIMIT ?)"""
_decoder = msgspec.msgpack.Decoder(PrivateLine)


class StoredLine(Struct, frozen=True):
    """`number` counts all of the table's private lines, so it never leaves the server."""

    number: int
    hearers: tuple[str, ...]
    line: PrivateLine


class PrivateChatLog:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def last_number(self, table: str) -> int:
        sql = "SELECT coalesce(max(number), 0) FROM private_chat WHERE table_id = ?"
        return int((await self._database.query(sql, table))[0][0])

    async def after(self, table: str, number: int) -> list[StoredLine]:
        sql = "SELECT number, hearers, line FROM private_chat WHERE table_id = ? AND number > ? ORDER BY number"
        rows = await self._database.query(sql, table, number)
        return [StoredLine(n, tuple(hearers.split()), line) for n, hearers, data in rows if (line := _line_of(data))]

    async def heard_by(self, table: str, player: str, up_to: int) -> list[PrivateLine]:
        sql = """SELECT line FROM private_chat WHERE table_id = ? AND hearers LIKE ? AND number <= ?
            ORDER BY number DESC LIMIT ?"""
        rows = await self._database.query(sql, table, f"% {player} %", up_to, LINES_KEPT)
        return [line for (data,) in reversed(rows) if (line := _line_of(data))]

    async def has(self, table: str, player: str, request_id: str) -> bool:
        sql = "SELECT number FROM private_chat WHERE table_id = ? AND player = ? AND request_id = ?"
        return bool(await self._database.query(sql, table, player, request_id.encode()))

    async def add(self, table: str, request_id: str, said: StoredLine) -> None:
        hearers = f" {' '.join(sorted(said.hearers))} "
        row = (table, said.number, said.line.player, request_id.encode(), hearers, encode(said.line))
        await self._database.write(
            [
                ("INSERT INTO private_chat VALUES (?, ?, ?, ?, ?, ?)", row),
                (_TRIM, (table, hearers, table, hearers, LINES_KEPT)),
            ]
        )


def _line_of(data: bytes) -> PrivateLine | None:
    """A damaged line must not keep its players from their game."""
    try:
        return _decoder.decode(data)
    except (ValueError, TypeError):
        return None
