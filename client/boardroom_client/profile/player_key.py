"""How a player's secrets move to another computer."""

import base64
import re
import zlib
from functools import partial

import msgspec
from msgspec import Struct

from boardroom_client.profile.profile import Identity, Profile
from boardroom_protocol.text import MAX_NAME_LENGTH, plain
from boardroom_protocol.words import _

KEY_PREFIX = "boardroom-key:"
_KEY_FORMAT = 1
_KEY_IN_TEXT = re.compile(rf"{KEY_PREFIX}(\d{{1,9}}):([\w\s=-]*)", re.IGNORECASE | re.ASCII)
_LARGEST_KEY = 1024 * 1024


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
            raise BadKey(
                _(
                    "It has format {given}, and this release reads up to {most}. Update Boardroom.",
                    given=found[1],
                    most=_KEY_FORMAT,
                )
            )
        try:
            unpacker = zlib.decompressobj()
            unpacked = unpacker.decompress(base64.urlsafe_b64decode(found[2] if found else ""), _LARGEST_KEY)
            if unpacker.eof:
                return msgspec.json.decode(unpacked, type=cls)
        except (ValueError, zlib.error, RecursionError):
            pass
        raise BadKey(_("It is damaged or cut short. Copy all of it again on the other computer."))

    def adopt(self, profile: Profile) -> None:
        profile.change_settings(name=plain(self.name[:MAX_NAME_LENGTH]), flag=self.flag)
        for server, identity in self.servers.items():
            profile.change_identity(server, partial(_adopted, identity))


def _adopted(new: Identity, old: Identity) -> Identity:
    return new if new.token else old
