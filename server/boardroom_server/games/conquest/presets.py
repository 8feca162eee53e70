"""The presets, and every option in words, made to fit a table's seats and map."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import asdict

from boardroom_protocol.conquest import messages
from boardroom_protocol.conquest.options import RANGES, Options, Rules
from boardroom_protocol.conquest.presets import NEEDS, fitted_presets
from boardroom_protocol.presets import Option, OptionValue, Preset, Presets, Switch
from boardroom_server.games.conquest.options import CLOSED_PART, NEUTRAL_PART, alternate_teams

_USUAL_NUMBERS = {"round_limit": (5, 10, 15, 20, 30, 50), "share": (60, 70, 80, 90), "card_cap": (10, 15, 20, 30)}
_PARTS = {"neutrals": NEUTRAL_PART, "closed": CLOSED_PART}
_HOUSE_RULES = ("card_cap", "neutrals", "closed", "luck")


@lru_cache(maxsize=32)
def presets(seat_count: int, map_size: int) -> Presets:
    return Presets(
        tuple(_preset(name, *fitted) for name, fitted in fitted_presets(seat_count, map_size).items()),
        tuple(_option(name, seat_count, map_size) for name in messages.OPTIONS),
        tuple(
            Switch(name, title(), meaning(), NEEDS.get(name, {}))
            for name, (title, meaning) in messages.SWITCHES.items()
        ),
    )


def _preset(name: str, chosen: Options, seat_count: int | None) -> Preset:
    title, meaning = messages.PRESETS[name]
    options = {option: getattr(chosen, option) for option in ("rules", *Rules.__struct_fields__)}
    return Preset(name, title(), meaning(), options, asdict(chosen.in_force), seat_count)


def _option(name: str, seat_count: int, map_size: int) -> Option:
    values = [OptionValue(value, title(), meaning()) for value, (title, meaning) in messages.VALUES[name].items()]
    other, least, most = None, None, None
    if name == "teams":
        values += _teams(seat_count)
        other = OptionValue(None, messages.OWN_TEAMS(), messages.COUNTED[name][1]())
    elif name in RANGES:
        least, most = (0, map_size // _PARTS[name]) if name in _PARTS else RANGES[name]
        values += (
            _counted(name, count, count) for count in _USUAL_NUMBERS.get(name) or sorted({most // 2, most} - {0})
        )
        other = _counted(name, 1, 1)
    title, needs = messages.OPTIONS[name](), NEEDS.get(name, {})
    return Option(name, title, tuple(values), other, needs, least, most, name in _HOUSE_RULES)


def _teams(seat_count: int) -> Iterator[OptionValue]:
    """Each team has two members or more, except that three can play two against one."""
    for count in range(2, max(2, seat_count // 2) + 1) if seat_count > 2 else ():
        yield _counted("teams", alternate_teams(seat_count, count), count)


def _counted(name: str, value: object, count: int) -> OptionValue:
    title, meaning = messages.COUNTED[name]
    return OptionValue(value, title(count=count), meaning(count=count))
