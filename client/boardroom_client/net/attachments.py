"""Files that tables use, such as maps, fetched in pieces, and kept by their digest so that it happens only once."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from boardroom_client.net.connection import Connection, new_id
from boardroom_client.net.dialling import CannotConnect
from boardroom_protocol.requests import GetAttachment
from boardroom_protocol.words import _

_MOST_FILES = 50
_LARGEST = 32 * 1024 * 1024


def _has_digest(data: bytes, digest: str) -> bool:
    return hashlib.sha256(data).hexdigest() == digest


async def download(connection: Connection, table: str, digest: str) -> bytes:
    data = b""
    while True:
        piece = (await connection.request(GetAttachment(new_id(), table, digest, len(data)))).piece
        if piece is None or not piece.data or piece.size > _LARGEST:
            break
        data += piece.data
        if len(data) >= piece.size:
            break
    if not _has_digest(data, digest):
        raise CannotConnect(_("A file came damaged from the server. Try again."))
    return data


class AttachmentCache:
    """Nothing is lost if it fails, so it never says so."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    async def fetch(self, connection: Connection, table: str, digest: str) -> bytes:
        if (data := self._get(digest)) is None:
            self._put(data := await download(connection, table, digest))
        return data

    def _get(self, digest: str) -> bytes | None:
        with suppress(OSError):
            # Looked up, not joined: the digest is the server's text.
            for path in self._folder.iterdir():
                if path.name == digest and _has_digest(data := path.read_bytes(), digest):
                    path.touch()
                    return data
        return None

    def _put(self, data: bytes) -> None:
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            (self._folder / hashlib.sha256(data).hexdigest()).write_bytes(data)
            for path in sorted(self._folder.iterdir(), key=os.path.getmtime)[:-_MOST_FILES]:
                path.unlink()
