"""Gets the compiled engine ready without holding up a move.

A child process compiles it into the cache, which keeps the compiler's memory and its hold on the GIL out of the
process that thinks. That process then only loads the result.
"""

import importlib
import logging
import os
import subprocess
import sys
import threading
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock

from boardroom_server.bots.cubes.cache import CACHE_VARIABLE, cache_folder, engine_sources
from boardroom_server.bots.lifeline import end_with_parent, take_standard_input

_ENGINE = "boardroom_server.bots.cubes.compiled.master"
_STAMP_FILE, _LOCK_FILE = "compiled-for.txt", "compiling.lock"
_GIVE_UP_SECONDS = 900
# It gives way to the games that are being played meanwhile.
_NICENESS = 5

_log = logging.getLogger(__name__)


class Compiler:
    def __init__(self) -> None:
        self.is_ready = False
        self._started = threading.Lock()
        self._ended = threading.Event()

    def start(self) -> None:
        """Only the first call does anything."""
        if self._started.acquire(blocking=False):
            threading.Thread(target=self._prepare, name="cubes-compiler", daemon=True).start()

    def wait(self) -> None:
        self._ended.wait()

    def _prepare(self) -> None:
        try:
            fill_cache()
            importlib.import_module(_ENGINE)
            self.is_ready = True
        except Exception:
            _log.exception("The Cubes engine could not be loaded, so Master plays well below its strength.")
        finally:
            self._ended.set()


def fill_cache() -> None:
    """Compiles the engine unless that has been done, and does not load it."""
    folder = cache_folder()
    if folder is not None and not _is_filled(folder):
        _fill_in_child(folder)


def _stamp() -> str:
    """What else makes numba discard its cache."""
    sources = (f"{source} {source.stat().st_mtime_ns}" for source in engine_sources())
    return "\n".join([sys.version, version("numba"), *sources])


def _is_filled(folder: Path) -> bool:
    with suppress(OSError, UnicodeError):
        return (folder / _STAMP_FILE).read_text("utf-8") == _stamp() and any(folder.rglob("*.nbc"))
    return False


def _fill_in_child(folder: Path) -> None:
    # If this fails, the import that follows compiles the engine after all, or shows why it cannot.
    with (
        suppress(OSError),
        subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            env={**os.environ, CACHE_VARIABLE: str(folder.parent)},
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ) as child,
        suppress(subprocess.TimeoutExpired),
    ):
        child.wait(_GIVE_UP_SECONDS)


def _fill(folder: Path) -> None:
    end_with_parent(take_standard_input().read)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    # Workers start together. One child compiles, and the others find it done.
    with FileLock(folder / _LOCK_FILE):
        if not _is_filled(folder):
            importlib.import_module(_ENGINE)
            (folder / _STAMP_FILE).write_text(_stamp(), "utf-8")


if __name__ == "__main__" and (_folder := cache_folder()) is not None:
    _fill(_folder)
