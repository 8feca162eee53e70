"""The table that the window is at, and the Resume list, kept in step with it and with what the servers list."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace as with_fields

from msgspec.structs import replace

from boardroom_client.profile.profile import Profile, SavedTable
from boardroom_client.session.destinations import Destination, OwnTable
from boardroom_client.session.table_session import TableSession
from boardroom_client.session.teams import allied_seats
from boardroom_protocol.answers import Listing
from boardroom_protocol.links import Link, parse_link
from boardroom_protocol.presets import Description
from boardroom_protocol.seats import Control, Seat, Status
from boardroom_protocol.text import MAX_NAME_LENGTH, plain
from boardroom_protocol.words import Text, in_english

_MOST_NAMES = 8
_MOST_ARGS = 4
_MOST_CHANGES = 32


def destination_of(saved: SavedTable) -> Destination:
    return OwnTable(saved.table, saved.shared) if saved.link is None else parse_link(saved.link)


def saved_from_listing(listing: Listing, server: str, place: Link | None, player: str, profile: Profile) -> SavedTable:
    """`place` is None for this computer."""
    known = [saved for saved in profile.tables if saved.table == listing.table]
    was_shared = any(saved.shared for saved in known)
    others, mates = _others(listing.seats, listing.teams, player)
    return SavedTable(
        table=listing.table,
        game=_short(listing.game),
        link=None if place is None else str(with_fields(place, table=listing.table)),
        shared=place is not None or was_shared or any(seat.player not in (None, player) for seat in listing.seats),
        progress=_short(listing.stage),
        stage=_storable(Text(listing.stage_key, listing.stage_args)),
        others=tuple(seat.name for seat in others),
        other_seats=others,
        your_turn=listing.your_turn,
        seen=listing.changed if 0 <= listing.changed < 1e10 else 0.0,
        server=server,
        seq=known[0].seq if known else 0,
        mates=mates,
        description=_storable_description(listing.description),
    )


class CurrentTable:
    def __init__(self, profile: Profile, new_session: Callable[..., TableSession]) -> None:
        self._profile, self._new_session = profile, new_session
        self.session: TableSession | None = None
        self._noted: SavedTable | str | None = None

    def open(self, destination: Destination, *, start: bool) -> TableSession:
        self.session = self._new_session(self._nearest(destination), start=start)
        return self.session

    def _nearest(self, destination: Destination) -> Destination:
        """A host who pastes their own link gets their own table, even if its server has to be started."""
        if isinstance(destination, Link):
            for saved in self._profile.tables:
                if saved.table == destination.table and saved.link is None:
                    return destination_of(saved)
        return destination

    def note(self, table: TableSession, stage: Text) -> None:
        snapshot = table.snapshot
        if snapshot.status == Status.FINISHED or not table.is_member:
            self.forget(snapshot.table)
            return
        others, mates = _others(snapshot.seats, snapshot.teams, table.player)
        saved = SavedTable(
            table=snapshot.table,
            game=snapshot.game,
            link=None if table.is_hosted_here else str(table.return_destination),
            shared=table.is_shared,
            progress=in_english(stage),
            stage=stage,
            others=tuple(seat.name for seat in others),
            other_seats=others,
            your_turn=table.is_up,
            seen=0.0,
            server=table.welcome.server if table.welcome else "",
            mates=mates,
            description=_storable_description(snapshot.description),
        )
        if saved != self._noted:
            self._noted = saved
            self._profile.remember_table(replace(saved, seen=time.time(), seq=snapshot.seq))

    def leave(self) -> Future[None] | None:
        table, self.session = self.session, None
        if table is None:
            return None
        if table.has_arrived and table.snapshot.status == Status.WAITING and not table.waits_without_us:
            self.forget(table.snapshot.table)
        elif table.has_arrived and isinstance(self._noted, SavedTable):
            self._profile.remember_table(replace(self._noted, seen=time.time(), seq=table.snapshot.seq))
        self._noted = None
        return table.leave()

    def forget(self, table: str) -> None:
        if self._noted != table:
            self._noted = table
            self._profile.forget_table(table)


def _others(seats: Sequence[Seat], teams: Sequence[int], player: str | None) -> tuple[tuple[Seat, ...], int]:
    """With no more than it takes to name them. The player's mates come first, and the number counts those."""
    allied = allied_seats(seats, teams, player)
    named = [number for number, seat in enumerate(seats) if seat.name and seat.player != player][:_MOST_NAMES]
    others = tuple(
        Seat(_short(seat.control), _short(seat.name), _short(seat.flag), level=_short(seat.level or "") or None)
        if seat.player is None
        else Seat(Control.PERSON.value, _short(seat.name), player=_short(seat.player))
        for seat in (seats[number] for number in sorted(named, key=lambda number: number not in allied))
    )
    return others, len(allied.intersection(named))


def _storable_description(told: Description | None) -> Description | None:
    if told is None or _storable(told.title) is None:
        return None
    changed = tuple(map(_short, told.changed[:_MOST_CHANGES]))
    return Description(_short(told.map), _short(told.preset), told.title, changed, _short(told.map_option))


def _storable(stage: Text) -> Text | None:
    """A stranger's server must not fill the file, or put in it what JSON cannot hold."""
    parts = [stage.key, *stage.args, *stage.args.values()]
    is_small = all(isinstance(part, int) or (isinstance(part, str) and part == _short(part)) for part in parts)
    return stage if stage.key and is_small and len(stage.args) <= _MOST_ARGS else None


def _short(text: str) -> str:
    return plain(text[:MAX_NAME_LENGTH])
