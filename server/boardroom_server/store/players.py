"""The players that a server knows, and whom its host has banned."""

from msgspec import Struct

from boardroom_server.store.database import Database

_SELECT = "SELECT id, name, address FROM players"


class Player(Struct, frozen=True):
    """With the name and address of the latest hello, by which the host can find them."""

    id: str
    name: str
    address: str


class Players:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, player: Player, token_hash: bytes) -> None:
        row = (player.id, token_hash, player.name, player.address)
        await self._database.write([("INSERT INTO players VALUES (?, ?, ?, ?)", row)])

    async def update(self, player: Player) -> None:
        row = (player.name, player.address, player.id)
        await self._database.write([("UPDATE players SET name = ?, address = ? WHERE id = ?", row)])

    async def with_token(self, token_hash: bytes) -> Player | None:
        rows = await self._database.query(f"{_SELECT} WHERE token_hash = ?", token_hash)
        return Player(*rows[0]) if rows else None

    async def everyone(self) -> list[Player]:
        return [Player(*row) for row in await self._database.query(_SELECT)]

    async def bans(self) -> frozenset[str]:
        """Players' ids, and networks."""
        return frozenset(target for (target,) in await self._database.query("SELECT target FROM bans"))

    async def set_ban(self, target: str, *, is_banned: bool) -> None:
        sql = "INSERT INTO bans VALUES (?) ON CONFLICT DO NOTHING" if is_banned else "DELETE FROM bans WHERE target = ?"
        await self._database.write([(sql, (target,))])
