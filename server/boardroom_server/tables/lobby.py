"""The public tables, and who follows that list. Its work does not grow with the number of tables."""

import asyncio
from itertools import chain, islice

from boardroom_protocol import answers
from boardroom_protocol.answers import Listing
from boardroom_protocol.seats import Status
from boardroom_server.tables.audience import Viewer

_MOST_OF_EACH_STATUS = 50
_GATHER_SECONDS = 0.25


class Lobby:
    def __init__(self, server_id: str, name: str) -> None:
        self._server_id = server_id
        self.name = name
        self._by_status: dict[str, dict[str, Listing]] = {Status.WAITING: {}, Status.PLAYING: {}}
        self._followers: set[Viewer] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._sent: answers.Lobby | None = None

    @property
    def message(self) -> answers.Lobby:
        """The newest tables of each status."""
        newest = (islice(reversed(tables.values()), _MOST_OF_EACH_STATUS) for tables in self._by_status.values())
        return answers.Lobby(self._server_id, self.name, tuple(chain.from_iterable(newest)))

    def show(self, table: str, listing: Listing | None) -> None:
        """None takes the table off the list."""
        for status, tables in self._by_status.items():
            wanted = listing if listing is not None and listing.status == status else None
            if tables.get(table) == wanted:
                continue
            if wanted is None:
                del tables[table]
            else:
                tables[table] = wanted
            if self._followers and self._timer is None:
                self._timer = asyncio.get_running_loop().call_later(_GATHER_SECONDS, self._tell)

    def follow(self, viewer: Viewer) -> None:
        self._followers.add(viewer)
        self._sent = None
        viewer.send(self.message)

    def part(self, viewer: Viewer) -> None:
        self._followers.discard(viewer)

    def _tell(self) -> None:
        self._timer = None
        if (message := self.message) != self._sent:
            self._sent = message
            for viewer in list(self._followers):
                viewer.send(message)
