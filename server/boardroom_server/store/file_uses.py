"""Which tables use which stored files, and the deleting of those that none uses.

Each new use gives its file a new random `stamp`, in the same commit. A file is deleted only if it still has the stamp
with which it was found unused, so a table that takes it up in between, on any node, keeps it. A file with no stamp may
have users that are not noted, and is kept for good.
"""

import secrets
from collections.abc import Mapping

from boardroom_server.store.database import Database, Statement

KEEP_ALL_FILES = "UPDATE files SET stamp = NULL"

_STORE = """INSERT INTO files VALUES (?, ?, ?)
    ON CONFLICT (digest) DO UPDATE SET stamp = excluded.stamp WHERE files.stamp IS NOT NULL"""
_NOTE_USE = "INSERT INTO file_uses VALUES (?, ?) ON CONFLICT DO NOTHING"
_UNUSED = """SELECT digest, stamp FROM files
    WHERE NOT EXISTS (SELECT 1 FROM file_uses WHERE file_uses.digest = files.digest) AND stamp IS NOT NULL"""
_UNNOTED = """SELECT digest FROM files WHERE digest = ? AND stamp IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM file_uses WHERE file_uses.digest = files.digest AND table_id = ?)"""


def using(table: str, files: Mapping[str, bytes]) -> list[Statement]:
    """The bytes always go along: a file that was stored a moment ago may be gone by now."""
    statements: list[Statement] = []
    for digest in sorted(files):  # In one order on all nodes, or two writes could wait for each other.
        statements += [(_STORE, (digest, files[digest], secrets.randbits(63))), (_NOTE_USE, (table, digest))]
    return statements


class FileUses:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def unused(self) -> dict[str, int]:
        """The stamp of each, by digest."""
        return dict(await self._database.query(_UNUSED))

    async def delete_unless_used_since(self, digest: str, stamp: int) -> None:
        # Asking `file_uses` again would not do: PostgreSQL waits for a commit that changes this row, and then looks
        # anew at this row alone.
        await self._database.write([("DELETE FROM files WHERE digest = ? AND stamp = ?", (digest, stamp))])

    async def is_unnoted(self, table: str, digest: str) -> bool:
        """Whether the file could be deleted while the table is still there."""
        return bool(await self._database.query(_UNNOTED, digest, table))
