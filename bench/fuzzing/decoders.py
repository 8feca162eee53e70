"""Fuzz targets for the two decoders. They may refuse, and what they accept must survive being sent on."""

import msgpack

from bench.fuzzing.shapes import Choices, shaped
from boardroom_protocol import codec
from boardroom_protocol.answers import ANSWERS, Refused
from boardroom_protocol.refusals import Refusal
from boardroom_protocol.requests import REQUESTS
from boardroom_protocol.text import plain


def fuzz_request(data):
    """Returns whether it was accepted."""
    request_id, message = None, _message(data, REQUESTS)
    check_usual_move(codec, message)
    try:
        raw = codec.unpack_request(message)
        request_id = codec.id_of(raw)
        request = codec.read_request(raw)
    except Refusal as refusal:
        check_refusal(refusal, request_id)
        return False
    sent = codec.encode(request)
    # As bytes, because a NaN differs from itself.
    assert codec.encode(codec.read_request(codec.unpack_request(sent))) == sent
    return True


def check_usual_move(wire, message):
    """The quick way may take only what the careful way takes, and must read the same. `wire` is either codec."""
    if (move := wire.usual_move(message)) is not None:
        assert codec.encode(move) == codec.encode(codec.read_request(wire.unpack_request(message)))
    return move is not None


def fuzz_answer(data):
    try:
        answer = codec.read_answer(_message(data, ANSWERS))
    except Refusal as refusal:
        check_refusal(refusal)
        return False
    return answer is not None


def check_refusal(refusal, request_id=None):
    """It must reach its sender, and be harmless in a log."""
    refused = Refused(refusal.code, refusal.message, request_id)
    assert codec.read_answer(codec.encode(refused)) == refused
    assert plain(refusal.message).split() == refusal.message.split(), refusal.message


def _message(data, kinds):
    """The bytes as they are, or a message of the protocol, or one with a few bytes overwritten."""
    choices = Choices(data)
    if choices.one_in(3):
        return data[1:]
    message = bytearray(msgpack.packb(shaped(choices, choices.pick(kinds), {"protocol": 1})))
    while choices.one_in(2):
        at = choices.below(len(message))
        message[at : at + 1] = choices.take(1 + choices.below(4))
        message = message or bytearray(1)
    return bytes(message)
