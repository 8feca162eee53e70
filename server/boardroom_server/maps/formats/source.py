"""A map's text with the files beside it, and the ways of reading that all formats share."""

import codecs
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath

from boardroom_protocol.encodings import WORLDWIDE, decode_text, encoding_of
from boardroom_protocol.maps import Point
from boardroom_protocol.text import quoted
from boardroom_server.maps.draft import Draft, Picture
from boardroom_server.maps.faults import MapError, Place
from boardroom_server.maps.folders import MAX_PICTURE_BYTES, Folder, Parts, Unreadable, loose

NO_PICTURE = "so regions are drawn around the countries' points"
_MAX_LINES = 200_000
_FARTHEST = 1_000_000
_HEADING = re.compile(r"\[(.*)\]|\[([^\]]*)\]\s*[;#].*")
_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
# Editors leave byte order marks where files were joined, and DOS ended a file with Ctrl+Z.
_LITTER = dict.fromkeys(map(ord, "\ufeff\x1a\x00"))


@dataclass
class Source:
    folder: Folder
    file: Parts
    data: bytes
    given_encoding: str | None = None

    @cached_property
    def place(self) -> Place:
        return self.folder.place(self.file)

    @property
    def stem(self) -> str:
        return PurePosixPath(self.file[-1]).stem

    @cached_property
    def encoding(self) -> str:
        if self.given_encoding is None:
            return encoding_of(self.data, WORLDWIDE)
        try:
            self.data.removeprefix(codecs.BOM_UTF8).decode(self.given_encoding)
        except UnicodeError:
            cause = f"It is not written in {self.given_encoding}. Give another encoding, or none."
            raise MapError(self.place, cause) from None
        return self.given_encoding

    @cached_property
    def lines(self) -> list[str]:
        # Not splitlines(), which also breaks at characters that Latin-1 names hold.
        text = decode_text(self.data, self.encoding).translate(_LITTER)
        lines = re.split(r"\r{0,2}\n|\r", text, maxsplit=_MAX_LINES)
        if len(lines) > _MAX_LINES:
            raise MapError(self.place, f"A map can have {_MAX_LINES:,} lines at most.")
        return lines

    def rows(self, comments: tuple[str, ...] = (";", "#")) -> Iterator[tuple[str, Place, str]]:
        """The section, place and text of each line. A section's heading comes as an empty line."""
        section, file = "", self.place.file
        for number, line in enumerate(map(str.strip, self.lines), 1):
            if heading := _HEADING.fullmatch(line):
                section = (heading[1] or heading[2] or "").strip()
                yield section, Place(file, number), ""
            elif line and not line.startswith(comments):
                yield section, Place(file, number), line

    def attach(
        self,
        draft: Draft,
        named: tuple[Place, str] | None,
        blues: tuple[int, ...] | None = None,
        *,
        is_ksirk_mask: bool = False,
        inside: Parts | None = None,
    ) -> None:
        """Gives the draft the picture that a line names, or a warning."""
        if named is None or not named[1]:
            draft.warn(self.place, f"It names no picture of the countries' shapes, {NO_PICTURE}.")
            return
        place, name = named
        beside = self.file[:-1]
        found = self.folder.find(beside if inside is None else inside, name)
        # A path from its author's computer still ends in the right name.
        found = found or self.folder.find(beside, re.split(r"[/\\]", name)[-1])
        if found is None:
            draft.warn(place, f"The picture {quoted(name)} is not in the map's folder, {NO_PICTURE}.")
            return
        try:
            data = self.folder.read(found, MAX_PICTURE_BYTES)
        except Unreadable as fault:
            draft.warn(place, f"{str(fault).rstrip('.')}, {NO_PICTURE}.")
        else:
            draft.picture = Picture(self.folder.place(found), data, blues, is_ksirk_mask)


@dataclass
class Names:
    """Positions by name, whatever its case and spacing."""

    kind: str
    _positions: dict[str, int] = field(default_factory=dict)

    def add(self, name: str, place: Place) -> None:
        if self.get(name) is not None:
            raise MapError(place, f"The {self.kind} {quoted(name)} is there twice.")
        self._positions[loose(name)] = len(self._positions)

    def get(self, name: str) -> int | None:
        return self._positions.get(loose(name))

    def find(self, name: str, named_by: str, place: Place) -> int:
        if (position := self.get(name)) is None:
            raise MapError(place, f"{named_by} names the {self.kind} {quoted(name)}, which the map lacks.")
        return position


def is_whole_number(text: str) -> bool:
    return _WHOLE_NUMBER.fullmatch(text.strip()) is not None


def whole_number(text: str, what: str, place: Place) -> int:
    if not is_whole_number(text):
        raise MapError(place, f"{what} must be a whole number of up to 9 digits, and is {quoted(text)}.")
    return int(text.strip())


def point(x: str, y: str, place: Place) -> Point:
    try:
        at = float(x), float(y)
    except ValueError:
        at = math.nan, math.nan
    if not all(abs(value) <= _FARTHEST for value in at):
        raise MapError(place, f"A position is two numbers up to {_FARTHEST:,}, and this is {quoted(f'{x},{y}')}.")
    return at
