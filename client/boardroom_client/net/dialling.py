"""Opening a socket to a server, and what can go wrong on the way. It imports no pygame."""

import asyncio
import os
import ssl
from contextlib import suppress
from typing import Any

import truststore
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from boardroom_protocol import codec
from boardroom_protocol.addresses import Reach, reach_of
from boardroom_protocol.answers import Identified, Lobby, Refused
from boardroom_protocol.links import ID_PATTERN, Link
from boardroom_protocol.refusals import Refusal
from boardroom_protocol.requests import Identify, Peek
from boardroom_protocol.text import readable
from boardroom_protocol.words import Text, _

OPEN_SECONDS = 8.0
_PING_SECONDS = 10.0
_PEEK_SECONDS = 4.0
_NEXT_ADDRESS_SECONDS = 0.25


class CannotConnect(Exception):
    """Trying again at once would not help. The message tells the player what to do."""


class Unreachable(CannotConnect):
    """Nothing of Boardroom answered."""


class Dismissal(CannotConnect):
    """The table has closed, or its creator has removed the player."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message)
        self.code = code


class UnknownToken(CannotConnect):
    def __init__(self, server: str) -> None:
        super().__init__(
            _(
                "This server no longer knows you, perhaps because its host restored a backup. "
                "You can go on as a new player, without your old seats."
            )
        )
        self.server = server


class NeedsPassword(CannotConnect):
    def __init__(self, message: str, server: str, link: Link) -> None:
        super().__init__(message)
        self.server = server
        self.link = link


def dial(link: Link) -> connect:
    options: dict[str, Any] = {"ssl": _authorities()} if link.secure else {}
    # A script may run on uvloop, which does not know this option.
    if isinstance(asyncio.get_running_loop(), asyncio.BaseEventLoop):
        options["happy_eyeballs_delay"] = _NEXT_ADDRESS_SECONDS
    return connect(
        link.url,
        proxy=None if reach_of(link.host) is not Reach.INTERNET else True,
        compression=None,
        max_size=codec.MAX_ANSWER_BYTES,
        open_timeout=OPEN_SECONDS,
        ping_interval=_PING_SECONDS,
        ping_timeout=_PING_SECONDS,
        close_timeout=1,
        **options,
    )


def _authorities() -> ssl.SSLContext:
    """python.org's Python for macOS has none, so ask the system. Only OpenSSL reads the variables."""
    if os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR"):
        return ssl.create_default_context()
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


async def peek(link: Link) -> Lobby | None:
    """None unless a Boardroom server answers there."""
    with suppress(OSError, ValueError, WebSocketException, Refusal):
        async with asyncio.timeout(_PEEK_SECONDS), dial(link) as websocket:
            await websocket.send(codec.encode(Peek()))
            answer = codec.read_answer(await websocket.recv())
            return answer if isinstance(answer, Lobby) else None
    return None


async def redeem(link: Link) -> Identified:
    """Uses the link's code up. Raises `CannotConnect`."""
    with suppress(OSError, ValueError, WebSocketException, Refusal):
        async with asyncio.timeout(OPEN_SECONDS), dial(link) as websocket:
            await websocket.send(codec.encode(Identify(move_code=link.move_code)))
            answer = codec.read_answer(await websocket.recv())
            if isinstance(answer, Refused):
                raise CannotConnect(readable(Text(answer.key, answer.args), answer.message))
            if isinstance(answer, Identified) and ID_PATTERN.fullmatch(answer.server):
                return answer
    raise Unreachable(_("No Boardroom server answers at {address}.", address=link.address))
