"""What the store asks of a database, and how that can fail."""

import re
from collections.abc import Awaitable, Sequence, Sized
from itertools import chain
from typing import Any, Protocol

Statement = tuple[str, tuple[object, ...]]
RecordRow = tuple[str, int, str | None, bytes | None, bytes, int]
INSERT_RECORD = "INSERT INTO records VALUES (?, ?, ?, ?, ?, ?)"
ROWS_A_STATEMENT = 64
_ONE_ROW = re.compile(r"(INSERT INTO \w+ VALUES )(\([?, ]+\))(.*)", re.DOTALL)


def placeholders(values: Sized) -> str:
    return ", ".join("?" * len(values))


def for_rows(sql: str, rows: Sequence[tuple[object, ...]]) -> list[Statement]:
    """That statement for each of the rows. A plain INSERT takes many at a time."""
    if len(rows) == 1 or not (parts := _ONE_ROW.fullmatch(sql)):
        return [(sql, row) for row in rows]
    start, marks, end = parts.groups()
    groups = (rows[first : first + ROWS_A_STATEMENT] for first in range(0, len(rows), ROWS_A_STATEMENT))
    return [(start + ", ".join([marks] * len(group)) + end, tuple(chain.from_iterable(group))) for group in groups]


class CannotOpen(Exception):
    """The message is a sentence for the host."""


class Unavailable(Exception):
    """The database failed. A write that raises this may or may not have happened."""


class Conflict(Exception):
    """The table already has a record with that seq, or the player one with that request id."""


class Corrupt(Exception):
    """What was read is not what was written."""


class Database(Protocol):
    server_id: str

    async def query(self, sql: str, *values: object) -> list[Any]: ...

    def write(self, statements: Sequence[Statement]) -> Awaitable[None]:
        """Done once they are on disk, together. If one meets a `Conflict`, none takes effect.

        No statement may depend on another, or touch a row that another does: a database may run them all at once.
        """

    def append(self, row: RecordRow, extras: Sequence[Statement], lease: str | None) -> Awaitable[None]:
        """Like `write`, for a record and its extras. With `lease`, it conflicts unless that node runs the table."""

    async def close(self) -> None: ...
