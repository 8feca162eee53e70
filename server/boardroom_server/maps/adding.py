"""Adds a map to a server's library, also while that server runs."""

import os
import re
import unicodedata
from itertools import count
from pathlib import Path

import filelock

from boardroom_protocol.codec import encode
from boardroom_protocol.conquest.options import RANDOM_MAP
from boardroom_protocol.files import PRIVATE_FOLDER, replace_file
from boardroom_protocol.maps import GameMap
from boardroom_server.maps.library import MapLibrary
from boardroom_server.maps.preview import packed_preview
from boardroom_server.maps.stored import SUFFIX, pack_stored

_LONGEST_NAME = 32
_LOCK_SECONDS = 30
# Windows takes these for devices, and `--option map=on` would be a switch.
_RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)\d|on|off|\d*")


def add_map(folder: Path, wanted_name: str, game_map: GameMap) -> tuple[str, bool]:
    """Returns its name, and whether it is new. Another map of that name stays, and this one gets a number."""
    packed, stem, library = encode(game_map), _option_value(wanted_name), MapLibrary(folder)
    folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
    with filelock.FileLock(folder / ".lock", timeout=_LOCK_SECONDS):
        names = library.names()
        for name in names:
            if re.fullmatch(rf"{re.escape(stem)}(-\d+)?", name) and library.packed(name) == packed:
                return name, False
        numbered = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        taken = {*names, RANDOM_MAP}
        name = next(n for n in numbered if n not in taken and not os.path.lexists(folder / f"{n}{SUFFIX}"))
        replace_file(folder / f"{name}{SUFFIX}", pack_stored(packed, packed_preview(game_map)))
    return name, True


def _option_value(name: str) -> str:
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).lower())
    value = "-".join(words)[:_LONGEST_NAME].rstrip("-")
    return f"map-{value}".rstrip("-") if _RESERVED.fullmatch(value) else value
