"""A stay on a server, as the window's thread sees it."""

from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace

from boardroom_client.hosting.own_server import OwnServer
from boardroom_client.net.connection import Online, Trouble
from boardroom_client.net.network_thread import NetworkThread
from boardroom_client.profile.profile import Profile
from boardroom_client.session.destinations import Destination, remote_server
from boardroom_client.session.server_connection import ServerConnection, SessionUpdate
from boardroom_protocol.answers import Lobby, Snapshot, Welcome
from boardroom_protocol.links import BadLink, Link, parse_link


class Stay:
    """What a table and a lobby have in common."""

    def __init__(
        self,
        destination: Destination,
        network: NetworkThread,
        profile: Profile,
        own_server: OwnServer,
        *,
        start: bool = False,
    ) -> None:
        self.destination = destination
        self.server = remote_server(destination)
        self.trouble: str | None = None
        self.welcome: Welcome | None = None
        self._network = network
        self._visit = ServerConnection(destination, profile, own_server, start=start)
        network.call(self._visit.begin)

    @property
    def player(self) -> str | None:
        return self.welcome.player if self.welcome else None

    @property
    def lobby_link(self) -> Link | None:
        """The way back to this server. None for this computer's own."""
        server = self.welcome.server if self.welcome else None
        return self.server and replace(self.server, table=None, server=server or self.server.server)

    @property
    def public_link(self) -> Link | None:
        """What a friend should use for this server: its public address if it has one."""
        if self.welcome and self.welcome.address:
            with suppress(BadLink):
                return replace(parse_link(self.welcome.address), table=None, server=self.welcome.server)
        return self.lobby_link

    def leave(self) -> Future[None]:
        return self._network.run(self._visit.leave(says_so=False))

    def news(self) -> Iterator[SessionUpdate]:
        """What has come in so far. The stay is up to date with each item as it is yielded."""
        for _ in range(len(self._visit.news)):
            news = self._visit.news.popleft()
            self._follow(news)
            yield news

    def _follow(self, news: SessionUpdate) -> None:
        match news:
            case Online(welcome):
                self.welcome = welcome
            case Trouble(message):
                self.trouble = message
            case Snapshot() | Lobby():
                self.trouble = None
