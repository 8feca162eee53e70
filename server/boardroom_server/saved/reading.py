"""From a file's bytes to its header and steps. Whether they make a game is for checking.py to say."""

import hashlib
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import astuple

from boardroom_protocol.encodings import decode_text
from boardroom_protocol.text import plain
from boardroom_server.saved.shapes import (
    FORMAT,
    MEGABYTE,
    MOST_BYTES,
    MOST_STEPS,
    MOST_UNPACKED_BYTES,
    VERSION,
    BadFile,
    Header,
    Step,
    Trailer,
)
from boardroom_server.saved.writing import GZIP

T = TypeVar("T")

_LONGEST_LINE = 6 * MEGABYTE
_LONGEST_STRING = 1000
_GZIP_MAGIC = b"\x1f\x8b"
_LINE = re.compile(r"\S[^\r\n]*")
_FOREIGN = "It is not a game that Boardroom has saved."
_CUT_SHORT = "It is cut short. Copy or download it again."


class _Label(msgspec.Struct):
    format: str
    version: int


def read_bytes(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise BadFile("It is a folder." if path.is_dir() else "It is not an ordinary file.")
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise BadFile(f"{error.strerror}.") from None


class SavedGame:
    def __init__(self, data: bytes) -> None:
        if len(data) > MOST_BYTES:
            raise BadFile(f"It has more than {MOST_BYTES // MEGABYTE} MiB, which no saved game has.")
        self._text = decode_text(_unpacked(data) if data.startswith(_GZIP_MAGIC) else data)
        first = next(self._lines(), None)
        if first is None:
            raise BadFile("It is empty.")
        self.header = _read_header(first)
        self.step_count, self.digest, last = -2, "", b""
        digest = hashlib.sha256()
        for line in self._lines():
            digest.update(last)
            self.step_count, last = self.step_count + 1, line + b"\n"
            if self.step_count > MOST_STEPS:
                raise BadFile(f"It has more than {MOST_STEPS:,} steps.")
        try:
            self._stated_digest = _decode(last, Trailer, "").sha256
        except BadFile:
            raise BadFile(_CUT_SHORT) from None
        self.digest = digest.hexdigest()

    def steps(self) -> Iterator[Step]:
        lines = self._lines()
        next(lines)
        for number, line in zip(range(1, self.step_count + 1), lines, strict=False):
            yield _decode(line, Step, f"Step {number}")

    def check_unedited(self) -> None:
        """Last of all checks, because the others can say what was changed."""
        if self._stated_digest != self.digest:
            raise BadFile("It has been edited since it was saved: its checksum is wrong.")

    def _lines(self) -> Iterator[bytes]:
        for found in _LINE.finditer(self._text):
            if found.end() - found.start() > _LONGEST_LINE:
                raise BadFile(_FOREIGN)
            yield found.group().rstrip().encode(errors="replace")


def _unpacked(data: bytes) -> bytes:
    unpacker = zlib.decompressobj(GZIP)
    try:
        text = unpacker.decompress(data, MOST_UNPACKED_BYTES + 1)
    except zlib.error:
        raise BadFile("It is damaged, and cannot be unpacked.") from None
    if len(text) > MOST_UNPACKED_BYTES:
        raise BadFile(f"It unpacks to more than {MOST_UNPACKED_BYTES // MEGABYTE} MiB, which no saved game does.")
    if not unpacker.eof:
        raise BadFile(_CUT_SHORT)
    return text


def _read_header(line: bytes) -> Header:
    try:
        label = _decode(line, _Label, "")
    except BadFile:
        if FORMAT.encode() not in line[:100]:
            raise BadFile(_FOREIGN) from None
        raise BadFile("Its first line is damaged or cut short.") from None
    if label.format != FORMAT or label.version < 1:
        raise BadFile(_FOREIGN)
    if label.version > VERSION:
        raise BadFile(f"It has format {label.version}, and this release reads up to {VERSION}. Update Boardroom.")
    return _decode(line, Header, "Its first line")


def _decode(line: bytes, kind: type[T], where: str) -> T:
    try:
        value = msgspec.json.decode(line, type=kind)
        # JSON has no other way to write a control character.
        return value if line.isascii() and b"\\" not in line and b"\x7f" not in line else _made_plain(value)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise BadFile(f"{where} is damaged: {plain(str(error))[:200]}.") from None


def _made_plain(value: Any) -> Any:
    """Any string of a file may reach a client. Lists and dicts change in place, to need no more memory."""
    if isinstance(value, str):
        return plain(value[:_LONGEST_STRING])
    if isinstance(value, msgspec.Struct):
        return type(value)(*map(_made_plain, astuple(value)))
    if isinstance(value, tuple):
        return tuple(map(_made_plain, value))
    if isinstance(value, list):
        value[:] = map(_made_plain, value)
    elif isinstance(value, dict):
        for key in list(value):
            value[_made_plain(key)] = _made_plain(value.pop(key))
    return value
