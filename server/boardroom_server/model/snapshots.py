"""The one filter between a table and its viewers. Everything that leaves about a game is built here."""

from collections.abc import Callable, Sequence
from typing import Protocol

from msgspec.structs import replace

from boardroom_protocol.answers import Clock, Commitment, Motion, PastEvents, Pause, SeatView, Snapshot
from boardroom_protocol.base import Tagged
from boardroom_protocol.codec import convert
from boardroom_protocol.lines import LogLine
from boardroom_protocol.seats import Status
from boardroom_protocol.words import Text
from boardroom_server.games.interface import Reader
from boardroom_server.model.decisions.stand_ins import IDLE_SECONDS_BEFORE_A_MOTION
from boardroom_server.model.entries import Entry
from boardroom_server.model.offers import table_offers
from boardroom_server.model.state import TableState


class Timers(Protocol):
    @property
    def idle(self) -> float: ...

    def clock(self, state: TableState) -> Clock | None: ...

    def motion(self, state: TableState) -> Motion | None: ...

    def pause(self, state: TableState) -> Pause | None: ...

    def seconds_left(self, state: TableState) -> float | None: ...


def seen_events(state: TableState, events: Sequence[Tagged], seat: int | None) -> tuple[Tagged, ...]:
    view_event, position = state.game.view_event, state.position
    return tuple([seen for event in events if (seen := view_event(position, event, seat)) is not None])


def seen_view(state: TableState, seat: int | None) -> object:
    return state.game.view(state.position, state.seats, seat)


def hint_text(state: TableState, seat: int, hint: object) -> Text | None:
    known = state.game.intents.read_known([hint])
    return state.game.hint_text(state.position, seen_view(state, seat), known[0]) if known else None


def past_view(state: TableState, seat: int | None, *, is_open: bool = False) -> object:
    return state.game.past_view(state.position, state.seats, seat, is_open=is_open)


def log_lines(state: TableState, seen: Sequence[Tagged], reader: Reader) -> tuple[LogLine, ...]:
    return tuple(state.game.log_lines(state.position, state.seats, seen, reader)) if seen else ()


def held_seats(state: TableState, player: str) -> tuple[int, ...]:
    return tuple([number for number, seat in enumerate(state.seats) if seat.player == player])


def past_events(state: TableState, entry: Entry, seat: int | None, player: str, end: TableState | None) -> PastEvents:
    """A record of the history. With the finished game's `end`, its secrets are open."""
    seen = seen_events(end or state, entry.events, seat)
    return PastEvents(
        state.seq, seen, played_for(state, entry), log_lines(state, seen, Reader(held_seats(state, player)))
    )


def commitment(state: TableState) -> Commitment:
    return replace(state.commitment, seed=state.seed.hex()) if state.progress.winners else state.commitment


def leading_seat(state: TableState, player: str) -> int | None:
    """The player's first awaited seat, or else their first; None for a watcher."""
    own = state.seats_of(player)
    if len(own) > 1:
        own = tuple(seat for seat in state.progress.waiting_on if seat in own) or own
    return own[0] if own else None


def played_for(state: TableState, entry: Entry | None) -> int | None:
    if entry is None or entry.cause != "bot" or entry.seat is None:
        return None
    return entry.seat if state.seats[entry.seat].is_persons else None


def snapshots(state: TableState, entry: Entry | None, timers: Timers) -> Callable[[str], Snapshot]:
    """Makes one for any player. `entry` led to the state, if they are to hear of that."""
    events, progress, stakes = entry.events if entry else (), state.progress, state.stakes
    is_timed = state.terms.clock is not None or progress.patience is not None
    common = Snapshot(
        table=state.id,
        seq=state.seq,
        prompt=progress.prompt,
        status=state.status,
        you=(),
        waiting_on=progress.waiting_on,
        seat=None,
        view=None,
        events=(),
        views=(),
        game=state.game.name,
        options=state.setup.options,
        attachments=state.digests,
        creator=state.creator,
        seats=state.seats,
        pace=state.pace,
        chance=commitment(state),
        terms=state.terms,
        hinted=state.hinted,
        unrated=stakes.unrated,
        played_for=played_for(state, entry),
        motion=timers.motion(state),
        pause=timers.pause(state) if state.pause.agreed else None,
        starts_when_ready=state.starts_when_ready and not state.started,
        returned_seats=state.returned_seats if state.first_owners else (),
        winners=progress.winners,
        draw=progress.draw,
        teams=state.teams,
        description=state.game.description(state.position, state.seats),
    )

    def snapshot(player: str) -> Snapshot:
        you = state.seats_of(player)
        seat = you[0] if len(you) == 1 else leading_seat(state, player)
        view, seen = seen_view(state, seat), seen_events(state, events, seat)
        own = replace(common, you=you, seat=seat, view=view, events=seen, offers=table_offers(state, player))
        if progress.known_to is not None or progress.outsiders_prompt is not None:
            own = replace(own, prompt=state.prompt_as_seen_by(player), waiting_on=state.awaited_as_seen_by(player))
        if stakes.no_gain or stakes.excluded:
            own = replace(own, unrated=stakes.reason_for(player), loss_counts=stakes.only_loss_counts_for(player))
        if state.started:
            reader = Reader(held_seats(state, player), own.waiting_on)
            status_line = state.game.status_line(state.position, state.seats, view, reader)
            own = replace(own, status_line=status_line, log=log_lines(state, seen, reader))
        if len(you) > 1:
            reader = Reader(held_seats(state, player), own.waiting_on)
            own = replace(own, views=tuple(_seat_view(state, events, each, reader) for each in you if each != seat))
        if own.offers.hand_over and (wait := IDLE_SECONDS_BEFORE_A_MOTION - timers.idle) > 0:
            own = replace(own, hand_over_in=wait)
        if is_timed:
            seconds_left = timers.seconds_left(state) if own.waiting_on == progress.waiting_on else None
            own = replace(
                own, seconds_left=seconds_left, clock=None if state.is_outsider(player) else timers.clock(state)
            )
        return replace(own, rematch=state.rematch) if state.rematch and state.is_member(player) else own

    return snapshot


def _seat_view(state: TableState, events: Sequence[Tagged], seat: int, reader: Reader) -> SeatView:
    view, seen = seen_view(state, seat), seen_events(state, events, seat)
    status_line = state.game.status_line(state.position, state.seats, view, reader) if state.started else None
    return SeatView(seat, view, seen, status_line, log_lines(state, seen, reader))


def frame(state: TableState, entry: Entry, seat: int | None, end: TableState | None) -> Snapshot:
    """A moment of a replay. With the finished game's `end`, its secrets are open."""
    view: object
    if state.seen is not None:
        seen = next(each for each in state.seen.views if each.seat == seat)
        view, events = convert(seen.view, state.game.views, "view"), tuple(map(state.game.events.read, seen.events))
    else:
        view, events = past_view(state, seat, is_open=end is not None), seen_events(end or state, entry.events, seat)
    reader, status_line, log = Reader(() if seat is None else (seat,), is_replay=True), None, tuple[LogLine, ...]()
    try:
        view = view if state.seen is None else state.game.stored_view(state.position, state.seats, view)
        status_line = state.game.status_line(state.position, state.seats, view, reader)
        log = log_lines(state, events, reader)
    except LookupError:
        # Nobody can check the views in a file. Those that name what the game lacks go without words.
        if state.seen is None:
            raise
    return Snapshot(
        table=state.id,
        seq=state.seq,
        prompt=0,
        status=Status.FINISHED if state.is_over else Status.PLAYING,
        you=() if seat is None else (seat,),
        waiting_on=(),
        seat=seat,
        view=view,
        events=events,
        views=(),
        game=state.game.name,
        options=state.setup.options,
        attachments=state.digests,
        creator=state.creator,
        seats=state.seats,
        pace=state.pace,
        chance=Commitment("", ()),
        status_line=status_line,
        log=log,
        played_for=played_for(state, entry),
        teams=state.teams,
        description=state.game.description(state.position, state.seats),
    )
