"""A small JSON file that survives crashes, a second window and editing by hand."""

import json
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from pathlib import Path
from typing import Generic, TypeVar

import filelock
import msgspec

from boardroom_protocol.encodings import decode_text
from boardroom_protocol.files import PRIVATE_FOLDER, replace_file
from boardroom_protocol.formats import sentences
from boardroom_protocol.words import _

T = TypeVar("T", bound=msgspec.Struct)

_LOCK_SECONDS = 2.0


class CannotUse(Exception):
    """The file is left as it is. The message says why."""


class Stored(Generic[T]):
    """`value` is the file's content. What goes wrong without stopping the game is told to `warn`.

    A file of an earlier `version` must read as `kind`, whose defaults fill in what it lacks.
    """

    def __init__(
        self, path: Path, kind: type[T], writer: Executor, warn: Callable[[Callable[[], str]], None], version: int = 1
    ) -> None:
        self._path = path
        self._kind, self._version = kind, version
        self._writer = writer
        self._warn = warn
        self._changing = threading.Lock()
        self._unsaved: list[Callable[[T], T]] = []
        self._has_warned = False
        self._unknown: dict[str, object] = {}
        """What a later release has added to the file, and will want to find there again."""
        self.value = self._saved = self._read() or kind()

    def update(self, change: Callable[[T], T]) -> Future[None]:
        """`value` changes at once, and the file on the writer's thread: a slow disk must not hold up a frame."""
        with self._changing:
            self.value = change(self.value)
            self._unsaved.append(change)
        return self._writer.submit(self._save)

    def warn_again(self) -> None:
        """Of failures in a row, only the first is told otherwise."""
        self._has_warned = False

    def save_again(self) -> Future[None]:
        """Whatever could not be saved before."""
        return self._writer.submit(self._save)

    def _save(self) -> None:
        changes = list(self._unsaved)
        if not changes:
            return
        try:
            self._path.parent.mkdir(mode=PRIVATE_FOLDER, parents=True, exist_ok=True)
            with filelock.FileLock(self._path.with_suffix(".lock"), timeout=_LOCK_SECONDS):
                # Read again, because another window may have written since.
                saved = _changed(self._read() or self._saved, changes)
                self._write(saved)
        except (OSError, CannotUse) as error:
            if not self._has_warned:
                cause = str(error)
                self._warn(
                    lambda: sentences(
                        _("{file} could not be saved, so changes may be lost when you close.", file=self._path.name),
                        cause,
                    )
                )
            self._has_warned = True
            return
        with self._changing:
            self._saved = saved
            del self._unsaved[: len(changes)]
            self.value, self._has_warned = _changed(saved, self._unsaved), False

    def _read(self) -> T | None:
        """None if the file is missing, or was damaged."""
        try:
            data = self._path.read_bytes()
        except FileNotFoundError:
            return None
        except OSError as error:
            raise CannotUse(_("Cannot read {path}: {cause}.", path=self._path, cause=error.strerror)) from None
        try:
            raw = json.loads(decode_text(data))
            version = raw.get("format") if isinstance(raw, dict) else None
            if isinstance(version, int) and version > self._version:
                raise CannotUse(
                    _(
                        "{path} has format {version}, and this release reads up to {most}. Update Boardroom.",
                        path=self._path,
                        version=version,
                        most=self._version,
                    )
                )
            value = msgspec.convert(raw, self._kind, strict=False)
            self._unknown = {key: raw[key] for key in raw.keys() - {"format", *value.__struct_fields__}}
            return value
        except (ValueError, RecursionError) as error:
            self._set_aside(error)
            return None

    def _set_aside(self, cause: Exception) -> None:
        aside = self._path.with_name(f"{self._path.name}.broken-{time.time_ns()}")
        try:
            self._path.rename(aside)
        except OSError as error:
            raise CannotUse(
                _(
                    "{path} is damaged ({cause}), and cannot be moved: {reason}.",
                    path=self._path,
                    cause=cause,
                    reason=error.strerror,
                )
            ) from None
        self._warn(
            lambda: _(
                "{file} could not be read ({cause}). It is kept as {path}.",
                file=self._path.name,
                cause=cause,
                path=aside,
            )
        )

    def _write(self, value: T) -> None:
        text = json.dumps(
            {"format": self._version} | msgspec.to_builtins(value) | self._unknown, indent=2, ensure_ascii=False
        )
        replace_file(self._path, f"{text}\n".encode())


def _changed(value: T, changes: list[Callable[[T], T]]) -> T:
    for change in changes:
        value = change(value)
    return value
