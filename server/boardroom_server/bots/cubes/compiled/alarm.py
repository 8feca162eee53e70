"""Ends compiled searches on time. They release the GIL, and watch their node limit."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from boardroom_server.bots.cubes.compiled.jit import Memory

_POLL_SECONDS = 0.002


@contextmanager
def alarm(state: Memory, deadline: float, stop: threading.Event) -> Iterator[None]:
    """Within this block, searches run until the deadline or until `stop` is set."""
    finished = threading.Event()

    def is_due() -> bool:
        return stop.is_set() or time.perf_counter() >= deadline

    def watch() -> None:
        while not is_due() and not finished.wait(min(_POLL_SECONDS, deadline - time.perf_counter())):
            pass
        state["node_limit"] = 0

    state["node_limit"] = 0 if is_due() else sys.maxsize
    watcher = threading.Thread(target=watch, name="cubes-alarm", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()


def has_rung(state: Memory) -> bool:
    return not state["node_limit"]
