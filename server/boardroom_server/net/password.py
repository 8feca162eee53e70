"""The server's password. The database keeps a slow salted hash, so the games stay behind it however they are served."""

import asyncio
import hashlib
import hmac
import secrets
import unicodedata

from boardroom_server.store import Store
from boardroom_server.store.database import CannotOpen
from boardroom_server.store.migrations import PASSWORD

_METHOD = "scrypt"
# 16 MiB of memory. A hash names its own cost, so this can be raised.
_COST = (2**14, 8, 5)
_MOST_MEMORY = 2**27


class Password:
    """`host_key` is as good as the password while this server runs. It is for the window of the folder's owner."""

    def __init__(self, stored: str, text: str | None = None) -> None:
        self.host_key = secrets.token_urlsafe(32)
        self.is_remembered = text is None
        self._stored = stored
        self._digest = None if text is None else _digest(text)

    def is_host_key(self, given: str) -> bool:
        return hmac.compare_digest(_digest(given), _digest(self.host_key))

    @property
    def is_slow(self) -> bool:
        """Until somebody has given the right one."""
        return self._digest is None

    async def matches(self, given: str) -> bool:
        if self._digest is None and await asyncio.to_thread(_fits, given, self._stored):
            self._digest = _digest(given)
        return self._digest is not None and hmac.compare_digest(_digest(given), self._digest)


async def settle_password(store: Store, given: str | None, *, is_lifted: bool) -> Password | None:
    """The one that is given replaces the stored one. An empty one says nothing."""
    stored = await store.value(PASSWORD) or ""
    if is_lifted:
        if stored:
            await store.set_value(PASSWORD, "")
        return None
    if given:
        if not _is_readable(stored) or not await asyncio.to_thread(_fits, given, stored):
            await store.set_value(PASSWORD, stored := await asyncio.to_thread(_new_hash, given))
        return Password(stored, given)
    if stored and not _is_readable(stored):
        raise CannotOpen("The stored password is damaged. Set it again with --password, or give --no-password.")
    return Password(stored) if stored else None


def _new_hash(text: str) -> str:
    salt = secrets.token_bytes(16)
    return "$".join([_METHOD, *map(str, _COST), salt.hex(), _scrypt(text, salt, *_COST).hex()])


def _parts(stored: str) -> tuple[bytes, bytes, list[int]]:
    _, n, r, p, salt, key = stored.split("$")
    return bytes.fromhex(key), bytes.fromhex(salt), [int(n), int(r), int(p)]


def _is_readable(stored: str) -> bool:
    try:
        _, _, (n, r, p) = _parts(stored)
    except ValueError:
        return False
    return n > 1 and n.bit_count() == 1 and r > 0 and p > 0 and 128 * r * (n + p + 2) <= _MOST_MEMORY


def _fits(text: str, stored: str) -> bool:
    key, salt, cost = _parts(stored)
    return hmac.compare_digest(_scrypt(text, salt, *cost), key)


def _scrypt(text: str, salt: bytes, n: int, r: int, p: int) -> bytes:
    return hashlib.scrypt(_digest(text), salt=salt, n=n, r=r, p=p, maxmem=_MOST_MEMORY, dklen=32)


def _digest(password: str) -> bytes:
    """Keyboards differ in how they compose an accent, and a pasted password often brings a space."""
    return hashlib.sha256(unicodedata.normalize("NFKC", password).strip().encode(errors="replace")).digest()
