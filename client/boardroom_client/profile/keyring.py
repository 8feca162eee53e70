"""Which of the player's secrets may go to which address."""

from pathlib import Path

from msgspec.structs import replace

from boardroom_client.net.dialling import CannotConnect, NeedsPassword
from boardroom_client.profile.profile import Profile
from boardroom_protocol import local
from boardroom_protocol.answers import Welcome
from boardroom_protocol.links import Link
from boardroom_protocol.text import MAX_NAME_LENGTH, plain
from boardroom_protocol.words import _


class NewAddress(CannotConnect):
    """Anyone can claim a server's id, so its token goes to a new address only if the player agrees."""

    def __init__(self, server: str, link: Link) -> None:
        super().__init__(
            _(
                "A server that you have played on says it is now at {address}. "
                "Go on only if this link comes from its host: whoever runs that address can then play as you.",
                address=link.address,
            )
        )
        self.server = server
        self.link = link


class ProfileKeyring:
    """The server that this window started is trusted on whatever port it got."""

    def __init__(self, profile: Profile, *, is_own_server: bool) -> None:
        self._profile = profile
        self._is_own_server = is_own_server

    def secrets_for(self, server: str, link: Link) -> tuple[str | None, str | None]:
        identity = self._profile.identity(server)
        key = host_key(self._profile) if self._is_own_server else None
        if identity is None:
            return None, key
        if not self._is_own_server and link.url not in identity.addresses:
            raise NewAddress(server, link)
        return identity.token or None, key or identity.password or None

    def keep(self, link: Link, welcome: Welcome) -> None:
        address, name = None if self._is_own_server else link.url, plain(welcome.name[:MAX_NAME_LENGTH])
        self._profile.keep_token(welcome.server, welcome.token, address, name)


def host_key(profile: Profile) -> str | None:
    """What lets this window into its own server without the password. None if that has no password."""
    try:
        return (own_server_folder(profile) / local.HOST_KEY_FILE).read_text("ascii")
    except (OSError, ValueError):
        return None


def own_server_folder(profile: Profile) -> Path:
    return profile.folder / "server"


def approve(profile: Profile, moved: NewAddress) -> None:
    profile.change_identity(moved.server, lambda old: old.at(moved.link.url))


def keep_password(profile: Profile, asked: NeedsPassword, password: str) -> None:
    profile.change_identity(asked.server, lambda old: replace(old.at(asked.link.url), password=password))


def retire_token(profile: Profile, server: str) -> None:
    profile.change_identity(server, lambda old: replace(old, token=""))
