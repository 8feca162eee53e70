"""boardroom-server verify and open."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Annotated

import typer
from filelock import FileLock

from boardroom_protocol.text import counted, plain
from boardroom_server.cli import options
from boardroom_server.cli.database import with_store
from boardroom_server.cli.failure import Failure
from boardroom_server.cli.settings import load
from boardroom_server.dispatch.table_creation import TABLE_ID_LENGTH
from boardroom_server.games.catalogue import GAMES
from boardroom_server.history import copying
from boardroom_server.model.origin import Origin
from boardroom_server.saved.checking import Check
from boardroom_server.saved.reading import SavedGame, read_bytes
from boardroom_server.saved.shapes import BadFile, Step
from boardroom_server.store import Store

File = Annotated[Path, typer.Argument(help="A saved game, which ends in .boardroom.")]


def verify(file: File) -> None:
    """Check a finished game's file. Its draws must follow from its seed, and its moves from the rules."""
    with _about(file, "fails the check"):
        saved = SavedGame(read_bytes(file))
        check = Check(saved, GAMES)
        older = sum(step.revision < check.game.judged_from for step in _with_progress(check.steps(), saved.step_count))
    if saved.header.chance.seed is None:
        raise Failure(
            f"{plain(str(file))} cannot be checked: it has no seed, which comes only when the game has ended."
        )
    steps = counted(saved.step_count, "step", "steps")
    print(f"Its seed has the hash {saved.header.chance.hash}.")
    print(f"{counted(check.draws, 'draw follows', 'draws follow')} from that seed, and the events show them.")
    if check.inherited:
        print(f"The first {check.inherited} of its {steps} come from another game. This seed did not decide those.")
    if older and check.legal < saved.step_count:
        print(f"{older} of its {steps} claim older rules: their missions, moves and result are NOT checked.")
    else:
        print(f"All {steps} are legal.")


def open_game(
    file: File,
    as_json: Annotated[bool, typer.Option("--json")] = False,
    data: options.Data = None,
    database: options.Database = None,
    config: options.Config = None,
) -> None:
    """Put a saved game on the server. It prints the id of a table that can be replayed, or played on from."""
    with _about(file, "cannot be opened", as_json=as_json):
        saved = SavedGame(read_bytes(file))
        check = Check(saved, GAMES)
        draft, opening = copying.from_file(check, saved.header, _with_progress(check.steps(), saved.step_count))
    # The same file is the same table, however often it is opened.
    table = saved.digest[:TABLE_ID_LENGTH]

    async def put(store: Store) -> None:
        if await store.journal.has_table(table):
            await store.index.touch(table)
        else:
            await store.deletions.withdraw(table)
            await store.delete_table(table)  # What an earlier try has left.
            await draft.store(store, table, Origin("open"), opening)

    settings = load(config, data=data, database=database)
    with FileLock(settings.folder / "opening.lock") if settings.folder.is_dir() else nullcontext():
        with_store(settings, put)
    print(json.dumps({"table": table, "game": check.game.name}) if as_json else table)


@contextmanager
def _about(file: Path, verdict: str, *, as_json: bool = False) -> Iterator[None]:
    try:
        yield
    except BadFile as fault:
        if as_json:
            print(json.dumps({"error": str(fault)}))
        raise Failure(f"{plain(str(file))} {verdict}. {fault}") from None


def _with_progress(steps: Iterable[Step], count: int) -> Iterable[Step]:
    # Imported here, to keep them out of the server's start-up and memory.
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    return track(steps, "Checking", count, console=console, transient=True, disable=not console.is_terminal)
