"""The codes that players have asked for to move to another device: one for each, among the database's values."""

import time

from boardroom_server.store.database import Database
from boardroom_server.store.migrations import SET_VALUE

_PREFIX = "move:"


class StoredMoves:
    """A value is the Unix time of its end, the code's digest and the sealed token."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def put(self, player: str, digest: str, sealed: bytes, ends: float) -> None:
        expired = "DELETE FROM boardroom WHERE key LIKE ? AND substr(value, 1, 12) < ?"
        await self._database.write([(expired, (f"{_PREFIX}%", f"{time.time():012.0f}"))])
        await self._database.write([(SET_VALUE, (_PREFIX + player, f"{ends:012.0f} {digest} {sealed.hex()}"))])

    async def take(self, digest: str) -> bytes | None:
        sql = "SELECT key, value FROM boardroom WHERE key LIKE ? AND value LIKE ?"
        for key, value in await self._database.query(sql, f"{_PREFIX}%", f"% {digest} %"):
            await self._database.write([("DELETE FROM boardroom WHERE key = ? AND value = ?", (key, value))])
            ends, _, sealed = value.split()
            if int(ends) > time.time():
                return bytes.fromhex(sealed)
        return None
