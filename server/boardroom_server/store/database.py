"""What the store asks of a database, and how that can fail."""

from collections.abc import Sequence
from typing import Any, Protocol

Statement = tuple[str, tuple[object, ...]]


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

    async def write(self, statements: Sequence[Statement]) -> None:
        """Returns once they are on disk, together. A `Conflict` skips the statements from the one that met it."""

    async def close(self) -> None: ...
