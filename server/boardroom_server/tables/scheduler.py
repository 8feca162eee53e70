"""What a table does by itself: it asks its bots, and carries out the timeouts that have come due."""

import asyncio
import logging
import math
from collections.abc import Callable, Coroutine
from contextlib import nullcontext
from functools import partial
from typing import Any, Protocol

from boardroom_protocol import messages
from boardroom_protocol.answers import Notice
from boardroom_protocol.chance import Chance
from boardroom_protocol.seats import Pace
from boardroom_protocol.terms import Terms
from boardroom_server.games.interface import Seats
from boardroom_server.model.damage_log import report_damage
from boardroom_server.model.decisions.decision import Decide, Decision
from boardroom_server.model.entries import Entry, Paused
from boardroom_server.model.origin import Origin
from boardroom_server.model.state import TableState
from boardroom_server.store.database import Corrupt, Unavailable
from boardroom_server.tables.audience import Audience
from boardroom_server.tables.bot_moves import is_overtaken
from boardroom_server.tables.services import Services
from boardroom_server.tables.timeouts import Timeout, is_attended, needs_no_timer, timeouts
from boardroom_server.tables.timers import TableTimers

log = logging.getLogger(__name__)

Job = Callable[[], Coroutine[Any, Any, None]]
_PAUSE_FACTORS: dict[Pace, float] = {"slow": 2.0, "normal": 1.0, "fast": 0.35, "instant": 0.0}


class Scheduled(Protocol):
    id: str

    async def commit_own(self, origin: Origin, decide: Decide) -> None: ...

    def after_change(self) -> None: ...


class Scheduler:
    """At most one job at a time, and no task at all while there is nothing to do."""

    def __init__(
        self,
        services: Services,
        audience: Audience,
        timers: TableTimers,
        table: Scheduled,
    ) -> None:
        self._services = services
        self._audience = audience
        self._timers = timers
        self._table: Scheduled | None = table
        self._pause, self._not_before = 0.0, -math.inf
        self._timer: asyncio.TimerHandle | None = None
        self._running: asyncio.Task[None] | None = None
        self._thinking_about: tuple[TableState, int] | None = None
        self._bots_ready_for: tuple[str, Seats, Terms] | None = None
        self._has_warned = self._has_failed = self._is_for_nobody = self._has_only_people = False
        self.is_busy = False
        """Whether it has work to do now, even with nobody there."""
        self.is_in_charge = not services.cluster.is_shared

    def follow(self, state: TableState, entry: Entry) -> None:
        if entry.events:
            self._pause = state.game.pause_after(entry.events)
        if self._running is not None and self._thinking_about and is_overtaken(*self._thinking_about, state):
            self._running.cancel()

    def plan(self, state: TableState) -> None:
        if self._has_only_people and not self._audience.has_changed and state.progress.patience is None:
            return  # Nothing but a move has happened, and it leaves nothing to do.
        self._cancel_timer()
        self._has_only_people = False
        if self._running is None and needs_no_timer(state, self._audience):
            self._timers.set_paused(False)
            self.is_busy = False
            self._has_only_people = all(seat.is_persons for seat in state.seats)
            self._keep_bots_ready(state, is_wanted=True)
            return
        # One for nobody is in line behind all the other tables that nobody watches.
        is_watched_now = self._is_for_nobody and self._audience.present
        if self._running is not None and self._thinking_about and (is_watched_now or not self.is_in_charge):
            self._running.cancel()
        runs_alone = state.terms.is_long and any(seat.is_persons for seat in state.seats)
        self._keep_bots_ready(state, is_wanted=(has_people := is_attended(state, self._audience)))
        is_paused = not runs_alone and not has_people
        self._timers.set_paused(is_paused or state.pause.is_on)
        if self._running is not None:
            self.is_busy = runs_alone or self._thinking_about is None
            return
        self.is_busy = False
        if not self.is_in_charge:
            return
        if jobs := self._jobs_of_a_pause(state) if is_paused else self._jobs(state):
            due, job = min(jobs, key=lambda pair: pair[0])
            delay = self._timers.until(max(due, self._not_before))
            self._timer = asyncio.get_running_loop().call_later(delay, self._begin, job)
            self.is_busy = (runs_alone or is_paused) and not delay

    def stop(self) -> asyncio.Task[None] | None:
        """For good. Returns the job that is still winding down, if there is one."""
        if self._bots_ready_for is not None:
            self._services.bots.release(self._bots_ready_for[0])
        self._table = None  # Without this cycle, it is freed at once.
        self._cancel_timer()
        if self._running is not None:
            self._running.cancel()
        return self._running

    def _keep_bots_ready(self, state: TableState, *, is_wanted: bool) -> None:
        is_wanted = is_wanted and self.is_in_charge and not state.progress.winners
        if (ready_for := (state.id, state.seats, state.terms) if is_wanted else None) != self._bots_ready_for:
            self._bots_ready_for = ready_for
            if is_wanted:
                self._services.bots.keep_ready(state)
            else:
                self._services.bots.release(state.id)

    def _cancel_timer(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None

    def _timeouts(self, state: TableState) -> list[Timeout]:
        return list(timeouts(state, self._audience, self._timers, self._services.timing))

    def _jobs(self, state: TableState) -> list[tuple[float, Job]]:
        jobs: list[tuple[float, Job]] = [
            (timeout.due, partial(self._do, timeout.cause)) for timeout in self._timeouts(state)
        ]
        pause = self._pause * _PAUSE_FACTORS[state.pace] if self._audience.present else 0.0
        for number in state.progress.waiting_on if state.started and not state.pause.is_on else ():
            if state.seats[number].is_played_by_bot:
                jobs.append((self._timers.moved_at + pause, partial(self._play_bot, state, number)))
        return jobs

    def _jobs_of_a_pause(self, state: TableState) -> list[tuple[float, Job]]:
        """What the clock has taken goes on record, or leaving and coming back would refill it."""
        _, spent = self._timers.stamp(state)
        return [(0.0, partial(self._commit, "pause", lambda *_: Decision([Paused()])))] if spent >= 1 else []

    def _begin(self, job: Job) -> None:
        self._timer = None
        self._running = asyncio.create_task(job())
        self._running.add_done_callback(self._done)

    def _done(self, job: asyncio.Task[None]) -> None:
        self._running = self._thinking_about = None
        error = None if job.cancelled() else job.exception()
        if isinstance(error, Unavailable) and not self._has_failed:
            log.error("A table's own move waits for the database: %s", error)
        elif isinstance(error, Corrupt) and self._table is not None:
            report_damage(self._table.id, error)
        elif error is not None and not isinstance(error, Unavailable) and not self._has_failed:
            log.error("A table's own move failed, and will be tried again: %s", error, exc_info=error)
        self._has_failed = error is not None
        if error is not None:
            self._not_before = self._timers.now() + self._services.timing.retry_after
        if self._table is not None:
            self._table.after_change()

    async def _commit(self, cause: str, decide: Decide, address: str = "") -> None:
        if self._table is not None:
            await self._table.commit_own(Origin(cause, lease=self._services.cluster.node, address=address), decide)

    async def _do(self, cause: str) -> None:
        def decide(state: TableState, chance: Chance) -> Decision:
            # Asked again at the head of the queue: a move or a return may have come first.
            for timeout in self._timeouts(state):
                if timeout.cause == cause and not self._timers.until(timeout.due):
                    return timeout.decide(state, chance)
            return Decision()

        await self._commit(cause, decide)

    async def _play_bot(self, asked: TableState, seat: int) -> None:
        if not self._has_warned and self._services.bots.is_hurried(asked):
            self._has_warned = True
            self._audience.send_to_all(Notice.of(asked.id, messages.BOTS_HURRIED()))
        viewers = self._audience.viewers  # The players pay for their bots before any watcher does.
        address = viewers[max(viewers, key=asked.is_member)].address if viewers else ""
        self._thinking_about = (asked, seat)
        self._is_for_nobody = not self._audience.present
        has_people = any(map(asked.is_in_the_game, asked.players))
        async with nullcontext() if has_people else self._services.bots_alone.turn(address):
            decide = await self._services.bots.think(asked, seat, address)
        self._thinking_about = None  # From here on it may be writing, which must not be cancelled.
        await self._commit("bot", decide, address)
