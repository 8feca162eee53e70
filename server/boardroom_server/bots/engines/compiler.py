"""Gets a compiled engine ready without holding up a move.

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

from boardroom_botkit.pipes import NO_CONSOLE, take_standard_input
from boardroom_server.bots.engines.cache import CACHE_VARIABLE, Engine, cache_folder
from boardroom_server.bots.parent_watch import end_with_parent
from boardroom_server.bots.priority import give_way
from boardroom_server.bots.question import NotReady

_STAMP_FILE, _LOCK_FILE = "compiled-for.txt", "compiling.lock"
_GIVE_UP_SECONDS = 900
# It leaves time to think within a move's deadline.
_LOAD_SECONDS = 5.0
# Well within the time that a worker has to start. The loading goes on afterwards.
_WARM_UP_SECONDS = 30.0
# It gives way to the games that are being played meanwhile.
_NICENESS = 5

_log = logging.getLogger(__name__)
_compiling_ahead = threading.Lock()


class Compiler:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.is_ready = False
        self._started = threading.Lock()
        self._ended = threading.Event()

    def start(self) -> None:
        """Only the first call does anything."""
        if self._started.acquire(blocking=False):
            threading.Thread(target=self._prepare, name=f"{self.engine.name}-compiler", daemon=True).start()

    def wait(self) -> None:
        """Until the engine is ready, or has failed to load."""
        self.start()
        self._ended.wait()

    def warm_up(self, level: str) -> None:
        if level == "master":
            self.is_ready_soon(_WARM_UP_SECONDS)

    def is_ready_soon(self, seconds: float = _LOAD_SECONDS) -> bool:
        """It waits for a compiled engine to load, which takes a second or two, but never for the compiling."""
        self.start()
        if not self._ended.is_set() and (folder := cache_folder(self.engine)) and _is_filled(folder):
            self._ended.wait(seconds)
        return self.is_ready

    def require(self) -> None:
        self.wait()
        if not self.is_ready:
            raise NotReady("Master's engine could not be loaded. Reinstall Boardroom, or choose another level.")

    def _prepare(self) -> None:
        try:
            fill_cache(self.engine)
            importlib.import_module(self.engine.module)
            self.is_ready = True
        except Exception:
            _log.exception("The %s engine could not be loaded, so Master plays below its strength.", self.engine.name)
        finally:
            self._ended.set()


def compile_ahead(engine: Engine) -> None:
    """Returns at once. The engines take turns, which leaves the server its other cores."""

    def fill_in_turn() -> None:
        with _compiling_ahead:
            fill_cache(engine)

    cache_folder(engine)  # Settled before any worker starts.
    threading.Thread(target=fill_in_turn, name=f"{engine.name}-compiler", daemon=True).start()


def fill_cache(engine: Engine) -> None:
    """Compiles the engine unless that has been done, and does not load it."""
    folder = cache_folder(engine)
    if folder is not None and not _is_filled(folder):
        _fill_in_child(engine, folder)


def _stamp() -> str:
    """What else makes numba discard its cache."""
    return "\n".join([sys.version, version("numba")])


def _is_filled(folder: Path) -> bool:
    with suppress(OSError, UnicodeError):
        return (folder / _STAMP_FILE).read_text("utf-8") == _stamp() and any(folder.rglob("*.nbc"))
    return False


def _fill_in_child(engine: Engine, folder: Path) -> None:
    # If this fails, the import that follows compiles the engine after all, or shows why it cannot.
    with (
        suppress(OSError),
        subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, engine.name, engine.module, *engine.sources],
            env={**os.environ, CACHE_VARIABLE: str(folder.parent)},
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            creationflags=NO_CONSOLE,
        ) as child,
        suppress(subprocess.TimeoutExpired),
    ):
        child.wait(_GIVE_UP_SECONDS)


def _fill(engine: Engine, folder: Path) -> None:
    end_with_parent(take_standard_input().read)
    give_way(_NICENESS)
    # Workers start together. One child compiles, and the others find it done.
    with FileLock(folder / _LOCK_FILE):
        if not _is_filled(folder):
            importlib.import_module(engine.module)
            (folder / _STAMP_FILE).write_text(_stamp(), "utf-8")


if __name__ == "__main__":
    _engine = Engine(sys.argv[1], sys.argv[2], tuple(map(Path, sys.argv[3:])))
    if (_folder := cache_folder(_engine)) is not None:
        _fill(_engine, _folder)
