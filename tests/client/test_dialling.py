"""Reaching a server from systems and networks unlike the one that runs the tests."""

import asyncio
import os
import socket
import ssl
import sys
from contextlib import ExitStack, suppress

import pytest
import trustme
from websockets.asyncio.server import serve as serve_websockets

from boardroom_client.net.diagnosis import diagnose
from boardroom_client.net.dialling import dial, peek
from boardroom_protocol.links import parse_link
from tests.support.ports import reserved_port

NAME = "games.example.org"


@pytest.fixture(autouse=True)
def addresses(monkeypatch):
    """What `NAME` stands for. No other name is looked up, and no proxy of this machine is used."""
    for variable in [name for name in os.environ if name.lower().endswith("_proxy") or name.startswith("SSL_CERT")]:
        monkeypatch.delenv(variable)
    monkeypatch.setenv("no_proxy", "nothing.invalid")
    found, real = [], socket.getaddrinfo

    def look_up(host, port, *rest, **options):
        if host != NAME:
            return real(host, port, flags=socket.AI_NUMERICHOST, type=socket.SOCK_STREAM)
        return [(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, "", address) for family, address in found]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return found


@pytest.fixture
async def tls_link(tmp_path, addresses):
    (authority := trustme.CA()).cert_pem.write_to_path(tmp_path / "authority.pem")
    authority.issue_cert(NAME).configure_cert(context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER))
    async with serve_websockets(lambda websocket: websocket.send("hello"), "127.0.0.1", 0, ssl=context) as server:
        addresses.append((socket.AF_INET, server.sockets[0].getsockname()))
        yield parse_link(f"boardrooms://{NAME}")


async def greeting(link):
    async with dial(link) as websocket:
        return await websocket.recv()


@pytest.mark.skipif(sys.platform != "linux", reason="Only there is the system's store a file.")
async def test_p4_a_python_without_authorities_uses_the_systems(tls_link, tmp_path, monkeypatch):
    without = ssl.get_default_verify_paths()._replace(cafile=None, capath=None)
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: without)
    with pytest.raises(ssl.SSLCertVerificationError):
        await greeting(tls_link)
    monkeypatch.setattr("truststore._openssl._CA_FILE_CANDIDATES", [str(tmp_path / "authority.pem")])
    assert await greeting(tls_link) == "hello"


async def test_p4_an_authority_of_ones_own_is_trusted_for_its_names_only(tls_link, tmp_path, monkeypatch, addresses):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    assert await greeting(tls_link) == "hello"
    with pytest.raises(ssl.SSLCertVerificationError, match="mismatch"):
        await greeting(parse_link(f"boardrooms://127.0.0.1:{addresses[0][1][1]}"))


async def test_p5_a_silent_first_address_does_not_hide_the_second(server, addresses):
    with ExitStack() as stack:
        family, host = socket.AF_INET6, "::1"
        try:
            silent = stack.enter_context(socket.create_server((host, 0), family=family, backlog=0))
        except OSError:
            family = socket.AF_INET
            silent = stack.enter_context(socket.create_server(("127.0.0.1", 0), backlog=0))
        # Once its queue is full, a listener neither accepts nor refuses.
        stack.enter_context(socket.socket(family)).connect(silent.getsockname())
        addresses += [(family, silent.getsockname()), (socket.AF_INET, ("127.0.0.1", server.port))]
        assert await peek(parse_link(f"boardroom://{NAME}")) is not None


def test_p5_a_script_on_uvloop_still_connects():
    async def visit():
        async with serve_websockets(lambda websocket: websocket.send("hello"), "127.0.0.1", 0) as server:
            return await greeting(parse_link(f"boardroom://127.0.0.1:{server.sockets[0].getsockname()[1]}"))

    assert pytest.importorskip("uvloop").run(visit()) == "hello"


async def test_p6_a_server_is_reached_through_a_socks_proxy(server, monkeypatch):
    asked = []

    async def copy(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(4096):
                writer.write(data)
        writer.close()

    async def proxy(reader, writer):
        await reader.readexactly((await reader.readexactly(2))[1])
        writer.write(b"\5\0")
        asked.append((await reader.readexactly((await reader.readexactly(5))[4] + 2))[:-2].decode())
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", server.port)
        writer.write(b"\5\0\0\1" + bytes(6))
        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))

    async with await asyncio.start_server(proxy, "127.0.0.1", 0) as listener:
        monkeypatch.setenv("socks_proxy", f"socks5h://127.0.0.1:{listener.sockets[0].getsockname()[1]}")
        assert await peek(parse_link(f"boardroom://{NAME}")) is not None
    assert asked == [NAME]


async def test_p6_a_proxy_that_is_down_is_named_as_the_cause(monkeypatch):
    link = parse_link(f"boardroom://{NAME}")
    with reserved_port() as port:
        monkeypatch.setenv("socks_proxy", f"socks5h://127.0.0.1:{port}")
        with pytest.raises(OSError, match="proxy") as failure:
            await greeting(link)
    assert "proxy settings" in diagnose(link, failure.value, [])
