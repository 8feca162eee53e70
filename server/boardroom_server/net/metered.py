"""A socket that is counted from its first byte, is read no faster than its share, and ends when its peer is gone.

websockets has no public way to do that, so this module alone leans on its internals: that a connection is an asyncio
protocol, its `protocol`, `process_event`, `recv_messages` and `drain_waiters`, and the parser. pyproject.toml bounds
its version. A short message that arrives whole skips that parser, which would take a tenth of a move's time. So does
the answer to a ping: slow players bring nearly one for each move.
"""

import asyncio
from contextlib import suppress
from ipaddress import ip_network
from typing import Any, cast

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.frames import Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.protocol import SEND_EOF, Event, State

from boardroom_protocol.refusals import CloseCode
from boardroom_server.limits import TokenBucket
from boardroom_server.net.addresses import Address, address_of, forwarded_from, is_within
from boardroom_server.net.admission import BURST_SECONDS, Admission

MOST_QUEUED_BYTES = 2 * 1024 * 1024
# Well under the minute after which proxies and routers commonly drop an idle connection.
PING_SECONDS = 15.0
STALL_SECONDS = 20.0
# websockets parses all that one read brings. For a flood of tiny frames, that would stop every table for 100 ms.
_SLICE_BYTES = 512
_BYTES_A_REQUEST = 256
_BYTES_A_SMALL_FRAME = 1024
_MOST_BACKLOG_BYTES = 512 * 1024
_WAIT_SECONDS = 0.01
# A frame's first byte, and what its second can say of the length that follows.
FINAL_TEXT, FINAL_BINARY = 0x81, 0x82
_MASKED, TWO_BYTES, EIGHT_BYTES = 0x80, 126, 127
_EMPTY_PING, _EMPTY_PONG, _MASK_BYTES = b"\x89\x00", b"\x8a\x80", 4
_OPEN = State.OPEN
_TUNNEL = (ip_network("127.0.0.1"),)
_PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP")


class MeteredSocket(ServerConnection):
    # Past 30 attributes, every connection's dictionary would have its own copy of their names.
    __slots__ = (
        "_admission",
        "_backlog",
        "_bytes",
        "_event_loop",
        "_heard_at",
        "_is_counted",
        "_is_deaf",
        "_proxies",
        "_pulse",
        "_reader",
        "_stall",
        "_unparsed",
        "_was_pinged",
        "address",
        "is_behind_tls",
        "is_nearby",
        "speaks_json",
    )

    def __init__(self, *arguments: Any, admission: Admission, is_for_tunnel: bool = False, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.drain_waiters = []  # type: ignore[assignment]  # Its empty deque takes 760 bytes.
        self._admission = admission
        self._proxies = _TUNNEL if is_for_tunnel else admission.proxies
        self.is_nearby = False
        """Whether it has come straight from a private network."""
        self.is_behind_tls = is_for_tunnel
        """Whether a tunnel or proxy has said that the client uses TLS."""
        self._event_loop = asyncio.get_running_loop()
        self._bytes = TokenBucket(admission.limits.requests_a_second * _BYTES_A_REQUEST * BURST_SECONDS, BURST_SECONDS)
        self._backlog = bytearray()
        self._is_counted = self._is_deaf = self._was_pinged = False
        self._heard_at = self._event_loop.time()
        self._pulse: asyncio.TimerHandle | None = None
        self._stall: asyncio.TimerHandle | None = None
        self._reader: asyncio.Future[bytes | str | None] | None = None
        self._unparsed = 0
        """The bytes that websockets has been given beyond the last frame that it has read."""
        self.speaks_json = False
        self.address: Address = address_of("0.0.0.0")

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        super().connection_made(transport)
        if peer := transport.get_extra_info("peername"):
            self.address = address_of(peer[0])
        if not is_within(self.address, self._proxies):
            self.is_nearby = not self.address.is_global
            self._count()

    def look_behind_proxy(self, headers: Headers) -> None:
        # Anyone can send these two kinds of header, but only to get less.
        self.is_nearby &= not any(name in headers for name in _PROXY_HEADERS)
        self.is_behind_tls |= "https" in ",".join(headers.get_all("X-Forwarded-Proto"))
        if not self._is_counted:
            self.address = forwarded_from(self.address, headers.get_all("X-Forwarded-For"), self._proxies)
            self._count()

    def data_received(self, data: bytes) -> None:
        if self._is_deaf:
            return
        self._heard_at, was_pinged, self._was_pinged = self._event_loop.time(), self._was_pinged, False
        if not self._backlog and len(data) <= _SLICE_BYTES and self._bytes.take(len(data)):
            if self._reader is not None and not self._unparsed and (message := self._whole_message(data)):
                self._wake_reader(message)
            elif was_pinged and not self._unparsed and data[:-_MASK_BYTES] == _EMPTY_PONG:
                self._bytes.charge(_BYTES_A_SMALL_FRAME)
            else:
                self._parse(data)
            return
        if not self._backlog:
            self._event_loop.call_soon(self._read_slice)
        self._backlog += data
        if len(self._backlog) > _MOST_BACKLOG_BYTES:
            self.cut_off("You have sent far more than this server allows.")

    def process_event(self, event: Event) -> None:
        # Six bytes make a ping or a fragment, and no limit on requests counts those.
        if isinstance(event, Frame) and event.opcode is not (Opcode.TEXT if self.speaks_json else Opcode.BINARY):
            self._bytes.charge(max(0, _BYTES_A_SMALL_FRAME - len(event.data)))
        self._unparsed = self._unparsed - _size_on_the_wire(event) if isinstance(event, Frame) else 0
        super().process_event(event)
        if self.recv_messages.frames:
            self._wake_reader(None)

    async def receive(self) -> bytes | str:
        """Like `recv`."""
        if self.protocol.state is _OPEN and not self.recv_messages.frames:
            self._reader = self._event_loop.create_future()
            if message := await self._reader:
                return message
        return await self.recv()

    @property
    def has_unread_messages(self) -> bool:
        return bool(self.recv_messages.frames)

    def check_pulse(self) -> None:
        """Pings only a peer that has been silent, and with a timer: websockets' own keepalive has a task for each."""
        silence = self._event_loop.time() - self._heard_at
        if self._was_pinged:
            self.transport.abort()
        elif self.state is State.OPEN:
            # A timer may fire a moment early.
            if is_silent := silence > PING_SECONDS * 0.99:
                self.transport.write(_EMPTY_PING)
                self._was_pinged = True
            self._pulse = self._event_loop.call_later(PING_SECONDS - (0 if is_silent else silence), self.check_pulse)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stall = self._event_loop.call_later(STALL_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stall is not None:
            self._stall.cancel()

    def cut_off(self, reason: str) -> None:
        """Says why if it can, but does not wait to be heard."""
        self._go_deaf()
        self.protocol.fail(CloseCode.REFUSED, reason)
        self._write_pending()
        self.transport.pause_reading()
        self._event_loop.call_later(1, self.transport.abort)

    def eof_received(self) -> None:
        self._go_deaf()
        super().eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._go_deaf()
        if self._is_counted:
            self._is_counted = False
            self._admission.leave(self.address)
        super().connection_lost(exc)
        self._wake_reader(None)
        for timer in filter(None, (self._pulse, self._stall)):
            timer.cancel()
        # These lead back to the protocol, and only a full collection would free them.
        self.protocol.parser.close()
        vars(self.protocol).pop("select_subprotocol", None)
        self._pulse = self._stall = self.protocol.parser_exc = None

    def _whole_message(self, data: bytes) -> bytes | str | None:
        """If the data is one frame of the client's usual kind, and no more (RFC 6455, section 5.2)."""
        kind = FINAL_TEXT if self.speaks_json else FINAL_BINARY
        if len(data) < 8 or data[0] != kind or data[1] == _MASKED + EIGHT_BYTES or self.protocol.state is not _OPEN:
            return None
        size, start = (data[2] << 8 | data[3], 8) if data[1] == _MASKED + TWO_BYTES else (data[1] - _MASKED, 6)
        if len(data) != start + size:
            return None
        message = apply_mask(data[start:], data[start - 4 : start])
        if not self.speaks_json:
            return message
        return message.decode() if message.isascii() else None

    def _wake_reader(self, message: bytes | str | None) -> None:
        """Without a message, it asks websockets."""
        reader, self._reader = self._reader, None
        if reader is not None and not reader.cancelled():
            reader.set_result(message)

    def _parse(self, data: bytes) -> None:
        self._unparsed += len(data)
        super().data_received(data)

    def _write_pending(self) -> None:
        for data in self.protocol.data_to_send():
            if data != SEND_EOF:
                self.transport.write(data)
            elif self.transport.can_write_eof():
                with suppress(OSError, RuntimeError):  # The peer may have gone already.
                    self.transport.write_eof()
            else:
                self.transport.close()

    def _count(self) -> None:
        if self._is_deaf:
            return
        self._is_counted = True
        if not self._admission.enter(self.address):
            self.transport.abort()

    def _go_deaf(self) -> None:
        self._is_deaf = True
        self._backlog.clear()

    def _read_slice(self) -> None:
        if not self._backlog:
            return
        # Answers to pings pile up here if the peer never reads.
        if self.transport.get_write_buffer_size() > MOST_QUEUED_BYTES:
            self._go_deaf()
            self.transport.abort()
        elif not self.transport.is_reading() or not self._bytes.take(min(_SLICE_BYTES, len(self._backlog))):
            self._event_loop.call_later(_WAIT_SECONDS, self._read_slice)
        else:
            piece = bytes(self._backlog[:_SLICE_BYTES])
            del self._backlog[:_SLICE_BYTES]
            if self._backlog:
                self._event_loop.call_soon(self._read_slice)
            self._parse(piece)


def _size_on_the_wire(frame: Frame) -> int:
    """Of a client's, which is masked and shorter than 64 KiB."""
    return len(frame.data) + (6 if len(frame.data) < TWO_BYTES else 8)
