"""The presets, and which of them is nearest to a table's rules."""

from functools import lru_cache

from boardroom_protocol.conquest import messages
from boardroom_protocol.conquest.options import QUICK, Options, Rules
from boardroom_protocol.presets import Description

USUAL_SEATS = 4
WORLD_SIZE = 42
_DUEL_SEATS = 2
_ONE_NEUTRAL_IN = 3
NEEDS: dict[str, dict[str, object]] = {
    "always_go_on": {"reinforce": "round"},
    "always_most": {"luck": "dice"},
    "battle": {"luck": "dice"},
    "share": {"goal": "share"},
    "card_cap": {"cards": "escalating"},
}
"""An option matters only while these values hold."""


def fitted_presets(seat_count: int, map_size: int) -> dict[str, tuple[Options, int | None]]:
    """By name: the options, and the number of seats if the preset needs a certain one."""
    in_teams = max(USUAL_SEATS, seat_count + seat_count % 2)
    return {
        "ksirk": (Options(), None),
        "classic": (Options(rules="classic"), None),
        "quick": (QUICK, None),
        "teams": (Options(rules="classic", teams=tuple(seat % 2 + 1 for seat in range(in_teams))), in_teams),
        "duel": (Options(rules="classic", neutrals=map_size // _ONE_NEUTRAL_IN), _DUEL_SEATS),
    }


@lru_cache(maxsize=256)
def describe(rules: Rules, seat_count: int, map_name: str, map_option: str = "") -> Description:
    """A table with any teams is one of Teams. For two players any number of neutrals is that of Duel."""
    presets = {name: options.in_force for name, (options, _) in fitted_presets(seat_count, WORLD_SIZE).items()}
    if not rules.neutrals or seat_count != _DUEL_SEATS:
        del presets["duel"]
    changes = {name: _changes(rules, preset) for name, preset in presets.items()}
    nearest = (
        "teams"
        if rules.teams
        else min((name for name in changes if name != "teams"), key=lambda name: len(changes[name]))
    )
    return Description(map_name, nearest, messages.PRESETS[nearest][0](), changes[nearest], map_option)


def _changes(rules: Rules, preset: Rules) -> tuple[str, ...]:
    return tuple(
        option
        for option in messages.OPTIONS
        if getattr(rules, option) != getattr(preset, option)
        and not (option in ("teams", "neutrals") and getattr(preset, option))
        and all(getattr(rules, other) == value for other, value in NEEDS.get(option, {}).items())
    )
