"""The note of the tables that the host has deleted, from which a running server learns of it."""

import time

from boardroom_server.store.database import Database, Statement

LATELY_SECONDS = 300.0
_NOTE = "INSERT INTO deleted VALUES (?, ?) ON CONFLICT (table_id) DO UPDATE SET time = excluded.time"
# A saved game that is opened again has its old id. Only then is there a first record.
_LATELY = """SELECT table_id FROM deleted WHERE time > ?
    AND NOT EXISTS (SELECT seq FROM records WHERE records.table_id = deleted.table_id AND seq = 1)"""
# First, so that every database reads the found puzzles as they were. The same win may be missed in another game too.
_PUZZLE_PROGRESS = """DELETE FROM puzzle_progress WHERE (player, game, puzzle) IN (
    SELECT player, game, puzzle FROM found_puzzles AS found WHERE table_id = ? AND NOT EXISTS (
        SELECT puzzle FROM found_puzzles AS other
        WHERE other.player = found.player AND other.puzzle = found.puzzle AND other.table_id <> found.table_id))"""


def deleting(table: str) -> list[Statement]:
    names = ("records", "file_uses", "chat", "private_chat", "members", "found_puzzles", "puzzle_searches")
    parts: list[Statement] = [(f"DELETE FROM {name} WHERE table_id = ?", (table,)) for name in names]
    return [(_PUZZLE_PROGRESS, (table,)), *parts, ("DELETE FROM tables WHERE id = ?", (table,))]


class Deletions:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def delete_and_note(self, table: str) -> None:
        await self._database.write([*deleting(table), (_NOTE, (table, time.time()))])

    async def withdraw(self, table: str) -> None:
        """Before a table is stored under the id of a deleted one."""
        await self._database.write([("DELETE FROM deleted WHERE table_id = ?", (table,))])

    async def lately(self) -> list[str]:
        return [table for (table,) in await self._database.query(_LATELY, time.time() - LATELY_SECONDS)]
