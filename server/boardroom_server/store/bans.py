"""The host's changes to the bans. An address stays banned for as long as one reason for it is left."""

from boardroom_server.store.database import Database, Statement, placeholders

BY_ITSELF = ""
_BAN = "INSERT INTO bans VALUES (?) ON CONFLICT DO NOTHING"
_LIFT = "DELETE FROM bans WHERE target = ?"
_REASON = "INSERT INTO banned_with VALUES (?, ?) ON CONFLICT DO NOTHING"


class Bans:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def reasons(self) -> dict[str, set[str]]:
        """For each banned player and network, the players that it was banned with, and perhaps `BY_ITSELF`."""
        found: dict[str, set[str]] = {}
        sql = "SELECT target, player FROM bans LEFT JOIN banned_with ON address = target"
        for target, player in await self._database.query(sql):
            found.setdefault(target, set()).add(player or BY_ITSELF)
        return found

    async def ban_address(self, address: str) -> None:
        await self._database.write([(_BAN, (address,)), (_REASON, (address, BY_ITSELF))])

    async def ban_player(self, player: str, address: str | None) -> None:
        statements: list[Statement] = [(_BAN, (player,))]
        if address:
            reasons = (await self.reasons()).get(address, set()) | {player}
            statements += [(_BAN, (address,)), *((_REASON, (address, reason)) for reason in reasons)]
        await self._database.write(statements)

    async def lift(self, targets: list[str]) -> list[str]:
        """Also the addresses that were banned with one of these and for no other reason. Returns what was lifted."""
        reasons = await self.reasons()
        lifted = [target for target in targets if target in reasons]
        lifted += [address for address, why in reasons.items() if why <= set(targets) and address not in lifted]
        if lifted:
            marks = placeholders(lifted)
            forget = f"DELETE FROM banned_with WHERE address IN ({marks}) OR player IN ({marks})"
            await self._database.write([*((_LIFT, (target,)) for target in lifted), (forget, (*lifted, *lifted))])
        return lifted
