"""The files that belong to a map, on disk or in a zip. Nothing outside its folder can be named through these."""

import io
import os
import stat
import unicodedata
import zipfile
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from boardroom_server.maps.faults import MapError, Place

MEGABYTE = 1_000_000
MAX_TEXT_BYTES = 4 * MEGABYTE
MAX_PICTURE_BYTES = 50 * MEGABYTE
MAX_ZIP_BYTES = 50 * MEGABYTE
MAX_ZIP_FILES = 2000
_MOST_LISTED = 100_000
_ZIP_ENTRY = b"PK\x01\x02"
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OSError, OverflowError)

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
            return _visible(entry.name for entry in islice(path.iterdir(), _MOST_LISTED)) if path else []
        except OSError:
            return []

    def read(self, file: Parts, most_bytes: int) -> bytes:
        if (path := self._within(file)) is None:
            raise Unreadable(self.place(file), "It is a link that leads out of the map's folder.")
        return read_file(path, self.place(file), most_bytes)

    def _within(self, parts: Parts) -> Path | None:
        path = Path(os.path.realpath(self._root.joinpath(*parts)))
        return path if path.is_relative_to(self._root) else None


class ZipFolder(Folder):
    """Its files are read into memory, and never unpacked."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name = Path(name).stem
        self._file_name = name
        # Counted before the list is parsed, which takes seconds for a million.
        if data.count(_ZIP_ENTRY) > MAX_ZIP_FILES:
            raise MapError(Place(name), f"A zip can hold {MAX_ZIP_FILES:,} files at most.")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_FAULTS as error:
            raise MapError(Place(name), f"The zip is damaged: {error}.") from None
        self._files: dict[Parts, zipfile.ZipInfo] = {}
        for info in self._zip.infolist():
            parts = tuple(part for part in info.filename.replace("\\", "/").split("/") if part != ".")
            if parts and "" not in parts and ".." not in parts and not stat.S_ISLNK(info.external_attr >> 16):
                self._files[parts] = info

    def entries(self, inside: Parts) -> list[str]:
        depth = len(inside)
        return _visible({parts[depth] for parts in self._files if len(parts) > depth and parts[:depth] == inside})

    def read(self, file: Parts, most_bytes: int) -> bytes:
        info, place = self._files.get(file), self.place(file)
        if info is None:
            raise Unreadable(place, "It is not a file.")
        _check_size(info.file_size, place, most_bytes)
        # The other methods unpack without bound, however little is asked for.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or info.flag_bits & 1:
            raise MapError(place, "It has a password or an unusual compression. Unpack the zip, and give its folder.")
        try:
            with self._zip.open(info) as member:
                return member.read(most_bytes)
        except _ZIP_FAULTS as error:
            raise Unreadable(place, f"The zip is damaged: {error}.") from None

    def place(self, file: Parts) -> Place:
        return Place("/".join((self._file_name, *file)))


def read_file(path: Path, place: Place, most_bytes: int) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):  # Reading a pipe or a device may never end.
            raise Unreadable(place, "It is not a file.")
        _check_size(status.st_size, place, most_bytes)
        with path.open("rb") as file:
            return file.read(most_bytes)
    except OSError as error:
        raise Unreadable(place, f"It cannot be read: {error.strerror}.") from None


def _check_size(size: int, place: Place, most_bytes: int) -> None:
    if size > most_bytes:
        raise MapError(place, f"It has {size:,} bytes, and the limit is {most_bytes // MEGABYTE} MB.")


def _visible(names: Iterable[str]) -> list[str]:
    return sorted(name for name in names if not name.startswith(".") and name != "__MACOSX")


def loose(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split()).casefold()
