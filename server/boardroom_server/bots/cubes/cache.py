"""Where the compiled engine is kept between runs."""

import atexit
import hashlib
import os
import shutil
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

CACHE_VARIABLE = "BOARDROOM_CACHE"


def engine_sources() -> list[Path]:
    package = Path(__file__).parent
    return [package / "position.py", *sorted((package / "compiled").glob("*.py"))]


@cache
def cache_folder() -> Path | None:
    """A writable folder, if there is any. It is named after all sources, as numba watches only a function's own."""
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in engine_sources()))
    name = f"cubes-{digest.hexdigest()[:16]}"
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
