"""Builds each of the window's connections: where it dials, what it says in its hello, and which secrets it gives."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from boardroom_client.hosting.own_server import OwnServer
from boardroom_client.net.connection import Connection, ConnectionUpdate, Online
from boardroom_client.net.dialling import CannotConnect
from boardroom_client.net.network_thread import NetworkThread
from boardroom_client.profile.keyring import ProfileKeyring
from boardroom_client.profile.profile import Profile
from boardroom_protocol import CLIENT_FEATURES, PROTOCOL_VERSION, TABLE_FEATURES, TEXTS_AND_OFFERS
from boardroom_protocol.links import Link
from boardroom_protocol.requests import Hello
from boardroom_protocol.words import _


@dataclass(frozen=True)
class Connector:
    profile: Profile
    own_server: OwnServer
    network: NetworkThread

    def connect(
        self,
        server: Link | None,
        on_update: Callable[[ConnectionUpdate], None] = lambda update: None,
        *,
        is_own: bool = False,
        wants_chat: bool = False,
        is_shared: Callable[[], bool] = lambda: False,
        is_behind: Callable[[], bool] = lambda: False,
    ) -> Connection:
        """Without a `server`, this computer's is started. `is_own` says that `server` is this computer's."""

        async def locate() -> Link:
            return server or await self.own_server.locate(shared=is_shared())

        def check_and_pass_on(update: ConnectionUpdate) -> None:
            if isinstance(update, Online) and TEXTS_AND_OFFERS not in update.welcome.features:
                raise CannotConnect(self._why_too_old(server))
            on_update(update)

        settings = self.profile.settings
        hello = Hello(PROTOCOL_VERSION, settings.name_or_guess, features=TABLE_FEATURES)
        if wants_chat:
            hello = replace(hello, flag=settings.flag, company=True, features=CLIENT_FEATURES)
        keyring = ProfileKeyring(self.profile, is_own_server=is_own or server is None)
        return Connection(locate, hello, keyring, check_and_pass_on, is_behind)

    def _why_too_old(self, server: Link | None) -> str:
        if server is not None:
            return _(
                "The server at {address} is too old for this window. Ask its host to update Boardroom.",
                address=server.address,
            )
        if self.own_server.was_kept:
            return _(
                "Your server is still running from before you updated Boardroom. "
                "Press Stop under Host a game, then try again. Every game is saved."
            )
        return _("An older Boardroom window or server is running on this computer. Close it, then try again.")
