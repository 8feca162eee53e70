"""K23-K30: the presets, and every option in words."""

from msgspec.structs import asdict

from boardroom_protocol.conquest import messages
from boardroom_protocol.conquest.options import QUICK, Options, Rules
from boardroom_protocol.presets import Option, OptionValue, Preset, Presets, Switch

_CHOSEN = {"ksirk": Options(), "classic": Options(rules="classic"), "quick": QUICK}
_USUAL_ROUNDS = (5, 10, 15, 20, 30, 50)
_NEEDS = {"always_go_on": {"reinforce": "round"}}


def _preset(name: str, chosen: Options) -> Preset:
    title, meaning = messages.PRESETS[name]
    options = {option: getattr(chosen, option) for option in ("rules", *Rules.__struct_fields__)}
    return Preset(name, title(), meaning(), options, asdict(chosen.in_force))


def _rounds(count: int) -> OptionValue:
    title, meaning = messages.ROUNDS
    return OptionValue(count, title(count=count), meaning(count=count))


def _option(name: str) -> Option:
    values = tuple(OptionValue(value, title(), meaning()) for value, (title, meaning) in messages.VALUES[name].items())
    if name == "round_limit":
        return Option(name, messages.OPTIONS[name](), (*values, *map(_rounds, _USUAL_ROUNDS)), other=_rounds(1))
    return Option(name, messages.OPTIONS[name](), values)


PRESETS = Presets(
    tuple(_preset(name, chosen) for name, chosen in _CHOSEN.items()),
    tuple(map(_option, messages.OPTIONS)),
    tuple(
        Switch(name, title(), meaning(), _NEEDS.get(name, {})) for name, (title, meaning) in messages.SWITCHES.items()
    ),
)
