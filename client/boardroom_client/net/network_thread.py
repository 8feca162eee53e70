"""The thread on which all waiting is done, so that the window never freezes."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")

_SECONDS_TO_END = 2.0


class NetworkThread:
    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="network", daemon=True)
        self._thread.start()
        self.for_window: deque[Callable[[], object]] = deque()
        """Callbacks that the window's thread runs at its next step."""

    def in_background(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """`work` may block: it gets a thread of its own. `then` runs on the window's."""
        threading.Thread(target=lambda: self.for_window.append(partial(then, work())), daemon=True).start()

    def run(self, work: Coroutine[Any, Any, None]) -> Future[None]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    def call(self, work: Callable[[], object]) -> None:
        self._loop.call_soon_threadsafe(work)

    def close(self, last_work: Coroutine[Any, Any, None]) -> None:
        async def wind_down() -> None:
            others = {task for task in asyncio.all_tasks() if task is not asyncio.current_task()}
            while others:  # A library may swallow a cancellation.
                for task in others:
                    task.cancel()
                _, others = await asyncio.wait(others, timeout=_SECONDS_TO_END)
            await last_work

        self.run(wind_down()).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
