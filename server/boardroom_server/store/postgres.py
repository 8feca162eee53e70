"""The database on a PostgreSQL server, which several nodes can share.

Every write is one statement that commits by itself. A node that freezes in an open transaction would block the others.
"""

import asyncio
import itertools
import re
import secrets
import ssl
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import lru_cache
from typing import Any

import asyncpg

from boardroom_protocol.text import plain
from boardroom_server.store.database import CannotOpen, Conflict, RecordRow, Statement, Unavailable
from boardroom_server.store.migrations import MIGRATIONS, SET_VALUE, version_of
from boardroom_server.store.postgres_connector import ANSWER_SECONDS, FAILURES, Connector

CHANNEL = "boardroom"
LEASE_SECONDS = 5.0
NOW = "extract(epoch FROM clock_timestamp())::float8"
IS_ALIVE = f"nodes.beat > {NOW} - {LEASE_SECONDS}"
# A notice holds 8,000 bytes.
TABLES_A_NOTICE = 200

_MOST_CONNECTIONS = 6
_MIGRATION_LOCK = 7474
_HOLDS = (
    f"EXISTS (SELECT FROM leases JOIN nodes ON nodes.id = node WHERE {IS_ALIVE} AND table_id = {{}} AND node = {{}})"
)
_APPEND_MANY = f"""WITH stored AS (
    INSERT INTO records SELECT id, seq, player, request_id, body, checksum
    FROM unnest($1::text[], $2::int8[], $3::text[], $4::bytea[], $5::bytea[], $6::int8[], $7::text[])
        AS new (id, seq, player, request_id, body, checksum, lease)
    WHERE lease IS NULL OR {_HOLDS.format("new.id", "lease")}
    ON CONFLICT DO NOTHING RETURNING table_id, seq
) SELECT array_agg(table_id), array_agg(seq), pg_notify('{CHANNEL}', $8) FROM stored"""
# Without the lease the seq is null, which breaks a constraint, and so undoes the extras too.
_APPEND_ONE = f"""INSERT INTO records VALUES
    ($1, (SELECT $2::int8 WHERE $7::text IS NULL OR {_HOLDS.format("$1", "$7")}), $3, $4, $5, $6)"""

_Waiting = tuple[RecordRow, str | None, "asyncio.Future[None]"]


class PostgresDatabase:
    """A notice is this process's `voice`, a kind such as `record`, and its subjects, with spaces between."""

    def __init__(self, connector: Connector, pool: "asyncpg.Pool[Any]", server_id: str) -> None:
        self._connector, self._pool, self.server_id = connector, pool, server_id
        self.voice = secrets.token_hex(4)
        self._listener: asyncpg.Connection[Any] | None = None
        self._waiting: list[_Waiting] = []
        self._committer: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, url: str, *, may_migrate: bool = True) -> "PostgresDatabase":
        with _explaining_errors():
            connector = Connector(url)
            async with _one_connection(connector) as connection:
                server_id = await prepare(connection, may_migrate=may_migrate)
        pool = await asyncpg.create_pool(
            min_size=0, max_size=_MOST_CONNECTIONS, connect=connector.connect, reset=_keep_as_it_is
        )
        return cls(connector, pool, server_id)

    async def close(self) -> None:
        if self._committer is not None:
            await self._committer
        if self._listener is not None:
            self._listener.terminate()
        self._pool.terminate()

    async def query(self, sql: str, *values: object) -> list[Any]:
        # PostgreSQL's text cannot hold a NUL, and no id has one.
        values = tuple(value.replace("\0", "\ufffd") if isinstance(value, str) else value for value in values)
        async with _translating_errors():
            connection = await self._pool.acquire()
            try:
                return await connection.fetch(_numbered(sql), *values)
            except asyncio.CancelledError:
                connection.terminate()  # Releasing it would wait for a server that may not answer.
                raise
            except asyncpg.ReadOnlySQLTransactionError:
                connection.terminate()  # Another host may take the writes now.
                raise
            finally:
                await self._pool.release(connection)

    async def write(self, statements: Sequence[Statement]) -> None:
        await self._run_as_one(statements, "SELECT")

    def append(self, row: RecordRow, extras: Sequence[Statement], lease: str | None) -> "asyncio.Future[None]":
        if extras:
            notify = f"SELECT pg_notify('{CHANNEL}', '{self.voice} record ' || $1)"
            return asyncio.ensure_future(self._run_as_one([(_APPEND_ONE, (*row, lease)), *extras], notify))
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((row, lease, done))
        if self._committer is None:
            self._committer = asyncio.create_task(self._commit_waiting())
        return done

    async def keep_listening(self, hear: Callable[[str, list[str]], None]) -> bool:
        """`hear` gets the other processes' notices. Returns whether some may have been missed since the last call."""

        def on_notice(connection: object, pid: int, channel: str, payload: object) -> None:
            words = str(payload).split()
            if len(words) > 1 and words[0] != self.voice:
                hear(words[1], words[2:])

        if self._listener is not None and not self._listener.is_closed():
            return False
        async with _translating_errors():
            self._listener = await self._connector.connect()
            with _ending_on_failure(self._listener):
                await self._listener.add_listener(CHANNEL, on_notice)
        return True

    async def query_at_once(self, sql: str, *values: object) -> list[Any]:
        """On the listening connection, past the pool's queue. Only one call at a time."""
        assert self._listener is not None
        async with _translating_errors():
            with _ending_on_failure(self._listener):
                return await self._listener.fetch(sql, *values)

    async def _run_as_one(self, statements: Sequence[Statement], last: str) -> None:
        sql = _joined(tuple((sql, len(values)) for sql, values in statements), last)
        await self.query(sql, *(value for _, values in statements for value in values))

    async def _commit_waiting(self) -> None:
        """What arrives during one commit goes into the next."""
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:TABLES_A_NOTICE], self._waiting[TABLES_A_NOTICE:]
                try:
                    stored = await self._insert(batch)
                except Unavailable as error:
                    # The rest would each wait as long again.
                    for _, _, done in (*batch, *self._waiting):
                        with suppress(asyncio.InvalidStateError):
                            done.set_exception(Unavailable(str(error)))
                    self._waiting = []
                    continue
                for row, _, done in batch:
                    with suppress(asyncio.InvalidStateError):
                        if row[:2] in stored:
                            stored.remove(row[:2])
                            done.set_result(None)
                        else:
                            done.set_exception(Conflict("the record was not stored"))
        finally:
            self._committer = None

    async def _insert(self, batch: list[_Waiting]) -> set[tuple[str, int]]:
        # In one order on all nodes, or two batches could wait for each other.
        batch.sort(key=lambda waiting: waiting[0][:2])
        columns = zip(*((*row, lease) for row, lease, _ in batch), strict=True)
        notice = " ".join([self.voice, "record", *dict.fromkeys(row[0] for row, _, _ in batch)])
        ((tables, seqs, _),) = await self.query(_APPEND_MANY, *columns, notice)
        return set(zip(tables or (), seqs or (), strict=True))


@asynccontextmanager
async def connected(url: str) -> "AsyncIterator[asyncpg.Connection[Any]]":
    """One connection, with no limit on its time."""
    with _explaining_errors():
        async with _one_connection(Connector(url)) as connection:
            yield connection


async def prepare(connection: "asyncpg.Connection[Any]", *, may_migrate: bool) -> str:
    """Migrates the database and returns the server's id. Nodes that start together take turns."""
    async with connection.transaction():
        await connection.execute(
            f"SET LOCAL idle_in_transaction_session_timeout = '30s'; SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"
        )
        tables = {
            row[0]
            for row in await connection.fetch("SELECT tablename FROM pg_tables WHERE schemaname = current_schema")
        }
        if tables and "boardroom" not in tables:
            raise CannotOpen("it has another program's tables. Give Boardroom an empty database")
        if not tables and not may_migrate:
            raise CannotOpen("it is empty. Check its name")
        values = {row[0]: row[1] for row in await connection.fetch("SELECT * FROM boardroom")} if tables else {}
        version, server_id = (
            version_of(values, may_migrate=may_migrate),
            values.get("server_id") or secrets.token_hex(6),
        )
        if version < len(MIGRATIONS):
            for statement in itertools.chain(*MIGRATIONS[version:]):
                await connection.execute(statement.replace(" BLOB", " BYTEA").replace(" INTEGER", " BIGINT"))
            await connection.executemany(
                _numbered(SET_VALUE), [("schema", str(len(MIGRATIONS))), ("server_id", server_id)]
            )
    return str(server_id)


@asynccontextmanager
async def _one_connection(connector: Connector) -> "AsyncIterator[asyncpg.Connection[Any]]":
    # Statements without names leave nothing behind in a pooler that turns out to be in the wrong mode.
    connection = await connector.connect(statement_cache_size=0)
    try:
        await connector.check_session_mode(connection)
        yield connection
    finally:
        connection.terminate()


@contextmanager
def _explaining_errors() -> Iterator[None]:
    """For the host. The URL is never repeated, since it may hold a password."""
    try:
        yield
    except ssl.SSLCertVerificationError as error:
        cause = f"its certificate is not trusted ({error.verify_message.rstrip('.')}). Check the host and sslrootcert"
    except (*FAILURES, CannotOpen) as error:
        cause = _cause(error) + (f" ({plain(str(error))})" if isinstance(error, OSError) and str(error) else "")
    except (ValueError, OverflowError):
        cause = "its URL is wrong. It looks like postgresql://USER:PASSWORD@HOST:PORT/NAME"
    else:
        return
    raise CannotOpen(f"Cannot open the PostgreSQL database: {cause}.") from None


async def _keep_as_it_is(connection: object) -> None:
    """asyncpg would reset each connection after use, with a second round trip."""


@contextmanager
def _ending_on_failure(connection: "asyncpg.Connection[Any]") -> Iterator[None]:
    try:
        yield
    except BaseException:
        connection.terminate()
        raise


@asynccontextmanager
async def _translating_errors() -> AsyncIterator[None]:
    task = asyncio.current_task()
    cancels = task.cancelling() if task else 0
    try:
        async with asyncio.timeout(ANSWER_SECONDS):
            yield
    except (asyncpg.UniqueViolationError, asyncpg.NotNullViolationError) as error:
        raise Conflict(str(error)) from None
    except FAILURES as error:
        raise Unavailable(_cause(error)) from None
    finally:
        # asyncpg can drop a cancellation that comes as a connection fails, and the server would never stop.
        if task and task.cancelling() > cancels:
            raise asyncio.CancelledError


def _cause(error: BaseException) -> str:
    if isinstance(error, TimeoutError):
        return "it does not answer"
    if isinstance(error, OSError):  # Its text names the address, which is not for players.
        return "it cannot be reached"
    return plain(str(error)).rstrip(".") or type(error).__name__


@lru_cache(maxsize=256)
def _numbered(sql: str, first: int = 1) -> str:
    numbers = itertools.count(first)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql)


@lru_cache(maxsize=256)
def _joined(parts: tuple[tuple[str, int], ...], last: str) -> str:
    """Each part is a statement with the number of its values."""
    firsts = itertools.accumulate((count for _, count in parts), initial=1)
    named = (
        f"part{n} AS ({_numbered(sql, first)})" for n, ((sql, _), first) in enumerate(zip(parts, firsts, strict=False))
    )
    return f"WITH {', '.join(named)} {last}"
