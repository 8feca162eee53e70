"""The same messages as JSON text, for browsers, within the same limits. Bytes are written in base64."""

import gzip
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from boardroom_protocol import codec, messages
from boardroom_protocol.answers import Answer, Ok
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.text import plain

SUBPROTOCOL = "boardroom.json"
_INTEGERS = range(-(2**63), 2**64)  # Those that msgpack can store.

usual_move = partial(codec.usual_move, decode=msgspec.json.Decoder(codec.USUAL_MOVE).decode)


def unpack_request(data: bytes | str) -> dict[str, Any]:
    try:
        raw = msgspec.json.decode(data, type=dict[str, Any])
    except (ValueError, RecursionError) as error:
        raise Refusal(Code.MALFORMED, messages.NOT_JSON(cause=plain(str(error))[:120])) from None
    values: list[Any] = [raw]
    for value in values:
        if isinstance(value, dict | list):
            values += value.values() if isinstance(value, dict) else value
            if len(value) > codec.MAX_REQUEST_ITEMS:
                raise Refusal(Code.MALFORMED, messages.TOO_MANY_ITEMS(most=codec.MAX_REQUEST_ITEMS))
            if len(values) > codec.MAX_REQUEST_VALUES + 1:
                raise Refusal(Code.MALFORMED, messages.TOO_MANY_VALUES(most=codec.MAX_REQUEST_VALUES))
        elif isinstance(value, int) and value not in _INTEGERS:
            raise Refusal(Code.MALFORMED, messages.NUMBER_TOO_LARGE())
    return raw


def encode_answer(answer: Answer) -> bytes:
    """Previews are msgpack, which a browser cannot read, so they are unpacked."""
    if isinstance(answer, Ok) and (page := answer.choices) is not None:
        choices = tuple(replace(each, preview=msgspec.msgpack.decode(each.preview)) for each in page.choices)
        answer = replace(answer, choices=replace(page, choices=choices))
    return codec.encode_answer(answer, msgspec.json.encode)


def attachment_as_json(packed: bytes) -> bytes:
    """The same bytes on every node, since its pieces may come from several."""
    return gzip.compress(msgspec.json.encode(msgspec.msgpack.decode(packed)), 6, mtime=0)
