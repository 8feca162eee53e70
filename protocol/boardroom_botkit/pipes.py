"""How a process talks to a child of its own: msgpack on the standard streams, each message behind its length."""

import os
import struct
import subprocess
import sys
from typing import IO, BinaryIO

from msgspec import Struct

from boardroom_protocol.codec import encode

LENGTH = struct.Struct(">I")
# Creation flags, which are 0 except on Windows.
NO_CONSOLE: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)
OWN_GROUP: int = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)


def framed(message: Struct) -> bytes:
    body = encode(message)
    return LENGTH.pack(len(body)) + body


def write(pipe: IO[bytes], message: Struct) -> None:
    pipe.write(framed(message))
    pipe.flush()


def read(pipe: IO[bytes]) -> bytes | None:
    """None when the other side has ended."""
    header = pipe.read(LENGTH.size)
    if len(header) < LENGTH.size:
        return None
    (length,) = LENGTH.unpack(header)
    return body if len(body := pipe.read(length)) == length else None


def take_standard_input() -> BinaryIO:
    """Under another descriptor, because on Windows a read that waits on the usual one keeps numpy from loading."""
    pipe = os.fdopen(os.dup(0), "rb")
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    return pipe


def take_standard_output() -> BinaryIO:
    """Whatever is printed from then on goes to standard error."""
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return pipe
