"""The window's side of the tunnel. The server owns it, so that it goes on with a server that is kept."""

import secrets
import time
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from boardroom_client.hosting.own_server import OwnServer
from boardroom_client.profile.profile import Profile
from boardroom_protocol.files import replace_file
from boardroom_protocol.links import BadLink, Link, parse_link
from boardroom_protocol.local import TUNNEL_FILE, WISHES_FILE, TunnelStatus, Wishes, read_note
from boardroom_protocol.words import _

_LOOK_SECONDS = 0.5


class Tunnel:
    def __init__(self, profile: Profile, own_server: OwnServer) -> None:
        self._profile, self._own_server = profile, own_server
        self._looked_at = -_LOOK_SECONDS
        self.status = TunnelStatus()
        self.news: tuple[str, str] | None = None
        """A title and a text that the host has yet to be told."""

    @property
    def link(self) -> Link | None:
        with suppress(BadLink):
            return parse_link(self.status.address) if self.status.state == "open" else None
        return None

    def open(self) -> None:
        self.status = TunnelStatus(secrets.token_hex(8), "opening")
        self._wish(tunnel=self.status.wish)

    def close(self) -> None:
        self.status = TunnelStatus()
        self._wish(tunnel="")

    def follow(self) -> bool:
        """Returns whether its status has changed. It also tells the server of an address that the host has typed."""
        if self._own_server.port_for_guests is None or time.monotonic() < self._looked_at + _LOOK_SECONDS:
            return False
        self._looked_at, before = time.monotonic(), self.status
        wish = self._wish(address=self._profile.settings.typed_address).tunnel
        status = read_note(self._own_server.folder / TUNNEL_FILE, TunnelStatus)
        self.status = status if status.wish == wish else TunnelStatus(wish, "opening" if wish else "ended")
        if before.state == "opening" and self.link is not None:
            self._profile.change_settings(guest_address=self.link.host)
        elif wish and before.state != "ended" and self.status.state == "ended":
            self.news = self._ending(was_open=before.state == "open")
        return self.status != before

    def _wish(self, **changes: str) -> Wishes:
        path = self._own_server.folder / WISHES_FILE
        old = read_note(path, Wishes)
        if (new := replace(old, **changes)) != old:
            try:
                replace_file(path, msgspec.json.encode(new))
            except OSError as error:
                self.news = (_("A problem with your files"), str(error)) if "tunnel" in changes else self.news
        return new

    def _ending(self, *, was_open: bool) -> tuple[str, str]:
        if was_open:
            return _("The tunnel has dropped"), _(
                "Its link no longer works, and every game is saved. Open a new tunnel under Invite friends, and send "
                "the new link. Guests in a browser then ask you for their seats back."
            )
        return _("The tunnel could not be opened"), _(
            "Check this computer’s connection to the internet, and try again. The file {path} may say more.",
            path=self._profile.folder / "server.log",
        )
