"""Reads a table's options, and says plainly what is wrong with them."""

import reprlib
from collections.abc import Mapping
from typing import Any

from boardroom_protocol.codec import convert
from boardroom_protocol.conquest import messages
from boardroom_protocol.conquest.options import CHOICES, MOST_ROUNDS, Options
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.text import quoted, shortened_input
from boardroom_protocol.words import Text


def read_options(options: Mapping[str, Any]) -> Options:
    if options.get("round_limit") == "none":
        options = {**options, "round_limit": None}
    if type(options.get("map")) is int:  # Such as 1914, typed on a command line.
        options = {**options, "map": str(options["map"])}
    for name, value in options.items():
        if name not in Options.__struct_fields__:
            known = ", ".join(Options.__struct_fields__)
            raise Refusal(Code.BAD_OPTION, messages.UNKNOWN_OPTION(option=shortened_input(str(name)), known=known))
        try:
            convert({name: value}, Options, "option")
        except Refusal:
            raise Refusal(Code.BAD_OPTION, _what_is_allowed(name, value)) from None
    return convert(options, Options, "option")


def _what_is_allowed(option: str, value: object) -> Text:
    # A list or a map from a stranger may be huge, or deep.
    given = quoted(str(value) if isinstance(value, str | int | float | None) else reprlib.repr(value))
    if option in CHOICES:
        return messages.BAD_CHOICE(option=option, choices=CHOICES[option], given=given)
    if option == "round_limit":
        return messages.BAD_ROUND_LIMIT(option=option, most=MOST_ROUNDS, given=given)
    return (messages.BAD_MAP_NAME if option == "map" else messages.BAD_SWITCH)(option=option, given=given)
