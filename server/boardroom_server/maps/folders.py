"""A map's files, on disk or in an archive. Nothing outside its folder can be named through these."""

import os
import stat
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from boardroom_server.maps.faults import MapError, Place

MEGABYTE = 1_000_000
MAX_TEXT_BYTES = 4 * MEGABYTE
MAX_PICTURE_BYTES = 50 * MEGABYTE
_LONGEST_FOLDED = 1000
_MOST_LISTED = 100_000

Parts = tuple[str, ...]
"""A file's path from the top of its folder."""


class Unreadable(MapError):
    """A map can do without a picture that is unreadable, but not with one that is past the limits."""


class Folder(ABC):
    name: str

    @abstractmethod
    def entries(self, inside: Parts) -> list[str]:
        """Nothing, if `inside` is not a folder."""

    @abstractmethod
    def read(self, file: Parts, most_bytes: int) -> bytes: ...

    def place(self, file: Parts) -> Place:
        return Place("/".join(file))

    def find(self, inside: Parts, path: str) -> Parts | None:
        """Whatever its case and spacing. Each step is taken from a listing, so none can lead up or out."""
        for step in path.replace("\\", "/").removeprefix("./").split("/"):
            entries = self.entries(inside)
            alike = [step] if step in entries else [entry for entry in entries if loose(entry) == loose(step)]
            if not alike:
                return None
            inside = (*inside, alike[0])
        return inside


class DiskFolder(Folder):
    def __init__(self, path: Path) -> None:
        self._root = Path(os.path.realpath(path))
        self.name = self._root.name

    def entries(self, inside: Parts) -> list[str]:
        path = self._within(inside)
        try:
            return visible(entry.name for entry in islice(path.iterdir(), _MOST_LISTED)) if path else []
        except OSError:
            return []

    def read(self, file: Parts, most_bytes: int) -> bytes:
        if (path := self._within(file)) is None:
            raise Unreadable(self.place(file), "It is a link that leads out of the map's folder.")
        return read_file(path, self.place(file), most_bytes)

    def _within(self, parts: Parts) -> Path | None:
        path = Path(os.path.realpath(self._root.joinpath(*parts)))
        return path if path.is_relative_to(self._root) else None


def read_file(path: Path, place: Place, most_bytes: int) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):  # Reading a pipe or a device may never end.
            raise Unreadable(place, "It is not a file.")
        check_size(status.st_size, place, most_bytes)
        with path.open("rb") as file:
            return file.read(most_bytes)
    except OSError as error:
        raise Unreadable(place, f"It cannot be read: {error.strerror}.") from None


def check_size(size: int, place: Place, most_bytes: int) -> None:
    if size > most_bytes:
        raise MapError(place, f"It has {size:,} bytes, and the limit is {most_bytes // MEGABYTE} MB.")


def visible(names: Iterable[str]) -> list[str]:
    return sorted(name for name in names if not name.startswith(".") and name != "__MACOSX")


def loose(name: str) -> str:
    # Only so much is normalized, because one character can become eighteen.
    name = " ".join(name.split())
    return " ".join(unicodedata.normalize("NFKC", name[:_LONGEST_FOLDED]).split()).casefold() + name[_LONGEST_FOLDED:]
