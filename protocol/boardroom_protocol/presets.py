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
    """`other` words what is not among the `values`: give its texts that number as `count`.

    The option matters only while the values in `needs` hold. Any number from `least` to `most` is allowed.
    One that `is_house_rule` can be shown apart from the usual ones.
    """

    option: str
    title: Text
    values: tuple[OptionValue, ...]
    other: OptionValue | None = None
    needs: dict[str, Any] = field(default_factory=dict)
    least: int | None = None
    most: int | None = None
    is_house_rule: bool = False


class Switch(Value, frozen=True):
    """An option that is true or false, and part of no preset. It matters only while the values in `needs` hold."""

    option: str
    title: Text
    meaning: Text
    needs: dict[str, Any] = field(default_factory=dict)


class Preset(Value, frozen=True):
    """`set_options` with its `options` and `seat_count` chooses it. The `values` are then in force."""

    name: str
    title: Text
    meaning: Text
    options: dict[str, Any]
    values: dict[str, Any]
    seat_count: int | None = None


class Presets(Value, frozen=True):
    """Each list is in the order to show."""

    presets: tuple[Preset, ...] = ()
    options: tuple[Option, ...] = ()
    switches: tuple[Switch, ...] = ()


class Description(Value, frozen=True):
    """A table's set-up in brief: its map's name, the nearest preset, and the options that differ from that.

    `map_option` is the value of the option `map`, which tells a built-in map from another of its name.
    """

    map: str
    preset: str
    title: Text
    changed: tuple[str, ...] = ()
    map_option: str = ""
