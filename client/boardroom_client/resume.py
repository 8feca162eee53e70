"""Keeps the Resume list in step with the table that is open."""

import time
from collections.abc import Callable

from msgspec.structs import replace

from boardroom_client.profile import Profile, SavedTable
from boardroom_client.table import Table
from boardroom_client.visit import Destination, OwnTable
from boardroom_protocol.links import Link, parse_link
from boardroom_protocol.seats import Seat, Status


def destination_of(saved: SavedTable) -> Destination:
    return OwnTable(saved.table, saved.shared) if saved.link is None else parse_link(saved.link)


class ResumeKeeper:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._noted: SavedTable | str | None = None

    def nearest(self, destination: Destination) -> Destination:
        """A host who pastes their own link gets their own table, even if its server has to be started."""
        if isinstance(destination, Link):
            for saved in self._profile.tables:
                if saved.table == destination.table and saved.link is None:
                    return destination_of(saved)
        return destination

    def note(self, table: Table, progress: str, name_of: Callable[[Seat], str]) -> None:
        snapshot = table.snapshot
        if snapshot.status == Status.FINISHED or not table.is_member:
            self._forget(snapshot.table)
            return
        saved = SavedTable(
            table=snapshot.table,
            game=snapshot.game,
            link=None if table.is_hosted_here else str(table.link),
            shared=table.is_shared,
            progress=progress,
            others=tuple(name_of(seat) for seat in snapshot.seats if seat.name and seat.player != table.player),
            your_turn=any(seat in snapshot.waiting_on for seat in snapshot.you),
            seen=0.0,
        )
        if saved != self._noted:
            self._noted = saved
            self._profile.remember_table(replace(saved, seen=time.time()))

    def on_leaving(self, table: Table) -> None:
        """A table that never started is kept only where its link may be out."""
        is_waiting = table.has_arrived and table.snapshot.status == Status.WAITING
        if is_waiting and not (table.is_creator and (table.has_guests or table.link_was_copied)):
            self._forget(table.snapshot.table)

    def _forget(self, table: str) -> None:
        if self._noted != table:
            self._noted = table
            self._profile.forget_table(table)
