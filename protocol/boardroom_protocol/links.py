"""Links to tables: boardroom://HOST:PORT/TABLE?server=ID."""

import ipaddress
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import parse_qs, urlsplit

from boardroom_protocol import DEFAULT_PORT
from boardroom_protocol.text import quoted
from boardroom_protocol.words import _

# What servers announce themselves as on their network, by DNS-SD.
SERVICE_TYPE = "_boardroom._tcp.local."
ID_PATTERN = re.compile(r"[A-Za-z0-9_-]{1,64}")
_HOST_PATTERN = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-f:.]*:[0-9a-f.]*")
_LINK_IN_TEXT = re.compile(r"boardrooms?://[^\s<>\"'`]*", re.IGNORECASE)


class BadLink(ValueError):
    pass


@dataclass(frozen=True)
class Link:
    host: str
    port: int
    table: str | None = None
    server: str | None = None
    secure: bool = False

    @property
    def address(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def url(self) -> str:
        return f"{'wss' if self.secure else 'ws'}://{self.address}"

    def __str__(self) -> str:
        query = f"?server={self.server}" if self.server else ""
        return f"{'boardrooms' if self.secure else 'boardroom'}://{self.address}/{self.table or ''}{query}"


def parse_link(text: str) -> Link:
    """Finds the link in pasted text, which often comes with a greeting, brackets or a full stop."""
    found = _LINK_IN_TEXT.search(text)
    if found is None:
        raise _damaged(_("That is not a Boardroom link: those begin with {scheme}.", scheme="boardroom://"))
    try:
        parts = urlsplit(found.group().rstrip(".,;!)”’»*"))
        port = parts.port
    except ValueError:
        raise _damaged(_("The address or port in that link is damaged.")) from None
    if not parts.hostname or not _HOST_PATTERN.fullmatch(parts.hostname) or port == 0:
        raise _damaged(_("That link names no proper address."))
    table = parts.path.strip("/") or None
    server = parse_qs(parts.query).get("server", [None])[0]
    for name in filter(None, (table, server)):
        if not ID_PATTERN.fullmatch(name):
            raise _damaged(_("The part {given} of that link is damaged.", given=quoted(name)))
    secure = parts.scheme == "boardrooms"
    return Link(parts.hostname, port or (443 if secure else DEFAULT_PORT), table, server, secure)


def parse_address(text: str, usual_port: int = DEFAULT_PORT) -> Link:
    """A server as people write it: a name or an IP address, perhaps with a port or some scheme."""
    scheme, rest = text.strip().rpartition("://")[::2]
    with suppress(ValueError):
        rest = f"[{ipaddress.IPv6Address(rest)}]"
    is_secure = scheme.lower() in ("boardrooms", "wss", "https")
    try:
        if scheme.lower() in ("", "boardroom", "ws", "http") or is_secure:
            link = parse_link(f"boardroom{'s' * is_secure}://{rest}")
            if link.table is None and len(rest.split()) == 1:
                has_port = urlsplit(f"//{rest}").port is not None
                return link if has_port or is_secure else replace(link, port=usual_port)
    except ValueError:
        pass
    examples = ["games.example.org", f"192.168.1.20:{usual_port}"]
    raise BadLink(_("{given} is not an address like {choices}.", given=quoted(text), choices=examples))


def _damaged(cause: str) -> BadLink:
    return BadLink(cause + " " + _("Ask your friend to press Copy link, and paste all of it."))
