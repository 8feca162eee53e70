"""The ways by which guests can reach the window's own server, and the one that goes into its links."""

import asyncio
import time
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, replace

from boardroom_client.hosting import upnp
from boardroom_client.hosting.own_server import OwnServer
from boardroom_client.hosting.tunnel import Tunnel
from boardroom_client.net.network_thread import NetworkThread
from boardroom_client.profile.profile import Profile
from boardroom_protocol.addresses import OwnAddress, Reach, own_addresses, reach_of
from boardroom_protocol.links import BadLink, Link, parse_address

_LOOK_AGAIN_SECONDS = 3.0
_RENEW_SECONDS = 30 * 60
_CLOSE_SECONDS = 3.0


@dataclass(frozen=True)
class GuestAddress:
    link: Link
    reach: Reach
    is_typed: bool = False
    is_tunnel: bool = False


class GuestAccess:
    def __init__(self, profile: Profile, own_server: OwnServer, network: NetworkThread) -> None:
        self._profile = profile
        self._own_server = own_server
        self._network = network
        self._own: list[OwnAddress] = []
        self._looked_at = -_LOOK_AGAIN_SECONDS
        self._keeper: Future[None] | None = None
        self.open_port: upnp.OpenPort | None = None
        self.tunnel = Tunnel(profile, own_server)
        self.failures: deque[str] = deque()

    @property
    def addresses(self) -> list[GuestAddress]:
        """Empty until the server lets guests in."""
        port, only = self._own_server.port_for_guests, self._own_server.guests_host
        if port is None:
            return []
        addresses = [GuestAddress(Link(only, port), reach_of(only))]
        if only == "0.0.0.0":
            addresses = [GuestAddress(Link(address.host, port), address.reach) for address in self._interfaces()]
        if opened := self.open_port:
            addresses.append(GuestAddress(Link(opened.host, opened.port), Reach.INTERNET))
        with suppress(BadLink):
            typed = parse_address(self._profile.settings.typed_address, port)
            if all(address.link != typed for address in addresses):
                addresses.append(GuestAddress(typed, reach_of(typed.host), is_typed=True))
        if self._own_server.has_tls:
            addresses = [replace(address, link=replace(address.link, secure=True)) for address in addresses]
        if tunnel := self.tunnel.link:
            addresses.append(GuestAddress(tunnel, Reach.INTERNET, is_tunnel=True))
        return addresses

    @property
    def chosen(self) -> GuestAddress | None:
        addresses, wish = self.addresses, self._profile.settings.guest_address
        return next((each for each in reversed(addresses) if each.link.host == wish), next(iter(addresses), None))

    @property
    def is_asking_router(self) -> bool:
        return self._keeper is not None and not self._keeper.done() and self.open_port is None

    def choose(self, address: GuestAddress) -> None:
        self._profile.change_settings(guest_address=address.link.host)

    def choose_typed(self, text: str) -> None:
        """Raises `BadLink`."""
        self._profile.change_settings(guest_address=parse_address(text).host, typed_address=text.strip())

    def open_router(self) -> None:
        if (port := self._own_server.port_for_guests) is not None and not self.is_asking_router:
            self._keeper = self._network.run(self._keep_open(port, self._interfaces()))

    def close_router(self) -> None:
        if self._keeper is not None:
            self._keeper.cancel()
        self._network.run(self.close())

    async def close(self) -> None:
        opened, self.open_port = self.open_port, None
        if opened is not None and not self._own_server.is_kept:
            with suppress(TimeoutError):
                async with asyncio.timeout(_CLOSE_SECONDS):
                    await opened.close()

    def _interfaces(self) -> list[OwnAddress]:
        if time.monotonic() > self._looked_at + _LOOK_AGAIN_SECONDS:
            self._own, self._looked_at = own_addresses(), time.monotonic()
        return self._own

    async def _keep_open(self, port: int, own: list[OwnAddress]) -> None:
        try:
            opened = await upnp.open_port(port, own)
        except upnp.RouterRefused as refusal:
            self.failures.append(str(refusal))
            return
        self._profile.change_settings(guest_address=opened.host)
        self.open_port = opened
        while True:  # A router that restarts forgets it.
            await asyncio.sleep(_RENEW_SECONDS)
            with suppress(upnp.RouterRefused):
                await opened.renew()
