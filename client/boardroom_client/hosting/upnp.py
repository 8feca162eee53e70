"""Asks the home router, by UPnP, to pass a port on to this computer."""

import asyncio
import ipaddress
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit
from xml.etree import ElementTree

from boardroom_protocol.addresses import OwnAddress
from boardroom_protocol.words import _

if TYPE_CHECKING:
    from async_upnp_client.client import UpnpService

# Long enough for a server that runs on without its window; short enough that a crash leaves no port open for good.
LEASE_SECONDS = 12 * 60 * 60
# A datagram is easily lost, above all on Wi-Fi. These are the pauses after each search.
_SEARCH_PAUSES = (0.4, 0.4, 1.4)
_ANSWER_SECONDS = 1
_GATEWAY = "urn:schemas-upnp-org:device:InternetGatewayDevice:1"
_NAMESPACE = "{urn:schemas-upnp-org:device-1-0}"
_WAN_SERVICES = (":WANIPConnection:", ":WANPPPConnection:")
_PORT_IS_TAKEN = (718, 729)
_SPARE_PORTS = 5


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
        super().__init__(
            _("Your router would not open the port: UPnP error {code}.", code=code)
            if code
            else _("Your router would not open the port: it gave no proper answer.")
        )
        self.code = code


async def open_port(port: int, own: Sequence[OwnAddress]) -> OpenPort:
    by_hand = _(
        "Forward TCP port {port} to this computer in its settings and type your public address here, or use a VPN.",
        port=port,
    )
    found = [each for answers in await asyncio.gather(*map(_services_on, own)) for each in answers]
    if not found:
        raise RouterRefused(_("No router answered, so UPnP is probably switched off in yours.") + f"\n{by_hand}")
    # Routers list a service for each kind of line, and the idle ones fail or have no address.
    refusal = silence = None
    is_behind_another = False
    for service, inner_host in found:
        try:
            host = await _outer_address(service)
        except _Fault as fault:
            silence = silence or fault
            continue
        if host is not None and host.is_global:
            try:
                return OpenPort(str(host), await _map_some_port(service, inner_host, port), inner_host, port, service)
            except _Fault as fault:
                refusal = refusal or fault
        elif host is not None and not host.is_unspecified:
            is_behind_another = True
    if cause := refusal or (None if is_behind_another else silence):
        raise RouterRefused(f"{cause}\n{by_hand}")
    raise RouterRefused(
        _(
            "Your router has no public address of its own: it sits behind another router, "
            "or your provider shares one.\n"
            "An open port would not help. Use a VPN with your friends, or let one of them host."
        )
    )


async def _outer_address(service: "UpnpService") -> ipaddress.IPv4Address | None:
    answer = await _call(service, "GetExternalIPAddress")
    try:
        return ipaddress.IPv4Address(str(answer.get("NewExternalIPAddress")).strip())
    except ValueError:
        return None


async def _services_on(own: OwnAddress) -> list[tuple["UpnpService", str]]:
    routers = await asyncio.gather(*map(_services_at, await _search(own)))
    return [(service, own.host) for services in routers for service in services]


async def _search(own: OwnAddress) -> list[str]:
    """Where the routers' descriptions are."""
    # Imported late: they take longer to load than the whole window.
    from async_upnp_client.exceptions import UpnpError
    from async_upnp_client.search import SsdpSearchListener

    locations: set[str] = set()

    def note(headers: Any) -> None:
        # Whoever answers can name any address. A router names one on this network.
        with suppress(ValueError, KeyError):
            if ipaddress.ip_address(urlsplit(headers["location"]).hostname or "") in own.interface.network:
                locations.add(headers["location"])

    listener = SsdpSearchListener(callback=note, source=(own.host, 0), timeout=_ANSWER_SECONDS, search_target=_GATEWAY)
    try:
        with suppress(OSError, UpnpError):
            await listener.async_start()
            for pause in _SEARCH_PAUSES:
                listener.async_search()
                await asyncio.sleep(pause)
    finally:
        listener.async_stop()
    return sorted(locations)


async def _services_at(location: str) -> list["UpnpService"]:
    from async_upnp_client.aiohttp import AiohttpRequester
    from async_upnp_client.const import HttpRequest
    from async_upnp_client.exceptions import UpnpError

    try:
        response = await AiohttpRequester().async_http_request(HttpRequest("GET", location, {}, None))
        # Some routers end the text with a NUL.
        description = ElementTree.fromstring((response.body or "").rstrip(" \t\r\n\0"))
    except (OSError, UpnpError, ValueError, ElementTree.ParseError):
        return []
    return [
        service
        for entry in description.iter(f"{_NAMESPACE}service")
        if any(kind in entry.findtext(f"{_NAMESPACE}serviceType", "") for kind in _WAN_SERVICES)
        for service in await _read_alone(location, entry)
    ]


async def _read_alone(location: str, entry: ElementTree.Element) -> list["UpnpService"]:
    """The library gives up a whole router for a flaw in any part, so it is shown one with this service alone."""
    from async_upnp_client.aiohttp import AiohttpRequester
    from async_upnp_client.client_factory import UpnpFactory
    from async_upnp_client.exceptions import UpnpError

    root = ElementTree.Element(f"{_NAMESPACE}root")
    device = ElementTree.SubElement(root, f"{_NAMESPACE}device")
    ElementTree.SubElement(device, f"{_NAMESPACE}serviceList").append(entry)
    body = ElementTree.tostring(root, encoding="unicode")
    factory = UpnpFactory(
        AiohttpRequester(), non_strict=True, on_post_receive_device_spec=lambda response: replace(response, body=body)
    )
    try:
        services = (await factory.async_create_device(location)).all_services
    except (OSError, UpnpError, KeyError, ValueError):
        return []
    return [each for each in services if each.has_action("AddPortMapping")]


async def _map_some_port(service: "UpnpService", inner_host: str, inner_port: int) -> int:
    for port in range(inner_port, min(inner_port + _SPARE_PORTS, 65536)):
        try:
            await _map(service, port, inner_host, inner_port)
            return port
        except _Fault as fault:
            if fault.code not in _PORT_IS_TAKEN:
                raise
    raise _Fault(_PORT_IS_TAKEN[0])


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
        # The standard's code for "only permanent leases" is 725, but routers also say 402 and others.
        if not lease or fault.code is None or fault.code in _PORT_IS_TAKEN:
            raise
        await _map(service, port, inner_host, inner_port, lease=0)


async def _call(service: "UpnpService", action: str, **arguments: Any) -> dict[str, Any]:
    from async_upnp_client.exceptions import UpnpError

    try:
        return dict(await service.action(action).async_call(**arguments))
    except (OSError, UpnpError, KeyError, ValueError) as error:
        raise _Fault(getattr(error, "error_code", None)) from None
