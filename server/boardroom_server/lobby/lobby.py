"""The public tables, and who follows that list. Its work does not grow with the number of tables."""

import asyncio
from collections.abc import Iterable
from itertools import chain, islice, zip_longest

from msgspec.structs import replace

from boardroom_protocol import answers
from boardroom_protocol.answers import Listing
from boardroom_protocol.seats import Status
from boardroom_server.lobby.join_requests import JoinRequests
from boardroom_server.model.viewers import Viewer

_MOST_OF_A_GROUP = 40
_GATHER_SECONDS = 0.25
_UNATTENDED = "unattended"

Groups = list[list[Listing]]


class Lobby:
    """Tables that wait without their creator have a group of their own, so that they cannot crowd out the others."""

    def __init__(self, server_id: str, name: str, most_a_creator: int) -> None:
        self._server_id = server_id
        self.name = name
        self._most_a_creator = most_a_creator
        self._groups: dict[str, dict[str, Listing]] = {Status.WAITING: {}, _UNATTENDED: {}, Status.PLAYING: {}}
        self._creators: dict[str, str] = {}
        self._tables_of: dict[str, set[str]] = {}
        self._others: list[Groups] = []
        self._followers: set[Viewer] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._sent: answers.Lobby | None = None
        self.join_requests: JoinRequests | None = None

    def take_join_requests(self, most_in_ten_minutes: int) -> None:
        self.join_requests = JoinRequests(most_in_ten_minutes, self._tell_soon)

    @property
    def own(self) -> Groups:
        """The newest tables of each group on this node."""
        return [list(islice(reversed(tables.values()), _MOST_OF_A_GROUP)) for tables in self._groups.values()]

    @property
    def message(self) -> answers.Lobby:
        listed: dict[str, Listing] = {}
        for parts in zip(self.own, *self._others, strict=False):
            # The nodes take turns, and a table that several have loaded is listed once.
            mixed = {each.table: each for each in chain(*zip_longest(*parts)) if each and each.table not in listed}
            listed |= islice(mixed.items(), _MOST_OF_A_GROUP)
        return answers.Lobby(self._server_id, self.name, tuple(listed.values()))

    def message_for(self, *, is_nearby: bool) -> answers.Lobby:
        hosted = self.join_requests.shown if self.join_requests and is_nearby else ()
        return replace(self.message, hosted=hosted)

    def set_others(self, others: list[Groups]) -> None:
        if others != self._others:
            self._others = others
            self._tell_soon()

    def has(self, table: str) -> bool:
        return table in self._creators

    @property
    def unattended(self) -> set[str]:
        return set(self._groups[_UNATTENDED])

    def unloaded(self, table: str) -> None:
        """If its people are on another node, that one lists it."""
        if self.join_requests is not None:
            self.join_requests.close(table)
        if table not in self._groups[_UNATTENDED]:
            self.hide(table)

    def show(self, listing: Listing, creator: str, *, is_live: bool) -> None:
        table, group = listing.table, self._groups.get(listing.status if is_live else _UNATTENDED)
        if group is None or table not in group:
            self.hide(table)
            if group is None or len(self._tables_of.get(creator, ())) >= self._most_a_creator:
                return
            self._creators[table] = creator
            self._tables_of.setdefault(creator, set()).add(table)
        if group.get(table) != listing:
            group[table] = listing
            self._tell_soon()

    def hide(self, table: str) -> None:
        if (creator := self._creators.pop(table, None)) is None:
            return
        self._tables_of[creator].remove(table)
        if not self._tables_of[creator]:
            del self._tables_of[creator]
        for group in self._groups.values():
            group.pop(table, None)
        self._tell_soon()

    def hide_those_of(self, creators: Iterable[str]) -> None:
        for table in [table for creator in creators for table in self._tables_of.get(creator, ())]:
            self.hide(table)

    def follow(self, viewer: Viewer) -> None:
        self._followers.add(viewer)
        self._sent = None
        viewer.send(self.message_for(is_nearby=viewer.is_nearby))

    def unfollow(self, viewer: Viewer) -> None:
        self._followers.discard(viewer)
        if self.join_requests is not None:
            self.join_requests.withdraw(viewer)

    def _tell_soon(self) -> None:
        if self._followers and self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(_GATHER_SECONDS, self._tell)

    def _tell(self) -> None:
        self._timer = None
        if (message := self.message_for(is_nearby=True)) != self._sent:
            self._sent, from_afar = message, replace(message, hosted=())
            for viewer in list(self._followers):
                viewer.send(message if viewer.is_nearby else from_afar)
