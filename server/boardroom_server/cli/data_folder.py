"""The folder with a server's database. One server at a time uses it."""

import glob
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path

import filelock
import platformdirs

from boardroom_protocol.files import PRIVATE_FILE, PRIVATE_FOLDER, make_private
from boardroom_protocol.local import ADDRESS_FILE, EXIT_FOLDER_IN_USE, HOST_KEY_FILE, KEEP_FILE
from boardroom_server.cli.failure import Failure

_SQLITE_URL = "sqlite:///"
_NOTES = (ADDRESS_FILE, HOST_KEY_FILE, KEEP_FILE)
# Beside a database: SQLite's own files, our lock and note, and what a restore has set aside.
_BESIDE = ("", "-wal", "-shm", "-journal", ".lock", ".moved", ".part", ".before-*")


def default_folder() -> Path:
    return platformdirs.user_data_path("boardroom", appauthor=False) / "server"


def maps_folder(folder: Path) -> Path:
    return folder / "maps"


def database_path(folder: Path, url: str | None) -> Path:
    if url is None:
        return folder / "boardroom.db"
    if not url.startswith(_SQLITE_URL) or url in (_SQLITE_URL, f"{_SQLITE_URL}:memory:"):
        # The URL is not repeated, since it may hold a password.
        raise Failure(f"Give --database {_SQLITE_URL}FILE or postgresql://USER:PASSWORD@HOST/NAME, or leave it out.")
    return Path(url.removeprefix(_SQLITE_URL)).expanduser()


def database_url_from(start: Path, url: str) -> str:
    """A SQLite file's relative path starts from that folder."""
    return f"{_SQLITE_URL}{start / database_path(start, url)}" if url.startswith(_SQLITE_URL) else url


def note_of_move(database: Path) -> Path:
    return Path(f"{database}.moved")


def not_moved(database: Path) -> Path:
    if (note := note_of_move(database)).exists():
        advice = f"Give --database with its URL, or delete {note} to go back to the old file."
        raise Failure(f"The games in {database} have moved to PostgreSQL. {advice}")
    return database


def existing(database: Path) -> Path:
    if not database.is_file():
        raise Failure(f"There is no database at {database}. Name the server's folder with --data.")
    return database


def make_contents_private(folder: Path, database: Path | None) -> None:
    """Release 1 left these readable. The folder itself and all else in it may be the host's, and stay as they are."""
    maps = maps_folder(folder)
    ours = [*(folder / name for name in ("lock", "opening.lock", *_NOTES)), *maps.glob("*.boardmap"), maps / ".lock"]
    for each in {database_path(folder, None), database or database_path(folder, None)}:
        real = each.resolve()  # SQLite puts its files beside the target of a link.
        ours += [path for at in {each, real} for end in _BESIDE for path in at.parent.glob(glob.escape(at.name) + end)]
    for path in (*ours, maps):
        make_private(path)


@contextmanager
def claimed(folder: Path, database: Path, advice: str | None = None) -> Iterator[None]:
    """The database has a lock of its own, since it can lie outside the folder."""
    with ExitStack() as locks:
        try:
            # Private, because the database holds the seeds of running games.
            folder.mkdir(mode=PRIVATE_FOLDER, parents=True, exist_ok=True)
            locks.enter_context(
                _locked(folder / "lock", folder, advice or "Stop it, or choose another folder with --data.")
            )
        except OSError as error:
            raise Failure(
                f"Cannot use the data folder {folder}: {error.strerror}. Choose another with --data."
            ) from None
        with suppress(OSError):  # Opening the database will say what is wrong with its place.
            if database.parent.is_dir():
                locks.enter_context(_locked(Path(f"{database}.lock"), database, advice or "Stop it first."))
        _clear_notes(folder)
        locks.callback(_clear_notes, folder)
        yield


def _locked(lock: Path, what: Path, advice: str) -> AbstractContextManager[object]:
    try:
        return filelock.FileLock(lock, mode=PRIVATE_FILE, blocking=False).acquire()
    except filelock.Timeout:
        raise Failure(f"Another Boardroom server is using {what}. {advice}", EXIT_FOLDER_IN_USE) from None


def _clear_notes(folder: Path) -> None:
    for name in _NOTES:
        (folder / name).unlink(missing_ok=True)
