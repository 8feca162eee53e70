"""Hands a link or a file to the window that is open on the same profile, so that no second one takes its seat."""

import asyncio
import os
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import filelock

from boardroom_protocol.files import PRIVATE_FOLDER, replace_file

_LOOK_SECONDS = 0.25
_PATIENCE_SECONDS = 5.0


class Inbox:
    """A folder with a file for each request. Of the open windows, the one that holds its lock reads it."""

    def __init__(self, profile_folder: Path) -> None:
        self._folder = profile_folder / "inbox"
        self._lock = filelock.FileLock(self._folder / "lock", blocking=False, thread_local=False)

    def hand_over(self, target: str) -> bool:
        """False if no window took it."""
        with suppress(OSError):
            if self._folder.is_dir() and self._has_reader():
                request = self._folder / f"{uuid.uuid4().hex}.open"
                replace_file(request, os.fsencode(target))
                deadline = time.monotonic() + _PATIENCE_SECONDS
                while request.exists() and time.monotonic() < deadline:
                    time.sleep(_LOOK_SECONDS / 5)
                return not _remove(request)
        return False

    async def watch(self, take: Callable[[str], object]) -> None:
        try:
            while True:
                with suppress(OSError):  # Another window has the lock, or the folder cannot be written.
                    self._read(take)
                await asyncio.sleep(_LOOK_SECONDS)
        finally:
            self._lock.release(force=True)

    def _has_reader(self) -> bool:
        try:
            with self._lock:
                return False
        except filelock.Timeout:
            return True

    def _read(self, take: Callable[[str], object]) -> None:
        if not self._lock.is_locked:
            self._folder.parent.mkdir(mode=PRIVATE_FOLDER, parents=True, exist_ok=True)
            self._folder.mkdir(mode=PRIVATE_FOLDER, exist_ok=True)
            self._lock.acquire()
        for request in self._folder.glob("*.open"):
            target, age = os.fsdecode(request.read_bytes()), time.time() - request.stat().st_mtime
            if _remove(request) and age < 2 * _PATIENCE_SECONDS:  # An older one was left by a crash.
                take(target)


def _remove(request: Path) -> bool:
    """Whoever removes a request opens it."""
    try:
        request.unlink()
    except FileNotFoundError:
        return False
    return True
