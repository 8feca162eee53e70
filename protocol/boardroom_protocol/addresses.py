"""The addresses at which friends may reach this computer."""

import ipaddress
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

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
_VPN = ("tailscale", "wireguard", "wg", "tun", "tap", "zerotier", "zt", "hamachi", "ham0", "vpn")
_TAILSCALE = ipaddress.ip_network("100.64.0.0/10")
_HOME_NETWORK = ipaddress.ip_network("192.168.0.0/16")


class Reach(Enum):
    """Who can use an address."""

    THIS_COMPUTER = auto()
    NETWORK = auto()
    VPN = auto()
    INTERNET = auto()


@dataclass(frozen=True)
class OwnAddress:
    interface: ipaddress.IPv4Interface
    reach: Reach

    @property
    def host(self) -> str:
        return str(self.interface.ip)


def reach_of(host: str) -> Reach:
    """As far as the address alone tells."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        if host.endswith(".ts.net"):
            return Reach.VPN
        is_local = "." not in host or host.endswith((".local", ".lan", ".home.arpa"))
        return Reach.THIS_COMPUTER if host == "localhost" else Reach.NETWORK if is_local else Reach.INTERNET
    if address.is_loopback:
        return Reach.THIS_COMPUTER
    return Reach.VPN if address in _TAILSCALE else Reach.INTERNET if address.is_global else Reach.NETWORK


def own_addresses() -> list[OwnAddress]:
    """The likeliest first. They are listed, not probed, so this works without the internet."""
    return ranked(
        (adapter.nice_name, f"{entry.ip}/{entry.network_prefix}")
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    )


def ranked(adapters: Iterable[tuple[str, str]]) -> list[OwnAddress]:
    doubts: dict[OwnAddress, tuple[bool, ...]] = {}
    for name, text in adapters:
        name, interface = name.lower(), ipaddress.IPv4Interface(text)
        reach = Reach.VPN if any(word in name for word in _VPN) else reach_of(str(interface.ip))
        if not interface.is_loopback:
            is_virtual, is_home = any(word in name for word in _VIRTUAL), interface.ip in _HOME_NETWORK
            doubt = (interface.is_link_local, is_virtual, reach is not Reach.NETWORK, not is_home)
            doubts[OwnAddress(interface, reach)] = doubt
    return sorted(doubts, key=doubts.__getitem__)
