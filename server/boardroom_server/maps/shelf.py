"""The maps that a table can choose."""

from functools import cache
from importlib.resources import files

from boardroom_protocol.codec import encode
from boardroom_server.maps.native import read_map

_FOLDER = files("boardroom_server.maps") / "builtin"


class Shelf:
    def names(self) -> list[str]:
        return sorted(file.name.removesuffix(".toml") for file in _FOLDER.iterdir())

    def packed(self, name: str) -> bytes:
        return packed_map(name)


@cache
def packed_map(name: str) -> bytes:
    """The map as tables store it. All tables share these bytes."""
    return encode(read_map((_FOLDER / f"{name}.toml").read_bytes()))
