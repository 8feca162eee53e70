import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardroom_protocol import codec
from boardroom_protocol.answers import Ok
from boardroom_protocol.base import tag_of
from boardroom_protocol.conquest import events
from boardroom_protocol.refusals import Refusal
from boardroom_protocol.requests import REQUESTS, Join, Request


def read(data):
    return codec.read_request(codec.unpack_request(data))


def test_unknown_fields_are_ignored():
    assert read(msgpack.packb({"type": "join", "id": "1", "table": "t", "later": [1]})) == Join("1", "t")


@pytest.mark.parametrize(
    ("message", "code", "cause"),
    [
        ([1], "malformed", "map"),
        ({"id": "1"}, "malformed", "`type`"),
        ({1: 2}, "malformed", "string keys"),
        ({"type": "dance", "id": "1"}, "unknown_request", '"dance"'),
        ({"type": "join", "id": "1"}, "malformed", "`table`"),
        ({"type": "join", "id": 1, "table": "t"}, "malformed", "$.id"),
        ({"type": "join", "id": "é" * 33, "table": "t"}, "malformed", "64 bytes"),
        ({"type": "act", "id": "1", "table": "t", "intent": {}, "seat": True}, "malformed", "$.seat"),
        ({"type": "create", "id": "1", "game": "g", "seats": ["bot:wizard"]}, "malformed", "bot:wizard"),
        ({"type": "hello", "protocol": 2, "user": {}}, "unsupported_protocol", "version 1"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(message, code, cause):
    with pytest.raises(Refusal) as refused:
        read(msgpack.packb(message))
    assert refused.value.code == code
    assert cause in refused.value.message


@pytest.mark.parametrize("data", [b"", b"\xc1", b"\x91" * 5000, b"\xdc\xff\xff" * 1365, b"\x80\x80", b"\xa1\xff", "{}"])
def test_garbage_is_malformed(data):
    with pytest.raises(Refusal) as refused:
        read(data)
    assert refused.value.code == "malformed"


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text() | st.binary(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text() | st.binary(), inner, max_size=3),
)


@given(st.sampled_from(REQUESTS), st.data())
def test_any_values_give_a_request_or_a_refusal(kind, data):
    message = {"type": tag_of(kind)} | {name: data.draw(VALUES) for name in kind.__struct_fields__}
    try:
        outcome = read(msgpack.packb(message))
    except Refusal as refusal:
        outcome = refusal
    assert isinstance(outcome, Refusal | Request | kind)


def test_a_client_skips_messages_and_events_of_a_newer_server():
    assert codec.read_answer(msgpack.packb({"type": "weather"})) is None
    assert codec.read_answer(msgpack.packb({"type": "ok", "id": "1", "later": 2})) == Ok("1")
    family = codec.Family("event", events.EVENTS)
    assert family.read_known([{"type": "flood"}, {"type": "resigned", "seat": 1}]) == [events.Resigned(1)]
