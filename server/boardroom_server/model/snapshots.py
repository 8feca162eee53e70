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

# Stands for everyone who has neither made the table nor had a seat at it.
_STRANGER = ""
_MOST_KEPT = 32


class Timers(Protocol):
    @property
    def idle(self) -> float: ...

    def clock(self, state: TableState) -> Clock | None: ...

    def motion(self, state: TableState) -> Motion | None: ...

    def pause(self, state: TableState) -> Pause | None: ...

    def seconds_left(self, state: TableState) -> float | None: ...


def seen_events(state: TableState, events: Sequence[Tagged], seat: int | None) -> tuple[Tagged, ...]:
    found = []
    for event in events:
        if (seen := state.game.view_event(state.position, event, seat)) is not None:
            found.append(seen)
    return tuple(found)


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


class KeptParts:
    """The parts of a table's snapshots that moves leave alone, from one record to the next."""

    __slots__ = ("_by_progress", "_seq")

    def __init__(self) -> None:
        self._by_progress: dict[object, dict[str, tuple[Snapshot, Reader]]] = {}
        self._seq = 0

    def at(self, state: TableState, entry: Entry | None) -> dict[str, tuple[Snapshot, Reader]]:
        """By player. They follow from the table's changes, and from those parts of the progress that come round."""
        is_move = entry is not None and not entry.changes and state.seq == self._seq + 1
        if not (is_move or state.seq == self._seq) or len(self._by_progress) > _MOST_KEPT:
            self._by_progress.clear()
        self._seq, now = state.seq, state.progress
        up = now.turn and now.turn.seat
        key = (now.waiting_on, up, now.known_to, now.losers, now.winners, now.has_gone_back, state.extra_time)
        return self._by_progress.setdefault(key, {})


def snapshots(
    state: TableState, entry: Entry | None, timers: Timers, kept: KeptParts | None = None
) -> Callable[[str], Snapshot]:
    """Makes one for any player. `entry` led to the state, if they are to hear of that.

    All who have had no part in the table get the very same object.
    """
    game, position, seats, progress = state.game, state.position, state.seats, state.progress
    events, lasting = entry.events if entry else (), {} if kept is None else kept.at(state, entry)
    view_of, insiders = game.views_of(position, seats), game.insiders(position, events)
    wait = IDLE_SECONDS_BEFORE_A_MOTION - timers.idle
    bots_seat, is_timed = played_for(state, entry), _is_timed(state)
    public: tuple[tuple[Tagged, ...], tuple[LogLine, ...]] | None = None
    for_strangers: Snapshot | None = None

    def snapshot(player: str) -> Snapshot:
        nonlocal public, for_strangers
        if player not in state.ever_seated and player != state.creator:
            if for_strangers is not None:
                return for_strangers
            player = _STRANGER
        own, reader = lasting.get(player) or lasting.setdefault(player, _lasting_parts(state, player))
        view = view_of(own.seat)
        if not insiders.isdisjoint(reader.seats):
            seen, log = _told(state, events, own.seat, reader)
        else:
            seen, log = public = public or _told(state, events, None, Reader(()))
        own = replace(
            own,
            seq=state.seq,
            prompt=progress.prompt if progress.outsiders_prompt is None else state.prompt_as_seen_by(player),
            view=view,
            events=seen,
            played_for=bots_seat,
            status_line=own.status_line or (game.status_line(position, seats, view, reader) if state.started else None),
            log=log,
            hand_over_in=wait if wait > 0 and own.offers.hand_over else own.hand_over_in,
        )
        if len(own.you) > 1:
            others = (seat for seat in own.you if seat != own.seat)
            own = replace(own, views=tuple(_seat_view(state, events, seat, view_of(seat), reader) for seat in others))
        if is_timed:
            own = replace(
                own,
                seconds_left=timers.seconds_left(state) if own.waiting_on == progress.waiting_on else None,
                clock=None if state.is_outsider(player) else timers.clock(state),
                motion=timers.motion(state),
                pause=timers.pause(state),
            )
        if player == _STRANGER:
            for_strangers = own
        return own

    return snapshot


def _is_timed(state: TableState) -> bool:
    """A pause needs a clock."""
    return state.terms.clock is not None or state.progress.patience is not None or state.motion.seat is not None


def _lasting_parts(state: TableState, player: str) -> tuple[Snapshot, Reader]:
    """They may depend on nothing that `KeptParts` does not look at."""
    progress, stakes, awaited = state.progress, state.stakes, state.awaited_as_seen_by(player)
    lasting = Snapshot(
        table=state.id,
        seq=0,
        prompt=0,
        status=state.status,
        you=state.seats_of(player),
        waiting_on=awaited,
        seat=leading_seat(state, player),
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
        rematch=state.rematch if state.rematch and state.is_member(player) else None,
        hinted=state.hinted,
        unrated=stakes.reason_for(player),
        loss_counts=stakes.only_loss_counts_for(player),
        offers=table_offers(state, player),
        starts_when_ready=state.starts_when_ready and not state.started,
        returned_seats=state.returned_seats if state.first_owners else (),
        winners=progress.winners,
        draw=progress.draw,
        teams=state.teams,
        description=state.game.description(state.position, state.seats),
    )
    reader = Reader(held_seats(state, player), awaited)
    if state.game.has_steady_status and state.status is Status.PLAYING:
        line = state.game.status_line(state.position, state.seats, seen_view(state, lasting.seat), reader)
        lasting = replace(lasting, status_line=line)
    return lasting, reader


def _told(
    state: TableState, events: Sequence[Tagged], seat: int | None, reader: Reader
) -> tuple[tuple[Tagged, ...], tuple[LogLine, ...]]:
    seen = seen_events(state, events, seat)
    return seen, tuple(state.game.log_lines(state.position, state.seats, seen, reader)) if state.started else ()


def _seat_view(state: TableState, events: Sequence[Tagged], seat: int, view: object, reader: Reader) -> SeatView:
    seen = seen_events(state, events, seat)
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
