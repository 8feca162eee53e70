"""What a table must do when nobody does anything, and when."""

import math
from collections.abc import Iterator
from functools import partial

from msgspec import Struct

from boardroom_protocol.chance import Chance
from boardroom_protocol.seats import Control, StandIn, Status
from boardroom_server.model.decisions import guests, pauses, stand_ins, table_setup
from boardroom_server.model.decisions.decision import Decide, Decision
from boardroom_server.model.state import TableState
from boardroom_server.tables.audience import Audience
from boardroom_server.tables.timers import TableTimers


class Timing(Struct, frozen=True):
    """`absent_after` is long enough for a window to reconnect after a restart of the server."""

    absent_after: float = 8.0
    close_after: float = 60.0
    retry_after: float = 2.0


class Timeout(Struct, frozen=True):
    due: float
    cause: str
    decide: Decide


def is_attended(state: TableState, audience: Audience) -> bool:
    """Whether any of its people is there. A table that waits for its host, or has only bots, counts anyone."""
    if not state.started or not any(seat.is_persons for seat in state.seats):
        return bool(audience.present)
    for seat in state.seats:
        if seat.player in audience.present and seat.stand_in is None and not seat.outside_bot:
            return True
    walked_off = {seat.player for seat in state.seats if seat.stand_in == StandIn.VOTE}
    # An outside bot never leaves, and must not keep a game going that its people have put aside.
    if any(seat.is_persons and not seat.outside_bot for seat in state.seats):
        walked_off |= {seat.player for seat in state.seats if seat.outside_bot}
    members = {state.creator, *(seat.player for seat in state.seats)}
    return any(player in audience.present for player in members - walked_off)


def grace_ends(state: TableState, audience: Audience) -> dict[str, float]:
    """For each player who is gone and not yet played for."""
    grace = state.terms.grace
    if grace is None or state.terms.is_long or state.pause.is_on or state.status is not Status.PLAYING:
        return {}
    return {
        seat.player: since + grace
        for seat in state.seats
        if seat.player and seat.is_persons and seat.stand_in in (None, StandIn.CLOCK)
        if (since := audience.gone_since(seat.player)) is not None
    }


def needs_no_timer(state: TableState, audience: Audience) -> bool:
    """The usual case, found quickly: a game with no clock and no vote waits for people, all of whom are here."""
    if state.terms.clock is not None or state.progress.patience is not None or state.motion.seat is not None:
        return False
    has_people = False
    for number, seat in enumerate(state.seats):
        if seat.control == Control.PERSON and seat.stand_in is None and seat.player in audience.present:
            has_people |= not seat.outside_bot
        elif seat.control != Control.BOT or number in state.progress.waiting_on:
            return False
    return has_people and state.started


def timeouts(state: TableState, audience: Audience, timers: TableTimers, timing: Timing) -> Iterator[Timeout]:
    if state.is_closed:
        return
    if state.pause.agreed:
        has_no_say = pauses.without_a_say(state, audience.present)
        yield Timeout(-math.inf if has_no_say else timers.pause_ends(state), "pause_over", pauses.run_out)
        if state.pause.is_on:
            return
        if not (has_no_say or pauses.awaited_seats(state)):  # The last whom it waited for has gone.
            yield Timeout(-math.inf, "pause_agreed", partial(pauses.begin, now=timers.served))
    for seat in state.seats:
        if seat.control == Control.PERSON and seat.player and (since := audience.gone_since(seat.player)) is not None:
            yield Timeout(since + timing.absent_after, "absence", partial(stand_ins.mark_absent, player=seat.player))
        elif seat.control == Control.ABSENT and seat.player in audience.present and state.status is Status.PLAYING:
            # Two nodes can cross: one marks a player absent just after they have joined on the other.
            yield Timeout(timers.moved_at, "return", partial(stand_ins.come_back, player=seat.player))
    if not state.started:
        if state.starts_when_ready and table_setup.is_ready(state):
            yield Timeout(-math.inf, "start", table_setup.start)
        if not state.terms.is_long and (since := audience.gone_since(state.creator)) is not None:
            yield Timeout(since + timing.close_after, "abandoned", guests.close)
        return
    for player, due in grace_ends(state, audience).items():
        yield Timeout(due, "grace", partial(stand_ins.end_grace, player=player))
    waits: tuple[tuple[float | None, str, Decide], ...] = (
        (timers.patience_ends(state), "time_out", _time_out),
        (timers.answers_end(state), "silence", stand_ins.answer_for_the_asked),
        (timers.clock_ends(state), "clock", stand_ins.run_out),
        (timers.motion_ends(state), "motion", stand_ins.pass_motion),
    )
    yield from (Timeout(ends, cause, decide) for ends, cause, decide in waits if ends is not None)


def _time_out(state: TableState, chance: Chance) -> Decision:
    return Decision(state.game.proceed(state.position, state.seats, chance, timed_out=True))
