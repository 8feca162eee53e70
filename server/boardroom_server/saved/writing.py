"""Packs a saved game a step at a time, so that a long one never holds up the server."""

import hashlib
import zlib

import msgspec

from boardroom_server.saved.shapes import Header, Step, Trailer

GZIP = 16 + zlib.MAX_WBITS


class Writer:
    def __init__(self, header: Header) -> None:
        self._packer = zlib.compressobj(wbits=GZIP)
        self._digest = hashlib.sha256()
        self._packed = bytearray()
        self.add(header)

    def add(self, line: Header | Step | Trailer) -> None:
        text = msgspec.json.encode(line) + b"\n"
        self._digest.update(text)
        self._packed += self._packer.compress(text)

    def finish(self) -> bytes:
        self.add(Trailer(self._digest.hexdigest()))
        return bytes(self._packed + self._packer.flush())
