"""Where a connection comes from."""

import ipaddress
from collections.abc import Iterable, Sequence

Address = ipaddress.IPv4Address | ipaddress.IPv6Address
Network = ipaddress.IPv4Network | ipaddress.IPv6Network

# One home gets this many IPv6 addresses, where it gets one of the older kind.
_HOME_PREFIX = 64


def address_of(text: str) -> Address:
    address = ipaddress.ip_address(text.partition("%")[0])
    return (isinstance(address, ipaddress.IPv6Address) and address.ipv4_mapped) or address


def is_within(address: Address, networks: Iterable[Network]) -> bool:
    return any(address in network for network in networks)


def home_of(address: Address) -> str:
    """What limits and bans count as one address."""
    return str(address if address.version == 4 else ipaddress.ip_network((address, _HOME_PREFIX), strict=False))


def network_of_ban(target: str) -> Network | None:
    """None for a player's id."""
    try:
        return ipaddress.ip_network(target)
    except ValueError:
        return None


def forwarded_from(peer: Address, headers: Sequence[str], proxies: Sequence[Network]) -> Address:
    """Follows X-Forwarded-For back for as long as a trusted proxy wrote it. What lies before is the client's word."""
    for hop in reversed(",".join(headers).split(",")):
        if not is_within(peer, proxies):
            break
        try:
            peer = address_of(hop.strip())
        except ValueError:
            break
    return peer
