"""A server that sends what a real one did, but for some values that it has swapped for nonsense."""

import random
import threading
import time
from contextlib import contextmanager, suppress

import msgpack
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from websockets.sync.server import serve

from boardroom_protocol import codec
from boardroom_protocol.answers import SERVER_ID_HEADER, Welcome
from tests.support.window_steps import paste_and_join, sees

NONSENSE = (
    None,
    -1,
    77,
    2**52,
    1e300,
    float("nan"),
    float("inf"),
    "",
    "\x00\u202e",
    "ж" * 5000,
    [],
    [77] * 5000,
    {},
    True,
)


@contextmanager
def mock_server(handle, server_id="s"):
    def name_itself(socket, request, response):
        response.headers[SERVER_ID_HEADER] = server_id

    def until_closed(socket):
        with suppress(ConnectionClosed):
            handle(socket)

    with serve(until_closed, "127.0.0.1", 0, process_response=name_itself, max_size=None, close_timeout=0.1) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"boardroom://127.0.0.1:{server.socket.getsockname()[1]}"


def places(value):
    for key in value if isinstance(value, dict) else range(len(value))[:3] if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("kind", ["conquest", "cubes", "waiting", "lobby"])
def test_the_window_outlives_nonsense(new_window, dedicated, caplog, kind):
    luck, driver = random.Random(kind), new_window(size=(1280, 720))
    game, terms = "cubes" if kind == "cubes" else "conquest", {"public": True, "clock": 600}
    (creator,) = dedicated.run(dedicated.server.table(["me", "me"], game=game, start=kind != "waiting", terms=terms))
    dedicated.run(creator.ok("say", table=creator.table, text="hello"))

    def meddle(window):
        with connect(f"ws://127.0.0.1:{dedicated.server.port}", proxy=None) as real:

            def pass_up():
                with suppress(ConnectionClosed):
                    for data in window:
                        real.send(data)
                real.close()

            threading.Thread(target=pass_up, daemon=True).start()
            is_players = False
            for data in real:
                window.send(data)
                message = msgpack.unpackb(data)
                if message["type"] == "welcome":
                    is_players = True
                elif message["type"] != "ok" and is_players:
                    sockets.append(window)
                    heard.append(message)

    with connect(f"ws://127.0.0.1:{dedicated.server.port}", proxy=None) as probe:
        server_id = probe.response.headers[SERVER_ID_HEADER]
    with mock_server(meddle, server_id) as link:
        for _ in range(25):
            if driver.app.navigation.screen is driver.app.navigation.home:
                heard, sockets = [], []
                driver.app.overlays.close()
                driver.reads()  # Until the next frame, the dialog still covers the window.
                paste_and_join(driver, link if kind == "lobby" else f"{link}/{creator.table}")
                sees(driver, {"lobby": "Public tables", "waiting": "A table for"}.get(kind, "Say something"))
            message = msgpack.unpackb(msgpack.packb(luck.choice(driver.wait_for(heard.copy))))
            holder, key = luck.choice(list(places(message)))
            holder[key] = luck.choice(NONSENSE)
            with suppress(ConnectionClosed):
                sockets[-1].send(msgpack.packb(message))
            for _ in range(3):
                time.sleep(0.004)
                driver.reads()
    assert driver.app.is_running
    caplog.get_records("call").clear()  # Here a screen may fail.


def test_an_oversized_message_ends_the_attempt_with_a_sentence(new_window):
    def shout(socket):
        socket.recv()
        socket.send(bytes(5 * 1024 * 1024))
        socket.recv()

    driver = new_window()
    with mock_server(shout) as link:
        paste_and_join(driver, link)
        sees(driver, "is not a Boardroom server")


def test_a_flood_waits_in_the_socket_rather_than_in_memory(new_window):
    welcome = {
        "type": "welcome",
        "protocol": 1,
        "server": "s",
        "games": [],
        "features": ["texts_and_offers"],
        "player": "p",
        "token": "t",
    }
    has_sent = threading.Event()

    def flood(socket):
        socket.recv()
        socket.send(msgpack.packb(welcome))
        for _ in range(1000):
            socket.send(msgpack.packb({"type": "notice", "table": "t", "message": "x"}))
        has_sent.set()
        socket.recv()
        socket.recv()

    driver = new_window()
    with mock_server(flood) as link:
        paste_and_join(driver, f"{link}/t")
        assert has_sent.wait(30)
        time.sleep(0.3)
        assert 0 < len(driver.app.table._loader.updates) < 100


def test_an_answer_that_is_too_large_is_reported_rather_than_asked_for_again(new_window, dedicated, monkeypatch):
    monkeypatch.setattr(
        codec, "encode_answer", lambda answer: codec.encode(answer) if isinstance(answer, Welcome) else bytes(5_000_000)
    )
    paste_and_join(ada := new_window(), dedicated.link)
    sees(ada, "too large")
