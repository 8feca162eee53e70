"""Tells a table's viewers, and the lobby, what has changed."""

import asyncio
import logging
from collections.abc import Iterable

from boardroom_protocol import messages
from boardroom_protocol.answers import Attendee, Dismissed, Listing, Notice, Presence
from boardroom_protocol.refusals import Refusal
from boardroom_protocol.seats import Control, Status
from boardroom_server.lobby.lobby import Lobby
from boardroom_server.model.damage_log import in_the_log
from boardroom_server.model.decisions import guests
from boardroom_server.model.entries import Entry
from boardroom_server.model.listing import listing_at, listing_of
from boardroom_server.model.notices import notices
from boardroom_server.model.snapshots import KeptParts, snapshots
from boardroom_server.model.state import TableState
from boardroom_server.model.viewers import Viewer
from boardroom_server.tables.audience import Audience
from boardroom_server.tables.table_journal import TableJournal
from boardroom_server.tables.timeouts import grace_ends, is_attended
from boardroom_server.tables.timers import TableTimers

log = logging.getLogger(__name__)

# A watcher who comes and goes without end costs the others a few messages a second at most.
_PRESENCE_SECONDS = 0.2


class Publisher:
    """`newcomer` is a viewer who has just joined. With `is_clock_stale`, everyone is shown the clock anew."""

    def __init__(self, journal: TableJournal, audience: Audience, timers: TableTimers, lobby: Lobby) -> None:
        self._journal, self._audience, self._timers, self._lobby = journal, audience, timers, lobby
        self._presence_timer: asyncio.TimerHandle | None = None
        self._was_running = True
        self._kept = KeptParts()
        self._listing: Listing | None = None
        self.newcomer: Viewer | None = None
        self.is_clock_stale = False

    def send_record(self, before: TableState, state: TableState, entry: Entry) -> None:
        if entry.changes or before.progress.winners != state.progress.winners:
            self._follow_changes(before, state)
        elif before.progress.has_gone_back != state.progress.has_gone_back:  # That unrates it.
            self._listing = None
        self._send_snapshots(self._audience.viewers.values(), state, entry)
        for text in notices(before, state, entry) if entry.changes else ():
            self._audience.send_to_all(Notice.of(state.id, text))

    def send_updates(self, state: TableState) -> None:
        """Of all that no record holds."""
        audience, is_running = self._audience, self._timers.is_running
        if state.terms.clock is not None and (self.is_clock_stale or is_running != self._was_running):
            self._send_snapshots({*audience.viewers.values(), *filter(None, [self.newcomer])}, state, None)
        elif self.newcomer is not None:
            self._send_snapshots([self.newcomer], state, None)
        self.newcomer, self.is_clock_stale, self._was_running = None, False, is_running
        if audience.has_changed and self._presence_timer is None and audience.viewers:
            self._presence_timer = asyncio.get_running_loop().call_later(_PRESENCE_SECONDS, self._send_presence)
        audience.has_changed = False
        self._update_lobby(state)

    def dismiss(self, table: str, viewer: Viewer, refusal: Refusal) -> None:
        self._audience.remove(viewer, is_member=False)
        viewer.send(Dismissed.of(table, refusal))

    def stop(self) -> None:
        if self._presence_timer is not None:
            self._presence_timer.cancel()
            self._presence_timer = None

    def _follow_changes(self, before: TableState, state: TableState) -> None:
        self._listing = None
        if before.status is not state.status:
            log.info("Table %s: %s", in_the_log(state.id), state.status)
        were_there = {seat.player for seat in before.seats if seat.control == Control.PERSON}
        for seat in state.seats:
            if seat.player and seat.control == Control.PERSON and seat.player not in were_there:
                self._audience.expect(seat.player)
        self._audience.has_changed = True  # Their names or their grace times may have.
        for player, viewer in list(self._audience.viewers.items()):
            if refusal := guests.refusal_to_join(state, player):
                self.dismiss(state.id, viewer, refusal)
            elif state.can_gain(player):
                for seat_number, level in state.weakened.items() - before.weakened.items():
                    viewer.send(
                        Notice.of(
                            state.id,
                            messages.BOT_WEAKENED(name=state.seats[seat_number].name, level=messages.LEVELS[level]()),
                        )
                    )

    def _send_snapshots(self, viewers: Iterable[Viewer], state: TableState, entry: Entry | None) -> None:
        snapshot_for = snapshots(state, entry, self._timers, self._kept)
        for viewer in viewers:
            try:
                viewer.send(snapshot_for(viewer.person.id))
            except Exception:
                # The request has had its one answer, and the other viewers must still get their snapshots.
                log.exception("A snapshot of a %s table could not be built", state.game.name)

    def _send_presence(self) -> None:
        self._presence_timer, audience, state = None, self._audience, self._journal.state
        assert state is not None
        if any(viewer.wants_chat for viewer in audience.viewers.values()):
            people = [
                Attendee(player, audience.name_of(player, state.seats), _open_wish(state, player, visitor.wants))
                for player, visitor in list(audience.present.items())
            ]
            grace_left = {player: self._timers.until(due) for player, due in grace_ends(state, audience).items()}
            audience.send_to_all(Presence(state.id, tuple(people), grace_left), is_chat=True)

    def _update_lobby(self, state: TableState) -> None:
        if self._lobby.join_requests is not None:
            self._lobby.join_requests.follow(state, self._audience.viewers.get(state.creator))
        if state.terms.public and not state.is_closed:
            is_live = is_attended(state, self._audience) if state.started else state.creator in self._audience.present
            if is_live or (state.terms.is_long and not state.started):
                self._listing = listing_at(self._listing, state) if self._listing else listing_of(state)
                return self._lobby.show(self._listing, state.creator, is_live=is_live)
        self._lobby.hide(state.id)


def _open_wish(state: TableState, player: str, seat: int | None) -> int | None:
    """Nobody is asked about a person's seat once its owner is back."""
    if seat is None or state.seats[seat].player is None:
        return seat
    return None if state.status is not Status.PLAYING or guests.refusal_of_wish(state, player, seat) else seat
