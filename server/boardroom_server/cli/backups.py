"""boardroom-server backup, restore and move-to."""

import asyncio
import os
import time
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from boardroom_protocol.text import counted
from boardroom_server.cli import data_folder, options
from boardroom_server.cli.failure import Failure
from boardroom_server.cli.opening import require_postgres
from boardroom_server.cli.settings import is_postgres, load
from boardroom_server.store.backup import checked_copy
from boardroom_server.store.sqlite import SqliteDatabase

# SQLite keeps the latest writes in these files beside the database.
_COMPANIONS = ("", "-wal", "-shm")


def backup(
    file: Annotated[str, typer.Argument(help="The file to write, or a folder to put it in.")] = ".",
    data: options.Data = None,
    database: options.Database = None,
    config: options.Config = None,
) -> None:
    """Copy all games, players and bans into one file. The server may be running."""
    source = data_folder.existing(load(config, data=data, database=database).database_path)
    target = Path(file)
    if target.is_dir() or file.endswith(("/", os.sep)):
        target /= f"boardroom-{_now()}.db"
    if not target.parent.is_dir():
        raise Failure(f"There is no folder {target.parent}.")
    if target.exists():
        raise Failure(f"{target} is already there. Choose another name.")
    print(f"Saved {counted(checked_copy(source, target), 'table', 'tables')} in {target}")


def restore(
    file: Annotated[Path, typer.Argument(help="A file that backup wrote.", exists=True, dir_okay=False)],
    data: options.Data = None,
    database: options.Database = None,
    config: options.Config = None,
) -> None:
    """Go back to a backup. The server must be stopped; its present database is set aside."""
    settings = load(config, data=data, database=database)
    target = settings.database_path
    aside = target.with_name(f"{target.name}.before-{_now()}")
    while aside.exists():
        aside = aside.with_name(f"{aside.name}+")

    def set_aside() -> None:
        for suffix in _COMPANIONS:
            if Path(f"{target}{suffix}").exists():
                Path(f"{target}{suffix}").rename(f"{aside}{suffix}")

    with data_folder.claimed(settings.folder, target, "Stop it first."):
        count = checked_copy(file, target, set_aside)
    print(f"Restored {counted(count, 'table', 'tables')}.")
    if aside.exists():
        print(f"The database that was there is kept as {aside}")


def move_to(
    url: Annotated[str, typer.Argument(help="postgresql://USER:PASSWORD@HOST/NAME, of an empty database.")],
    data: options.Data = None,
    config: options.Config = None,
) -> None:
    """Copy a stopped SQLite server's games, players, ratings and bans to PostgreSQL. Its file stays as it is."""
    if not is_postgres(url):
        raise Failure("Give the new database as postgresql://USER:PASSWORD@HOST/NAME.")
    require_postgres()
    # Imported here, to keep them out of the server's start-up and memory.
    from rich.console import Console
    from rich.progress import Progress

    from boardroom_server.store.moving import copy_to_postgres

    settings = load(config, data=data)
    # The settings may name the new database already.
    settings = replace(settings, database=None) if settings.postgres_url else settings
    source, console = data_folder.existing(settings.database_path), Console(stderr=True)
    with (
        data_folder.claimed(settings.folder, source, "Stop it first."),
        Progress(console=console, transient=True, disable=not console.is_terminal) as bar,
    ):
        asyncio.run(SqliteDatabase(source).close())  # This brings it up to date.
        task = bar.add_task("Copying")
        count = asyncio.run(
            copy_to_postgres(source, url, lambda done, total: bar.update(task, completed=done, total=total))
        )
        data_folder.note_of_move(source).touch()
    print(f"Copied {counted(count, 'table', 'tables')}. Now give that URL as --database, or in the settings file.")


def _now() -> str:
    return time.strftime("%Y-%m-%d-%H%M%S")
