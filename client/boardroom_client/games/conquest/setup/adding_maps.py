"""A map that is dropped on the window, or kept from a table, goes to this computer's own server."""

import json
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from boardroom_client.hosting.own_server import OwnServer
from boardroom_client.profile.profile import Profile
from boardroom_client.screens.screen import Navigator
from boardroom_client.session.connector import Connector
from boardroom_client.session.current_table import CurrentTable
from boardroom_client.session.destinations import NewTable
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import theme
from boardroom_client.ui.overlays import Overlays
from boardroom_protocol import conquest, requests
from boardroom_protocol.map_text import map_text
from boardroom_protocol.maps import GameMap
from boardroom_protocol.seats import Status
from boardroom_protocol.text import plain
from boardroom_protocol.words import _, ngettext

_MAP_ENDINGS = (".map", ".zip", ".toml", ".desktop", ".tar", ".gz", ".tgz", ".bz2", ".tbz", ".tbz2", ".xz", ".txz")
_MOST_WARNINGS = 4


@dataclass(frozen=True)
class _Outcome:
    """`name` is None if the map was refused."""

    file: str
    name: str | None
    lines: list[str]


def add_maps(
    last_table: Callable[[Profile], NewTable],
    overlays: Overlays,
    navigator: Navigator,
    connector: Connector,
    current: CurrentTable,
    dropped: Sequence[Path],
) -> None:
    """People drop a map together with its pictures, which the reader finds by itself."""
    paths = [path for path in dropped if path.suffix.lower() in _MAP_ENDINGS or path.is_dir()] or dropped[:1]
    several = ngettext("Reading {count} map…", "Reading {count} maps…", len(paths))
    overlays.notify(_("Reading {file}…", file=paths[0].name) if len(paths) == 1 else several)
    server = connector.own_server
    connector.network.in_background(
        lambda: [each for path in paths for each in _add(path, server)],
        partial(_report, overlays, navigator, connector, current, last_table),
    )


def keep_map(overlays: Overlays, connector: Connector, game_map: GameMap) -> None:
    """Whoever's server the table is on, nothing is written there. The map is checked like any file."""

    def add() -> _Outcome:
        try:
            with tempfile.TemporaryDirectory() as folder:
                # The name has come from a server, and must not become a path.
                path = Path(folder, f"{''.join(filter(str.isalnum, game_map.name))[:32]}_.toml")
                path.write_text(map_text(game_map), encoding="utf-8")
                return _add(path, connector.own_server)[0]
        except OSError as error:
            return _Outcome("", None, [str(error)])

    def report(outcome: _Outcome) -> None:
        if outcome.name is None:
            overlays.notice = ""
            overlays.interrupt(_("The map cannot be kept"), outcome.lines[0])
        else:
            overlays.notify(_("{name} is now among the maps on this computer.", name=game_map.name), theme.GOOD)

    overlays.notify(_("Keeping {name}…", name=game_map.name))
    connector.network.in_background(add, report)


def _add(path: Path, server: OwnServer) -> list[_Outcome]:
    printed, causes = server.command(["map", "add", "--json"], path)
    outcomes = []
    for found in map(json.loads, printed):
        size = _(
            "Countries: {countries}. Continents: {continents}.",
            countries=found["countries"],
            continents=found["continents"],
        )
        outcomes.append(_Outcome(path.name, found["name"], [size, *found["warnings"]]))
    outcomes += [_Outcome(path.name, None, [plain(cause)]) for cause in causes]
    return outcomes or [_Outcome(path.name, None, [_("It gave no reason.")])]


def _report(
    overlays: Overlays,
    navigator: Navigator,
    connector: Connector,
    current: CurrentTable,
    last_table: Callable[[Profile], NewTable],
    outcomes: list[_Outcome],
) -> None:
    table = current.session
    overlays.notice = ""
    added = [outcome for outcome in outcomes if outcome.name is not None]
    lead, *notes = outcomes[0].lines
    file = outcomes[0].file
    title = _("{file} is added", file=file) if added else _("{file} cannot be played", file=file)
    if len(outcomes) > 1:
        title = _("Maps added: {added} of {total}", added=len(added), total=len(outcomes))
        lead = _("Choose them when you set up a table.")
        notes = [outcome.lines[0] for outcome in outcomes if outcome.name is None]
        notes += [warning for outcome in added for warning in outcome.lines[1:]]
    more = [ngettext("And {count} more.", "And {count} more.", len(notes) - _MOST_WARNINGS)] * (
        len(notes) > _MOST_WARNINGS
    )
    text = "\n".join([lead, *notes[:_MOST_WARNINGS], *more])
    if len(added) != 1:
        overlays.tell(title, text)
    elif table is None:
        last = last_table(connector.profile)
        plan = replace(last.plan, options=last.plan.options | {"map": added[0].name, "countries": None})
        overlays.ask(
            title, text, {_("Set up a table on it"): partial(navigator.open, NewTable(last.game, plan))}, _("Later")
        )
    elif _is_setting_up_here(table):
        use = partial(table.request, requests.SetOptions, {"map": added[0].name})
        overlays.ask(title, text, {_("Use it at this table"): use}, _("Later"))
    else:
        overlays.tell(title, "\n".join((text, _("It is there for tables on this computer."))))


def _is_setting_up_here(table: TableSession) -> bool:
    is_waiting = table.has_arrived and table.snapshot.status == Status.WAITING
    return is_waiting and table.is_hosted_here and table.is_creator and table.snapshot.game == conquest.GAME
