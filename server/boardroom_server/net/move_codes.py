"""Short codes that take a player to another device. The database has them, so that any node can answer one."""

import asyncio
import hashlib
import secrets
import time

import msgspec

from boardroom_protocol import messages
from boardroom_protocol.answers import MoveCode, MovedPlayer
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.terms import MINUTE
from boardroom_server.limits import TokenBuckets
from boardroom_server.store import Store

LIFETIME = 10 * MINUTE
# Crockford's base 32, which has no letters that look like digits. Ten of them make 50 bits.
_LETTERS, _LENGTH = "0123456789ABCDEFGHJKMNPQRSTVWXYZ", 10
_AS_MEANT = str.maketrans("OIL", "011", "- ")
_CODES_IN_TEN_MINUTES = 100


class MoveCodes:
    """The database never holds a token in the clear, so each is stored under a pad that only its code yields."""

    def __init__(self, store: Store, wrong_in_ten_minutes: int) -> None:
        self._store = store
        self._guesses = TokenBuckets(wrong_in_ten_minutes, 10 * MINUTE)
        self._made = TokenBuckets(_CODES_IN_TEN_MINUTES, 10 * MINUTE)
        self._one_at_a_time = asyncio.Lock()

    async def make(self, home: str, moved: MovedPlayer) -> MoveCode:
        """It replaces the player's last one."""
        if not self._made[home].take():
            raise Refusal(Code.RATE_LIMITED, messages.CODES_TOO_OFTEN())
        code = "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))
        async with self._one_at_a_time:
            digest, key = await asyncio.to_thread(self._derive, code)
        sealed = _padded(msgspec.json.encode(moved), key)
        await self._store.moves.put(moved.player, digest, sealed, time.time() + LIFETIME)
        return MoveCode(f"{code[:5]}-{code[5:]}", LIFETIME)

    async def redeem(self, code: str, home: str) -> MovedPlayer:
        if not self._guesses[home].take():
            raise Refusal(Code.RATE_LIMITED, messages.TOO_MANY_CODES())
        async with self._one_at_a_time:
            digest, key = await asyncio.to_thread(self._derive, code.strip().upper().translate(_AS_MEANT))
            sealed = await self._store.moves.take(digest)
        if sealed is None:
            raise Refusal(Code.BAD_CODE, messages.WRONG_CODE())
        self._guesses[home].charge(-1)
        return msgspec.json.decode(_padded(sealed, key), type=MovedPlayer)

    def _derive(self, code: str) -> tuple[str, bytes]:
        """Slow, so that nobody can try every code against a backup."""
        both = hashlib.scrypt(code.encode(errors="replace"), salt=self._store.server_id.encode(), n=2**12, r=8, p=1)
        return both[:32].hex(), both[32:]


def _padded(data: bytes, key: bytes) -> bytes:
    return bytes(a ^ b for a, b in zip(data, hashlib.shake_256(key).digest(len(data)), strict=True))
