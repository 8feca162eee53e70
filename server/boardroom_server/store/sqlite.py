"""The journal in one SQLite file. One thread talks to it, and commits the writes of all tables in groups."""

import asyncio
import hashlib
import secrets
import sqlite3
import time
import zlib
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from boardroom_server.store.journal import CannotOpen, Conflict, Corrupt, Record, Unavailable
from boardroom_server.store.migrations import MIGRATIONS

Statement = tuple[str, tuple[object, ...]]

_BUSY_SECONDS = 2.0
_SELECT_RECORDS = "SELECT table_id, seq, player, request_id, body, checksum FROM records"
_SET_VALUE = "INSERT INTO boardroom VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET value = excluded.value"


class SqliteJournal:
    def __init__(self, path: Path) -> None:
        try:
            self._db = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        except sqlite3.Error as error:
            raise CannotOpen(f"Cannot open the database {path}: {error}.") from None
        try:
            self.server_id = _prepare(self._db)
        except (sqlite3.Error, CannotOpen) as error:
            self._db.close()
            raise CannotOpen(f"Cannot open the database {path}: {error}.") from None
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="journal")
        self._waiting: list[tuple[Sequence[Statement], asyncio.Future[None]]] = []
        self._committer: asyncio.Task[None] | None = None
        self._files: dict[str, bytes] = {}

    async def add_player(self, player: str, token_hash: bytes) -> None:
        await self._write([("INSERT INTO players VALUES (?, ?)", (player, token_hash))])

    async def find_player(self, token_hash: bytes) -> str | None:
        rows = await self._query("SELECT id FROM players WHERE token_hash = ?", token_hash)
        return rows[0][0] if rows else None

    async def append(self, record: Record, files: Mapping[str, bytes]) -> None:
        statements: list[Statement] = [
            ("INSERT INTO files VALUES (?, ?) ON CONFLICT DO NOTHING", (digest, data))
            for digest, data in files.items()
            if digest not in self._files
        ]
        request_id = None if record.request_id is None else record.request_id.encode()
        row = (record.table, record.seq, record.player, request_id, record.body, zlib.crc32(record.body))
        await self._write([*statements, ("INSERT INTO records VALUES (?, ?, ?, ?, ?, ?)", row)])
        self._files.update(files)

    async def read(self, table: str, after: int) -> list[Record]:
        rows = await self._query(f"{_SELECT_RECORDS} WHERE table_id = ? AND seq > ? ORDER BY seq", table, after)
        return [_record(*row) for row in rows]

    async def find_request(self, player: str, request_id: str) -> Record | None:
        rows = await self._query(f"{_SELECT_RECORDS} WHERE player = ? AND request_id = ?", player, request_id.encode())
        return _record(*rows[0]) if rows else None

    async def read_file(self, digest: str) -> bytes:
        if digest not in self._files:
            rows = await self._query("SELECT data FROM files WHERE digest = ?", digest)
            if not rows or hashlib.sha256(rows[0][0]).hexdigest() != digest:
                raise Corrupt(f"the stored file {digest} is missing or damaged")
            self._files[digest] = rows[0][0]
        return self._files[digest]

    async def is_writable(self) -> bool:
        try:
            await self._write([(_SET_VALUE, ("checked", str(time.time())))])
        except Unavailable:
            return False
        return True

    async def close(self) -> None:
        if self._committer is not None:
            await self._committer
        await asyncio.get_running_loop().run_in_executor(self._thread, self._db.close)
        self._thread.shutdown()

    async def _query(self, sql: str, *values: object) -> list[Any]:
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._thread, lambda: self._db.execute(sql, values).fetchall()
            )
        except sqlite3.Error as error:
            raise Unavailable(str(error)) from error

    async def _write(self, statements: Sequence[Statement]) -> None:
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((statements, done))
        if self._committer is None:
            self._committer = asyncio.create_task(self._commit_waiting())
        await done

    async def _commit_waiting(self) -> None:
        """What arrives during one commit goes into the next."""
        loop = asyncio.get_running_loop()
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                errors = await loop.run_in_executor(self._thread, self._commit, [write for write, _ in batch])
                for (_, done), error in zip(batch, errors, strict=True):
                    if done.cancelled():
                        continue
                    if error is None:
                        done.set_result(None)
                    else:
                        done.set_exception(error)
        finally:
            self._committer = None

    def _commit(self, writes: Sequence[Sequence[Statement]]) -> list[Exception | None]:
        try:
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                return [self._attempt(write) for write in writes]
        except sqlite3.Error as error:
            return [Unavailable(str(error)) for _ in writes]

    def _attempt(self, statements: Sequence[Statement]) -> Conflict | None:
        # A broken constraint undoes only its own statement, so the rest of the group goes through.
        try:
            for sql, values in statements:
                self._db.execute(sql, values)
        except sqlite3.IntegrityError as error:
            return Conflict(str(error))
        return None


def _record(table: str, seq: int, player: str | None, request_id: bytes | None, body: bytes, crc: int) -> Record:
    if not isinstance(body, bytes) or zlib.crc32(body) != crc:
        raise Corrupt(f"record {seq} does not match its checksum")
    return Record(table, seq, player, None if request_id is None else request_id.decode(), body)


def _prepare(db: sqlite3.Connection) -> str:
    """Migrates the database and returns the server's id. It writes nothing to a file that it refuses."""
    tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    if tables and "boardroom" not in tables:
        raise CannotOpen("it belongs to another program")
    values: dict[str, str] = dict(db.execute("SELECT key, value FROM boardroom")) if tables else {}
    version = int(values.get("schema", 0))
    if version > len(MIGRATIONS):
        raise CannotOpen(
            f"it has schema version {version}, and this release reads up to {len(MIGRATIONS)}. Update Boardroom"
        )
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = FULL")
    server_id = values.get("server_id") or secrets.token_hex(6)
    if version < len(MIGRATIONS):
        with db:
            db.execute("BEGIN IMMEDIATE")
            for migration in MIGRATIONS[version:]:
                for statement in migration:
                    db.execute(statement)
            db.executemany(_SET_VALUE, [("schema", str(len(MIGRATIONS))), ("server_id", server_id)])
    return server_id
