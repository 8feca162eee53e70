"""The maps that a table can choose."""

import logging
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from pathlib import Path

from cachetools import LRUCache

from boardroom_protocol.codec import encode
from boardroom_protocol.conquest.options import RANDOM_MAP
from boardroom_protocol.maps import decode_map
from boardroom_server.maps.faults import MapError
from boardroom_server.maps.preview import packed_preview
from boardroom_server.maps.reading import open_source, read_draft
from boardroom_server.maps.stored import SUFFIX, StoredMap, read_stored

log = logging.getLogger(__name__)

_BUILT_IN = Path(__file__).parent / "builtin"
_FIRST = "world"
_MOST_GENERATED_KEPT = 32


@dataclass
class _Added:
    """A broken file has no preview. The map itself stays on disk until a table wants it."""

    stamp: tuple[int, int, int]
    preview: bytes | None
    packed: bytes | None = None


class MapLibrary:
    """The built-in maps, and those in `folder` at the time of asking.

    `generated` has the latest random maps, by their countries and their seed.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._added: dict[str, _Added] = {}
        self.generated = LRUCache[tuple[int, int], bytes](_MOST_GENERATED_KEPT)

    def names(self) -> list[str]:
        files = self._files()
        self._added = {name: added for name, added in self._added.items() if name in files}
        return [*built_in_names(), *(name for name, path in files.items() if self._look_at(name, path).preview)]

    def packed(self, name: str) -> bytes:
        if name in built_in_names():
            return packed_map(name)
        path = self._files()[name]
        added = self._look_at(name, path)
        if added.preview and added.packed is None and (stored := _read(path)):
            added.packed = stored.map
        if added.packed is None:
            raise KeyError(name)
        return added.packed

    def preview(self, name: str) -> bytes:
        if name in built_in_names():
            return _built_in_preview(name)
        if preview := self._look_at(name, self._files()[name]).preview:
            return preview
        raise KeyError(name)

    def _files(self) -> dict[str, Path]:
        """A name is only ever looked up here, so no player's text becomes a path."""
        try:
            paths = {path.stem: path for path in self._folder.glob(f"*{SUFFIX}")} if self._folder else {}
        except OSError:
            return {}
        if RANDOM_MAP in paths:
            name = next(free for free in (f"{RANDOM_MAP}-{number}" for number in count(2)) if free not in paths)
            paths[name] = _renamed(paths.pop(RANDOM_MAP), name)
        return {name: paths[name] for name in sorted(paths) if name.isprintable() and name not in built_in_names()}

    def _look_at(self, name: str, path: Path) -> _Added:
        stamp = (0, 0, 0)
        with suppress(OSError):
            status = path.stat()
            stamp = (status.st_ino, status.st_mtime_ns, status.st_size)
        if name not in self._added or self._added[name].stamp != stamp:
            stored = _read(path)
            self._added[name] = _Added(stamp, stored.preview if stored else None)
        return self._added[name]


def _renamed(path: Path, name: str) -> Path:
    """In a folder that cannot be written, the file stays as it is, and still goes by the new name."""
    try:
        renamed = path.rename(path.with_stem(name))
    except OSError:
        return path if path.exists() else path.with_stem(name)  # Another process may have been quicker.
    log.warning("The added map %s is now called %s, since that name asks for a generated map.", path.stem, name)
    return renamed


def _read(path: Path) -> StoredMap | None:
    try:
        return read_stored(path)
    except MapError as error:
        log.warning("A map is skipped. %s", error)
        return None


@cache
def built_in_names() -> tuple[str, ...]:
    return tuple(sorted((file.stem for file in _BUILT_IN.glob("*.toml")), key=lambda name: (name != _FIRST, name)))


@cache
def packed_map(name: str) -> bytes:
    """A built-in map as tables store it. All tables share these bytes. Its file leaves nothing to be drawn."""
    if name not in built_in_names():
        raise KeyError(name)
    source = replace(open_source(_BUILT_IN / f"{name}.toml"), given_encoding="utf-8")
    return encode(read_draft(source).game_map())


@cache
def _built_in_preview(name: str) -> bytes:
    return packed_preview(decode_map(packed_map(name)))
