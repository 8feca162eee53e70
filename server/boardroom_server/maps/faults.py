"""What is wrong with a map, and where."""

from typing import NamedTuple

from boardroom_protocol.text import plain


class Place(NamedTuple):
    file: str
    line: int | None = None

    def says(self, cause: str) -> str:
        return plain(f"{self.file}, line {self.line}: {cause}" if self.line else f"{self.file}: {cause}")


class MapError(ValueError):
    """The map cannot be played. The message is one line."""

    def __init__(self, place: Place, cause: str) -> None:
        super().__init__(place.says(cause))
