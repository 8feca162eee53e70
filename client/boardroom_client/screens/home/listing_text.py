"""How lists speak of public tables."""

from collections.abc import Sequence

from boardroom_client.phrases import listed, shortened
from boardroom_client.screens.game_plugin import GameCatalogue
from boardroom_protocol.answers import HostedTable, Listing, Lobby
from boardroom_protocol.seats import Control, Seat, Status
from boardroom_protocol.text import game_title, readable
from boardroom_protocol.words import Text, _, ngettext, pgettext

_MOST_NAMED = 3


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


def whose_table(host: str, seats: Sequence[Seat]) -> str:
    guests = [
        _("{name} (bot)", name=shortened(seat.name)) if seat.outside_bot else shortened(seat.name)
        for seat in seats
        if seat.player and seat.name != host
    ]
    if len(guests) > _MOST_NAMED:
        guests[2:] = [ngettext("{count} more", "{count} more", len(guests) - 2)]
    bots = sum(seat.player is None and bool(seat.level) for seat in seats)
    if others := listed([*guests, *[ngettext("{count} bot", "{count} bots", bots)] * bool(bots)]):
        return _("{host}’s table, with {others}", host=shortened(host), others=others)
    return _("{host}’s table", host=shortened(host))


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
