"""Phrases that several screens use."""

from collections.abc import Callable, Sequence
from functools import partial

from boardroom_client.graphemes import cuts, ending_of
from boardroom_protocol.answers import Snapshot
from boardroom_protocol.formats import countdown as countdown
from boardroom_protocol.formats import duration as duration
from boardroom_protocol.formats import listed as listed
from boardroom_protocol.formats import moment as moment
from boardroom_protocol.lines import LogLine, StatusLine
from boardroom_protocol.seats import Level, Pace, Seat
from boardroom_protocol.text import readable
from boardroom_protocol.words import Text, _, ngettext, pgettext, place_name, renamed


def paces() -> dict[Pace, str]:
    return {
        "slow": pgettext("pace", "Slow"),
        "normal": pgettext("pace", "Normal"),
        "fast": pgettext("pace", "Fast"),
        "instant": pgettext("pace", "Instant"),
    }


def strengths() -> dict[Level, str]:
    return {
        "beginner": pgettext("level", "Beginner"),
        "advanced": pgettext("level", "Advanced"),
        "master": pgettext("level", "Master"),
    }


def level_name(level: str) -> str:
    """A newer server may have more levels."""
    return next((name for known, name in strengths().items() if known == level), level)


def bot_name(level: str) -> str:
    return _("Bot ({level})", level=level_name(level))


def seat_name(seat: Seat) -> str:
    """The server stores a bot's name in English. It numbers one whose name a person has taken, and that one stays."""
    if seat.player is not None or seat.level is None or seat.name[-1:].isdigit():
        return seat.name
    names = {
        "star": _("Sky Bot"),
        "disc": _("Amber Bot"),
        "peak": _("Teal Bot"),
        "cross": _("Rust Bot"),
        "diamond": _("Violet Bot"),
        "bars": _("Ivory Bot"),
        "moon": _("Lime Bot"),
        "tower": _("Plum Bot"),
    }
    return names.get(seat.flag, seat.name) if seat.name else ""


def flag_names() -> dict[str, str]:
    return {
        "star": pgettext("flag", "Star"),
        "disc": pgettext("flag", "Disc"),
        "peak": pgettext("flag", "Peak"),
        "cross": pgettext("flag", "Cross"),
        "diamond": pgettext("flag", "Diamond"),
        "bars": pgettext("flag", "Bars"),
        "moon": pgettext("flag", "Moon"),
        "tower": pgettext("flag", "Tower"),
    }


def shortened(name: str, longest: int = 20) -> str:
    """A long name must leave room for the rest of its sentence."""
    end = "…" + ending_of(name)
    return (
        name
        if len(name) <= longest
        else name[: max(cut for cut in (0, *cuts(name)) if cut <= longest - len(end))].rstrip() + end
    )


def said(
    line: Text | LogLine | StatusLine | None,
    snapshot: Snapshot,
    longest_name: int = 20,
    name_of: Callable[[Seat], str] = seat_name,
) -> str:
    """What the server has said, with seats and places named as the window names them. Empty if it cannot be read."""
    if line is None:
        return ""
    names = {seat.name: name_of(seat) for seat in snapshot.seats}
    place = partial(place_name, snapshot.options.get("map"))
    args = renamed(line.args, lambda name: shortened(names.get(name, name), longest_name), place)
    return readable(Text(line.key, args), "")


def few(names: Sequence[str]) -> str:
    shown = [shortened(name, 14) for name in names]
    # Translators: The end of a list of people, as in "Ada, Ben and 2 more".
    return listed(shown if len(shown) <= 3 else [*shown[:2], ngettext("{count} more", "{count} more", len(shown) - 2)])
