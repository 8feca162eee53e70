"""Makes every connection to PostgreSQL: to a host that takes writes, and with commits that wait for the disk."""

import asyncio
import logging
from collections import deque
from typing import Any

import asyncpg

from boardroom_server.store.database import CannotOpen
from boardroom_server.store.postgres_url import Host, read_url

log = logging.getLogger(__name__)

ANSWER_SECONDS = 4.0
FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)

_SET_ALL = "SELECT set_config(name, value, false) FROM unnest($1::text[], $2::text[]) AS wanted (name, value)"
_BACKEND = "SELECT pg_backend_pid()"


class Connector:
    def __init__(self, url: str) -> None:
        self._url = read_url(url, ANSWER_SECONDS)
        self._hosts = deque(self._url.hosts)
        self._settings = dict(self._url.settings)
        # An answer must mean that the move is on disk, whatever the database's default. Only one value is stronger.
        if self._settings.get("synchronous_commit") != "remote_apply":
            self._settings["synchronous_commit"] = "on"
        if self._url.replaces_channel_binding:
            log.warning("PostgreSQL's driver has no channel binding, so sslmode=verify-full takes its place.")

    async def connect(self, *_: object, **options: Any) -> "asyncpg.Connection[Any]":
        """Begins with the host that last worked. asyncpg's own list would spend all the time on a silent one."""
        failures: list[Exception] = []
        for host in list(self._hosts):
            try:
                async with asyncio.timeout(self._url.seconds_a_host):
                    return await self._connect_to(host, options)
            except BaseException as error:
                # Also when the caller's time is up, or its next try would wait for the same host.
                if self._hosts[0] == host:
                    self._hosts.rotate(-1)
                if not isinstance(error, FAILURES):
                    raise
                failures.append(error)
        # A host that has answered says more than one that is away.
        raise min(failures, key=lambda failure: isinstance(failure, OSError))

    async def check_session_mode(self, connection: "asyncpg.Connection[Any]") -> None:
        """A pooler that shares its connections would lose our settings and notices without a word."""
        other = await self.connect(statement_cache_size=0)
        try:
            first, between, again = [await each.fetchval(_BACKEND) for each in (connection, other, connection)]
        finally:
            other.terminate()
        if first != again or first == between:
            raise CannotOpen("its pooler is not in session mode. Use that mode, or the database's direct address")

    async def _connect_to(self, host: Host, options: dict[str, Any]) -> "asyncpg.Connection[Any]":
        connection: asyncpg.Connection[Any] = await asyncpg.connect(  # type: ignore[call-overload]
            self._url.dsn,
            host=host[0],
            port=host[1],
            timeout=None,
            server_settings=self._url.at_start,
            target_session_attrs="any",
            **options,
        )
        try:
            await connection.execute(_SET_ALL, list(self._settings), list(self._settings.values()))
            # libpq's test for read-write. asyncpg's goes by the greeting, which a pooler remembers past a failover.
            if await connection.fetchval("SHOW transaction_read_only") == "on":
                raise asyncpg.ReadOnlySQLTransactionError("it is a standby, or read-only")
        except BaseException:
            connection.terminate()
            raise
        return connection
