"""How lists speak of public tables."""

from collections.abc import Sequence

from boardroom_client.screens.game_plugin import GameCatalogue
from boardroom_protocol.answers import Listing, Lobby
from boardroom_protocol.seats import Control, Status
from boardroom_protocol.text import counted, game_title


def free_seats(listing: Listing) -> int:
    return sum(seat.control == Control.OPEN for seat in listing.seats) if listing.status == Status.WAITING else 0


def headline(games: GameCatalogue, listing: Listing) -> str:
    if listing.game not in games:
        return f"{game_title(listing.game)} · needs a newer Boardroom"
    free = free_seats(listing)
    state = f"{counted(free, 'seat', 'seats')} free" if free else "full" if listing.status == Status.WAITING else ""
    return f"{games[listing.game].title} · {state or listing.stage}"


def summary(games: GameCatalogue, lobby: Lobby) -> str:
    tables: Sequence[Listing] = lobby.tables
    if lobby.has_password:
        return "Needs a password"
    if len(tables) == 1:
        return headline(games, tables[0])
    with_room = sum(map(bool, map(free_seats, tables)))
    return f"{len(tables)} tables · {with_room or 'none'} with a seat free" if tables else "No public table"
