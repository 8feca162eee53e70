"""Asks the home router, by UPnP, to pass a port on to this computer."""

import asyncio
import ipaddress
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from boardroom_client.addresses import OwnAddress

if TYPE_CHECKING:
    from async_upnp_client.client import UpnpService

# Long enough for a server that runs on without its window; short enough that a crash leaves no port open for good.
LEASE_SECONDS = 12 * 60 * 60
_SEARCH_SECONDS = 2
_GATEWAY = "urn:schemas-upnp-org:device:InternetGatewayDevice:1"
_PORT_IS_TAKEN, _ONLY_PERMANENT = 718, 725
_SPARE_PORTS = 5
_BY_HAND = "Forward TCP port {} to this computer in its settings and type your public address here, or use a VPN."


class RouterRefused(Exception):
    """The message tells the host what else they can do."""


@dataclass(frozen=True)
class OpenPort:
    """`host` and `port` are as the internet sees them."""

    host: str
    port: int
    inner_host: str
    inner_port: int
    service: "UpnpService"

    async def renew(self) -> None:
        await _map(self.service, self.port, self.inner_host, self.inner_port)

    async def close(self) -> None:
        with suppress(RouterRefused):
            await _call(
                self.service, "DeletePortMapping", NewRemoteHost="", NewExternalPort=self.port, NewProtocol="TCP"
            )


class _Fault(RouterRefused):
    def __init__(self, code: int | None) -> None:
        super().__init__(f"UPnP error {code}" if code else "it gave no proper answer")
        self.code = code


async def open_port(port: int, own: Sequence[OwnAddress]) -> OpenPort:
    by_hand = _BY_HAND.format(port)
    found = [each for answers in await asyncio.gather(*map(_services_on, own)) for each in answers]
    if not found:
        raise RouterRefused(f"No router answered, so UPnP is probably switched off in yours.\n{by_hand}")
    try:
        for service, inner_host in found:
            host = str((await _call(service, "GetExternalIPAddress")).get("NewExternalIPAddress"))
            with suppress(ValueError):
                if ipaddress.ip_address(host).is_global:
                    return OpenPort(host, await _map_some_port(service, inner_host, port), inner_host, port, service)
    except _Fault as fault:
        raise RouterRefused(f"Your router would not open the port: {fault}.\n{by_hand}") from None
    raise RouterRefused(
        "Your router has no public address of its own: it sits behind another router, or your provider shares one.\n"
        "An open port would not help. Use a VPN with your friends, or let one of them host."
    )


async def _services_on(own: OwnAddress) -> list[tuple["UpnpService", str]]:
    # Imported late: they take longer to load than the whole window.
    from async_upnp_client.aiohttp import AiohttpRequester
    from async_upnp_client.client_factory import UpnpFactory
    from async_upnp_client.exceptions import UpnpError
    from async_upnp_client.search import async_search

    locations: set[str] = set()

    async def note(headers: Any) -> None:
        # Whoever answers can name any address. A router names one on this network.
        with suppress(ValueError, KeyError):
            if ipaddress.ip_address(urlsplit(headers["location"]).hostname or "") in own.interface.network:
                locations.add(headers["location"])

    with suppress(OSError, UpnpError):
        await async_search(note, _SEARCH_SECONDS, _GATEWAY, (own.host, 0))
    services = []
    for location in sorted(locations):
        with suppress(OSError, UpnpError, ValueError):
            device = await UpnpFactory(AiohttpRequester(), non_strict=True).async_create_device(location)
            services += [(each, own.host) for each in device.all_services if each.has_action("AddPortMapping")]
    return services


async def _map_some_port(service: "UpnpService", inner_host: str, inner_port: int) -> int:
    for port in range(inner_port, min(inner_port + _SPARE_PORTS, 65536)):
        try:
            await _map(service, port, inner_host, inner_port)
            return port
        except _Fault as fault:
            if fault.code != _PORT_IS_TAKEN:
                raise
    raise _Fault(_PORT_IS_TAKEN)


async def _map(service: "UpnpService", port: int, inner_host: str, inner_port: int, lease: int = LEASE_SECONDS) -> None:
    try:
        await _call(
            service,
            "AddPortMapping",
            NewRemoteHost="",
            NewExternalPort=port,
            NewProtocol="TCP",
            NewInternalPort=inner_port,
            NewInternalClient=inner_host,
            NewEnabled=True,
            NewPortMappingDescription="Boardroom",
            NewLeaseDuration=lease,
        )
    except _Fault as fault:
        if fault.code != _ONLY_PERMANENT or not lease:
            raise
        await _map(service, port, inner_host, inner_port, lease=0)


async def _call(service: "UpnpService", action: str, **arguments: Any) -> dict[str, Any]:
    from async_upnp_client.exceptions import UpnpError

    try:
        return dict(await service.action(action).async_call(**arguments))
    except (OSError, UpnpError, KeyError, ValueError) as error:
        raise _Fault(getattr(error, "error_code", None)) from None
