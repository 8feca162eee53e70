"""Most moves are read in one pass, which must let nothing through that the careful way refuses."""

import json
import random

import msgpack
import pytest

from bench.fuzzing.decoders import check_usual_move
from boardroom_protocol import codec, json_codec

MOVE = {"type": "act", "id": "a1", "table": "t", "intent": {"type": "drop", "pile": "a1", "level": 2}, "prompt": 7}
both_codecs = pytest.mark.parametrize(
    ("wire", "pack"), [(codec, msgpack.packb), (json_codec, json.dumps)], ids=["msgpack", "json"]
)


@both_codecs
def test_a_usual_move_is_read_the_quick_way(wire, pack):
    assert check_usual_move(wire, pack(MOVE))


@both_codecs
@pytest.mark.parametrize(
    "change",
    [
        {"type": None},
        {"type": "ping", "table": None, "intent": None, "prompt": None},
        {"id": "é" * 40},
        {"id": "x" * 65},
        {"prompt": -1},
        {"unknown": [[[[[[[[[1]]]]]]]]]},
        {"intent": {"type": "drop", "pile": [[[[[[[[[1]]]]]]]]]}},
        {"intent": {"type": "drop", "level": 2**64 - 1}},
    ],
)
def test_any_other_request_is_left_to_the_careful_way(wire, pack, change):
    assert wire.usual_move(pack({name: value for name, value in (MOVE | change).items() if value is not None})) is None


def test_a_field_that_is_named_too_often_is_left_to_the_careful_way():
    pairs = [*MOVE.items(), *[("id", "a1")] * codec.MAX_REQUEST_ITEMS]
    assert codec.usual_move(msgpack.Packer().pack_map_pairs(pairs)) is None


def test_text_is_no_msgpack():
    assert codec.usual_move(json.dumps(MOVE)) is None


@both_codecs
def test_both_ways_agree_on_damaged_moves(wire, pack):
    luck, whole, taken = random.Random(1), pack(MOVE), 0
    for _ in range(5000):
        message = bytearray(whole.encode() if isinstance(whole, str) else whole)
        at = luck.randrange(len(message))
        message[at : at + luck.randrange(3)] = luck.randbytes(luck.randrange(3))
        taken += check_usual_move(wire, bytes(message))
    assert 500 < taken < 4500
