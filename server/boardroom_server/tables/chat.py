"""Chat, and who is connected. Neither is part of the game's record."""

import asyncio
import time
from collections import deque
from contextlib import suppress

from boardroom_protocol.answers import Answer, Attendee, Chat, ChatLine, Presence
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.requests import Say
from boardroom_protocol.text import checked_chat
from boardroom_server.model.state import TableState
from boardroom_server.store.chat import LINES_KEPT, ChatLog, Said
from boardroom_server.store.database import Conflict
from boardroom_server.tables.audience import Audience, Viewer
from boardroom_server.tables.timeouts import grace_ends
from boardroom_server.tables.timers import TableTimers

# A watcher who comes and goes without end costs the others a few messages a second at most.
_GATHER_SECONDS = 0.2


class TableChat:
    def __init__(self, table: str, chat: ChatLog, audience: Audience, times: TableTimers) -> None:
        self._table = table
        self._chat = chat
        self._audience = audience
        self._times = times
        self._said: deque[Said] | None = None
        self._told_up_to: int | None = None
        self._timer: asyncio.TimerHandle | None = None

    async def recall(self) -> deque[Said]:
        if self._said is None:
            self._said = deque(await self._chat.read(self._table), maxlen=LINES_KEPT)
            told, self._told_up_to = self._told_up_to, self._said[-1].line.number if self._said else 0
            for said in self._said:
                if told is not None and said.line.number > told:
                    self._tell(Chat(self._table, (said.line,)))
        return self._said

    def is_behind(self, number: int) -> bool:
        return self._told_up_to is not None and number > self._told_up_to

    async def catch_up(self) -> None:
        self._said = None
        await self.recall()

    def welcome(self, viewer: Viewer) -> None:
        """After `recall`."""
        if viewer.wants_company and self._said:
            viewer.send(Chat(self._table, tuple(said.line for said in self._said)))
        self.stir()

    async def say(self, state: TableState, viewer: Viewer, request: Say) -> None:
        text, player = checked_chat(request.text), viewer.person.id
        while not any(each.request_id == request.id and each.line.player == player for each in await self.recall()):
            self.check_joined(viewer)
            said, name = await self.recall(), self._audience.name_of(player, state.seats)
            line = ChatLine(said[-1].line.number + 1 if said else 1, state.seq, time.time(), player, name, text)
            self._said = None  # Should the write fail, only the database knows whether it happened.
            with suppress(Conflict):  # Somebody has spoken on another node.
                await self._chat.add(self._table, Said(request.id, line))
                said.append(Said(request.id, line))
                self._said, self._told_up_to = said, line.number
                self._tell(Chat(self._table, (line,)))

    def check_joined(self, viewer: Viewer) -> None:
        if viewer not in self._audience:
            raise Refusal(Code.NOT_JOINED, "Join the table first.")

    def stir(self) -> None:
        """Who is here, or what they are called, may have changed."""
        if self._timer is None and any(viewer.wants_company for viewer in self._audience.viewers.values()):
            self._timer = asyncio.get_running_loop().call_later(_GATHER_SECONDS, self._tell_presence)

    def stop(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None

    def _tell_presence(self) -> None:
        self._timer = None
        if (state := self._times.state) is None:
            return
        audience, ends = self._audience, grace_ends(state, self._audience)
        people = tuple(
            Attendee(p, audience.name_of(p, state.seats), each.wants) for p, each in list(audience.present.items())
        )
        self._tell(Presence(self._table, people, {player: self._times.until(due) for player, due in ends.items()}))

    def _tell(self, message: Answer) -> None:
        for viewer in self._audience.viewers.values():
            if viewer.wants_company:
                viewer.send(message)
