"""A table as lists show it, and as the index stores it."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from boardroom_protocol import messages
from boardroom_protocol.answers import Listing
from boardroom_protocol.base import Value
from boardroom_protocol.codec import encode
from boardroom_protocol.past import RatingChange
from boardroom_protocol.seats import Status
from boardroom_protocol.words import Text, in_english
from boardroom_server.model.damage_log import report_damage
from boardroom_server.model.entries import Entry
from boardroom_server.model.player_results import PlayerResult, player_results
from boardroom_server.model.stakes import Stakes
from boardroom_server.model.state import TableState
from boardroom_server.store.index import CLOSED, IndexEntry, Row

# Raise it when an index entry changes: the index is then made anew at the next start.
INDEX_VERSION = "5"


class _Summary(Value, frozen=True):
    """`awaited` can be a secret, so each player is told only of themselves. The last record has the latest."""

    listing: Listing
    awaited: tuple[int, ...]
    stakes: Stakes = Stakes()
    results: dict[str, PlayerResult] = msgspec.field(default_factory=dict)


class _GameName(Value, frozen=True):
    game: str


class _Results(Value, frozen=True):
    """The part of a `_Summary` that a player's record needs, from thousands of them."""

    listing: _GameName
    results: dict[str, PlayerResult] = msgspec.field(default_factory=dict)


class _LastRecord(Value, frozen=True):
    time: float = 0.0
    stage: Text | str | None = None
    awaited: tuple[int, ...] = ()


_decoder, _last_decoder = msgspec.msgpack.Decoder(_Summary), msgspec.msgpack.Decoder(_LastRecord)
_results_decoder = msgspec.msgpack.Decoder(_Results)
_changes_decoder = msgspec.msgpack.Decoder(dict[str, RatingChange])


def stage_of(state: TableState) -> Text:
    return state.game.stage(state.position) if state.started else messages.STAGE_NOT_STARTED()


def listing_of(state: TableState) -> Listing:
    about = (state.game.name, state.status.value, "", state.host, state.seats, state.terms)
    listing = Listing(
        state.id,
        *about,
        winners=state.progress.winners,
        draw=state.progress.draw,
        unrated=state.stakes.unrated,
        teams=state.teams,
        description=state.game.description(state.position, state.seats),
        places=state.game.places(state.position, state.seats) if state.status is Status.FINISHED else (),
    )
    return _at_stage(listing, stage_of(state))


def listing_at(earlier: Listing, state: TableState) -> Listing:
    """After moves that have changed nothing in it but perhaps the stage."""
    stage = stage_of(state)
    return earlier if (stage.key, stage.args) == (earlier.stage_key, earlier.stage_args) else _at_stage(earlier, stage)


def _at_stage(listing: Listing, stage: Text | str) -> Listing:
    if isinstance(stage, str):
        return replace(listing, stage=stage, stage_key="", stage_args={})
    return replace(listing, stage=in_english(stage), stage_key=stage.key, stage_args=stage.args)


def changes_index(before: TableState, entry: Entry, after: TableState) -> bool:
    return bool(entry.changes) or before.progress.winners != after.progress.winners or after.terms.is_long


def index_entry_of(state: TableState) -> IndexEntry:
    listing = listing_of(state)
    summary = _Summary(listing, state.progress.waiting_on, state.stakes, player_results(state))
    members = sorted({state.creator, *state.players, *(seat.player for seat in state.seats if seat.player)})
    return IndexEntry(
        table=state.id,
        status=CLOSED if state.is_closed else listing.status,
        is_public=state.terms.public,
        creator=state.creator,
        due=_due(state),
        summary=encode(summary),
        members={player: player not in state.unlisted and player not in state.barred for player in members},
    )


def read_listings(rows: Iterable[Row], player: str | None = None) -> list[Listing]:
    """A damaged row is left out. Its table's first move after loading mends it."""
    listings = []
    for row in rows:
        try:
            summary, last = _decoder.decode(row.summary), _last_record(row)
        except (ValueError, TypeError) as error:
            report_damage(row.table, f"its row in the index cannot be read ({error})")
        else:
            listing, awaited = summary.listing, summary.awaited if last.stage is None else last.awaited
            own = (n for n, seat in enumerate(listing.seats) if seat.player == player and seat.is_persons)
            changed = row.changed if listing.status == Status.FINISHED else max(row.changed, last.time)
            your_turn = not set(own).isdisjoint(awaited)
            stakes = summary.stakes
            listing = replace(
                listing,
                unrated=stakes.reason_for(player),
                loss_counts=stakes.only_loss_counts_for(player),
                rating=rating_change(row.rating_changes, player),
            )
            listings.append(
                replace(_at_stage(listing, last.stage) if last.stage else listing, changed=changed, your_turn=your_turn)
            )
    return listings


def read_result(table: str, summary: bytes, player: str) -> tuple[str, PlayerResult | None]:
    """The table's game, and how it went for the player. A damaged row has neither."""
    try:
        read = _results_decoder.decode(summary)
    except (ValueError, TypeError) as error:
        report_damage(table, f"its row in the index cannot be read ({error})")
        return "", None
    return read.listing.game, read.results.get(player)


def _last_record(row: Row) -> _LastRecord:
    """A table whose last record is damaged stays in its players' lists, so that they can ask what is wrong."""
    try:
        return _last_decoder.decode(row.last_record or b"\x80")
    except (ValueError, TypeError):
        return _LastRecord()


def rating_change(changes: bytes | None, player: str | None) -> RatingChange | None:
    """Damage to it must not take the game off the list."""
    try:
        return _changes_decoder.decode(changes).get(player or "") if changes else None
    except (ValueError, TypeError):
        return None


def _due(state: TableState) -> float | None:
    """Only a long clock runs, and only its bots play, while the table is out of memory."""
    if state.terms.clock is None or not state.terms.is_long or state.status is not Status.PLAYING:
        return None
    if not any(seat.is_persons for seat in state.seats):
        return None
    if state.pause.is_on:
        return state.pause.until
    return state.served + state.time_left if state.is_clock_running else 0.0
