"""From a file, a folder or a zip to a map that can be played."""

import os
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import msgspec

from boardroom_protocol.codec import encode
from boardroom_protocol.maps import GameMap, decode_map
from boardroom_server.maps.draft import Draft
from boardroom_server.maps.faults import MapError, Place
from boardroom_server.maps.folders import (
    MAX_TEXT_BYTES,
    MAX_ZIP_BYTES,
    DiskFolder,
    Folder,
    Parts,
    ZipFolder,
    loose,
    read_file,
)
from boardroom_server.maps.formats import domination, ksirk, native, oconnor
from boardroom_server.maps.formats.source import Source
from boardroom_server.maps.playable import check_playable, listed

_SUFFIXES = (".map", ".toml")
_SKIN_FILE = "world.desktop"
_READERS = {"countries": domination.read, "territories": oconnor.read}
_DEEPEST = 5
_MOST_SEARCHED = 5000


class Reading(NamedTuple):
    """`name` is what its file or skin is called."""

    name: str
    game_map: GameMap
    warnings: list[str]


def read_map(path: Path) -> Reading:
    """Raises MapError. Drawing a large map takes seconds."""
    source = open_source(path)
    draft = read_draft(source)
    return Reading(draft.title if _is_skin(source.file[-1]) else source.stem, finish(draft), draft.warnings)


def open_source(path: Path) -> Source:
    place = Place(str(path))
    path = Path(os.path.realpath(path))
    if os.path.isdir(path):  # noqa: PTH112  Path.is_dir() raises for a name that is too long.
        return only_map_in(DiskFolder(path), place)
    if path.suffix.lower() == ".zip":
        return only_map_in(ZipFolder(path.name, read_file(path, place, MAX_ZIP_BYTES)), place)
    data = read_file(path, place, MAX_TEXT_BYTES)
    if _is_skin(path.name) and loose(path.parent.name) == ksirk.DATA_FOLDER:
        return Source(DiskFolder(path.parent.parent), path.parts[-2:], data)
    return Source(DiskFolder(path.parent), (path.name,), data)


def only_map_in(folder: Folder, place: Place) -> Source:
    """The one that lies least deep."""
    level: list[Parts] = [()]
    for _ in range(_DEEPEST):
        level = [(*inside, entry) for inside in level[:_MOST_SEARCHED] for entry in folder.entries(inside)]
        found = [file for file in level if _is_map_name(file[-1]) and not folder.entries(file)]
        if len(found) > 1:
            names = listed(["/".join(file) for file in found])
            raise MapError(place, f"It holds {len(found)} maps: {names}. Give one of them.")
        if found:
            return Source(folder, found[0], folder.read(found[0], MAX_TEXT_BYTES))
    raise MapError(place, f"It holds no map: no .map or .toml file, and no {_SKIN_FILE}.")


def read_draft(source: Source) -> Draft:
    """The format is told by the content, since two of them end in .map."""
    headings = [loose(section) for section, _, text in source.rows() if not text]
    if "onu" in headings:
        draft = ksirk.read(source)
    elif reader := next((_READERS[heading] for heading in headings if heading in _READERS), None):
        draft = reader(source)
    elif "[country]" in headings or source.file[-1].lower().endswith(".toml"):
        draft = native.read(source)
    else:
        raise MapError(source.place, "This is not a map: it has no [countries], [Territories], [onu] or [[country]].")
    check_playable(draft)
    return draft


def finish(draft: Draft) -> GameMap:
    # Imported here, to keep numpy, Pillow and shapely out of the server's start-up and memory.
    from boardroom_server.maps.drawing.finishing import draw_what_is_missing

    draw_what_is_missing(draft)
    try:
        return decode_map(encode(draft.game_map()))
    except msgspec.DecodeError as error:
        raise MapError(draft.place, f"The map cannot be shown: {error}.") from None


def _is_map_name(name: str) -> bool:
    return PurePosixPath(name.lower()).suffix in _SUFFIXES or name.lower() == _SKIN_FILE


def _is_skin(name: str) -> bool:
    return name.lower().endswith(".desktop")
