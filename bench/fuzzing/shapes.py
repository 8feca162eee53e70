"""Turns a fuzzer's bytes into values that fit a schema of the protocol, or just miss it."""

from functools import cache

from msgspec import inspect

ODD_NUMBERS = (-1, 0, 255, 2**31, 2**53, 2**53 + 1, 2**63 - 1, 2**64 - 1, -(2**63))
ODD_TEXTS = ("", " ", "\0", "\x1b[2J", "<b>", "\u202e", "\u3164", "é" * 41, "名" * 300, "../world", "00ff", "a1")
ODD_VALUES = (None, True, 1.5, float("nan"), float("inf"), b"\xff", [], {}, [[]], {"type": None}, {b"key": 1})
_DEEPEST = 5
_schema_of = cache(inspect.type_info)


class Choices:
    """Each choice uses up a byte. Zero, which is all that follows the last one, makes the most ordinary choice."""

    def __init__(self, data):
        self._data = data
        self._used = 0

    def __bool__(self):
        return self._used < len(self._data)

    def take(self, count):
        self._used += count
        return self._data[self._used - count : self._used]

    def below(self, bound):
        return int.from_bytes(self.take(1)) % bound

    def one_in(self, count):
        return self.below(count) == count - 1

    def pick(self, things):
        return things[self.below(len(things))]


def leaves(value):
    if isinstance(value, dict | list | tuple):
        return [leaf for part in (value.values() if isinstance(value, dict) else value) for leaf in leaves(part)]
    return [value]


def shaped(choices, kind, hints=None):
    """`hints` is a map that may hold fitting values, such as an offer. One under a field's own name is preferred."""
    return _value(choices, _schema_of(kind), hints or {}, "", 0)


def _value(choices, info, hints, name, depth):
    if depth > _DEEPEST or (depth and choices.one_in(64)):
        return choices.pick((*ODD_VALUES, *ODD_NUMBERS, *ODD_TEXTS))

    def part(inner, name=name):
        return _value(choices, inner, hints, name, depth + 1)

    def hinted(kind, others):
        fitting = [leaf for leaf in leaves(hints.get(name, hints)) if type(leaf) is kind]
        return choices.pick(fitting) if fitting and not choices.one_in(4) else others()

    match info:
        case inspect.StructType():
            fields = [field for field in info.fields if field.required or choices.one_in(2)]
            tag = {info.tag_field: info.tag} if info.tag else {}
            return tag | {field.encode_name: part(field.type, field.name) for field in fields}
        case inspect.UnionType():
            return part(choices.pick(info.types))
        case inspect.LiteralType():
            return choices.pick(info.values)
        case inspect.EnumType():
            return choices.pick([member.value for member in info.cls])
        case inspect.NoneType():
            return None
        case inspect.BoolType():
            return not choices.one_in(2)
        case inspect.IntType():
            edges = (*ODD_NUMBERS, *(bound for bound in (info.ge, info.le) if bound is not None))
            return hinted(int, lambda: choices.pick(edges) if choices.one_in(4) else (info.ge or 0) + choices.below(48))
        case inspect.FloatType():
            return choices.pick((1.0, -1.0, 1e308, float("nan")))
        case inspect.StrType():
            return hinted(str, lambda: _text(choices))
        case inspect.BytesType():
            return choices.take(choices.below(8))
        case inspect.TupleType():
            return [part(item) for item in info.item_types]
        case inspect.CollectionType():
            return [part(info.item_type) for _ in range((2 + choices.below(8)) % 8)]
        case inspect.DictType():
            return {_text(choices): part(info.value_type) for _ in range(choices.below(3))}
        case inspect.AnyType():
            return choices.pick((*ODD_VALUES, *ODD_NUMBERS, *ODD_TEXTS))
    raise NotImplementedError(f"The fuzzer cannot make a {info} yet.")


def _text(choices):
    return choices.take(choices.below(12)).decode(errors="ignore") if choices.one_in(2) else choices.pick(ODD_TEXTS)
