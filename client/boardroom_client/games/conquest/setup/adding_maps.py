"""A map that is dropped on the window goes to this computer's own server."""

import json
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
from boardroom_client.ui.overlays import Overlays
from boardroom_protocol import conquest, requests
from boardroom_protocol.seats import Status
from boardroom_protocol.text import counted, plain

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
    overlays.notify(f"Reading {paths[0].name if len(paths) == 1 else f'{len(paths)} maps'}…")
    server = connector.own_server
    connector.network.in_background(
        lambda: [each for path in paths for each in _add(path, server)],
        partial(_report, overlays, navigator, connector, current, last_table),
    )


def _add(path: Path, server: OwnServer) -> list[_Outcome]:
    printed, causes = server.command(["map", "add", "--json"], path)
    outcomes = []
    for found in map(json.loads, printed):
        size = f"{found['countries']} countries in {counted(found['continents'], 'continent', 'continents')}"
        outcomes.append(_Outcome(path.name, found["name"], [f"It has {size}.", *found["warnings"]]))
    outcomes += [_Outcome(path.name, None, [plain(cause)]) for cause in causes]
    return outcomes or [_Outcome(path.name, None, ["It gave no reason."])]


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
    title = f"{outcomes[0].file} {'is added' if added else 'cannot be played'}"
    if len(outcomes) > 1:
        title, lead = f"{len(added)} of {len(outcomes)} maps are added", "Choose them when you set up a table."
        notes = [outcome.lines[0] for outcome in outcomes if outcome.name is None]
        notes += [warning for outcome in added for warning in outcome.lines[1:]]
    more = [f"And {len(notes) - _MOST_WARNINGS} more."] * (len(notes) > _MOST_WARNINGS)
    text = "\n".join([lead, *notes[:_MOST_WARNINGS], *more])
    if len(added) != 1:
        overlays.tell(title, text)
    elif table is None:
        last = last_table(connector.profile)
        plan = replace(last.plan, options=last.plan.options | {"map": added[0].name})
        overlays.ask(title, text, {"Set up a table on it": partial(navigator.open, NewTable(last.game, plan))}, "Later")
    elif _is_setting_up_here(table):
        use = partial(table.request, requests.SetOptions, {"map": added[0].name})
        overlays.ask(title, text, {"Use it at this table": use}, "Later")
    else:
        overlays.tell(title, f"{text}\nIt is there for tables on this computer.")


def _is_setting_up_here(table: TableSession) -> bool:
    is_waiting = table.has_arrived and table.snapshot.status == Status.WAITING
    return is_waiting and table.is_hosted_here and table.is_creator and table.snapshot.game == conquest.GAME
