"""What this window has seen of a table's chance, kept on disk until the seed is there to check it against."""

import os
from concurrent.futures import Executor, Future
from contextlib import suppress
from itertools import dropwhile
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, field

from boardroom_protocol.answers import Snapshot
from boardroom_protocol.seats import Status

FORMAT = 1
_MOST_FILES = 200
_MOST_BYTES = 32 * 1024 * 1024


class _Line(Struct, omit_defaults=True):
    """`own` are this window's random bytes, `entropy` everybody's, and `events` the draws of record `seq`.

    The server went past the `skipped` records before it without a word.
    """

    format: int = 0
    hash: str | None = None
    own: str | None = None
    entropy: tuple[str, ...] | None = None
    seq: int | None = None
    skipped: int = 0
    events: tuple[Any, ...] = ()


class DiceRecord(Struct):
    """All that was ever shown, so an honest server leaves one hash and one list of entropy."""

    hashes: set[str] = field(default_factory=set)
    entropies: set[tuple[str, ...]] = field(default_factory=set)
    has_skipped: bool = False
    own: set[str] = field(default_factory=set)
    seen: list[tuple[int, tuple[Any, ...]]] = field(default_factory=list)


class DiceRecorder:
    """`drawn` are the types of the events that show a draw. A file that cannot be written only weakens the check."""

    def __init__(self, folder: Path, table: str, drawn: tuple[str, ...], writer: Executor) -> None:
        self._path, self._drawn, self._writer = folder / f"{table}.jsonl", drawn, writer
        self._claim: _Line | None = None
        self._seq: int | None = None
        writer.submit(_make_room, folder)
        self._is_newer = writer.submit(lambda: any(line.format > FORMAT for line in self._lines()))

    def see(self, snapshot: Snapshot, *, is_first: bool) -> None:
        """The first snapshot over a connection comes without its record's events."""
        was_running, told = self._claim is not None, snapshot.chance
        claim = _Line(FORMAT, told.hash, entropy=None if snapshot.status == Status.WAITING else told.entropy)
        # A hash that is first shown together with its seed proves nothing.
        if claim != self._claim and (was_running or snapshot.status != Status.FINISHED):
            self._claim = claim
            self._add(claim)
        last = snapshot.seq if is_first or self._seq is None else self._seq
        # Numbers that an unbroken connection skips could otherwise hide draws that were made to use the dice up.
        if snapshot.events or snapshot.seq > last:
            events = (each for each in snapshot.events if isinstance(each, dict) and each.get("type") in self._drawn)
            self._add(_Line(seq=snapshot.seq, skipped=max(0, snapshot.seq - last - 1), events=tuple(events)))
        self._seq = snapshot.seq

    def note_own_bytes(self, entropy: str) -> None:
        self._add(_Line(own=entropy))

    def read(self, since_hash: str | None = None) -> Future[DiceRecord]:
        """With `since_hash`, only what was seen after the table first showed that one."""
        return self._writer.submit(self._read, since_hash)

    def _add(self, line: _Line) -> None:
        def append() -> None:
            if self._is_newer.result():
                return
            with suppress(OSError, TypeError), self._path.open("ab") as file:
                if file.tell() < _MOST_BYTES:
                    # The break comes first, so that half a line left by a crash spoils no other.
                    file.write(b"\n" + msgspec.json.encode(line))

        self._writer.submit(append)

    def _lines(self) -> list[_Line]:
        lines = []
        with suppress(OSError):
            for text in self._path.read_bytes().splitlines():
                with suppress(ValueError, RecursionError):
                    lines.append(msgspec.json.decode(text, type=_Line))
        return lines

    def _read(self, since_hash: str | None) -> DiceRecord:
        dice_record, lines = DiceRecord(), () if self._is_newer.result() else self._lines()
        for line in dropwhile(lambda line: since_hash not in (None, line.hash), lines):
            dice_record.hashes |= set() if line.hash is None else {line.hash}
            dice_record.entropies |= set() if line.entropy is None else {line.entropy}
            dice_record.own |= set() if line.own is None else {line.own}
            dice_record.has_skipped |= line.skipped > 0
            dice_record.seen += [] if line.seq is None else [(line.seq, line.events)]
        return dice_record


def _make_room(folder: Path) -> None:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        for path in sorted(folder.iterdir(), key=os.path.getmtime)[:-_MOST_FILES]:
            path.unlink()
