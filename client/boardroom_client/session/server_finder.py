"""While the home screen shows: finds the servers that answer, and asks each for the player's tables."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, replace

from boardroom_client.net.connection import Connection, new_id
from boardroom_client.net.dialling import peek
from boardroom_client.net.discovery import Discovery
from boardroom_client.profile.profile import Profile
from boardroom_client.session.connector import Connector
from boardroom_client.session.current_table import saved_from_listing
from boardroom_protocol.answers import Listing, Lobby
from boardroom_protocol.links import ID_PATTERN, BadLink, Link, parse_address
from boardroom_protocol.refusals import Refusal
from boardroom_protocol.requests import Forget, ListTables

_ROUND_SECONDS = 20.0
_SHORTEST_ROUND_SECONDS = 0.3
_ASK_SECONDS = 8.0
_MOST_LISTED = 500


@dataclass(frozen=True)
class FoundServer:
    link: Link
    lobby: Lobby
    is_nearby: bool


def remembered_servers(profile: Profile) -> dict[str, Link]:
    """By id, each at the address where it was met last."""
    links = {}
    for server, identity in profile.identities.items():
        with suppress(BadLink, IndexError):
            links[server] = replace(parse_address(identity.addresses[-1]), server=server)
    return links


class ServerFinder:
    def __init__(self, connector: Connector, *, discovers: bool) -> None:
        self._connector, self._profile = connector, connector.profile
        self._wants_refresh = asyncio.Event()
        self._discovery = Discovery(self._wants_refresh.set)
        self.discovers = discovers
        self.is_wanted = True
        self.found_servers: dict[str, FoundServer] = {}

    def refresh(self) -> None:
        self._connector.network.call(self._wants_refresh.set)

    async def run(self) -> None:
        await asyncio.gather(self._keep_looking(), *([self._discovery.run()] if self.discovers else []))

    async def _keep_looking(self) -> None:
        while True:
            self._wants_refresh.clear()
            looking = asyncio.create_task(self._look())
            try:
                await asyncio.sleep(_SHORTEST_ROUND_SECONDS)
                with suppress(TimeoutError):
                    async with asyncio.timeout(_ROUND_SECONDS):
                        await self._wants_refresh.wait()
            finally:
                looking.cancel()

    async def _look(self) -> None:
        if not self.is_wanted:
            return
        if own := await self._connector.own_server.look_for():
            await self._fetch_tables(own, is_own=True)
        announced = [link for links in self._discovery.announced.values() for link in links]
        remembered = {replace(link, server=None): link for link in remembered_servers(self._profile).values()}
        seen: dict[str, FoundServer] = {}

        async def look_at(link: Link) -> None:
            lobby = await peek(link)
            if lobby is None or (own and lobby.server == own.server) or not ID_PATTERN.fullmatch(lobby.server):
                return
            is_approved = link in remembered and remembered[link].server == lobby.server
            # An address that the player has approved wins over one that anybody could announce.
            if is_approved or (link in announced and lobby.server not in seen):
                seen[lobby.server] = FoundServer(replace(link, server=lobby.server), lobby, link in announced)
                self.found_servers = self.found_servers | seen
            if is_approved:
                await self._fetch_tables(remembered[link], is_own=False)

        await asyncio.gather(*map(look_at, {*remembered, *announced}))
        self.found_servers = seen

    async def _fetch_tables(self, link: Link, *, is_own: bool) -> None:
        server, asked_at = link.server or "", time.time()
        identity = self._profile.identities.get(server)
        if identity is None or not identity.token:
            return
        connection = self._connector.connect(link, is_own=is_own)
        tasks = asyncio.create_task(connection.run()), asyncio.create_task(self._ask(connection, server))
        try:
            await asyncio.wait(tasks, timeout=_ASK_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            listed = (await asyncio.gather(*tasks, return_exceptions=True))[1]
        if isinstance(listed, tuple) and self.is_wanted and connection.player is not None:
            place, player = None if is_own else link, connection.player
            saved = [saved_from_listing(each, server, place, player, self._profile) for each in listed]
            self._profile.take_over_list(server, saved, asked_at)

    async def _ask(self, connection: Connection, server: str) -> tuple[Listing, ...]:
        for table in [table for table, on in self._profile.removed_tables.items() if on == server]:
            with suppress(Refusal):
                await connection.request(Forget(new_id(), table))
        listed = (await connection.request(ListTables(new_id()))).tables or ()
        return tuple(each for each in listed[:_MOST_LISTED] if ID_PATTERN.fullmatch(each.table))
