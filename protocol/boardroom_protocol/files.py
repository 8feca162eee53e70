"""Files that only their owner can read, and that a crash leaves either old or new."""

import errno
import os
import stat
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PRIVATE_FILE = 0o600
PRIVATE_FOLDER = 0o700
# Windows replaces no file that is open, as in a second window, a backup or a virus scanner.
_WAITS_FOR_READERS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8) if sys.platform == "win32" else ()


def replace_file(path: Path, data: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(data)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields an empty private file to fill. It takes the place of `path`, on disk, unless the block raises."""
    descriptor, name = tempfile.mkstemp(prefix=".", suffix=".part", dir=path.parent)
    os.close(descriptor)
    draft = Path(name)
    try:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        _put_in_place(draft, path)
    finally:
        draft.unlink(missing_ok=True)
    _sync_folder(path.parent)


def make_private(path: Path) -> None:
    """Takes all rights from everyone but the owner. What is missing, or not ours to change, is left."""
    with suppress(OSError):
        mode = stat.S_IMODE(path.stat().st_mode)
        if mode & ~PRIVATE_FOLDER:
            path.chmod(mode & PRIVATE_FOLDER)


def _put_in_place(draft: Path, path: Path) -> None:
    for seconds in _WAITS_FOR_READERS:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(seconds)
    draft.replace(path)


def _sync_folder(folder: Path) -> None:
    """Until then, a power cut can undo a rename."""
    if sys.platform == "win32":  # It cannot open a folder.
        return
    try:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        # Some shared folders cannot be synced, and a drop folder cannot be read. The file is in its place.
        if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.EACCES):
            raise
