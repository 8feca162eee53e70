"""A map that is dropped on the window goes to this computer's own server."""

import json
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from boardroom_client.destinations import NewTable
from boardroom_client.own_server import SERVER_COMMAND, server_environment
from boardroom_client.screens.screen import Shell
from boardroom_client.table import Table
from boardroom_protocol import conquest, requests
from boardroom_protocol.seats import Status
from boardroom_protocol.text import counted, plain

_MAP_ENDINGS = (".map", ".zip", ".toml", ".desktop")
_MOST_WARNINGS = 4
_LONGEST_SECONDS = 300


@dataclass(frozen=True)
class _Outcome:
    """`name` is None if the map was refused."""

    file: str
    name: str | None
    lines: list[str]


def add_maps(last_table: Callable[[Shell], NewTable], shell: Shell, dropped: Sequence[Path]) -> None:
    """People drop a map together with its pictures, which the reader finds by itself."""
    paths = [path for path in dropped if path.suffix.lower() in _MAP_ENDINGS or path.is_dir()] or dropped[:1]
    shell.overlays.notify(f"Reading {paths[0].name if len(paths) == 1 else f'{len(paths)} maps'}…")
    folder = shell.own_server.folder
    shell.in_background(lambda: [_add(path, folder) for path in paths], partial(_report, shell, last_table))


def _add(path: Path, folder: Path) -> _Outcome:
    command = [*SERVER_COMMAND, "map", "add", "--json", "--data", str(folder), "--", str(path)]
    environment = server_environment() | {"PYTHONIOENCODING": "utf-8"}
    try:
        ran = subprocess.run(command, capture_output=True, env=environment, timeout=_LONGEST_SECONDS)
    except (OSError, subprocess.TimeoutExpired) as error:
        return _Outcome(path.name, None, [f"It could not be read: {error}."])
    if ran.returncode:
        causes = ran.stderr.decode(errors="replace").strip().splitlines() or ["It gave no reason."]
        return _Outcome(path.name, None, [plain(causes[-1])])
    found = json.loads(ran.stdout)
    size = f"{found['countries']} countries in {counted(found['continents'], 'continent', 'continents')}"
    return _Outcome(path.name, found["name"], [f"It has {size}.", *found["warnings"]])


def _report(shell: Shell, last_table: Callable[[Shell], NewTable], outcomes: list[_Outcome]) -> None:
    overlays, table = shell.overlays, shell.table
    overlays.notice = ""
    added = [outcome for outcome in outcomes if outcome.name is not None]
    lead, *notes = outcomes[0].lines
    title = f"{outcomes[0].file} {'is added' if added else 'cannot be played'}"
    if len(outcomes) > 1:
        title, lead = f"{len(added)} of {len(outcomes)} maps are added", "Choose them when you set up a table."
        notes = [outcome.lines[0] for outcome in outcomes if outcome.name is None]
    more = [f"And {len(notes) - _MOST_WARNINGS} more."] * (len(notes) > _MOST_WARNINGS)
    text = "\n".join([lead, *notes[:_MOST_WARNINGS], *more])
    if len(added) != 1:
        overlays.tell(title, text)
    elif table is None:
        last = last_table(shell)
        plan = replace(last.plan, options=last.plan.options | {"map": added[0].name})
        overlays.confirm(title, text, "Set up a table on it", partial(shell.open, NewTable(last.game, plan)))
    elif _is_setting_up_here(table):
        use = partial(table.request, requests.SetOptions, {"map": added[0].name})
        overlays.confirm(title, text, "Use it at this table", use)
    else:
        overlays.tell(title, f"{text}\nIt is there for tables on this computer.")


def _is_setting_up_here(table: Table) -> bool:
    is_waiting = table.has_arrived and table.snapshot.status == Status.WAITING
    return is_waiting and table.is_hosted_here and table.is_creator and table.snapshot.game == conquest.GAME
