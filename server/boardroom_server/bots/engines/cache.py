"""Where a compiled engine is kept between runs."""

import atexit
import hashlib
import os
import shutil
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import platformdirs

CACHE_VARIABLE = "BOARDROOM_CACHE"


class Engine(NamedTuple):
    """Importing `module` compiles it. `sources` are all the files that go into the compiled code."""

    name: str
    module: str
    sources: tuple[Path, ...]


@cache
def cache_folder(engine: Engine) -> Path | None:
    """A writable folder, if there is any. It is named after all sources, as numba watches only a function's own."""
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in engine.sources))
    name = f"{engine.name}-{digest.hexdigest()[:16]}"
    with suppress(OSError):
        return _writable(Path(os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_dir("boardroom")) / name)
    with suppress(OSError):
        # A folder of our own: the cache holds code, so it must not be one that other users can fill.
        private = tempfile.mkdtemp(prefix="boardroom-")
        atexit.register(shutil.rmtree, private, ignore_errors=True)
        os.environ[CACHE_VARIABLE] = private  # So that the workers share it.
        return _writable(Path(private) / name)
    return None


def _writable(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=folder).close()
    return folder
