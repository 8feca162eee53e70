"""Bytes to typed messages and back. msgpack reads, because it has size limits; msgspec checks the types."""

from collections.abc import Callable, Iterable, Mapping, Sized
from typing import Any, Generic, TypeVar

import msgpack
import msgspec
from msgspec.structs import replace

from boardroom_protocol import PROTOCOL_VERSION, messages
from boardroom_protocol.answers import ANSWERS, Answer, Dismissed, Ok, Refused, Snapshot
from boardroom_protocol.base import Index, Tagged, tag_of
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.requests import MAX_ID_BYTES, REQUESTS, Act, FromClient, Ping, Request
from boardroom_protocol.text import plain, quoted

MAX_REQUEST_BYTES = 16 * 1024
MAX_ANSWER_BYTES = 4 * 1024 * 1024
MAX_REQUEST_ITEMS = 256
_MAX_REQUEST_DEPTH = 8
MAX_REQUEST_VALUES = 1024
_MAX_ANSWER_ITEMS = 65_536

T = TypeVar("T")
K = TypeVar("K", bound=Tagged, covariant=True)

encode = msgspec.msgpack.Encoder().encode


def convert(raw: object, kind: type[T], what: str, code: Code = Code.MALFORMED) -> T:
    try:
        return msgspec.convert(raw, kind, builtin_types=(bytes,))
    except (msgspec.ValidationError, RecursionError) as error:
        raise Refusal(code, messages.BAD_FIELDS(what=what, cause=plain(str(error))[:200])) from None


class Family(Generic[K]):
    """Reads the members of a tagged union. Picking the class by its tag is faster than msgspec's unions."""

    def __init__(self, noun: str, kinds: Iterable[type[K]], unknown: Code = Code.MALFORMED) -> None:
        self._noun = noun
        self._kinds = {tag_of(kind): kind for kind in kinds}
        self._unknown = unknown

    def read(self, raw: Mapping[str, Any]) -> K:
        tag = raw.get("type")
        if not isinstance(tag, str):
            raise Refusal(Code.MALFORMED, messages.TYPE_MISSING(what=self._noun))
        if tag not in self._kinds:
            known = ", ".join(self._kinds)
            raise Refusal(self._unknown, messages.UNKNOWN_TYPE(what=self._noun, given=quoted(tag), known=known))
        return convert(raw, self._kinds[tag], f"{tag} {self._noun}")

    def read_known(self, raws: Iterable[object]) -> list[K]:
        """Skips the kinds that a newer release has added."""
        return [self.read(raw) for raw in raws if isinstance(raw, dict) and str(raw.get("type")) in self._kinds]


_requests = Family[FromClient]("request", REQUESTS, Code.UNKNOWN_REQUEST)
_answers = Family[Answer]("message", ANSWERS)


def _unpack(data: bytes | str, most_items: int, hook: Callable[[Sized], Sized] | None = None) -> dict[str, Any]:
    if isinstance(data, str):
        raise Refusal(Code.MALFORMED, messages.NOT_BINARY())
    try:
        raw = msgpack.unpackb(data, max_array_len=most_items, max_map_len=most_items, list_hook=hook, object_hook=hook)
    except (ValueError, OverflowError, msgpack.UnpackException) as error:
        cause = plain(str(error))[:120] or type(error).__name__
        raise Refusal(Code.MALFORMED, messages.NOT_MSGPACK(cause=cause)) from None
    if not isinstance(raw, dict):
        raise Refusal(Code.MALFORMED, messages.NOT_A_MAP())
    return raw


def unpack_request(data: bytes | str) -> dict[str, Any]:
    if len(data) <= MAX_REQUEST_VALUES:
        return _unpack(data, MAX_REQUEST_ITEMS)
    values = 0

    # One byte makes a list, so a request could otherwise have us build and walk through 16,000 of them.
    def count(container: Sized) -> Sized:
        nonlocal values
        if (values := values + len(container)) > MAX_REQUEST_VALUES:
            raise Refusal(Code.MALFORMED, messages.TOO_MANY_VALUES(most=MAX_REQUEST_VALUES))
        return container

    return _unpack(data, MAX_REQUEST_ITEMS, count)


class _UsualMove(Act, frozen=True, tag="act", forbid_unknown_fields=True):
    """Its type alone keeps it within the limits on a request."""

    intent: dict[str, str | bool | Index | None]
    prompt: Index | None = None


# Outside a union, msgspec would do without the tag.
USUAL_MOVE = _UsualMove | Ping
_decode_move = msgspec.msgpack.Decoder(USUAL_MOVE).decode


def usual_move(data: Any, decode: Callable[[Any], object] = _decode_move) -> Act | None:
    """Reads most requests in one pass. The others go through `unpack_request` and `read_request`, which say why not."""
    if len(data) > 2 * MAX_REQUEST_ITEMS:  # Room for too many items, by naming one again and again.
        return None
    try:
        move = decode(data)
    except (ValueError, TypeError, RecursionError):
        return None
    return move if isinstance(move, _UsualMove) and move.id.isascii() else None


def id_of(raw: Mapping[str, Any]) -> str | None:
    """The id to answer under, even when the rest of the request is unreadable."""
    request_id = raw.get("id")
    return request_id if isinstance(request_id, str) else None


def _is_deeper(parts: Iterable[Any], levels: int) -> bool:
    """`parts` are those of a container."""
    for part in parts:
        kind = type(part)
        if (kind is dict or kind is list) and (
            levels == 1 or _is_deeper(part.values() if kind is dict else part, levels - 1)
        ):
            return True
    return False


def read_request(raw: Mapping[str, Any]) -> FromClient:
    # First, because a hello of another version may have other fields.
    version = raw.get("protocol")
    if raw.get("type") == "hello" and isinstance(version, int) and version != PROTOCOL_VERSION:
        raise Refusal(
            Code.UNSUPPORTED_PROTOCOL,
            messages.OTHER_PROTOCOL(ours=PROTOCOL_VERSION, theirs=version),
        )
    if _is_deeper(raw.values(), _MAX_REQUEST_DEPTH):
        raise Refusal(Code.MALFORMED, messages.NESTED_TOO_DEEP(most=_MAX_REQUEST_DEPTH))
    request = _requests.read(raw)
    if isinstance(request, Request) and len(request.id.encode()) > MAX_ID_BYTES:
        raise Refusal(Code.MALFORMED, messages.ID_TOO_LONG(most=MAX_ID_BYTES))
    return request


def encode_answer(answer: Answer, encode: Callable[[Answer], bytes] = encode) -> bytes:
    """Never more than a client reads. Pages are cut far below that, so this is for what nobody has foreseen."""
    data = encode(answer)
    if len(data) <= MAX_ANSWER_BYTES:
        return data
    if isinstance(answer, Snapshot) and (answer.events or any(each.events for each in answer.views)):
        return encode_answer(
            replace(answer, events=(), log=(), views=tuple(replace(each, events=()) for each in answer.views)), encode
        )
    refusal = Refusal(Code.TOO_MANY, messages.ANSWER_TOO_LARGE(most=MAX_ANSWER_BYTES // 2**20))
    if isinstance(answer, Snapshot):
        return encode(Dismissed.of(answer.table, refusal))
    return encode(Refused.of(refusal, answer.id if isinstance(answer, Ok) else None))


def read_answer(data: bytes | str) -> Answer | None:
    """None for a message that a newer server has added."""
    known = _answers.read_known([_unpack(data, _MAX_ANSWER_ITEMS)])
    return known[0] if known else None
