"""Where a library has no public way. Run these before raising its bound in pyproject.toml."""

import asyncio
import gc
import ssl
import tomllib
import weakref
from functools import partial
from importlib.metadata import version
from pathlib import Path
from unittest.mock import patch

import pytest
import trustme
from bidi import get_display
from hypothesis import given
from hypothesis import strategies as st
from packaging.requirements import Requirement
from packaging.version import Version
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from boardroom_client.ui.text import direction
from boardroom_protocol.answers import Ok
from boardroom_protocol.codec import read_answer
from boardroom_protocol.refusals import CloseCode
from boardroom_server.limits import Limits
from boardroom_server.net.metered import MeteredSocket
from boardroom_server.net.outbox import FlushBatcher, Outbox


@pytest.mark.parametrize(("name", "next_release"), [("websockets", "{0}.{1}"), ("python-bidi", "{0}.{2}.{3}")])
def test_p15_a_release_that_is_untried_is_not_installed(name, next_release):
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    (allowed,) = (each.specifier for each in map(Requirement, project["dependencies"]) if each.name == name)
    tried = Version(version(name))
    assert tried in allowed
    assert next_release.format(tried.major, tried.minor + 1, tried.minor, tried.micro + 1) not in allowed


def test_p15_the_bidi_report_has_a_level_for_each_byte():
    assert direction.levels("é😀 אב 12 ג", from_right=False, isolates_names=False) == [0, 0, 0, 1, 1, 1, 2, 2, 1, 1]
    assert direction.levels("א ab", from_right=True, isolates_names=False) == [1, 1, 2, 2]
    assert direction.levels("א: 3", from_right=False, isolates_names=True) == [1, 0, 0, 0]


@given(st.text("aé李😀אבمح1٣ ,.+%", min_size=1, max_size=30), st.booleans())
def test_p15_the_levels_give_the_order_that_the_public_function_gives(text, from_right):
    order = direction.left_to_right(direction.levels(text, from_right=from_right, isolates_names=False))
    assert "".join(text[place] for place in order) == get_display(text, base_dir="R" if from_right else "L")


class OpenGate:
    limits, proxies, inside = Limits(requests_a_second=10_000), (), 0

    def enter(self, address):
        self.inside += 1
        return True

    def leave(self, address):
        self.inside -= 1


async def until(condition):
    async with asyncio.timeout(10):
        while not condition():
            await asyncio.sleep(0.005)


async def try_every_hook(has_tls):
    admission, sockets, done = OpenGate(), asyncio.Queue(), asyncio.Event()
    server_tls = client_tls = None
    if has_tls:
        server_tls, client_tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ssl.create_default_context()
        (authority := trustme.CA()).configure_trust(client_tls)
        authority.issue_cert("127.0.0.1").configure_cert(server_tls)

    async def handle(socket):
        sockets.put_nowait(socket)
        await done.wait()

    kind = partial(MeteredSocket, admission=admission)
    options = {"create_connection": kind, "ping_interval": None, "compression": None, "max_queue": 2}
    async with serve(handle, "127.0.0.1", 0, ssl=server_tls, **options) as server, asyncio.timeout(20):
        try:
            url = f"ws{'s' * has_tls}://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            client = await connect(url, ssl=client_tls, proxy=None)
            socket = await sockets.get()
            assert (admission.inside, socket.has_unread_messages) == (1, False)

            outbox, answers = Outbox(socket, FlushBatcher()), [Ok("x" * size) for size in (3, 300, 90_000)]
            for answer in answers:
                outbox.send(answer)
            assert [read_answer(await client.recv()) for _ in answers] == answers

            # A short message skips the parser.
            reading = asyncio.create_task(socket.receive())
            await asyncio.sleep(0)
            with patch.object(socket.protocol, "receive_data") as parse:
                await client.send(b"short")
                assert (await reading, parse.called) == (b"short", False)

            with patch.object(type(socket._bytes), "charge") as charge:
                await (await client.ping(b"ping"))
                charge.assert_called_once_with(1020)

            # What nobody reads stays unparsed, and none of it is lost.
            messages = [bytes([number]) * 600 for number in range(20)]
            for message in messages:
                await client.send(message)
            await until(lambda: not socket.transport.is_reading())
            await asyncio.sleep(0.05)
            assert socket.has_unread_messages
            assert len(socket.recv_messages.frames) <= 4
            assert [await socket.recv() for _ in messages] == messages
            assert not socket.has_unread_messages

            # A list does for those who wait until the peer reads again.
            socket.pause_writing()
            sending = asyncio.create_task(socket.send(b"late"))
            await until(lambda: socket.drain_waiters)
            socket.resume_writing()
            await sending
            assert (await client.recv(), socket.drain_waiters) == (b"late", [])

            assert socket.protocol.parser_exc is None
            socket.cut_off("Enough.")
            with pytest.raises(ConnectionClosed) as closed:
                await client.recv()
            assert (closed.value.rcvd.code, closed.value.rcvd.reason) == (CloseCode.REFUSED, "Enough.")
            socket.transport.abort()
            await until(lambda: admission.inside == 0)
            # Setting an attribute that has moved would raise nothing, so the cycle itself is looked for.
            protocol = weakref.ref(socket.protocol)
            del socket.protocol
            assert protocol() is None
            socket.protocol = client.protocol
        finally:
            done.set()


@pytest.mark.parametrize("has_tls", [False, True])
@pytest.mark.parametrize("loop", ["asyncio", "uvloop"])
def test_p15_websockets_still_has_what_the_metered_socket_leans_on(loop, has_tls):
    gc.disable()
    try:
        pytest.importorskip(loop).run(try_every_hook(has_tls))
    finally:
        gc.enable()
