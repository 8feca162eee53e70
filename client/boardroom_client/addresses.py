"""The addresses at which friends may reach this computer."""

import ipaddress
from collections.abc import Iterable

import ifaddr

_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "virtual",
    "hyper-v",
    "vmware",
    "bridge",
    "cni",
)
_HOME_NETWORK = ipaddress.ip_network("192.168.0.0/16")


def own_addresses() -> list[str]:
    """The likeliest first. They are listed, not probed, so this works without the internet."""
    return ranked(
        (adapter.nice_name, entry.ip)
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    )


def ranked(adapters: Iterable[tuple[str, str]]) -> list[str]:
    def doubt(adapter: tuple[str, str]) -> tuple[bool, ...]:
        name, address = adapter[0].lower(), ipaddress.ip_address(adapter[1])
        is_virtual = any(word in name for word in _VIRTUAL)
        return address.is_link_local, is_virtual, not address.is_private, address not in _HOME_NETWORK

    usable = (adapter for adapter in adapters if not ipaddress.ip_address(adapter[1]).is_loopback)
    return list(dict.fromkeys(address for _, address in sorted(usable, key=doubt)))
