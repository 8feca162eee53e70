"""A client that costs far less than the server, so that one core of them can keep it busy."""

import asyncio
import os

import msgspec

from bench.rude_clients import HANDSHAKE, frame
from boardroom_protocol.json_codec import SUBPROTOCOL

_PING, _PONG, _TEXT, _BINARY = 0x89, 0x8A, 0x81, 0x82
_JSON_HANDSHAKE = HANDSHAKE[:-2] + f"Sec-WebSocket-Protocol: {SUBPROTOCOL}\r\n\r\n".encode()


class Client(asyncio.Protocol):
    """It answers pings. `on_snapshot` gets each snapshot's bytes, and `on_answer` each answer that nobody awaits."""

    bytes_in = bytes_out = 0

    def __init__(self, speaks_json):
        self.codec = msgspec.json if speaks_json else msgspec.msgpack
        self._kind, self._handshake = (_TEXT, _JSON_HANDSHAKE) if speaks_json else (_BINARY, HANDSHAKE)
        self._buffer, self._is_open, self._awaited = b"", False, {}
        self._opened = asyncio.get_running_loop().create_future()
        self.on_snapshot = self.on_answer = lambda message: None

    @classmethod
    async def connect(cls, port, name="P", *, speaks_json=False, source="127.0.0.1"):
        _, client = await asyncio.get_running_loop().create_connection(
            lambda: cls(speaks_json), "127.0.0.1", port, local_addr=(source, 0)
        )
        try:
            await client._opened
            client._awaited[None] = welcome = asyncio.get_running_loop().create_future()
            client._send({"type": "hello", "protocol": 1, "name": name})
            await welcome
        except asyncio.CancelledError:  # The run has ended, and no table knows of this client yet.
            client.transport.close()
            raise
        return client

    def tell(self, kind, **fields):
        self._send({"type": kind, "id": (request_id := os.urandom(8).hex()), **fields})
        return request_id

    async def ask(self, kind, **fields):
        self._awaited[self.tell(kind, **fields)] = answer = asyncio.get_running_loop().create_future()
        return await answer

    def connection_made(self, transport):
        self.transport = transport
        transport.write(self._handshake)

    def connection_lost(self, error):
        for answer in self._awaited.values():
            if not answer.cancelled():
                answer.set_exception(ConnectionError())

    def data_received(self, data):
        Client.bytes_in += len(data)
        data, at = self._buffer + data, 0
        if not self._is_open and (end := data.find(b"\r\n\r\n")) >= 0:
            self._is_open, at = True, end + 4
            _settle(self._opened, None)
        while self._is_open and len(data) >= at + 2:
            size, start = data[at + 1], at + 2
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start], "big")
            if len(data) < start + size:
                break
            self._take(data[at], data[start : start + size])
            at = start + size
        self._buffer = data[at:]

    def _take(self, kind, payload):
        if kind == _PING:
            self.transport.write(frame(payload, _PONG))
        elif kind == self._kind and b"snapshot" in payload[:20]:
            self.on_snapshot(payload)
        elif kind == self._kind:
            message = self.codec.decode(payload)
            assert message["type"] != "refused", message
            awaited = self._awaited.pop(message.get("id"), None)
            if awaited is None:
                self.on_answer(message)
            else:
                _settle(awaited, message)

    def _send(self, message):
        Client.bytes_out += len(data := frame(self.codec.encode(message), self._kind))
        self.transport.write(data)


def _settle(future, result):
    if not future.cancelled():  # As those are that wait when a run ends.
        future.set_result(result)
