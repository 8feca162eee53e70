"""The records of all tables, and the files that they name."""

import asyncio
import hashlib
import secrets
import zlib
from collections.abc import AsyncGenerator, Mapping, Sequence

from cachetools import LRUCache
from msgspec import Struct

from boardroom_server.store.database import Corrupt, Database, RecordRow, Statement
from boardroom_server.store.file_uses import using

RECORDS_A_READ = 16
_MOST_FILES_KEPT = 64
_TRIAL_BYTES = 1024
_SELECT = "SELECT table_id, seq, player, request_id, body, checksum FROM records"


class Record(Struct, frozen=True):
    """One accepted request. What the server does by itself has no player and no request id."""

    table: str
    seq: int
    player: str | None
    request_id: str | None
    body: bytes


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database
        # So that the tables on one map share its bytes.
        self._files = LRUCache[str, bytes](_MOST_FILES_KEPT)

    async def append(
        self, record: Record, files: Mapping[str, bytes], extras: Sequence[Statement] = (), lease: str | None = None
    ) -> None:
        """Returns once the record is on disk, with its `extras` and the files, by digest, that its table takes up."""
        await self._database.append(_row(record), [*using(record.table, files), *extras] if files else extras, lease)
        for digest, data in files.items():
            self._files.setdefault(digest, data)

    async def append_all(self, records: Sequence[Record]) -> None:
        await asyncio.gather(*(self._database.append(_row(record), (), None) for record in records))

    async def try_a_record(self) -> None:
        """Raises `Unavailable` unless one can be stored. A full disk may still let a row be replaced."""
        trial = Record("", -secrets.randbits(62), None, None, bytes(_TRIAL_BYTES))
        await self._database.append(_row(trial), (), None)
        await self._database.write([("DELETE FROM records WHERE table_id = ?", ("",))])

    async def scan(self, table: str, after: int) -> AsyncGenerator[Record]:
        """A few at a time. The commits of other tables get their turn in between, however long the game is."""
        sql = f"{_SELECT} WHERE table_id = ? AND seq > ? ORDER BY seq LIMIT ?"
        while True:
            rows = await self._database.query(sql, table, after, RECORDS_A_READ)
            for row in rows:
                yield (record := _record(*row))
                after = record.seq
            if len(rows) < RECORDS_A_READ:
                return

    async def has_table(self, table: str) -> bool:
        return bool(await self._database.query("SELECT seq FROM records WHERE table_id = ? AND seq = 1", table))

    async def find_request(self, player: str, request_id: str) -> Record | None:
        rows = await self._database.query(f"{_SELECT} WHERE player = ? AND request_id = ?", player, request_id.encode())
        return _record(*rows[0]) if rows else None

    async def read_file(self, digest: str) -> bytes:
        if digest not in self._files:
            rows = await self._database.query("SELECT data FROM files WHERE digest = ?", digest)
            if not rows or hashlib.sha256(rows[0][0]).hexdigest() != digest:
                raise Corrupt(f"the stored file {digest} is missing or damaged")
            self._files[digest] = rows[0][0]
        return self._files[digest]


def _row(record: Record) -> RecordRow:
    request_id = None if record.request_id is None else record.request_id.encode()
    return record.table, record.seq, record.player, request_id, record.body, zlib.crc32(record.body)


def _record(table: str, seq: int, player: str | None, request_id: bytes | None, body: bytes, crc: int) -> Record:
    if not isinstance(body, bytes) or zlib.crc32(body) != crc:
        raise Corrupt(f"record {seq} does not match its checksum")
    return Record(table, seq, player, None if request_id is None else request_id.decode(), body)
