"""A player's running games in which no review and no puzzle may help them."""

from collections.abc import AsyncIterator

from boardroom_server.history.queries import History
from boardroom_server.model.listing import read_listings
from boardroom_server.model.state import TableState
from boardroom_server.model.viewers import Viewer
from boardroom_server.store.index import Index


async def games_without_help(index: Index, history: History, viewer: Viewer, game: str) -> AsyncIterator[TableState]:
    """Help is free only in a game without other people that can no longer raise one's rating."""
    player = viewer.person.id
    for listing in read_listings(await index.running_of(player)):
        if listing.game == game and (looked_up := await history.look_up_if_readable(viewer, listing.table)):
            _, running = looked_up
            if running.is_in_the_game(player) and (running.can_gain(player) or running.players != {player}):
                yield running
