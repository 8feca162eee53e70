"""What passes between the server and a worker: msgpack, each message behind its length."""

import struct
from typing import Any

from msgspec import Struct

from boardroom_protocol.codec import encode

LENGTH = struct.Struct(">I")


class Question(Struct, frozen=True):
    """All that a bot is told. `seed` is for its whims, and has nothing to do with the table's dice."""

    game: str
    level: str
    seat: int
    view: Any
    attachments: dict[str, bytes]
    seed: int


class Envelope(Struct, frozen=True):
    """A question without its attachments, which go to each worker only once and are then named by digest."""

    question: Question
    digests: dict[str, str]
    new_files: dict[str, bytes]


class Reply(Struct, frozen=True):
    intent: Any = None
    fault: str | None = None


def framed(message: Struct) -> bytes:
    body = encode(message)
    return LENGTH.pack(len(body)) + body
