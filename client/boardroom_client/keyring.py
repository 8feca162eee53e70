"""Which of the player's secrets may go to which address, and how they move to another computer."""

import base64
import re
import zlib
from functools import partial

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from boardroom_client.dialling import CannotConnect, NeedsPassword
from boardroom_client.profile import Identity, Profile
from boardroom_protocol.answers import Welcome
from boardroom_protocol.links import Link
from boardroom_protocol.text import MAX_NAME_LENGTH, plain

KEY_PREFIX = "boardroom-key:"
_KEY_FORMAT = 1
_KEY_IN_TEXT = re.compile(rf"{KEY_PREFIX}(\d{{1,9}}):([\w\s=-]*)", re.IGNORECASE | re.ASCII)
_LARGEST_KEY = 1024 * 1024


class NewAddress(CannotConnect):
    """Anyone can claim a server's id, so its token goes to a new address only if the player agrees."""

    def __init__(self, server: str, link: Link) -> None:
        super().__init__(
            f"A server that you have played on says it is now at {link.address}. "
            "Go on only if this link comes from its host: whoever runs that address can then play as you."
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
        if identity is None:
            return None, None
        if not self._is_own_server and link.url not in identity.addresses:
            raise NewAddress(server, link)
        return identity.token or None, identity.password or None

    def keep(self, link: Link, welcome: Welcome) -> None:
        address, name = None if self._is_own_server else link.url, plain(welcome.name[:MAX_NAME_LENGTH])
        self._profile.keep_token(welcome.server, welcome.token, address, name)


def approve(profile: Profile, moved: NewAddress) -> None:
    profile.change_identity(moved.server, lambda old: old.at(moved.link.url))


def keep_password(profile: Profile, asked: NeedsPassword, password: str) -> None:
    profile.change_identity(asked.server, lambda old: replace(old.at(asked.link.url), password=password))


def retire_token(profile: Profile, server: str) -> None:
    profile.change_identity(server, lambda old: replace(old, token=""))


class BadKey(ValueError):
    pass


class PlayerKey(Struct, frozen=True):
    """All that makes a player, as one line of text."""

    name: str
    flag: str
    servers: dict[str, Identity]

    @classmethod
    def of(cls, profile: Profile) -> "PlayerKey":
        return cls(profile.settings.name, profile.settings.flag, dict(profile.identities))

    def __str__(self) -> str:
        packed = zlib.compress(msgspec.json.encode(self))
        return f"{KEY_PREFIX}{_KEY_FORMAT}:{base64.urlsafe_b64encode(packed).decode()}."

    @classmethod
    def read(cls, text: str) -> "PlayerKey":
        """Mail and chat programs may have wrapped it, or put words around it."""
        found = _KEY_IN_TEXT.search(text)
        if found and int(found[1]) > _KEY_FORMAT:
            raise BadKey(f"It has format {found[1]}, and this release reads up to {_KEY_FORMAT}. Update Boardroom.")
        try:
            unpacker = zlib.decompressobj()
            unpacked = unpacker.decompress(base64.urlsafe_b64decode(found[2] if found else ""), _LARGEST_KEY)
            if unpacker.eof:
                return msgspec.json.decode(unpacked, type=cls)
        except (ValueError, zlib.error, RecursionError):
            pass
        raise BadKey("It is damaged or cut short. Copy all of it again on the other computer.")

    def adopt(self, profile: Profile) -> None:
        profile.change_settings(name=plain(self.name[:MAX_NAME_LENGTH]), flag=self.flag)
        for server, identity in self.servers.items():
            profile.change_identity(server, partial(_adopted, identity))


def _adopted(new: Identity, old: Identity) -> Identity:
    return new if new.token else old
