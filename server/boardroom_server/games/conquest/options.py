"""Reads a table's options, and says plainly what is wrong with them."""

from collections.abc import Mapping
from typing import Any

from boardroom_protocol.codec import convert
from boardroom_protocol.conquest.options import CHOICES, MOST_ROUNDS, Options
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.text import quoted

_SWITCH = "on or off (true or false)"
_ALLOWED = {
    **{name: f"{', '.join(words[:-1])} or {words[-1]}" for name, words in CHOICES.items()},
    "map": "the name of a map",
    "always_go_on": _SWITCH,
    "always_most": _SWITCH,
    "fog": _SWITCH,
    "round_limit": f"none or a number from 1 to {MOST_ROUNDS}",
}


def read_options(options: Mapping[str, Any]) -> Options:
    if options.get("round_limit") == "none":
        options = {**options, "round_limit": None}
    if type(options.get("map")) is int:  # Such as 1914, typed on a command line.
        options = {**options, "map": str(options["map"])}
    for name, value in options.items():
        if name not in Options.__struct_fields__:
            known = ", ".join(Options.__struct_fields__)
            raise Refusal(Code.BAD_OPTION, f"There is no option {quoted(str(name))}. There are: {known}.")
        try:
            convert({name: value}, Options, "option")
        except Refusal:
            given = f", not {quoted(str(value))}" if isinstance(value, str | int | float) else ""
            raise Refusal(Code.BAD_OPTION, f"The option {name} can be {_ALLOWED[name]}{given}.") from None
    return convert(options, Options, "option")
