"""Tells the local network that this server is there, by DNS-SD."""

import asyncio
import ipaddress
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import ifaddr

from boardroom_protocol.links import SERVICE_TYPE

log = logging.getLogger(__name__)

_LOOK_AGAIN_SECONDS = 20.0


def addresses_beyond_loopback(host: str) -> list[str]:
    """Those of this computer's IPv4 addresses that a server on `host` listens on."""
    own = [entry.ip for adapter in ifaddr.get_adapters() for entry in adapter.ips if isinstance(entry.ip, str)]
    return sorted(ip for ip in own if host in ("0.0.0.0", "", ip) and not ipaddress.ip_address(ip).is_loopback)


async def announce(server_id: str, host: str, port: int, *, secure: bool) -> None:
    """Until cancelled. A laptop changes its network, so it looks at its addresses again and again."""
    while True:
        addresses = addresses_beyond_loopback(host)
        withdraw = None
        try:
            if addresses:
                withdraw = await _register(server_id, addresses, port, secure)
            while addresses_beyond_loopback(host) == addresses:
                await asyncio.sleep(_LOOK_AGAIN_SECONDS)
        finally:
            if withdraw is not None:
                with suppress(OSError):
                    await withdraw()


async def _register(
    server_id: str, addresses: list[str], port: int, secure: bool
) -> Callable[[], Awaitable[None]] | None:
    # Imported late: a server on loopback never needs it.
    from zeroconf import Error, ServiceInfo
    from zeroconf.asyncio import AsyncZeroconf

    service = ServiceInfo(
        SERVICE_TYPE,
        f"{server_id}.{SERVICE_TYPE}",
        port,
        properties={"tls": "1" if secure else "0"},
        server=f"boardroom-{server_id}.local.",
        parsed_addresses=addresses,
    )
    try:
        responder = AsyncZeroconf(interfaces=addresses)
        # After a crash the name is still in the others' caches, and probing would take that for a rival.
        await responder.async_register_service(service, cooperating_responders=True)
    except (OSError, RuntimeError, Error) as error:
        log.warning("The server cannot announce itself on the network, but its links work: %s", error)
        return None
    log.info("Announced on the local network, at %s", ", ".join(addresses))
    return responder.async_close
