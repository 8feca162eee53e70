"""A message means the same however it is cut into packets and fragments, whichever of the two parsers reads it."""

import asyncio
import os

import msgpack
import pytest
from websockets.frames import Frame, Opcode

from bench.loading.client import Client
from bench.rude_clients import frame
from boardroom_server.net.metered import MeteredSocket


def masked(payload, opcode=Opcode.BINARY, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


def ping(request_id, **more):
    return msgpack.packb({"type": "ping", "id": request_id, **more})


async def answers_to(server, packets, count):
    client, answers = await Client.connect(server.port), []
    client.on_answer = lambda answer: answers.append(answer["id"])
    for packet in packets:
        client.transport.write(packet)
        await asyncio.sleep(0.003)
    await server.notices(lambda: len(answers) >= count)
    client.transport.close()
    return answers


@pytest.mark.parametrize("padding", [0, 200])
async def test_a_message_is_read_wherever_it_is_cut(server, padding):
    packets, ids = [], [str(cut) for cut in range(12)]
    for cut in ids:
        whole = masked(ping(cut, padding=os.urandom(padding)))
        packets += whole[: int(cut)], whole[int(cut) :], masked(ping("whole", padding=os.urandom(padding)))
    assert await answers_to(server, packets, 24) == [each for cut in ids for each in (cut, "whole")]


async def test_a_packet_that_looks_like_a_frame_inside_another_is_none(server):
    inner = frame(ping("inner"))
    outer = frame(ping("outer", padding=inner))
    packets = [outer[: -len(inner)], inner, masked(ping("last"))]
    assert await answers_to(server, packets, 2) == ["outer", "last"]


async def test_an_awaited_pong_is_told_from_the_end_of_a_message_that_looks_like_one(server, monkeypatch):
    receive, pong = MeteredSocket.data_received, frame(b"", 0x8A)

    def receive_after_a_ping(socket, data):
        socket._was_pinged = True
        receive(socket, data)

    monkeypatch.setattr(MeteredSocket, "data_received", receive_after_a_ping)
    outer = frame(ping("outer", padding=pong))
    packets = [pong, outer[: -len(pong)], pong, pong + masked(ping("joined")), pong, masked(ping("last"))]
    assert await answers_to(server, packets, 3) == ["outer", "joined", "last"]


async def test_fragments_and_pings_keep_their_order_among_whole_messages(server):
    second = ping("2")
    packets = [
        masked(ping("1")),
        masked(second[:5], fin=False),
        masked(b"", Opcode.PING),
        masked(second[5:], Opcode.CONT),
        masked(ping("3")) + masked(ping("4")),
        masked(ping("5")),
    ]
    assert await answers_to(server, packets, 5) == list("12345")


@pytest.mark.parametrize(
    ("speaks_json", "packets"),
    [
        (False, [Frame(Opcode.BINARY, ping("unmasked")).serialize(mask=False)]),
        (False, [masked(b"\x81", fin=False), masked(ping("between fragments"))]),
        (True, [masked(b'{"type": "ping", "id": "\xff"}', Opcode.TEXT)]),
    ],
)
async def test_a_frame_against_the_rules_ends_the_connection_unanswered(server, speaks_json, packets):
    client, answers = await Client.connect(server.port, speaks_json=speaks_json), []
    client.on_answer = answers.append
    for packet in packets:
        client.transport.write(packet)
        await asyncio.sleep(0.003)
    await server.notices(client.transport.is_closing)
    assert not answers
