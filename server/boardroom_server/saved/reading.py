"""From a file's bytes to its header and steps. Whether they make a game is for checking.py to say."""

import codecs
import hashlib
import re
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import astuple

from boardroom_protocol.encodings import encoding_of
from boardroom_protocol.text import plain
from boardroom_server.saved.shapes import (
    FORMAT,
    LONGEST_LINE,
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

# Each takes about 100 bytes of memory. A blitz that fills a whole line has under 800,000.
_MOST_PARTS = 900_000
_SAMPLED_BLOCKS = 3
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
    """Holds the file as it came, and unpacks it a block at a time for each pass."""

    def __init__(self, data: bytes) -> None:
        if len(data) > MOST_BYTES:
            raise BadFile(f"It has more than {MOST_BYTES // MEGABYTE} MiB, which no saved game has.")
        self._data = data
        # Blocks of plain ASCII tell nothing of the encoding, and a file may have its first accent near its end.
        telling = (block for number, block in enumerate(_blocks(data)) if not (number and block.isascii()))
        self._encoding = encoding_of(b"".join(islice(telling, _SAMPLED_BLOCKS)))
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
        begun = ""
        for text in codecs.iterdecode(_blocks(self._data), self._encoding, "replace"):
            text = begun + text
            end = max(text.rfind("\n"), text.rfind("\r"), 0)
            for found in _LINE.finditer(text, 0, end):
                yield _within_limit(found.group()).rstrip().encode(errors="replace")
            begun = _within_limit(text[end:].lstrip())
        if begun:
            yield begun.rstrip().encode(errors="replace")


def _within_limit(line: str) -> str:
    if len(line) > LONGEST_LINE:
        raise BadFile(f"It has a line of more than {LONGEST_LINE // MEGABYTE} MiB, which no saved game has.")
    return line


def _blocks(data: bytes) -> Iterator[bytes]:
    slices = (data[start : start + MEGABYTE] for start in range(0, len(data), MEGABYTE))
    blocks = _unpacked(data) if data.startswith(_GZIP_MAGIC) else slices
    yield next(blocks, b"").removeprefix(codecs.BOM_UTF8)
    yield from blocks


def _unpacked(data: bytes) -> Iterator[bytes]:
    unpacker, size = zlib.decompressobj(GZIP), 0
    while not unpacker.eof:
        try:
            block = unpacker.decompress(data, MEGABYTE)
        except zlib.error:
            raise BadFile("It is damaged, and cannot be unpacked.") from None
        data, size = unpacker.unconsumed_tail, size + len(block)
        if size > MOST_UNPACKED_BYTES:
            raise BadFile(f"It unpacks to more than {MOST_UNPACKED_BYTES // MEGABYTE} MiB, which no saved game does.")
        if len(block) < MEGABYTE and not unpacker.eof:
            raise BadFile(_CUT_SHORT)
        yield block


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
    if line.count(b"[") + line.count(b"{") + line.count(b'"') // 2 > _MOST_PARTS:
        raise BadFile(f"{where} has more than {_MOST_PARTS:,} strings, lists and objects, which no saved game has.")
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
