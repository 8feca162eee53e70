"""The names under which a browser may reach this server.

Without this check, a stranger's site could point its own name at a player's computer, and talk to the server there.
"""

import ipaddress
import socket
from contextlib import suppress
from urllib.parse import urlsplit

from boardroom_protocol.links import Link

_USUAL_PORTS = {"http": 80, "https": 443}


class OwnNames:
    """`public` are the addresses that lead here through a proxy or a tunnel, and `typed` a window's own."""

    def __init__(self, server_id: str) -> None:
        computer = socket.gethostname().partition(".")[0].lower()
        self._local = {"localhost", f"{computer}.local", f"boardroom-{server_id}.local"}
        self.public: list[Link] = []
        self.typed: list[Link] = []

    def has(self, host: str) -> bool:
        """`host` is a request's Host header."""
        name, _ = _name_and_port(f"http://{host}")
        with suppress(ValueError):
            return bool(ipaddress.ip_address(name))
        return name in self._local or any(name == _ascii(link.host) for link in self.public + self.typed)

    def is_own_page(self, origin: str, host: str) -> bool:
        """A proxy may put its own target into `host`, so a public address counts as an origin whatever that says."""
        scheme, place = origin.partition("://")[0], _name_and_port(origin)
        is_public = any(
            (place, scheme == "https") == ((_ascii(at.host), at.port), at.secure) for at in self.public + self.typed
        )
        return (
            scheme in _USUAL_PORTS and self.has(host) and (is_public or place == _name_and_port(f"{scheme}://{host}"))
        )


def _name_and_port(url: str) -> tuple[str, int | None]:
    try:
        parts = urlsplit(url)
        return (parts.hostname or "").rstrip("."), parts.port or _USUAL_PORTS.get(parts.scheme)
    except ValueError:
        return "", None


def _ascii(name: str) -> str:
    """As a browser sends it."""
    return name.rstrip(".").encode("idna").decode().lower()
