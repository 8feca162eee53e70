"""How lists speak of public tables."""

from collections.abc import Sequence

from boardroom_client.screens.game_plugin import GameCatalogue
from boardroom_protocol.answers import HostedTable, Listing, Lobby
from boardroom_protocol.seats import Control, Status
from boardroom_protocol.text import game_title, readable
from boardroom_protocol.words import Text, _, ngettext, pgettext


def free_seats(listing: Listing) -> int:
    return sum(seat.control == Control.OPEN for seat in listing.seats) if listing.status == Status.WAITING else 0


def headline(games: GameCatalogue, listing: Listing) -> str:
    if listing.game not in games:
        return f"{game_title(listing.game)} · " + _("needs a newer Boardroom")
    free = free_seats(listing)
    state = readable(Text(listing.stage_key, listing.stage_args), listing.stage)
    if listing.status == Status.WAITING:
        state = ngettext("{count} seat free", "{count} seats free", free) if free else pgettext("table", "full")
    return f"{games[listing.game].title} · {state}"


def hosted_headline(table: HostedTable) -> str:
    return f"{game_title(table.game)} · " + ngettext("{count} seat free", "{count} seats free", table.open_seats)


def summary(games: GameCatalogue, lobby: Lobby) -> str:
    tables: Sequence[Listing] = lobby.tables
    if lobby.has_password:
        return _("Needs a password")
    if lobby.hosted:
        return hosted_headline(lobby.hosted[0])
    if len(tables) == 1:
        return headline(games, tables[0])
    with_room = sum(map(bool, map(free_seats, tables)))
    # Translators: Of a server's tables, as in "5 tables · 2 with a seat free".
    free = (
        ngettext("{count} with a seat free", "{count} with a seat free", with_room)
        if with_room
        else _("none with a seat free")
    )
    return ngettext("{count} table", "{count} tables", len(tables)) + f" · {free}" if tables else _("No public table")
