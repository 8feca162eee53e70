"""Packs a saved game a step at a time, so that a long one never holds up the server."""

import hashlib
import zlib

import msgspec

from boardroom_server.saved.shapes import (
    LONGEST_LINE,
    MEGABYTE,
    MOST_BYTES,
    MOST_STEPS,
    MOST_UNPACKED_BYTES,
    Header,
    Step,
    Trailer,
)

GZIP = 16 + zlib.MAX_WBITS


class Writer:
    def __init__(self, header: Header) -> None:
        self._packer = zlib.compressobj(wbits=GZIP)
        self._digest = hashlib.sha256()
        self._packed = bytearray()
        self._lines = self._size = self._longest = 0
        self.add(header)

    @property
    def is_too_large(self) -> bool:
        """For the reader. A megabyte is kept for what the packer still holds."""
        return (
            self._lines > MOST_STEPS
            or self._longest > LONGEST_LINE
            or self._size + MEGABYTE > MOST_UNPACKED_BYTES
            or len(self._packed) + MEGABYTE > MOST_BYTES
        )

    def add(self, line: Header | Step | Trailer) -> None:
        text = msgspec.json.encode(line) + b"\n"
        self._lines, self._size = self._lines + 1, self._size + len(text)
        self._longest = max(self._longest, len(text))
        self._digest.update(text)
        self._packed += self._packer.compress(text)

    def finish(self) -> bytes:
        self.add(Trailer(self._digest.hexdigest()))
        return bytes(self._packed + self._packer.flush())
