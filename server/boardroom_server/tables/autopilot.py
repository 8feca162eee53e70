"""What a table does by itself: it asks its bots, notes who is absent, and ends waits that have run out."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any

from msgspec import Struct

from boardroom_protocol.refusals import Refusal
from boardroom_protocol.seats import DEFAULT_LEVEL, Control, Pace
from boardroom_server.bots.pool import BotFault, BotPool
from boardroom_server.bots.question import Question
from boardroom_server.games.chance import Chance
from boardroom_server.tables import decisions
from boardroom_server.tables.audience import Audience
from boardroom_server.tables.decisions import Decision
from boardroom_server.tables.entries import Entry
from boardroom_server.tables.filter import seen_view
from boardroom_server.tables.ledger import Decide, Origin
from boardroom_server.tables.state import TableState

log = logging.getLogger(__name__)

Chore = Callable[[], Coroutine[Any, Any, None]]
_PAUSE_FACTORS: dict[Pace, float] = {"slow": 2.0, "normal": 1.0, "fast": 0.35, "instant": 0.0}


class Timing(Struct, frozen=True):
    """`absent_after` is long enough for a window to reconnect after a restart of the server."""

    absent_after: float = 8.0
    retry_after: float = 2.0


class Autopilot:
    """At most one chore at a time, and no task at all while there is nothing to do."""

    def __init__(
        self,
        audience: Audience,
        bots: BotPool,
        timing: Timing,
        commit: Callable[[Origin, Decide], Awaitable[None]],
    ) -> None:
        self._audience = audience
        self._bots = bots
        self._timing = timing
        self._commit = commit
        self.state: TableState | None = None
        self._prompted_at = self._moved_at = self._not_before = 0.0
        self._pause = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._running: asyncio.Task[None] | None = None
        self._thinking_about: TableState | None = None

    def follow(self, state: TableState, entry: Entry | None = None) -> None:
        """Takes note of the table's newest state."""
        now = time.monotonic()
        if self.state is None or self.state.progress.prompt != state.progress.prompt:
            self._prompted_at = now
        if entry is not None and entry.events:
            self._moved_at, self._pause = now, state.game.pause_after(entry.events)
        self.state = state
        if self._running is not None and self._thinking_about is not None and _has_moved(self._thinking_about, state):
            self._running.cancel()

    def seconds_left(self, state: TableState) -> float | None:
        patience = state.progress.patience
        return None if patience is None else max(0.0, self._prompted_at + patience - time.monotonic())

    def plan(self) -> None:
        """Call it after every change to the state or the audience."""
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None
        if self._running is not None or self.state is None or not self._is_attended(self.state):
            return
        if chores := self._chores(self.state):
            due, chore = min(chores, key=lambda pair: pair[0])
            delay = max(due, self._not_before) - time.monotonic()
            self._timer = asyncio.get_running_loop().call_later(max(0.0, delay), self._begin, chore)

    def stop(self) -> asyncio.Task[None] | None:
        """For good. Returns the chore that is still winding down, if there is one."""
        self.state = None
        self.plan()
        if self._running is not None:
            self._running.cancel()
        return self._running

    def _is_attended(self, state: TableState) -> bool:
        """A table pauses when its people have all left. Bots alone play for anyone who watches."""
        has_people = any(seat.is_persons for seat in state.seats)
        return any(not has_people or state.is_member(viewer.person.id) for viewer in self._audience)

    def _chores(self, state: TableState) -> list[tuple[float, Chore]]:
        chores: list[tuple[float, Chore]] = []
        for seat in state.seats:
            if seat.control == Control.PERSON and seat.player:
                since = self._audience.gone_since(seat.player)
                if since is not None:
                    chores.append((since + self._timing.absent_after, partial(self._mark_absent, seat.player)))
        if not state.started:
            return chores
        progress = state.progress
        if progress.patience is not None:
            chores.append((self._prompted_at + progress.patience, partial(self._time_out, progress.prompt)))
        for number in progress.waiting_on:
            if state.seats[number].control == Control.BOT:
                due = self._moved_at + self._pause * _PAUSE_FACTORS[state.pace]
                chores.append((due, partial(self._play_bot, state, number)))
        return chores

    def _begin(self, chore: Chore) -> None:
        self._timer = None
        self._running = asyncio.create_task(chore())
        self._running.add_done_callback(self._done)

    def _done(self, chore: asyncio.Task[None]) -> None:
        self._running = self._thinking_about = None
        if not chore.cancelled() and (error := chore.exception()):
            log.error("A table's own move failed, and will be tried again", exc_info=error)
            self._not_before = time.monotonic() + self._timing.retry_after
        self.plan()

    async def _mark_absent(self, player: str) -> None:
        def decide(state: TableState, chance: Chance) -> Decision:
            if self._audience.gone_since(player) is None:
                return Decision()
            return decisions.set_presence(state, chance, player, Control.ABSENT)

        await self._commit(Origin("absence"), decide)

    async def _time_out(self, prompt: int) -> None:
        def decide(state: TableState, chance: Chance) -> Decision:
            return decisions.time_out(state, chance) if state.progress.prompt == prompt else Decision()

        await self._commit(Origin("time_out"), decide)

    async def _play_bot(self, asked: TableState, seat: int) -> None:
        game, level = asked.game, asked.seats[seat].level or DEFAULT_LEVEL
        view = seen_view(asked, seat)
        question = Question(game.name, level, seat, view, asked.setup.attachments, secrets.randbits(32))
        answer, self._thinking_about = None, asked
        try:
            answer = await self._bots.ask(question, asked.digests)
        except BotFault as fault:
            log.warning("A %s bot failed, so a simple move is played: %s", game.name, fault)
        self._thinking_about = None  # From here on it may be writing, which must not be cancelled.

        def decide(state: TableState, chance: Chance) -> Decision:
            if _has_moved(asked, state):
                return Decision()
            if answer is not None:
                try:
                    return decisions.play(state, chance, seat, game.intents.read(answer))
                except Refusal as refusal:
                    log.warning("A %s bot was refused, so a simple move is played: %s", game.name, refusal)
            return decisions.play(state, chance, seat, game.simple_move(state.position, state.seats, seat))

        await self._commit(Origin("bot"), decide)


def _has_moved(asked: TableState, now: TableState) -> bool:
    """Whether a bot's answer to the one is of no use in the other."""
    return now.position is not asked.position or [s.level for s in now.seats] != [s.level for s in asked.seats]
