"""What passes between a bot's process and its owner: msgpack, each message behind its length."""

import struct
from typing import IO, Any

from msgspec import Struct

from boardroom_protocol.codec import encode

_LENGTH = struct.Struct(">I")


class Question(Struct, frozen=True):
    """`attachments` comes only when it has changed."""

    game: str
    view: Any
    attachments: dict[str, bytes] | None
    seed: int


class Prod(Struct, frozen=True):
    """The reply has the traceback of where a late bot is."""


class Reply(Struct, frozen=True):
    """`fault` is one line, and `traceback` the whole story."""

    intent: Any = None
    fault: str | None = None
    traceback: str = ""


def write(pipe: IO[bytes], message: Struct) -> None:
    body = encode(message)
    pipe.write(_LENGTH.pack(len(body)) + body)
    pipe.flush()


def read(pipe: IO[bytes]) -> bytes | None:
    """None when the other side has ended."""
    header = pipe.read(_LENGTH.size)
    if len(header) < _LENGTH.size:
        return None
    (length,) = _LENGTH.unpack(header)
    return body if len(body := pipe.read(length)) == length else None
