"""What the tables ask of a database."""

from collections.abc import Mapping
from typing import Protocol

from msgspec import Struct


class Record(Struct, frozen=True):
    """One accepted request. What the server does by itself has no player and no request id."""

    table: str
    seq: int
    player: str | None
    request_id: str | None
    body: bytes


class CannotOpen(Exception):
    """The message is a sentence for the host."""


class Unavailable(Exception):
    """The database failed. A write that raises this may or may not have happened."""


class Conflict(Exception):
    """The table already has a record with that seq, or the player one with that request id."""


class Corrupt(Exception):
    """What was read is not what was written."""


class Journal(Protocol):
    server_id: str

    async def add_player(self, player: str, token_hash: bytes) -> None: ...

    async def find_player(self, token_hash: bytes) -> str | None: ...

    async def append(self, record: Record, files: Mapping[str, bytes]) -> None:
        """Returns once the record is on disk, with the files, by digest, that it is the first to name."""

    async def read(self, table: str, after: int) -> list[Record]: ...

    async def find_request(self, player: str, request_id: str) -> Record | None: ...

    async def read_file(self, digest: str) -> bytes: ...

    async def is_writable(self) -> bool: ...

    async def close(self) -> None: ...
