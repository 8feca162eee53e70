"""What each player sent, was told and saw. It is on disk at once, so it outlives a process that is killed."""

import hashlib
import json
import os
import time

_LASTING = ("status", "prompt", "you", "waiting_on", "seat", "view", "seats", "terms", "chance")


class PlayerLog:
    def __init__(self, path):
        self.earlier = read(path) if path.exists() else []
        self._file = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT)

    def note(self, kind, /, **fields):
        # The line break comes first, to end a line that a kill has cut short.
        os.write(self._file, f"\n{json.dumps({'note': kind, 'time': time.time(), **fields})}".encode())


def read(path):
    notes = []
    for line in path.read_text().splitlines():
        try:
            notes.append(json.loads(line))
        except ValueError:
            continue
    return notes


def sight_of(snapshot):
    """Digests of all in a snapshot that the records decide. One that answers a join has no events."""
    events = snapshot["events"]
    return {"state": _digest([snapshot.get(key) for key in _LASTING]), "events": _digest(events) if events else None}


def _digest(value):
    return hashlib.blake2b(repr(value).encode(), digest_size=8).hexdigest()
