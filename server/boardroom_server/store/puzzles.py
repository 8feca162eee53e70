"""How far each player has got with the puzzles, and those that were found in their own games."""

import time
from collections.abc import Mapping

from msgspec import Struct

from boardroom_protocol.seats import Status
from boardroom_server.store.database import Database

# Help that comes after the solving takes nothing away.
_NOTE = """INSERT INTO puzzle_progress VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (player, game, puzzle) DO UPDATE SET
    is_solved = puzzle_progress.is_solved OR excluded.is_solved, time = excluded.time,
    had_help = puzzle_progress.had_help OR (excluded.had_help AND NOT puzzle_progress.is_solved)"""
# The game may have been deleted during its search.
_IF_STORED = "WHERE EXISTS (SELECT seq FROM records WHERE table_id = ?)"
_NOTE_SEARCH = f"""INSERT INTO puzzle_searches SELECT ?, ?, ? {_IF_STORED}
    ON CONFLICT (table_id, player) DO UPDATE SET ended = excluded.ended"""
_ADD = f"INSERT INTO found_puzzles SELECT ?, ?, ?, ?, ?, ? {_IF_STORED} ON CONFLICT DO NOTHING"
# A take-back can reopen a game. Its puzzles then wait until it is over again.
_FOUND = """SELECT table_id, ended, body FROM found_puzzles WHERE player = ? AND game = ?
    AND EXISTS (SELECT id FROM tables WHERE id = table_id AND status = ?) ORDER BY ended DESC, puzzle LIMIT ?"""


class Progress(Struct, frozen=True):
    is_solved: bool
    had_help: bool
    time: float


class FoundRow(Struct, frozen=True):
    table: str
    ended: float
    body: bytes


class StoredPuzzles:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def progress(self, player: str, game: str) -> dict[str, Progress]:
        sql = "SELECT puzzle, is_solved, had_help, time FROM puzzle_progress WHERE player = ? AND game = ?"
        rows = await self._database.query(sql, player, game)
        return {puzzle: Progress(bool(is_solved), bool(had_help), time) for puzzle, is_solved, had_help, time in rows}

    async def note(self, player: str, game: str, puzzle: str, *, is_solved: bool, had_help: bool) -> None:
        await self._database.write([(_NOTE, (player, game, puzzle, is_solved, had_help, time.time()))])

    async def found(self, player: str, game: str, most: int) -> list[FoundRow]:
        rows = await self._database.query(_FOUND, player, game, Status.FINISHED.value, most)
        return [FoundRow(*row) for row in rows]

    async def searched(self, player: str) -> dict[str, float]:
        """By table, the end of the game that was searched."""
        return dict(await self._database.query("SELECT table_id, ended FROM puzzle_searches WHERE player = ?", player))

    async def add_found(self, player: str, game: str, table: str, ended: float, bodies: Mapping[str, bytes]) -> None:
        """`bodies` are by the puzzle's id."""
        rows = [(player, game, puzzle, table, ended, body, table) for puzzle, body in bodies.items()]
        await self._database.write([*((_ADD, row) for row in rows), (_NOTE_SEARCH, (table, player, ended, table))])
