"""boardroom-server check."""

import asyncio
import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from boardroom_protocol.text import counted
from boardroom_server.cli import data_folder, options
from boardroom_server.cli.damage import examine_file, examine_postgres
from boardroom_server.cli.database import name_database, place_of, require_postgres
from boardroom_server.cli.settings import load
from boardroom_server.store.pages import ADVICE

_FOR_TABLES = "`boardroom-server delete TABLE` removes a damaged table, and `restore` goes back to a backup."


def check(
    file: Annotated[
        Path | None, typer.Argument(help="A backup, instead of the server's database.", exists=True, dir_okay=False)
    ] = None,
    as_json: Annotated[bool, typer.Option("--json")] = False,
    data: options.Data = None,
    database: options.Database = None,
    config: options.Config = None,
) -> None:
    """Name the damaged tables. It changes nothing, and the server may be running."""
    told = sys.stderr if as_json else sys.stdout
    if file is not None:
        findings, place = examine_file(file), str(file.absolute())
        print(f"Database: {place}", file=told)
    else:
        settings = load(config, data=data, database=database)
        if settings.postgres_url:
            require_postgres()
            findings = asyncio.run(examine_postgres(settings.postgres_url))
        else:
            findings = examine_file(data_folder.existing(settings.database_path))
        place = place_of(settings)
        name_database(settings, told)
    if as_json:
        damaged = [{"table": table, "fault": fault} for table, fault in findings.damaged.items()]
        about = {"database": place, "ok": findings.is_whole, "tables": findings.count}
        print(json.dumps(about | {"damaged": damaged, "faults": findings.pages + findings.others}))
    elif findings.is_whole:
        print(f"Checked {counted(findings.count, 'table', 'tables')}, and found no damage.")
    else:
        print(*findings.lines(), sep="\n")
        print(f"Checked {counted(findings.count, 'table', 'tables')}, and found {len(findings.damaged)} damaged.")
        if file is None and findings.count:
            print(ADVICE if findings.pages else _FOR_TABLES)
    raise typer.Exit(0 if findings.is_whole else 1)
