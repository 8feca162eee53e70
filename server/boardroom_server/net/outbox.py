"""What a connection sends. Tables never wait for it, and a peer that stops reading is cut off."""

import asyncio
from struct import pack

from websockets.protocol import State

from boardroom_protocol import codec, json_codec
from boardroom_protocol.answers import Answer
from boardroom_server.net.metered import (
    EIGHT_BYTES,
    FINAL_BINARY,
    FINAL_TEXT,
    MOST_QUEUED_BYTES,
    TWO_BYTES,
    MeteredSocket,
)

_CLOSE_SECONDS = 20.0
_MOST_REASON_BYTES = 123
_OPEN = State.OPEN


class _Framer:
    """It keeps the last `answer` and its `frame`, so one that goes to many in a row is encoded once."""

    def __init__(self, *, speaks_json: bool) -> None:
        self._codec = json_codec if speaks_json else codec
        self._kind = FINAL_TEXT if speaks_json else FINAL_BINARY
        self.answer: Answer | None = None
        self.frame = b""

    def make(self, answer: Answer) -> bytes:
        """RFC 6455, section 5.2. websockets takes five times as long."""
        data: bytes = self._codec.encode_answer(answer)
        if (size := len(data)) < TWO_BYTES:
            self.frame = pack("!BB", self._kind, size) + data
        elif size < 2**16:
            self.frame = pack("!BBH", self._kind, TWO_BYTES, size) + data
        else:
            self.frame = pack("!BBQ", self._kind, EIGHT_BYTES, size) + data
        self.answer = answer
        return self.frame


class FlushBatcher:
    """Sends what has gathered in a turn of the loop. An answer and its snapshot then share one system call."""

    def __init__(self) -> None:
        self._waiting: list[Outbox] = []
        self.msgpack, self.json = _Framer(speaks_json=False), _Framer(speaks_json=True)

    def flush_soon(self, outbox: "Outbox") -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._flush)
        self._waiting.append(outbox)

    def _flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        self.msgpack.answer = self.json.answer = None
        for outbox in waiting:
            outbox.flush()


class Outbox:
    """The transport's buffer is its queue."""

    def __init__(self, socket: MeteredSocket, flush_batcher: FlushBatcher) -> None:
        self._socket = socket
        self._flush_batcher = flush_batcher
        self._framer = flush_batcher.json if socket.speaks_json else flush_batcher.msgpack
        self._frames: list[bytes] = []
        self._closer: asyncio.Task[None] | None = None
        self.is_open = True

    def send(self, answer: Answer) -> None:
        if self.is_open:
            if not self._frames:
                self._flush_batcher.flush_soon(self)
            framer = self._framer
            self._frames.append(framer.frame if answer is framer.answer else framer.make(answer))

    def flush(self) -> None:
        """In one write, and without waiting. websockets' own `send` would cost a task for each message."""
        transport, frames, self._frames = self._socket.transport, self._frames, []
        if not frames or self._socket.protocol.state is not _OPEN or transport.is_closing():
            return
        if transport.get_write_buffer_size() > MOST_QUEUED_BYTES:
            self._abort()
        else:
            transport.write(b"".join(frames))

    def close(self, code: int, reason: str) -> None:
        """After what is already queued."""
        if self.is_open:
            self.flush()
            self.is_open = False
            reason = reason.encode()[:_MOST_REASON_BYTES].decode(errors="ignore")
            self._closer = asyncio.create_task(self._close(code, reason))

    async def drained(self) -> None:
        if self._closer is not None:
            await self._closer

    async def _close(self, code: int, reason: str) -> None:
        try:
            async with asyncio.timeout(_CLOSE_SECONDS):
                await self._socket.close(code, reason)
        except TimeoutError:
            self._abort()

    def _abort(self) -> None:
        # close() would wait for the full buffer to drain.
        self.is_open = False
        self._socket.transport.abort()
