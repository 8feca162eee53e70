"""What a table's players tell their team, or one another. Like the chat, it is no part of the game's record."""

from contextlib import suppress

from boardroom_protocol.answers import PrivateChat, PrivateLine
from boardroom_server.store.database import Conflict
from boardroom_server.store.private_chat import PrivateChatLog, StoredLine
from boardroom_server.tables.audience import Audience


class TablePrivateChat:
    """A line belongs to the players whom it was sent to, and never to their seats. Call it in the table's turn."""

    def __init__(self, table: str, log: PrivateChatLog, audience: Audience) -> None:
        self._table = table
        self._log = log
        self._audience = audience
        self._told_up_to: int | None = None
        self.own_lines = 0
        """How many have been said on this node."""

    def is_behind(self, number: int) -> bool:
        return self._told_up_to is not None and number > self._told_up_to

    async def catch_up(self) -> int:
        """Passes on the lines that the database has gained. Returns the number of the last."""
        if self._told_up_to is None:
            self._told_up_to = await self._log.last_number(self._table)
        else:
            if (last := await self._log.last_number(self._table)) > self._told_up_to:
                for said in await self._log.after(self._table, self._told_up_to):
                    self._tell(said)
            self._told_up_to = max(self._told_up_to, last)
        return self._told_up_to

    async def recall(self, player: str) -> list[PrivateLine]:
        last = await self.catch_up()
        return await self._log.heard_by(self._table, player, last) if last else []

    async def has_said(self, player: str, request_id: str) -> bool:
        """A write that seemed to fail may have happened, and is then passed on now."""
        if not await self._log.has(self._table, player, request_id):
            return False
        await self.catch_up()
        self.own_lines += 1
        return True

    async def say(self, request_id: str, hearers: tuple[str, ...], line: PrivateLine) -> None:
        while True:
            said = StoredLine(await self.catch_up() + 1, hearers, line)
            with suppress(Conflict):  # Somebody has spoken on another node.
                await self._log.add(self._table, request_id, said)
                self.own_lines += 1
                return self._tell(said)
            if await self.has_said(line.player, request_id):
                return None

    def _tell(self, said: StoredLine) -> None:
        self._told_up_to = said.number
        self._audience.send_to(said.hearers, PrivateChat(self._table, (said.line,)))
