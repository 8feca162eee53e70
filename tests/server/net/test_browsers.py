"""What a browser needs of the port: JSON, its own origin alone, and the page's files."""

import asyncio
import base64
import gzip
import json
import re
import socket

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from boardroom_server.limits import Limits
from tests.support.wire_client import WireClient, eager_intent


class JsonWire(WireClient):
    @classmethod
    async def open(cls, port):
        return await super().open(port, subprotocols=["boardroom.json"], origin=f"http://127.0.0.1:{port}")

    async def send(self, kind, /, **fields):
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def receive(self):
        text = await asyncio.wait_for(self.socket.recv(), 30)
        assert isinstance(text, str)
        message = json.loads(text)
        self.snapshot = message if message["type"] == "snapshot" else self.snapshot
        return message


async def identified(server, **fields):
    wire = await JsonWire.open(server.port)
    await wire.send("identify", **fields)
    return wire, await wire.receive()


async def get(server, path, **headers):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    lines = "".join(
        f"{name.replace('_', '-')}: {value}\r\n" for name, value in ({"Host": "127.0.0.1"} | headers).items()
    )
    writer.write(f"GET {path} HTTP/1.1\r\n{lines}\r\n".encode())
    head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    status, *rest = head.decode().split("\r\n")
    return int(status.split()[1]), dict(line.split(": ", 1) for line in rest), body


async def test_a_browser_sees_who_invites_then_joins_gets_the_map_and_plays_in_json(server):
    ada = await server.player("Ada")
    table = (await ada.ok("create", game="conquest", seats=["me", "open"], options={"map": "europe"}))["table"]
    bob, about = await identified(server, table=table)
    invitation = about["invitation"]
    assert (about["server"], invitation["listing"]["host"]) == (ada.welcome["server"], "Ada")
    assert (invitation["options"]["map"], invitation["previews"]["map"]["name"]) == ("europe", "Europe")

    await bob.hello("Bob")
    await bob.ok("join", table=table)
    await bob.ok("ping")
    await ada.ok("start", table=table)
    await ada.act({"type": "prefer", "always_most": True})
    seen = await bob.until(lambda now: now["seq"] == ada.snapshot["seq"])
    assert seen["view"]["owners"] == ada.snapshot["view"]["owners"]
    piece = (await bob.ok("get_attachment", table=table, digest=seen["attachments"]["map"], as_json=True))["piece"]
    assert len(json.loads(gzip.decompress(base64.b64decode(piece["data"])))["countries"]) == len(seen["view"]["owners"])
    assert (await bob.ok("get_choices", game="conquest", option="map"))["choices"]["choices"][0]["preview"]["countries"]
    for wire in (ada, bob) if seen["waiting_on"] == [0] else (bob,):
        await wire.act(eager_intent((await wire.until_up())["view"]["offers"]))
    bob.cut()


async def test_an_invitation_needs_the_password_and_a_table_that_is_open(serve):
    server = await serve(password="sesame")
    ada = await server.player(password="sesame")
    table = (await ada.ok("create", game="cubes", seats=["me", "open"]))["table"]
    _, about = await identified(server, table=table)
    assert (about["has_password"], "invitation" in about) == (True, False)
    assert "invitation" in (await identified(server, table=table, password="sesame"))[1]
    await ada.ok("leave", table=table)
    tries = [(table, "wrong"), (table, "sesame"), ("none", "sesame")]
    codes = [(await identified(server, table=name, password=word))[1]["code"] for name, word in tries]
    assert codes == ["bad_password", "table_closed", "unknown_table"]


@pytest.mark.parametrize(
    ("value", "key"),
    [
        ("[" * 7000 + "]" * 7000, "not_json"),
        ('"\\ud800"', "not_json"),
        ("[" * 9 + "]" * 9, "nested_too_deep"),
        (json.dumps([0] * 257), "too_many_items"),
        (json.dumps([[0] * 250] * 5), "too_many_values"),
        (str(2**64), "number_too_large"),
    ],
    ids=lambda each: each[:20],
)
async def test_json_has_the_limits_of_msgpack(server, value, key):
    wire = await JsonWire.open(server.port)
    await wire.hello()
    await wire.socket.send(f'{{"type": "ping", "id": "1", "extra": {value}}}')
    assert (await wire.receive())["key"] == key
    await wire.ok("ping")
    wire.cut()


@pytest.mark.parametrize(
    ("host", "origin", "is_let_in"),
    [
        ("192.0.2.5:7474", "http://192.0.2.5:7474", True),
        ("[2001:db8::1]:7474", "http://[2001:db8::1]:7474", True),
        ("localhost:7474", "http://localhost:7474", True),
        (
            f"{socket.gethostname().partition('.')[0]}.local:1",
            f"http://{socket.gethostname().partition('.')[0]}.local:1",
            True,
        ),
        ("games.example.org", "https://games.example.org", True),
        ("127.0.0.1:7474", "https://games.example.org", True),
        ("stranger.example", None, True),
        ("stranger.example:7474", "http://stranger.example:7474", False),
        ("stranger.local:7474", "http://stranger.local:7474", False),
        ("127.0.0.1:7474", "http://stranger.example", False),
        ("127.0.0.1:7474", "http://127.0.0.1:8000", False),
        ("127.0.0.1:7474", "http://games.example.org", False),
        ("127.0.0.1:7474", "null", False),
    ],
)
async def test_only_the_servers_own_page_under_a_name_of_its_own_can_connect(serve, host, origin, is_let_in):
    server = await serve(public_address="https://games.example.org")
    try:
        # The names go only into the headers: the socket is the test's own, on loopback.
        async with connect(
            f"ws://{host}", sock=socket.create_connection(("127.0.0.1", server.port)), origin=origin, proxy=None
        ):
            status = 101
    except InvalidStatus as refusal:
        status = refusal.response.status_code
    assert status == (101 if is_let_in else 403)


async def test_the_page_is_compressed_cached_and_under_a_strict_policy(server):
    status, headers, index = await get(server, "/")
    assert (status, headers["Cache-Control"]) == (200, "no-cache")
    assert ("default-src 'none'" in (policy := headers["Content-Security-Policy"]), "unsafe" in policy) == (True, False)
    assert (await get(server, "/", If_None_Match=headers["ETag"]))[::2] == (304, b"")
    paths = re.findall(r'="(/page/[^"#]+)', index.decode())
    assert paths
    for path in paths:
        status, headers, _ = await get(server, path)
        assert (status, "immutable" in headers["Cache-Control"]) == (200, True), path
    _, _, body = await get(
        server, "/".join([*paths[0].split("/")[:3], "words/en-GB/messages.json"]), Accept_Encoding="br, gzip"
    )
    assert json.loads(gzip.decompress(body))["messages"]["not_started"] == "The game has not started yet."


async def test_no_path_leads_outside_the_page_and_a_strange_name_is_explained(server):
    folder = re.search(r"/page/\w+", (await get(server, "/"))[2].decode())[0]
    for path in (
        "/__init__.py",
        "/../boardroom_client/app.py",
        "/%2e%2e/boardroom_client/assets/art/logo.svg",
        "//etc/passwd",
        "/",
    ):
        assert (await get(server, folder + path))[0] == 404
    status, _, body = await get(server, "/", Host="stranger.example")
    assert (status, b"public_address" in body) == (421, True)


async def test_the_pages_files_count_against_the_addresss_requests(serve):
    server = await serve(limits=Limits(requests_a_second_an_address=1))
    statuses = [(await get(server, "/"))[0] for _ in range(12)]
    assert (statuses[:5], 429 in statuses) == ([200] * 5, True)
