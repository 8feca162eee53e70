"""Copies of an SQLite database, taken while its server runs."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

from boardroom_server.store.database import CannotOpen
from boardroom_server.store.migrations import RESTORED, SET_VALUE
from boardroom_server.store.sqlite import stored_values


def checked_copy(source: Path, target: Path, before_replacing: Callable[[], object] | None = None) -> int:
    """Returns the number of tables. `target` appears only once the copy is whole, and has passed its check."""
    draft = target.with_name(f"{target.name}.part")
    try:
        with closing(sqlite3.connect(f"file://{_uri_path(source)}?mode=ro", uri=True)) as original:
            if not stored_values(original):
                raise CannotOpen("it is empty")
            draft.unlink(missing_ok=True)
            # Private, because it holds the seeds of running games.
            draft.touch(mode=0o600)
            # One read transaction: unlike the backup API in steps, it never starts over when the server writes.
            original.execute("VACUUM INTO ?", (str(draft),))
        with closing(sqlite3.connect(draft)) as copy:
            (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
            (count,) = copy.execute("SELECT count(*) FROM records WHERE seq = 1").fetchone()
            with copy:
                copy.execute(SET_VALUE, (RESTORED, "1"))
        if verdict != "ok":
            raise CannotOpen(f"it is damaged ({verdict})")
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if before_replacing is not None:
            before_replacing()
        draft.replace(target)
    except (sqlite3.Error, CannotOpen) as error:
        raise CannotOpen(f"Cannot copy {source}: {error}.") from None
    except OSError as error:
        raise CannotOpen(f"Cannot write {target}: {error.strerror}.") from None
    finally:
        if draft.exists():
            draft.unlink()
    return int(count)


def _uri_path(file: Path) -> str:
    """SQLite refuses a host in a URI, so that of a network drive goes into the path."""
    parts = urlsplit(file.resolve().as_uri())
    return f"//{parts.netloc}{parts.path}" if parts.netloc else parts.path
