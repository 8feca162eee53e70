"""Clients that misbehave towards a server on loopback. They send prebuilt bytes, so the load is the server's."""

import asyncio
import itertools
import random
import secrets
import socket
import struct
from collections import Counter
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

import msgpack

from boardroom_protocol.codec import MAX_REQUEST_BYTES

HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
_BINARY, _PING = 0x82, 0x89
_ANSWERS = (b"\xa4type\xa2ok", b"\xa4type\xa7refused")
_ID = "#" * 16
_IN_FLIGHT = 100
_PINGS_AT_ONCE = 40_000
_PAUSE_SECONDS = 0.05
# Each is a stranger with an address of their own, all on loopback.
_FLOODER, _DEAF, _BABBLER = "127.0.0.2", "127.0.0.3", "127.0.0.4"


class Scene(NamedTuple):
    """`token` is the flooder's, who sits at `own_table` and `long_table`. The deaf client watches `watched_table`."""

    port: int
    token: str
    own_table: str
    long_table: str
    deaf_token: str
    watched_table: str
    map_digest: str


def frame(payload, first_byte=_BINARY):
    """With a mask of zeros, which leaves the payload as it is."""
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else struct.pack("!BH", 0x80 | 126, size)
    return bytes([first_byte]) + length + bytes(4) + payload


def request(kind, **fields):
    return frame(msgpack.packb({"type": kind, "id": _ID, **fields}))


def _hello(token):
    return frame(msgpack.packb({"type": "hello", "protocol": 1, "name": "Eve", "token": token}))


def _moves(scene):
    return [request("act", table=scene.own_table, intent={"type": "prefer", "always_most": b}) for b in (True, False)]


def _junk():
    luck = random.Random(1)
    nested = msgpack.packb({"type": "act", "id": _ID, "intent": {"x": [[[]] * 250] * 60}})
    long_type = msgpack.packb({"type": "\u202e" * 5000})
    payloads = [luck.randbytes(100), b"\xdc\x01\x00" * 1000, nested, long_type, luck.randbytes(MAX_REQUEST_BYTES)]
    return list(map(frame, payloads))


class _Rudeness:
    def __init__(self, scene):
        self._scene = scene
        self.counts = Counter()

    async def moves(self):
        await self._keep_asking(_FLOODER, _moves(self._scene))

    async def history(self):
        await self._keep_asking(_FLOODER, [request("get_history", table=self._scene.long_table)])

    async def joins(self):
        """Each join loads the long game anew."""
        await self._keep_asking(_FLOODER, [request(kind, table=self._scene.long_table) for kind in ("join", "leave")])

    async def pings(self):
        """As many as a new connection may send at once, and then a new connection."""
        async with self._connected(_FLOODER) as (reader, writer):
            writer.write(_hello(self._scene.token) + frame(b"", _PING) * _PINGS_AT_ONCE)
            self.counts["pings"] += _PINGS_AT_ONCE
            with suppress(TimeoutError):
                await asyncio.wait_for(_discard(reader), 0.5)

    async def torrent(self):
        """Requests as fast as the socket takes them, and a new connection whenever it is cut off."""
        block = request("list_tables") * 1000
        async with self._connected(_FLOODER) as (reader, writer):
            writer.write(_hello(self._scene.token))
            ended = asyncio.create_task(_discard(reader))
            try:
                while not ended.done():
                    writer.write(block)
                    await writer.drain()
                    await asyncio.sleep(0)
                    self.counts["kB"] += len(block) // 1000
            finally:
                ended.cancel()

    async def reconnects(self):
        async with self._connected(_FLOODER) as (reader, writer):
            writer.write(_hello(self._scene.token))
            await reader.read(1024)

    async def never_read(self):
        scene = self._scene
        async with self._connected(_DEAF) as (_, writer):
            writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            writer.transport.pause_reading()
            writer.write(_hello(scene.deaf_token) + request("join", table=scene.watched_table))
            while True:
                writer.write(request("get_attachment", table=scene.watched_table, digest=scene.map_digest))
                await writer.drain()
                await asyncio.sleep(_PAUSE_SECONDS / 5)

    async def babble(self):
        """In place of HTTP, in place of frames, and then inside good frames."""
        noise = random.Random(2).randbytes(4096)
        for has_handshake in (False, True):
            async with self._connected(_BABBLER, has_handshake=has_handshake) as (reader, writer):
                writer.write(noise)
                await reader.read(1024)
        with suppress(TimeoutError):
            async with asyncio.timeout(0.5):
                await self._keep_asking(_BABBLER, _junk(), in_flight=5)

    async def _keep_asking(self, address, frames, in_flight=_IN_FLIGHT):
        """Always has requests waiting, but never so many that it is cut off."""
        prefix, numbers = secrets.token_hex(4).encode(), itertools.count()
        async with self._connected(address) as (reader, writer):
            writer.write(_hello(self._scene.token))
            wanted, tail = in_flight, b""
            while True:
                for number in itertools.islice(numbers, wanted):
                    writer.write(frames[number % len(frames)].replace(_ID.encode(), b"%s%08x" % (prefix, number)))
                if not (data := await reader.read(1 << 18)):
                    return
                accepted, refused = ((tail + data).count(mark) - tail.count(mark) for mark in _ANSWERS)
                wanted, tail = accepted + refused, data[-16:]
                if address == _FLOODER:
                    self.counts.update(accepted=accepted, refused=refused)

    @asynccontextmanager
    async def _connected(self, address, *, has_handshake=True):
        reader, writer = await asyncio.open_connection("127.0.0.1", self._scene.port, local_addr=(address, 0))
        self.counts["connections"] += address == _FLOODER
        try:
            if has_handshake:
                writer.write(HANDSHAKE)
                await reader.readuntil(b"\r\n\r\n")
            yield reader, writer
        finally:
            writer.transport.abort()


FLOODS = ("moves", "history", "joins", "pings", "torrent", "reconnects")


def misbehave(scene, flood, seconds):
    """One client floods, one never reads and one sends garbage. Returns what the flood came to."""

    async def run():
        actions = ((getattr(rudeness, flood), 0), (rudeness.never_read, _PAUSE_SECONDS), (rudeness.babble, 0))
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds), asyncio.TaskGroup() as group:
                for action, pause in actions:
                    group.create_task(_again_and_again(action, pause))

    rudeness = _Rudeness(scene)
    asyncio.run(run())
    return +rudeness.counts


async def _again_and_again(action, pause):
    while True:
        with suppress(OSError, EOFError):
            await action()
        await asyncio.sleep(pause)


async def _discard(reader):
    with suppress(OSError):
        while await reader.read(1 << 18):
            pass
