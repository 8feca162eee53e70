"""Copies of an SQLite database, taken while its server runs."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from boardroom_protocol.files import replacing
from boardroom_server.store.database import CannotOpen
from boardroom_server.store.migrations import RESTORED, SET_VALUE
from boardroom_server.store.pages import PageDamage, page_damage
from boardroom_server.store.reading import reading_sqlite
from boardroom_server.store.salvage import salvage
from boardroom_server.store.sqlite import stored_values


class Copied(Struct, frozen=True):
    """`pages` is the source's damage, and `lost` names the parts of which it kept rows out of the copy."""

    count: int
    pages: PageDamage
    lost: list[str]


def checked_copy(source: Path, target: Path, finish: Callable[[Path], object] | None = None) -> Copied:
    """`target` appears only once the copy is whole, and has passed its check. `finish` gets it just before."""
    try:
        with replacing(target) as draft:
            pages, lost = _copy(source, draft)
            with closing(sqlite3.connect(draft)) as copy, copy:
                if faults := page_damage(copy).faults:
                    raise CannotOpen(f"the copy is damaged ({faults[0]})")
                (count,) = copy.execute("SELECT count(*) FROM records WHERE seq = 1").fetchone()
                copy.execute(SET_VALUE, (RESTORED, "1"))
            if finish is not None:
                finish(draft)
    except (sqlite3.Error, CannotOpen) as error:
        raise CannotOpen(f"Cannot copy {source} to {target}: {error}.") from None
    except OSError as error:
        raise CannotOpen(f"Cannot write {target}: {error.strerror}.") from None
    return Copied(count, pages, lost)


def _copy(source: Path, draft: Path) -> tuple[PageDamage, list[str]]:
    with reading_sqlite(source) as original:
        if not stored_values(original):
            raise CannotOpen("it is empty")
        pages = page_damage(original)
        if not pages.faults:
            # One read transaction: unlike the backup API in steps, it never starts over when the server writes.
            original.execute("VACUUM INTO ?", (str(draft),))
            return pages, []
        original.execute("BEGIN")
        with closing(sqlite3.connect(draft)) as copy:
            return pages, salvage(original, copy)
