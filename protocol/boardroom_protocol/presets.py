"""What a client needs to offer a table's set-up without knowing the game's rules."""

from typing import Any

from msgspec import field

from boardroom_protocol.base import Value
from boardroom_protocol.words import Text


class OptionValue(Value, frozen=True):
    value: Any
    title: Text
    meaning: Text


class Option(Value, frozen=True):
    """`other` words a number that is not among the `values`: give its texts that number as `count`."""

    option: str
    title: Text
    values: tuple[OptionValue, ...]
    other: OptionValue | None = None


class Switch(Value, frozen=True):
    """An option that is true or false, and part of no preset. It matters only while the values in `needs` hold."""

    option: str
    title: Text
    meaning: Text
    needs: dict[str, Any] = field(default_factory=dict)


class Preset(Value, frozen=True):
    """`set_options` with its `options` chooses it. The `values` are then in force."""

    name: str
    title: Text
    meaning: Text
    options: dict[str, Any]
    values: dict[str, Any]


class Presets(Value, frozen=True):
    """Each list is in the order to show."""

    presets: tuple[Preset, ...] = ()
    options: tuple[Option, ...] = ()
    switches: tuple[Switch, ...] = ()
