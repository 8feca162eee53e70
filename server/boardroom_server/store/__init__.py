"""What a server keeps on disk. It stores records and never looks inside them."""

import time

from boardroom_server.store.chat import ChatLog
from boardroom_server.store.database import Database, Unavailable
from boardroom_server.store.deletions import Deletions, deleting
from boardroom_server.store.file_uses import FileUses
from boardroom_server.store.index import Index
from boardroom_server.store.journal import Journal
from boardroom_server.store.migrations import SET_VALUE
from boardroom_server.store.move_codes import StoredMoves
from boardroom_server.store.players import Players
from boardroom_server.store.private_chat import PrivateChatLog
from boardroom_server.store.puzzles import StoredPuzzles
from boardroom_server.store.ratings import Ratings
from boardroom_server.store.sqlite import SqliteDatabase

_TRUST_SECONDS = 0.1


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.server_id = database.server_id
        self.journal = Journal(database)
        self.file_uses = FileUses(database)
        self.index = Index(database)
        self.players = Players(database)
        self.moves = StoredMoves(database)
        self.chat = ChatLog(database)
        self.private_chat = PrivateChatLog(database)
        self.ratings = Ratings(database)
        self.puzzles = StoredPuzzles(database)
        self.deletions = Deletions(database)
        self._writable_until = 0.0

    async def value(self, key: str) -> str | None:
        rows = await self.database.query("SELECT value FROM boardroom WHERE key = ?", key)
        return rows[0][0] if rows else None

    async def set_value(self, key: str, value: object) -> None:
        await self.database.write([(SET_VALUE, (key, str(value)))])

    async def delete_table(self, table: str) -> None:
        await self.database.write(deleting(table))

    async def delete_unused_files(self) -> None:
        """Not with a damaged page, which could hide a use."""
        if (unused := await self.file_uses.unused()) and not await self.is_damaged():
            for digest, stamp in unused.items():
                await self.file_uses.delete_unless_used_since(digest, stamp)

    async def deleted_lately(self) -> list[str]:
        """The tables that the host's command has deleted in the last few minutes."""
        return await self.deletions.lately()

    def look_for_damage(self) -> None:
        """In the background. What it finds goes into the log."""
        if isinstance(self.database, SqliteDatabase):
            self.database.pages.look()

    async def is_damaged(self) -> bool:
        """Whether SQLite's file has a damaged page. PostgreSQL watches its own."""
        return isinstance(self.database, SqliteDatabase) and await self.database.pages.is_damaged()

    async def is_writable(self) -> bool:
        """Anyone can ask this, so a success holds for a moment rather than costing a write each time."""
        if time.monotonic() < self._writable_until:
            return True
        try:
            await self.set_value("checked", time.time())
        except Unavailable:
            return False
        self._writable_until = time.monotonic() + _TRUST_SECONDS
        return True
