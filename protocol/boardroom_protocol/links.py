"""Links to tables: http://HOST:PORT/#TABLE, which a browser opens too, and boardroom://HOST:PORT/TABLE?server=ID."""

import ipaddress
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import parse_qs, urlsplit

from boardroom_protocol import DEFAULT_PORT
from boardroom_protocol.formats import sentences
from boardroom_protocol.text import quoted
from boardroom_protocol.words import _

# What servers announce themselves as on their network, by DNS-SD.
SERVICE_TYPE = "_boardroom._tcp.local."
ID_PATTERN = re.compile(r"[A-Za-z0-9_-]{1,64}")
_HOST_PATTERN = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-f:.]*:[0-9a-f.]*")
_LINK_IN_TEXT = re.compile(r"boardrooms?://[^\s<>\"'`]*", re.IGNORECASE)
_ENDING = ".,;!)”’»*"
# The page is at the root, so other links in the same text are passed over. Some chat programs add a query.
_WEB_LINK_IN_TEXT = re.compile(
    rf"https?://[^\s<>\"'`/?#]++/?+(\?[^\s<>\"'`#]*+)?+(#[^\s<>\"'`]*+)?+(?![^\s<>\"'`{_ENDING}])", re.IGNORECASE
)
_MOVE = "move="


class BadLink(ValueError):
    pass


@dataclass(frozen=True)
class Link:
    """One with a `move_code` takes a player to this device."""

    host: str
    port: int
    table: str | None = None
    server: str | None = None
    secure: bool = False
    move_code: str | None = None

    @property
    def address(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def url(self) -> str:
        return f"{'wss' if self.secure else 'ws'}://{self.address}"

    @property
    def web(self) -> str:
        """The secrets are in the fragment, which a browser sends to nobody."""
        start = f"https://{self.address.removesuffix(':443')}" if self.secure else f"http://{self.address}"
        fragment = _MOVE + self.move_code if self.move_code else self.table
        return f"{start}/#{fragment}" if fragment else f"{start}/"

    def __str__(self) -> str:
        query = f"?server={self.server}" if self.server else ""
        return f"{'boardrooms' if self.secure else 'boardroom'}://{self.address}/{self.table or ''}{query}"


def parse_link(text: str) -> Link:
    """Finds the link in pasted text, which often comes with a greeting, brackets or a full stop."""
    web_links = sorted(_WEB_LINK_IN_TEXT.finditer(text), key=lambda link: link[2] is None)
    found = _LINK_IN_TEXT.search(text) or next(iter(web_links), None)
    if found is None:
        raise _damaged(
            _("That is not a Boardroom link: those look like {link}.", link="http://192.168.1.20:7474/#4f2a")
        )
    try:
        parts = urlsplit(found.group().rstrip(_ENDING))
        port = parts.port
    except ValueError:
        raise _damaged(_("The address or port in that link is damaged.")) from None
    if not parts.hostname or not _HOST_PATTERN.fullmatch(parts.hostname) or port == 0:
        raise _damaged(_("That link names no proper address."))
    table, server, code = parts.path.strip("/") or None, parse_qs(parts.query).get("server", [None])[0], None
    if is_web := parts.scheme.startswith("http"):
        code = parts.fragment.removeprefix(_MOVE) if parts.fragment.startswith(_MOVE) else None
        table = None if code else parts.fragment or None
    for name in filter(None, (table, server, code)):
        if not ID_PATTERN.fullmatch(name):
            raise _damaged(_("The part {given} of that link is damaged.", given=quoted(name)))
    secure = parts.scheme.endswith("s")
    return Link(
        parts.hostname, port or (443 if secure else 80 if is_web else DEFAULT_PORT), table, server, secure, code
    )


def parse_address(text: str, usual_port: int = DEFAULT_PORT) -> Link:
    """A server as people write it: a name or an IP address, perhaps with a port or some scheme."""
    scheme, rest = text.strip().rpartition("://")[::2]
    with suppress(ValueError):
        rest = f"[{ipaddress.IPv6Address(rest)}]"
    is_secure = scheme.lower() in ("boardrooms", "wss", "https")
    try:
        if scheme.lower() in ("", "boardroom", "ws", "http") or is_secure:
            link = parse_link(f"boardroom{'s' * is_secure}://{rest}")
            if link.table is None and "#" not in rest and len(rest.split()) == 1:
                has_port = urlsplit(f"//{rest}").port is not None
                return link if has_port or is_secure else replace(link, port=usual_port)
    except ValueError:
        pass
    examples = ["games.example.org", f"192.168.1.20:{usual_port}"]
    raise BadLink(_("{given} is not an address like {choices}.", given=quoted(text), choices=examples))


def _damaged(cause: str) -> BadLink:
    return BadLink(sentences(cause, _("Ask your friend to press Copy link, and paste all of it.")))
