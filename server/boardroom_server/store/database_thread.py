"""The one thread that talks to an SQLite connection."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")


class DatabaseThread:
    """It runs jobs in order. An executor's second future and its locks would cost as much as a small commit."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="journal", daemon=True)
        self._is_stopped = False
        self._thread.start()

    def run(self, job: Callable[[], T]) -> asyncio.Future[T]:
        if self._is_stopped:
            raise RuntimeError("The database has been closed.")
        done = asyncio.get_running_loop().create_future()
        self._jobs.put((job, done))
        return done

    def stop(self) -> None:
        """After the jobs that it has."""
        self._is_stopped = True
        self._jobs.put(None)
        self._thread.join()

    def _work(self) -> None:
        while (next_up := self._jobs.get()) is not None:
            _do(*next_up)
            del next_up  # Or the last answer would stay in memory until the next job.


def _do(job: Callable[[], T], done: asyncio.Future[T]) -> None:
    if done.cancelled():
        return
    with suppress(RuntimeError):  # The loop has ended.
        try:
            result = job()
        except Exception as error:
            done.get_loop().call_soon_threadsafe(settle, done, None, error)
        else:
            done.get_loop().call_soon_threadsafe(settle, done, result, None)


def settle(done: asyncio.Future[Any], result: object, error: Exception | None) -> None:
    if done.cancelled():
        return
    if error is None:
        done.set_result(result)
    else:
        done.set_exception(error)
