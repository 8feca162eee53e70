"""A zip or tar archive as a map's folder. Its files are read into memory, and never unpacked to disk."""

import importlib
import io
import stat
import tarfile
import zipfile
import zlib
from abc import abstractmethod
from typing import Generic, TypeVar

from boardroom_server.maps.faults import MapError, Place
from boardroom_server.maps.folders import MEGABYTE, Folder, Parts, Unreadable, check_size, visible

MAX_ARCHIVE_BYTES = 50 * MEGABYTE
MAX_ARCHIVE_FILES = 2000
_ENDINGS = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", ".tbz", ".tar.xz", ".txz")
_LONGEST_PATH = 1000
_TOO_MANY = f"An archive can hold {MAX_ARCHIVE_FILES:,} files at most."
_ZIP_ENTRY = b"PK\x01\x02"
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OSError, OverflowError)
# By name, because some Pythons are built without the last two.
_UNPACKERS = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\xfd7zXZ": "lzma"}
_MOST_TAR_HEADER_BYTES = 4 * MEGABYTE
_MOST_SHARED_TAR_FIELDS = 100

Member = TypeVar("Member")


def is_archive(name: str) -> bool:
    return name.lower().endswith(_ENDINGS)


def open_archive(name: str, data: bytes) -> Folder:
    """The kind is told by the content, since browsers unpack and rename what they download."""
    is_tar = data.startswith(tuple(_UNPACKERS)) or data[257:262] == b"ustar"
    is_zip = not is_tar and (data.startswith(b"PK") or name.lower().endswith(".zip"))
    return _Zip(name, data) if is_zip else _Tar(name, data)


class _Archive(Folder, Generic[Member]):
    def __init__(self, name: str) -> None:
        self.name = name
        self._files: dict[Parts, Member] = {}

    def entries(self, inside: Parts) -> list[str]:
        depth = len(inside)
        return visible({parts[depth] for parts in self._files if len(parts) > depth and parts[:depth] == inside})

    def read(self, file: Parts, most_bytes: int) -> bytes:
        if file not in self._files:
            raise Unreadable(self.place(file), "It is not a file.")
        return self._read(self._files[file], self.place(file), most_bytes)

    def place(self, file: Parts) -> Place:
        return Place("/".join((self.name, *file)))

    def _add(self, path: str, member: Member) -> None:
        if len(path) <= _LONGEST_PATH:
            parts = tuple(part for part in path.replace("\\", "/").split("/") if part != ".")
            if parts and "" not in parts and ".." not in parts:
                self._files[parts] = member

    @abstractmethod
    def _read(self, member: Member, place: Place, most_bytes: int) -> bytes: ...


class _Zip(_Archive[zipfile.ZipInfo]):
    def __init__(self, name: str, data: bytes) -> None:
        super().__init__(name)
        # Counted before the list is parsed, which takes seconds for a million.
        if data.count(_ZIP_ENTRY) > MAX_ARCHIVE_FILES:
            raise MapError(Place(name), _TOO_MANY)
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_FAULTS as error:
            raise MapError(Place(name), f"The zip is damaged: {error}.") from None
        for info in self._zip.infolist():
            if not stat.S_ISLNK(info.external_attr >> 16):
                self._add(info.filename, info)

    def _read(self, member: zipfile.ZipInfo, place: Place, most_bytes: int) -> bytes:
        check_size(member.file_size, place, most_bytes)
        # The other methods unpack without bound, however little is asked for.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or member.flag_bits & 1:
            raise MapError(place, "It has a password or an unusual compression. Unpack the zip, and give its folder.")
        try:
            with self._zip.open(member) as file:
                return file.read(most_bytes)
        except _ZIP_FAULTS as error:
            raise Unreadable(place, f"The zip is damaged: {error}.") from None


class _TarHeaders(io.BytesIO):
    """tarfile reads a header of any size into memory, where it grows many times over."""

    _left = _MOST_TAR_HEADER_BYTES

    def read(self, size: int | None = -1, /) -> bytes:
        if size is None or not 0 <= size <= self._left:
            raise tarfile.ReadError("its list of files is too long")
        self._left -= size
        return super().read(size)


class _Tar(_Archive[range]):
    def __init__(self, name: str, data: bytes) -> None:
        super().__init__(name)
        try:
            self._data = _unpacked(data, Place(name))
            with tarfile.open(fileobj=_TarHeaders(self._data), mode="r:", encoding="utf-8") as tar:
                self._list(tar)
        except MapError:
            raise
        except Exception as error:  # tarfile and the three unpackers raise many kinds for damaged data.
            raise MapError(Place(name), f"The archive is damaged: {str(error)[:200] or 'it cannot be read'}.") from None

    def _list(self, tar: tarfile.TarFile) -> None:
        for number, info in enumerate(tar, 1):
            if number > MAX_ARCHIVE_FILES:
                raise MapError(Place(self.name), _TOO_MANY)
            if len(tar.pax_headers) > _MOST_SHARED_TAR_FIELDS:  # Each file gets a copy of them.
                raise tarfile.ReadError("its list of files is too long")
            if info.isreg() and not info.issparse():
                self._add(info.name, range(info.offset_data, info.offset_data + max(0, info.size)))

    def _read(self, member: range, place: Place, most_bytes: int) -> bytes:
        check_size(len(member), place, most_bytes)
        return self._data[member.start : member.stop]


def _unpacked(data: bytes, place: Place) -> bytes:
    for magic, module in _UNPACKERS.items():
        if data.startswith(magic):
            with importlib.import_module(module).open(io.BytesIO(data)) as file:
                unpacked: bytes = file.read(MAX_ARCHIVE_BYTES + 1)
            if len(unpacked) > MAX_ARCHIVE_BYTES:
                limit = MAX_ARCHIVE_BYTES // MEGABYTE
                raise MapError(place, f"It unpacks to more than {limit} MB. Unpack it, and give its folder.")
            return unpacked
    return data
