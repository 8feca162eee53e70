"""boardroom-server backup, restore and move-to."""

import asyncio
import os
import sys
import time
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from boardroom_protocol.text import counted
from boardroom_server.cli import data_folder, options
from boardroom_server.cli.damage import examine_file
from boardroom_server.cli.database import name_database, place_of, require_postgres
from boardroom_server.cli.failure import Failure
from boardroom_server.cli.settings import is_postgres, load
from boardroom_server.store.backup import checked_copy
from boardroom_server.store.restoring import KeptSettings, carry_over, read_hosts_word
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
    settings = load(config, data=data, database=database)
    source = data_folder.existing(settings.database_path)
    target = Path(file)
    if target.is_dir() or file.endswith(("/", os.sep)):
        target /= f"boardroom-{_now()}.db"
    if not target.parent.is_dir():
        raise Failure(f"There is no folder {target.parent}.")
    if target.exists():
        raise Failure(f"{target} is already there. Choose another name.")
    copied = checked_copy(source, target)
    print(f"Saved {counted(copied.count, 'table', 'tables')} in {target}")
    name_database(settings, sys.stdout)
    findings = examine_file(target)
    findings.add(copied.pages)
    _warn(findings.lines())
    if findings.pages:
        lost = f" Some of its {' and '.join(copied.lost)} are lost." if copied.lost else ""
        raise Failure(f"The backup has all that could be read.{lost} Restore it, or an earlier one.")
    if not findings.is_whole:
        _warn(["The backup has the same damage, and all else whole. Keep your earlier backups."])


def restore(
    file: Annotated[Path, typer.Argument(help="A file that backup wrote.", exists=True, dir_okay=False)],
    data: options.Data = None,
    database: options.Database = None,
    config: options.Config = None,
) -> None:
    """Go back to a backup. The server must be stopped; its database is set aside, but for bans and password."""
    settings = load(config, data=data, database=database)
    target = settings.database_path
    aside = target.with_name(f"{target.name}.before-{_now()}")
    while aside.exists():
        aside = aside.with_name(f"{aside.name}+")

    def finish(copy: Path) -> None:
        carry_over(word, copy)
        for suffix in _COMPANIONS:
            if Path(f"{target}{suffix}").exists():
                Path(f"{target}{suffix}").rename(f"{aside}{suffix}")

    with data_folder.claimed(settings.folder, target, "Stop it first."):
        findings = examine_file(file)
        if findings.pages:
            rescue = f" `backup --database sqlite:///{file}` saves what can be read of it." * bool(findings.count)
            raise Failure(f"Nothing was restored from {file}. {' '.join(findings.lines())}{rescue}")
        data_folder.make_contents_private(settings.folder, target)
        word = read_hosts_word(target) if target.exists() else KeptSettings({}, {})
        copied = checked_copy(file, target, finish)
    print(f"Restored {counted(copied.count, 'table', 'tables')}.")
    name_database(settings, sys.stdout)
    _warn(findings.lines())
    if word.bans is None:
        unread = "bans and password" if word.values is None else "bans"
        _warn([f"The {unread} of the database that was there cannot be read. Set again what came after the backup."])
    if aside.exists():
        print(f"The database that was there is kept as {aside}")


def move_to(
    url: Annotated[str, typer.Argument(help="postgresql://USER:PASSWORD@HOST/NAME, of an empty database.")],
    data: options.Data = None,
    config: options.Config = None,
) -> None:
    """Move a stopped SQLite server to PostgreSQL. It copies games, players, ratings and bans, and keeps the file."""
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
        data_folder.make_contents_private(settings.folder, source)
        asyncio.run(SqliteDatabase(source).close())  # This brings it up to date.
        task = bar.add_task("Copying")
        count = asyncio.run(
            copy_to_postgres(source, url, lambda done, total: bar.update(task, completed=done, total=total))
        )
        data_folder.note_of_move(source).touch()
    print(f"Copied {counted(count, 'table', 'tables')}. Now give that URL as --database, or in the settings file.")
    print(f"Database: {place_of(replace(settings, database=url))}, from {source.absolute()}")


def _warn(lines: list[str]) -> None:
    for line in lines:
        print(line, file=sys.stderr)


def _now() -> str:
    return time.strftime("%Y-%m-%d-%H%M%S")
