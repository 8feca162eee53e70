"""Files that tables use, such as maps, kept by their digest so that each is fetched only once."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

_MOST_FILES = 50


def has_digest(data: bytes, digest: str) -> bool:
    return hashlib.sha256(data).hexdigest() == digest


class AttachmentCache:
    """Nothing is lost if it fails, so it never says so."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, digest: str) -> bytes | None:
        with suppress(OSError):
            # Looked up, not joined: the digest is the server's text.
            for path in self._folder.iterdir():
                if path.name == digest and has_digest(data := path.read_bytes(), digest):
                    path.touch()
                    return data
        return None

    def put(self, data: bytes) -> None:
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            (self._folder / hashlib.sha256(data).hexdigest()).write_bytes(data)
            for path in sorted(self._folder.iterdir(), key=os.path.getmtime)[:-_MOST_FILES]:
                path.unlink()
