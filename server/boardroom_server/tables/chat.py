"""A table's chat. It is no part of the game's record."""

import time
from collections import deque
from contextlib import suppress

from boardroom_protocol.answers import Chat, ChatLine
from boardroom_protocol.requests import Say
from boardroom_protocol.text import checked_chat
from boardroom_server.model.state import TableState
from boardroom_server.model.viewers import Viewer
from boardroom_server.store.chat import LINES_KEPT, ChatLog, Said
from boardroom_server.store.database import Conflict
from boardroom_server.tables.audience import Audience


class TableChat:
    def __init__(self, table: str, chat: ChatLog, audience: Audience) -> None:
        self._table = table
        self._chat = chat
        self._audience = audience
        self._said: deque[Said] | None = None
        self._told_up_to: int | None = None
        self.own_lines = 0
        """How many have been said on this node."""

    async def recall(self) -> deque[Said]:
        if self._said is None:
            self._said = deque(await self._chat.read(self._table), maxlen=LINES_KEPT)
            told, self._told_up_to = self._told_up_to, self._said[-1].line.number if self._said else 0
            for said in self._said:
                if told is not None and said.line.number > told:
                    self._audience.send_to_all(Chat(self._table, (said.line,)), is_chat=True)
        return self._said

    def is_behind(self, number: int) -> bool:
        return self._told_up_to is not None and number > self._told_up_to

    async def catch_up(self) -> None:
        self._said = None
        await self.recall()

    async def say(self, state: TableState, viewer: Viewer, request: Say) -> None:
        text, player = checked_chat(request.text), viewer.person.id
        while not any(each.request_id == request.id and each.line.player == player for each in await self.recall()):
            self._audience.check_joined(viewer)
            said, name = await self.recall(), self._audience.name_of(player, state.seats)
            line = ChatLine(said[-1].line.number + 1 if said else 1, state.seq, time.time(), player, name, text)
            self._said = None  # Should the write fail, only the database knows whether it happened.
            with suppress(Conflict):  # Somebody has spoken on another node.
                await self._chat.add(self._table, Said(request.id, line))
                said.append(Said(request.id, line))
                self._said, self._told_up_to = said, line.number
                self.own_lines += 1
                self._audience.send_to_all(Chat(self._table, (line,)), is_chat=True)
