"""How long a table has waited for what. Its time stands still while the table is paused."""

from boardroom_protocol.answers import Clock, Motion, Pause
from boardroom_server.cluster.served_time import ServedTime
from boardroom_server.model.decisions import pauses
from boardroom_server.model.decisions.stand_ins import ANSWER_SECONDS, MOTION_SECONDS
from boardroom_server.model.entries import Entry
from boardroom_server.model.state import TableState


class TableTimers:
    def __init__(self, served_time: ServedTime) -> None:
        self._served_time = served_time
        self._paused_at: float | None = None
        self._paused_for = 0.0
        self.moved_at = self._prompted_at = self._motion_at = self._idle_from = self._clock_from = self.now()
        """When the last events happened."""

    def now(self) -> float:
        return (self._served_time.now() if self._paused_at is None else self._paused_at) - self._paused_for

    @property
    def served(self) -> float:
        return self._served_time.now()

    @property
    def is_paused(self) -> bool:
        return self._paused_at is not None

    @property
    def is_running(self) -> bool:
        return self._paused_at is None and not self._served_time.has_stopped

    def set_paused(self, is_paused: bool) -> None:
        if is_paused and self._paused_at is None:
            self._paused_at = self._served_time.now()
        elif not is_paused and self._paused_at is not None:
            self._paused_for += self._served_time.now() - self._paused_at
            self._paused_at = None

    def start(self, state: TableState) -> None:
        """The table has just been loaded."""
        self._prompted_at = self._motion_at = self._idle_from = now = self.now()
        self._clock_from = now - (max(0.0, self._served_time.now() - state.served) if state.terms.is_long else 0)

    def follow(self, before: TableState, state: TableState, entry: Entry) -> None:
        now = self.now()
        progress, earlier = state.progress, before.progress
        if progress.prompt != earlier.prompt:
            self._prompted_at = now
        if state.motion.seat != before.motion.seat:
            self._motion_at = self._idle_from = now
        if entry.events:
            self.moved_at = self._idle_from = now
        # A clock that runs on also counts the write, or a stream of small moves would hold it up.
        runs_on = before.is_clock_running and progress.turn == earlier.turn
        self._clock_from = min(now, self._clock_from + entry.spent) if runs_on else now

    def set_spent(self, seconds: float) -> None:
        """What the clock has taken since the last record, as a node knows that has been there all along."""
        self._clock_from = self.now() - max(0.0, seconds)

    @property
    def idle(self) -> float:
        return self.now() - self._idle_from

    def stamp(self, state: TableState) -> tuple[float, float]:
        """`served` and `spent` for the record that follows this state."""
        if not state.is_clock_running:
            return self._served_time.now(), 0.0
        return self._served_time.now(), max(0.0, self.now() - self._clock_from)

    def clock_ends(self, state: TableState) -> float | None:
        if state.terms.clock is None or not state.is_clock_running:
            return None
        return self._clock_from + state.time_left

    def patience_ends(self, state: TableState) -> float | None:
        patience = state.progress.patience
        return None if patience is None else self._prompted_at + patience

    def answers_end(self, state: TableState) -> float | None:
        """With a clock, nobody may hold up another's turn."""
        is_timed = state.terms.clock is not None and state.started and state.asked_out_of_turn
        return self._prompted_at + ANSWER_SECONDS if is_timed else None

    def motion_ends(self, state: TableState) -> float | None:
        return None if state.motion.seat is None else self._motion_at + MOTION_SECONDS

    def seconds_left(self, state: TableState) -> float | None:
        """Until silence counts as an answer."""
        ends = [end for end in (self.patience_ends(state), self.answers_end(state)) if end is not None]
        return self.until(min(ends)) if ends and not state.pause.is_on else None

    def clock(self, state: TableState) -> Clock | None:
        turn = None if state.terms.clock is None else state.progress.turn
        if state.terms.clock is None or turn is None or not state.seats[turn.seat].is_persons:
            return None
        if (ends := self.clock_ends(state)) is None:
            return Clock(turn.seat, max(0.0, state.time_left), running=False)
        return Clock(turn.seat, min(self.until(ends), float(state.terms.clock + state.extra_time)), self.is_running)

    def motion(self, state: TableState) -> Motion | None:
        if state.motion.seat is None:
            return None
        return Motion(state.motion.seat, state.motion.agreed, self.until(self._motion_at + MOTION_SECONDS))

    def pause_ends(self, state: TableState) -> float:
        """Or the wish for one. That comes nearer even while the table's own time stands still."""
        seconds = state.pause.until - self.served
        return self.now() + seconds

    def pause(self, state: TableState) -> Pause | None:
        if not (pause := state.pause).agreed:
            return None
        awaited = () if pause.is_on else pauses.awaited_seats(state)
        left = max(0.0, pause.until - self.served)
        return Pause(pause.agreed[0], pause.is_on, pauses.pause_seconds(state), left, awaited)

    def until(self, moment: float) -> float:
        return max(0.0, moment - self.now())
