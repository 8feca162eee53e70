"""Reads a table's options, and says plainly what is wrong with them."""

import reprlib
from collections.abc import Mapping, Sequence
from typing import Any

from boardroom_protocol.codec import convert
from boardroom_protocol.conquest import messages
from boardroom_protocol.conquest.options import CHOICES, MOST_TEAMS, RANGES, Options, Rules
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.text import quoted, shortened_input
from boardroom_protocol.words import Text
from boardroom_server.games.conquest.board import Board
from boardroom_server.games.conquest.rules.closing import closable

COUNTRIES_PER_PLAYER = 2
# One country in so many at most.
NEUTRAL_PART, CLOSED_PART = 3, 5
_MAY_BE_NONE = ("round_limit", "card_cap", "teams", "countries", "map_seed")


def read_options(options: Mapping[str, Any]) -> Options:
    options = {name: None if name in _MAY_BE_NONE and value == "none" else value for name, value in options.items()}
    if type(options.get("map")) is int:  # Such as 1914, typed on a command line.
        options["map"] = str(options["map"])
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
        return messages.BAD_ROUND_LIMIT(option=option, most=RANGES[option][1], given=given)
    if option in RANGES:
        return messages.BAD_NUMBER(option=option, least=RANGES[option][0], most=RANGES[option][1], given=given)
    if option == "teams":
        return messages.BAD_TEAMS(option=option, most=MOST_TEAMS, given=given)
    return (messages.BAD_MAP_NAME if option == "map" else messages.BAD_SWITCH)(option=option, given=given)


def check_playable(rules: Rules, board: Board, seat_count: int) -> None:
    check_size(rules, board.size, seat_count)
    if rules.closed and (most := len(closable(board, rules.closed))) < rules.closed:
        raise Refusal(Code.BAD_OPTION, messages.CLOSED_WOULD_CUT(option="closed", most=most, given=rules.closed))


def check_size(rules: Rules, size: int, seat_count: int) -> None:
    """All that can be told from the number of countries, before a random map is made in vain."""
    if seat_count > (most := size // COUNTRIES_PER_PLAYER):
        raise Refusal(Code.BAD_SEATS, messages.MAP_TOO_SMALL(most=most))
    if clash := _clash_of_teams(rules, seat_count) or _clash_with_map(rules, size, seat_count):
        raise Refusal(Code.BAD_OPTION, clash)


def _clash_of_teams(rules: Rules, seat_count: int) -> Text | None:
    if not rules.teams:
        return None
    if len(rules.teams) != seat_count:
        return messages.TEAMS_MISFIT(option="teams", seats=seat_count, given=len(rules.teams))
    if len(set(rules.teams)) < 2:
        return messages.ONE_TEAM(option="teams")
    return messages.TEAMS_AND_MISSIONS(option="teams") if rules.goal == "missions" else None


def _clash_with_map(rules: Rules, size: int, seat_count: int) -> Text | None:
    if rules.neutrals > (most := size // NEUTRAL_PART):
        return messages.TOO_MANY_NEUTRALS(option="neutrals", most=most, given=rules.neutrals)
    if rules.closed > (most := size // CLOSED_PART):
        return messages.TOO_MANY_CLOSED(option="closed", most=most, given=rules.closed)
    left, needed = size - rules.closed - rules.neutrals, seat_count * COUNTRIES_PER_PLAYER
    if left < needed:
        chosen = {name: count for name in ("neutrals", "closed") if (count := getattr(rules, name))}
        named = [f"{name}={count}" for name, count in chosen.items()]
        return messages.TOO_FEW_TO_DEAL(
            option=next(iter(chosen)), options=named, left=left, seats=seat_count, needed=needed
        )
    return None


def rescaled(rules: Rules, old_size: int, size: int, seat_count: int) -> dict[str, int]:
    """Neutral and closed countries for a map of another size: the same part of it, if enough is left to deal."""
    if size == old_size:
        return {}
    found, spare = {}, max(0, size - seat_count * COUNTRIES_PER_PLAYER)
    for name, part in (("closed", CLOSED_PART), ("neutrals", NEUTRAL_PART)):
        if count := getattr(rules, name):
            most, old_most = size // part, max(1, old_size // part)
            found[name] = min(max(1, round(count * most / old_most)), most, spare)
            spare -= found[name]
    return found


def alternate_teams(seat_count: int, team_count: int = 2) -> tuple[int, ...]:
    return tuple(seat % team_count + 1 for seat in range(seat_count))


def reseated_teams(teams: Sequence[int], origins: Sequence[int | None]) -> tuple[int, ...]:
    """Each player keeps their team, and a newcomer joins the smallest."""
    kept = [None if origin is None else teams[origin] for origin in origins]
    found = []
    for seat, team in enumerate(kept):
        kept[seat] = team = team or min(sorted(set(teams)), key=kept.count)
        found.append(team)
    return tuple(found) if len(set(found)) > 1 else alternate_teams(len(origins))
