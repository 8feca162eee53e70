"""A table as lists show it, and as the index stores it."""

import logging
from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from boardroom_protocol.answers import Listing
from boardroom_protocol.base import Value
from boardroom_protocol.codec import encode
from boardroom_protocol.seats import Status
from boardroom_server.store.index import CLOSED, Card, Row
from boardroom_server.tables.state import TableState

log = logging.getLogger(__name__)

# Raise it when a card changes: the index is then made anew at the next start.
INDEX_VERSION = "2"


class _Summary(Value, frozen=True):
    """`awaited` are players. It can be a secret, so each is told only of themselves."""

    listing: Listing
    awaited: tuple[str, ...]


_decoder = msgspec.msgpack.Decoder(_Summary)


def listing_of(state: TableState) -> Listing:
    stage = state.game.stage(state.position) if state.started else "not started"
    return Listing(
        state.id,
        state.game.name,
        state.status.value,
        stage,
        state.host,
        state.seats,
        state.terms,
        winners=state.progress.winners,
    )


def card_of(state: TableState) -> Card:
    listing = listing_of(state)
    awaited = (state.seats[number] for number in state.progress.waiting_on if state.started)
    summary = _Summary(listing, tuple(seat.player for seat in awaited if seat.player and seat.is_persons))
    members = (state.creator, *(seat.player for seat in state.seats if seat.player))
    return Card(
        table=state.id,
        status=CLOSED if state.is_closed else listing.status,
        is_public=state.terms.public,
        creator=state.creator,
        due=_due(state),
        summary=encode(summary),
        members={player: player not in state.unlisted for player in members if player not in state.barred},
    )


def read_listings(rows: Iterable[Row], player: str | None = None) -> list[Listing]:
    """A damaged row is left out. Its table's next move mends it."""
    listings = []
    for row in rows:
        try:
            summary = _decoder.decode(row.summary)
        except (msgspec.DecodeError, TypeError) as error:
            log.error("Table %s: its row in the index is damaged: %s", in_the_log(row.table), error)
        else:
            listings.append(replace(summary.listing, changed=row.changed, your_turn=player in summary.awaited))
    return listings


def in_the_log(table_id: str) -> str:
    """The whole id would let any reader of the log in."""
    return table_id[:6]


def _due(state: TableState) -> float | None:
    """Only a long clock runs, and only its bots play, while the table is out of memory."""
    if state.terms.clock is None or not state.terms.is_long or state.status is not Status.PLAYING:
        return None
    if not any(seat.is_persons for seat in state.seats):
        return None
    return state.served + state.terms.clock - state.used if state.is_clock_running else 0.0
