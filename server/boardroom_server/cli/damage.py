"""Finds the damaged tables in a database, by loading each as the server would."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Iterable
from pathlib import Path

from msgspec import Struct, field

from boardroom_protocol.refusals import Refusal
from boardroom_protocol.seats import Status
from boardroom_protocol.text import plain
from boardroom_server.games.catalogue import GAMES
from boardroom_server.model import damage_log, listing
from boardroom_server.model.loading import load
from boardroom_server.store import Store
from boardroom_server.store.database import CannotOpen, Corrupt, Unavailable
from boardroom_server.store.index import CLOSED
from boardroom_server.store.inventory import Inventory
from boardroom_server.store.migrations import version_of
from boardroom_server.store.pages import PageDamage, is_damage, page_damage
from boardroom_server.store.reading import over_sqlite, reading_postgres, reading_sqlite
from boardroom_server.store.sqlite import stored_values

_ORDER = {status.value: n for n, status in enumerate((Status.WAITING, Status.PLAYING, Status.FINISHED))}
# The schema versions that brought the index with the chat, the note of deleted tables, and that of files in use.
_INDEXED_FROM, _DELETIONS_FROM, _FILE_USES_FROM = 2, 3, 5


class Findings(Struct):
    """`damaged` has each such table's fault. `pages` and `others` are the faults of no one table."""

    count: int = 0
    damaged: dict[str, str] = field(default_factory=dict)
    pages: list[str] = field(default_factory=list)
    others: list[str] = field(default_factory=list)

    @property
    def is_whole(self) -> bool:
        return not (self.damaged or self.pages or self.others)

    def add(self, pages: PageDamage) -> None:
        self.pages += map(plain, pages.faults)
        for table in pages.tables:
            self.damaged.setdefault(plain(table), "a record disagrees with the database's index")

    def lines(self) -> list[str]:
        lines = [f"Table {table} is damaged: {fault}." for table, fault in self.damaged.items()]
        lines += [f"The database has damaged pages ({fault})." for fault in self.pages[:1]]
        return lines + [f"The database is damaged: {fault}." for fault in self.others]


def examine_file(path: Path) -> Findings:
    try:
        with reading_sqlite(path) as db:
            db.execute("BEGIN")  # One moment of a running server's database.
            if not (values := stored_values(db)):
                raise CannotOpen("it is empty")
            findings = asyncio.run(_examine(Store(over_sqlite(db)), version_of(values)))
            findings.add(page_damage(db))
            return findings
    except (sqlite3.Error, CannotOpen) as error:
        if is_damage(error):
            return Findings(pages=[f"nothing can be read: {plain(str(error))}"])
        raise CannotOpen(f"Cannot read {path}: {error}.") from None


async def examine_postgres(url: str) -> Findings:
    async with reading_postgres(url) as database:
        store = Store(database)
        return await _examine(store, int(await store.value("schema") or 0))


def silence_damaged_rows() -> None:
    """For a command that reports them itself."""
    damage_log.log.setLevel(logging.CRITICAL)


async def _examine(store: Store, version: int) -> Findings:
    silence_damaged_rows()
    findings, inventory = Findings(), Inventory(store.database)

    async def listed(reading: Awaitable[Iterable[str]], what: str) -> list[str]:
        try:
            return list(await reading)
        except Unavailable as error:
            findings.others.append(f"the list of {what} cannot be read ({plain(str(error))})")
            return []

    tables = await listed(inventory.with_records(), "records")
    tables += await listed(inventory.indexed(), "tables") if version >= _INDEXED_FROM else []
    for table in _with_progress(list(dict.fromkeys(tables))):
        findings.count += 1
        # Twice, since a running server may have deleted the table under the first look.
        if await _fault_of(store, table, version) and (fault := await _fault_of(store, table, version)):
            findings.damaged[plain(table)] = plain(fault).rstrip(".")
    for digest in await listed(inventory.files(), "stored files"):
        if await _is_file_damaged(store, digest):
            findings.others.append(f"the stored file {plain(str(digest))} does not match its digest")
    return findings


async def _is_file_damaged(store: Store, digest: str) -> bool:
    try:
        try:
            await store.journal.read_file(digest)
        except Corrupt:  # A running server may have deleted it since it was listed.
            return digest in await Inventory(store.database).files()
    except (Unavailable, TypeError):
        return True
    return False


async def _fault_of(store: Store, table: str, version: int) -> str | None:
    try:
        await _load_whole(store, table, version)
    except Unavailable as error:
        return f"part of it cannot be read ({error})"
    except Corrupt as error:
        return str(error)
    except Refusal as refusal:
        return refusal.message
    except (ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError) as error:
        return f"it cannot be loaded ({error!r})"
    return None


async def _load_whole(store: Store, table: str, version: int) -> None:
    inventory, is_indexed = Inventory(store.database), version >= _INDEXED_FROM
    # These come first, so that a running server's records can only be ahead of them.
    status, row = (await inventory.row(table) if is_indexed else None) or ("", None)
    said_at = max((said.line.seq for said in await store.chat.read(table)), default=0) if is_indexed else 0
    if not await store.journal.has_table(table):
        # A copy gets its first record last. A move may land just after the host has deleted its table.
        is_gone = row is None and await anext(store.journal.scan(table, 0), None) is None
        if status == CLOSED or is_gone or (version >= _DELETIONS_FROM and await inventory.was_deleted(table)):
            return
        raise Corrupt("record 1 is missing")
    last, digests = None, set[str]()
    async for last, _ in load(store.journal, GAMES, table):
        digests.update(last.digests.values())
    for digest in sorted(digests) if version >= _FILE_USES_FROM else ():
        if await store.file_uses.is_unnoted(table, digest):
            raise Corrupt(f"the note that it uses the stored file {digest} is missing")
    if last is not None and (said_at > last.seq or _ORDER.get(status, 0) > _ORDER[last.status.value]):
        raise Corrupt(f"the records after record {last.seq} are missing")
    if row is not None and not listing.read_listings([row]):
        raise Corrupt("its row in the index cannot be read")


def _with_progress(tables: list[str]) -> Iterable[str]:
    # Imported here, to keep them out of the server's start-up and memory.
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    return track(tables, "Checking", console=console, transient=True, disable=not console.is_terminal)
