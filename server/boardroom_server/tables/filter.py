"""The one filter between a table and its viewers. Everything that leaves about a game is built here."""

from collections.abc import Sequence

from boardroom_protocol.answers import Commitment, SeatView, Snapshot
from boardroom_protocol.base import Tagged
from boardroom_protocol.chance import seed_hash
from boardroom_protocol.seats import Status
from boardroom_server.tables.entries import Entry
from boardroom_server.tables.state import TableState
from boardroom_server.tables.timekeeper import Timekeeper


def seen_events(state: TableState, events: Sequence[Tagged], seat: int | None) -> tuple[Tagged, ...]:
    seen = (state.game.view_event(state.position, event, seat) for event in events)
    return tuple(event for event in seen if event is not None)


def seen_view(state: TableState, seat: int | None) -> object:
    return state.game.view(state.position, state.seats, seat)


def past_view(state: TableState, seat: int | None, *, is_open: bool = False) -> object:
    return state.game.past_view(state.position, state.seats, seat, is_open=is_open)


def commitment(state: TableState) -> Commitment:
    seed = state.seed.hex() if state.status is Status.FINISHED else None
    return Commitment(seed_hash(state.seed), tuple(added.entropy for added in state.entropy), seed, state.inherited)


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


def snapshot(state: TableState, entry: Entry | None, player: str, times: Timekeeper) -> Snapshot:
    """`entry` led to the state, if the player is to hear of that."""
    events = entry.events if entry else ()
    progress, status = state.progress, state.status
    you, seat = state.seats_of(player), leading_seat(state, player)
    awaited = state.awaited_as_seen_by(player)
    return Snapshot(
        table=state.id,
        seq=state.seq,
        prompt=state.prompt_as_seen_by(player),
        status=status.value,
        you=you,
        waiting_on=awaited,
        seat=seat,
        view=seen_view(state, seat),
        events=seen_events(state, events, seat),
        views=tuple(
            SeatView(other, seen_view(state, other), seen_events(state, events, other))
            for other in you
            if other != seat
        ),
        game=state.game.name,
        options=state.setup.options,
        attachments=state.digests,
        creator=state.creator,
        seats=state.seats,
        pace=state.pace,
        chance=commitment(state),
        terms=state.terms,
        hinted=state.hinted,
        unrated=state.unrated,
        played_for=played_for(state, entry),
        seconds_left=times.seconds_left(state) if awaited == progress.waiting_on else None,
        clock=None if state.is_outsider(player) else times.clock(state),
        motion=times.motion(state),
        rematch=state.rematch if state.is_member(player) else None,
    )


def frame(state: TableState, entry: Entry, seat: int | None, end: TableState | None) -> Snapshot:
    """A moment of a replay. With the finished game's `end`, its secrets are open."""
    if state.seen is not None:
        seen = next(each for each in state.seen.views if each.seat == seat)
        view, events = seen.view, seen.events
    else:
        view, events = past_view(state, seat, is_open=end is not None), seen_events(end or state, entry.events, seat)
    return Snapshot(
        table=state.id,
        seq=state.seq,
        prompt=0,
        status=(Status.FINISHED if state.status is Status.FINISHED else Status.PLAYING).value,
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
        played_for=played_for(state, entry),
    )
