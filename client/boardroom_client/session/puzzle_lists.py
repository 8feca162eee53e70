"""A game's puzzles: those that ship, from this computer's server, and the player's missed wins from all of theirs."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from boardroom_client.net.connection import Connection, new_id
from boardroom_client.session.connector import Connector
from boardroom_client.session.server_finder import remembered_servers
from boardroom_client.session.server_requests import ServerRequests, given
from boardroom_protocol.links import Link
from boardroom_protocol.puzzles import ListedPuzzle, PuzzleList, PuzzleSet
from boardroom_protocol.requests import ListPuzzles

_MOST_SERVERS = 10


class Entry(NamedTuple):
    puzzle: ListedPuzzle
    server: ServerRequests


class PlayedGame(NamedTuple):
    """`server` is None for this computer's own."""

    server: Link | None
    table: str


class PuzzleLists:
    def __init__(self, connector: Connector, game: str) -> None:
        self._game = game
        self.home = ServerRequests(connector, None)
        remembered = list(remembered_servers(connector.profile).values())[::-1][:_MOST_SERVERS]
        self._servers = [self.home, *(ServerRequests(connector, link) for link in remembered)]
        self._lists: dict[ServerRequests, PuzzleList] = {}
        self._searching: set[ServerRequests] = set()
        self._searched: set[ServerRequests] = set()
        self.failure: str | None = None
        """Why this computer's server gave no list, or stopped searching."""
        self._ask(self.home, search=False)

    @property
    def sets(self) -> tuple[PuzzleSet, ...]:
        return self._lists[self.home].sets if self.home in self._lists else ()

    @property
    def shipped(self) -> list[Entry]:
        return [Entry(each, self.home) for puzzle_set in self.sets for each in puzzle_set.puzzles]

    @property
    def own(self) -> list[Entry]:
        """The latest first. This computer's server may also be remembered under its address."""
        by_id = {
            each.id: Entry(each, server)
            for server in reversed(self._servers)
            if server in self._lists
            for each in self._lists[server].own
        }
        return sorted(by_id.values(), key=lambda entry: (-(entry.puzzle.time or 0), entry.puzzle.id))

    @property
    def unsearched(self) -> int:
        return sum(self._lists[server].unsearched for server in self._searching if server in self._lists)

    @property
    def left_off(self) -> Entry | None:
        """With all solved, the first."""
        shipped = self.shipped
        return self.entry(self._lists[self.home].next or shipped[0].puzzle.id) if shipped else None

    def entry(self, puzzle: str) -> Entry | None:
        return next((entry for entry in (*self.shipped, *self.own) if entry.puzzle.id == puzzle), None)

    def search(self) -> None:
        """Has each server go through the finished games that it has not yet, one at a time."""
        for server in self._servers:
            if server not in self._searching:
                self._searching.add(server)
                self._ask(server, search=True)

    def awaits_first_search(self, link: Link | None) -> bool:
        """A server begins with the latest game."""
        address = link and link.address
        return any((each.server and each.server.address) == address for each in self._searching - self._searched)

    def note(self, entry: Entry) -> None:
        """Its standing may have changed."""

        def renewed(puzzles: tuple[ListedPuzzle, ...]) -> tuple[ListedPuzzle, ...]:
            return tuple(entry.puzzle if each.id == entry.puzzle.id else each for each in puzzles)

        if known := self._lists.get(entry.server):
            sets = tuple(replace(each, puzzles=renewed(each.puzzles)) for each in known.sets)
            self._lists[entry.server] = replace(known, sets=sets, own=renewed(known.own))

    def close(self) -> None:
        for server in self._servers:
            server.close()

    def _ask(self, server: ServerRequests, *, search: bool) -> None:
        async def fetch(connection: Connection) -> PuzzleList:
            return given((await connection.request(ListPuzzles(new_id(), self._game, search))).puzzles)

        server.run(fetch, partial(self._take, server, search), partial(self._miss, server))

    def _take(self, server: ServerRequests, is_search: bool, puzzles: PuzzleList) -> None:
        if is_search:
            self._searched.add(server)
        elif server in self._searched:  # It was overtaken.
            return
        self._lists[server] = puzzles
        if is_search and puzzles.unsearched:
            self._ask(server, search=True)

    def _miss(self, server: ServerRequests, cause: str) -> None:
        """Another's server may be off, or too old for puzzles, which is no news."""
        self._searched.add(server)
        if server in self._lists:
            self._lists[server] = replace(self._lists[server], unsearched=0)
        if server is self.home:
            self.failure = cause
