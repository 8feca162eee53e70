"""When a server stops: on a signal, or with the window that started it."""

import asyncio
import logging
import math
import os
import signal
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from boardroom_botkit.pipes import take_standard_input
from boardroom_protocol.local import KEEP_FILE
from boardroom_protocol.terms import HOUR
from boardroom_server.cli.assembly import Server
from boardroom_server.store.database import Unavailable

log = logging.getLogger(__name__)

_LOOK_SECONDS = 0.25
LONELY_SECONDS = HOUR


class Lifetime:
    def __init__(self, *, ends_with_parent: bool) -> None:
        self._loop = asyncio.get_running_loop()
        self._woken = asyncio.Event()
        self._is_signalled = False
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._on_signal)
        if ends_with_parent:
            threading.Thread(target=self._wait_for_parent, args=(take_standard_input(),), daemon=True).start()

    async def wait(self, server: Server, folder: Path) -> None:
        await self._woken.wait()
        if (folder / KEEP_FILE).exists() and not self._is_signalled:
            log.info("The window has closed, and the server runs on for its guests")
            await self._run_on(server, folder / KEEP_FILE)

    async def _run_on(self, server: Server, keep: Path) -> None:
        """Until a window deletes the file, or nobody has come for an hour and no long clock is running."""
        needed_at = time.monotonic()
        while not self._is_signalled and await asyncio.to_thread(keep.exists):
            if server.admission.connection_count:
                needed_at = time.monotonic()
            elif time.monotonic() - needed_at > LONELY_SECONDS:
                with suppress(Unavailable):
                    if not await server.router.services.store.index.due(math.inf):
                        return
                needed_at = time.monotonic()
            await asyncio.sleep(_LOOK_SECONDS)

    def _on_signal(self, *_: object) -> None:
        self._is_signalled = True
        self._wake()

    def _wait_for_parent(self, pipe: BinaryIO) -> None:
        # The window holds this pipe. It closes however the window ends, and on every system.
        while os.read(pipe.fileno(), 1024):
            pass
        self._wake()

    def _wake(self) -> None:
        with suppress(RuntimeError):  # The loop has already ended.
            self._loop.call_soon_threadsafe(self._woken.set)
