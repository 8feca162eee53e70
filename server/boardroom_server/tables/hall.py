"""All tables of a server. One is in memory only while somebody follows it or waits for its answer."""

import asyncio
import logging
import secrets
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from boardroom_protocol import requests
from boardroom_protocol.answers import Ok
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.text import quoted
from boardroom_server.bots.pool import BotPool
from boardroom_server.games.interface import AnyGame
from boardroom_server.store.journal import Corrupt, Journal, Unavailable
from boardroom_server.tables.audience import Viewer
from boardroom_server.tables.autopilot import Timing
from boardroom_server.tables.decisions import Deed
from boardroom_server.tables.ledger import Repeated
from boardroom_server.tables.table import Table, check_same_request

log = logging.getLogger(__name__)

_TABLE_ID_BYTES = 12


class Hall:
    def __init__(self, journal: Journal, games: Mapping[str, AnyGame], bots: BotPool, timing: Timing) -> None:
        self.games = games
        self._journal = journal
        self._bots = bots
        self._timing = timing
        self._tables: dict[str, Table] = {}
        self._callers: Counter[str] = Counter()
        self._followed: dict[Viewer, set[str]] = {}

    async def handle(self, viewer: Viewer, request: requests.Request) -> None:
        """Sends the `ok`, or raises the `Refusal`. A fault stops this request and nothing else."""
        try:
            if isinstance(request, requests.Create):
                await self._create(viewer, request)
            elif isinstance(request, requests.TableRequest):
                with self._visit(viewer, request.table) as table:
                    await _hand_over(table, viewer, request)
        except Refusal:
            raise
        except Unavailable as error:
            log.error("The database failed: %s", error)
            raise Refusal(Code.UNAVAILABLE, f"The server cannot use its database just now: {error}.") from None
        except Corrupt as error:
            log.error("A stored table is damaged: %s", error)
            raise Refusal(Code.TABLE_FAULT, f"This table is damaged on the server's disk: {error}.") from None
        except Exception:
            log.exception("A %s request failed", type(request).__name__)
            raise Refusal(Code.TABLE_FAULT, "The server failed at that. Its log has the cause.") from None

    def part(self, viewer: Viewer) -> None:
        """The connection has ended."""
        for table_id in self._followed.pop(viewer, ()):
            if table := self._tables.get(table_id):
                table.part(viewer)
                self._unload_if_idle(table)

    async def close(self) -> None:
        tables, self._tables = self._tables, {}
        chores = [chore for table in tables.values() if (chore := table.close())]
        await asyncio.gather(*chores, return_exceptions=True)

    async def _create(self, viewer: Viewer, request: requests.Create) -> None:
        game = self.games.get(request.game)
        if game is None:
            known = ", ".join(self.games)
            raise Refusal(Code.UNKNOWN_GAME, f"This server has no game {quoted(request.game)}. It has: {known}.")
        try:
            with self._visit(viewer, secrets.token_hex(_TABLE_ID_BYTES)) as table:
                await table.create(viewer, request, game)
        except Repeated as repeated:
            check_same_request(repeated.record, request, game)
            with self._visit(viewer, repeated.record.table) as table:
                await table.join(viewer, Ok(request.id, table=table.id))

    @contextmanager
    def _visit(self, viewer: Viewer, table_id: str) -> Iterator[Table]:
        if table_id not in self._tables:
            self._tables[table_id] = Table(table_id, self._journal, self.games, self._bots, self._timing)
        table = self._tables[table_id]
        self._callers[table_id] += 1
        try:
            yield table
        finally:
            self._callers[table_id] -= 1
            followed = self._followed.setdefault(viewer, set())
            if viewer in table.audience:
                followed.add(table_id)
            else:
                followed.discard(table_id)
            self._unload_if_idle(table)

    def _unload_if_idle(self, table: Table) -> None:
        if not self._callers[table.id] and not table.audience:
            del self._callers[table.id]
            self._tables.pop(table.id, None)
            table.close()


async def _hand_over(table: Table, viewer: Viewer, request: requests.TableRequest) -> None:
    if isinstance(request, requests.Join):
        await table.join(viewer, Ok(request.id))
    elif isinstance(request, requests.GetAttachment):
        await table.send_attachment(viewer, request)
    elif isinstance(request, requests.GetHistory):
        await table.send_history(viewer, request)
    else:
        assert isinstance(request, Deed)
        await table.submit(viewer, request)
