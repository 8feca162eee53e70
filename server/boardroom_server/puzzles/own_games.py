"""A player's finished games, and the puzzles that were found in them."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from msgspec import Struct

from boardroom_protocol import messages, puzzle_messages, requests
from boardroom_protocol.answers import Listing
from boardroom_protocol.base import tag_of
from boardroom_protocol.codec import encode
from boardroom_protocol.seats import Status
from boardroom_protocol.words import Text
from boardroom_server.bots.puzzle_work import PastMove
from boardroom_server.games.puzzle_book import Puzzle
from boardroom_server.history.queries import History
from boardroom_server.model.damage_log import report_damage
from boardroom_server.model.listing import read_listings
from boardroom_server.model.snapshots import past_view
from boardroom_server.model.viewers import Viewer
from boardroom_server.store import Store

_LATEST_GAMES, _MOST_LISTED = 200, 200
# Take-backs can make a game as long as one likes.
_LAST_STEPS = 200


class _Stored(Struct, frozen=True):
    puzzle: Puzzle
    origin: Text


class OwnPuzzle(NamedTuple):
    puzzle: Puzzle
    origin: Text
    table: str
    ended: float


class OwnGames:
    def __init__(self, store: Store, history: History) -> None:
        self._store, self._history = store, history

    async def puzzles(self, player: str, game: str) -> list[OwnPuzzle]:
        """The latest first. A damaged one is left out."""
        found = []
        for row in await self._store.puzzles.found(player, game, _MOST_LISTED):
            try:
                stored = msgspec.msgpack.decode(row.body, type=_Stored)
            except (ValueError, TypeError) as error:
                report_damage(row.table, f"a puzzle from it cannot be read ({error})")
            else:
                found.append(OwnPuzzle(stored.puzzle, stored.origin, row.table, row.ended))
        return found

    async def unsearched(self, player: str, game: str) -> list[Listing]:
        """The latest first. A game that has got another end counts again."""
        searched = await self._store.puzzles.searched(player)
        rows = await self._store.index.finished_of(player, _LATEST_GAMES, 0)
        listings = read_listings((row for row in rows if searched.get(row.table) != row.changed), player)
        return [listing for listing in listings if listing.game == game]

    async def moves_in(self, viewer: Viewer, table: str) -> tuple[PastMove, ...]:
        """Those that the player made, whether or not they took them back. None of a game that runs again."""
        looked_up = await self._history.look_up_if_readable(viewer, table)
        if looked_up is None or looked_up[1].status is not Status.FINISHED:
            return ()
        replay_index, now = looked_up
        first = replay_index.seqs[-_LAST_STEPS:][0]
        self._history.charge(viewer, replay_index.cost_of(first, now.seq))
        moves, before = list[PastMove](), None
        async for state, entry in replay_index.between(first, now.seq):
            is_move = entry.cause == tag_of(requests.Act) and entry.seat is not None
            if before is not None and is_move and before.seats[entry.seat or 0].player == viewer.person.id:
                moves.append(PastMove(past_view(before, entry.seat), entry.intent))
            before = state
        return tuple(moves)

    async def keep(self, player: str, listing: Listing, puzzles: Iterable[Puzzle]) -> None:
        bodies = {puzzle.id: encode(_Stored(puzzle, _origin(listing, player))) for puzzle in puzzles}
        await self._store.puzzles.add_found(player, listing.game, listing.table, listing.changed, bodies)


def _origin(listing: Listing, player: str) -> Text:
    names = [
        puzzle_messages.BOT(level=messages.LEVELS[seat.level]()) if seat.level in messages.LEVELS else seat.name
        for seat in listing.seats
        if seat.player != player
    ]
    return puzzle_messages.AGAINST(names=names) if names else puzzle_messages.AT_ONE_SCREEN()
