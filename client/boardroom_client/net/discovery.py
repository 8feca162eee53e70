"""Listens for servers that announce themselves on the local network."""

import asyncio
import logging
from collections.abc import Callable

from boardroom_protocol.addresses import own_addresses
from boardroom_protocol.links import SERVICE_TYPE, Link

log = logging.getLogger(__name__)

_RESOLVE_MILLISECONDS = 3000
_LOOK_AGAIN_SECONDS = 10.0
_MOST_SERVERS = 50
_MOST_LABEL_BYTES = 63


class Discovery:
    """`announced` has the addresses of each. A server that has crashed stays in it for an hour or more."""

    def __init__(self, on_change: Callable[[], object]) -> None:
        self.announced: dict[str, list[Link]] = {}
        self._on_change = on_change

    async def run(self) -> None:
        """Until cancelled. It starts anew when this computer changes its network."""
        while True:
            if own := own_addresses():
                try:
                    await self._browse([address.host for address in own])
                    continue
                except (OSError, RuntimeError) as error:
                    log.info("Servers on the network cannot be looked for: %s", error)
            await asyncio.sleep(_LOOK_AGAIN_SECONDS)

    async def _browse(self, interfaces: list[str]) -> None:
        from zeroconf import Error, IPVersion, ServiceStateChange, Zeroconf
        from zeroconf.asyncio import AsyncServiceBrowser, AsyncZeroconf

        changes: asyncio.Queue[tuple[str, ServiceStateChange]] = asyncio.Queue()

        def note(zeroconf: Zeroconf, name: str, state_change: ServiceStateChange, **_: object) -> None:
            if all(len(label.encode()) <= _MOST_LABEL_BYTES for label in name.split(".")):
                changes.put_nowait((name, state_change))
            # A name that was not UTF-8 has grown. zeroconf would fail to repeat it, and never ask the network again.
            elif record := zeroconf.cache.current_entry_with_name_and_alias(SERVICE_TYPE, name):
                zeroconf.cache.async_remove_records([record])

        async with (
            AsyncZeroconf(interfaces=interfaces) as responder,
            AsyncServiceBrowser(responder.zeroconf, SERVICE_TYPE, handlers=[note]),
        ):
            while [address.host for address in own_addresses()] == interfaces:
                try:
                    async with asyncio.timeout(_LOOK_AGAIN_SECONDS):
                        name, change = await changes.get()
                except TimeoutError:
                    continue
                self.announced.pop(name, None)
                if change is not ServiceStateChange.Removed and len(self.announced) < _MOST_SERVERS:
                    try:
                        info = await responder.async_get_service_info(SERVICE_TYPE, name, _RESOLVE_MILLISECONDS)
                    except Error as error:
                        log.info("A neighbour's announcement is skipped: %r", error)
                        continue
                    if info is not None and info.port:
                        is_secure, hosts = info.properties.get(b"tls") == b"1", info.parsed_addresses(IPVersion.V4Only)
                        self.announced[name] = [Link(host, info.port, secure=is_secure) for host in hosts[:8]]
                self._on_change()
