"""How lists, invitations and set-up speak of a table's rules and teams."""

from collections.abc import Sequence

from boardroom_client.phrases import few, shortened
from boardroom_protocol.presets import Description
from boardroom_protocol.text import readable
from boardroom_protocol.words import _, ngettext, place_name


def labels(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def team_name(team: int) -> str:
    return _("Team {number}", number=team)


def rules_name(description: Description) -> str:
    preset, changes = readable(description.title, description.preset), len(description.changed)
    if not changes:
        return preset
    return ngettext("{preset} with {count} change", "{preset} with {count} changes", changes, preset=preset)


def map_name(description: Description) -> str:
    return place_name(description.map_option, description.map)


def map_and_rules(description: Description | None) -> str:
    return labels(shortened(map_name(description), 24), rules_name(description)) if description else ""


def company(mates: Sequence[str], rivals: Sequence[str], server: str | None) -> str:
    """Who else plays, and where. `server` is None for this computer."""
    if mates and rivals:
        allies, others = few(mates), few(rivals)
        if server is None:
            return _("With {mates} against {rivals} · on this computer", mates=allies, rivals=others)
        return _("With {mates} against {rivals} · on {server}", mates=allies, rivals=others, server=server)
    if not (names := few([*mates, *rivals])):
        return _("On this computer") if server is None else _("On {server}", server=server)
    if server is None:
        return _("With {names} · on this computer", names=names)
    return _("With {names} · on {server}", names=names, server=server)
