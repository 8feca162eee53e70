"""From a file, a folder or an archive to a map that can be played."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import msgspec

from boardroom_protocol.codec import encode
from boardroom_protocol.maps import GameMap, decode_map
from boardroom_server.maps.archives import MAX_ARCHIVE_BYTES, is_archive, open_archive
from boardroom_server.maps.draft import Draft
from boardroom_server.maps.faults import MapError, Place
from boardroom_server.maps.folders import MAX_TEXT_BYTES, DiskFolder, Folder, Parts, loose, read_file
from boardroom_server.maps.formats import domination, ksirk, native, oconnor
from boardroom_server.maps.formats.source import Source
from boardroom_server.maps.playable import check_playable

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
    encoding: str


def read_source(source: Source) -> Reading:
    """Raises MapError. Drawing a large map takes seconds."""
    draft = read_draft(source)
    name = draft.title if _is_skin(source.file[-1]) else source.stem
    return Reading(name, finish(draft), draft.warnings, source.encoding)


def open_source(path: Path) -> Source:
    return _only(find_maps(path), Place(str(path)))


def only_map_in(folder: Folder, place: Place) -> Source:
    return _only(_maps_in(folder, place), place)


def find_maps(path: Path) -> list[Callable[[], Source]]:
    """What opens each. One that cannot be opened must not keep a folder's others from being read."""
    place = Place(str(path))
    path = Path(os.path.realpath(path))
    if os.path.isdir(path):  # noqa: PTH112  Path.is_dir() raises for a name that is too long.
        folder = DiskFolder(path)
        archives = [partial(_archived, folder, name) for name in folder.entries(()) if is_archive(name)]
        try:
            return [*_maps_in(folder, place), *archives]
        except MapError:
            if not archives:
                raise
            return [*archives]
    if is_archive(path.name):
        return _maps_in(open_archive(path.name, read_file(path, place, MAX_ARCHIVE_BYTES)), place)
    if _is_skin(path.name) and loose(path.parent.name) == ksirk.DATA_FOLDER:
        return [lambda: Source(DiskFolder(path.parent.parent), path.parts[-2:], read_file(path, place, MAX_TEXT_BYTES))]
    return [lambda: Source(DiskFolder(path.parent), (path.name,), read_file(path, place, MAX_TEXT_BYTES))]


def _maps_in(folder: Folder, place: Place) -> list[Callable[[], Source]]:
    """Those that lie least deep."""
    level: list[Parts] = [()]
    for _ in range(_DEEPEST):
        level = [(*inside, entry) for inside in level[:_MOST_SEARCHED] for entry in folder.entries(inside)]
        if found := [file for file in level if _is_map_name(file[-1]) and not folder.entries(file)]:
            return [partial(_opened, folder, file) for file in sorted(found)]
    raise MapError(place, f"It holds no map: no .map or .toml file, and no {_SKIN_FILE}.")


def _opened(folder: Folder, file: Parts) -> Source:
    return Source(folder, file, folder.read(file, MAX_TEXT_BYTES))


def _archived(folder: Folder, name: str) -> Source:
    return only_map_in(open_archive(name, folder.read((name,), MAX_ARCHIVE_BYTES)), folder.place((name,)))


def _only(found: list[Callable[[], Source]], place: Place) -> Source:
    if len(found) > 1:
        raise MapError(place, f"It holds {len(found)} maps. Give it by itself, or one of them.")
    return found[0]()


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
