"""The two shapes that every schema builds on."""

from typing import Annotated

from msgspec import Meta, Struct

Index = Annotated[int, Meta(ge=0, le=2**53)]
Count = Annotated[int, Meta(ge=1, le=2**53)]


class Value(Struct, frozen=True, omit_defaults=True, gc=False):
    """An immutable map with string keys. Fields at their default stay off the wire.

    Nothing in it may lead back to it: the garbage collector does not look inside.
    """


class Tagged(Value, frozen=True, tag_field="type"):
    """A value that names its kind in `type`: a message, an intent or an event."""


def tag_of(kind: type[Tagged]) -> str:
    return str(kind.__struct_config__.tag)
