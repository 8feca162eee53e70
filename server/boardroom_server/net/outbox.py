"""What a connection sends. Tables never wait for it, and a peer that stops reading is cut off."""

import asyncio

from boardroom_protocol import codec, json_codec
from boardroom_protocol.answers import Answer
from boardroom_server.net.metered import MOST_QUEUED_BYTES, MeteredSocket

_CLOSE_SECONDS = 20.0
_MOST_REASON_BYTES = 123


class FlushBatcher:
    """Sends what has gathered in a turn of the loop. An answer and its snapshot then share one system call."""

    def __init__(self) -> None:
        self._waiting: list[Outbox] = []
        self.last_encoded: dict[bool, tuple[Answer, bytes]] = {}
        """By whether it is JSON. An answer that goes to many in a row is encoded once."""

    def flush_soon(self, outbox: "Outbox") -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._flush)
        self._waiting.append(outbox)

    def _flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        self.last_encoded.clear()
        for outbox in waiting:
            outbox.flush()


class Outbox:
    """The transport's buffer is its queue."""

    def __init__(self, socket: MeteredSocket, flush_batcher: FlushBatcher) -> None:
        self._socket = socket
        self._flush_batcher = flush_batcher
        self._encode = json_codec.encode_answer if socket.speaks_json else codec.encode_answer
        self._messages: list[bytes] = []
        self._closer: asyncio.Task[None] | None = None
        self.is_open = True

    def send(self, answer: Answer) -> None:
        if not self.is_open:
            return
        batcher, speaks_json = self._flush_batcher, self._socket.speaks_json
        if not self._messages:
            batcher.flush_soon(self)
        last = batcher.last_encoded.get(speaks_json)
        if last is None or last[0] is not answer:
            last = batcher.last_encoded[speaks_json] = answer, self._encode(answer)
        self._messages.append(last[1])

    def flush(self) -> None:
        socket, messages, self._messages = self._socket, self._messages, []
        if not messages or socket.transport.is_closing():
            return
        if socket.transport.get_write_buffer_size() > MOST_QUEUED_BYTES:
            self._abort()
        else:
            socket.send_at_once(messages)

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
