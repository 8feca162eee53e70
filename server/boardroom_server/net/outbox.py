"""The one writer of a connection. Tables never wait for it, and a peer that stops reading is cut off."""

import asyncio
from collections import deque

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

MOST_QUEUED_BYTES = 2 * 1024 * 1024
SEND_SECONDS = 20.0
_MOST_REASON_BYTES = 123


class Outbox:
    def __init__(self, socket: ServerConnection) -> None:
        self._socket = socket
        self._queue: deque[bytes] = deque()
        self._queued_bytes = 0
        self._farewell: tuple[int, str] | None = None
        self._writer: asyncio.Task[None] | None = None
        self.is_open = True

    def put(self, message: bytes) -> None:
        if not self.is_open:
            return
        if self._queued_bytes > MOST_QUEUED_BYTES:
            self._abort()
            return
        self._queue.append(message)
        self._queued_bytes += len(message)
        self._wake()

    def close(self, code: int, reason: str) -> None:
        """After what is already queued."""
        if self.is_open:
            self.is_open = False
            self._farewell = (code, reason.encode()[:_MOST_REASON_BYTES].decode(errors="ignore"))
            self._wake()

    async def drained(self) -> None:
        if self._writer is not None:
            await self._writer

    def _wake(self) -> None:
        if self._writer is None:
            self._writer = asyncio.create_task(self._write())

    async def _write(self) -> None:
        try:
            while self._queue:
                message = self._queue.popleft()
                self._queued_bytes -= len(message)
                async with asyncio.timeout(SEND_SECONDS):
                    await self._socket.send(message)
            if self._farewell is not None:
                async with asyncio.timeout(SEND_SECONDS):
                    await self._socket.close(*self._farewell)
        except (TimeoutError, ConnectionClosed):
            self._abort()
        finally:
            self._writer = None

    def _abort(self) -> None:
        # close() would wait for the full buffer to drain, and keepalive does not notice it either.
        self.is_open = False
        self._queue.clear()
        self._socket.transport.abort()
