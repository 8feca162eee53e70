"""All tables of a server. One is in memory only while somebody follows it, or it has work to do."""

import asyncio
import logging
import secrets
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from boardroom_protocol import requests
from boardroom_protocol.answers import Choice, ChoicePage, Ok
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.terms import HOUR, MINUTE
from boardroom_protocol.text import quoted
from boardroom_server.games.interface import AnyGame
from boardroom_server.limits import Allowances
from boardroom_server.store.database import Corrupt, Unavailable
from boardroom_server.tables import arranging
from boardroom_server.tables.audience import Viewer
from boardroom_server.tables.decisions import Deed
from boardroom_server.tables.ledger import Origin, Repeated, check_same_request
from boardroom_server.tables.listing import read_listings
from boardroom_server.tables.services import Services
from boardroom_server.tables.state import TableState
from boardroom_server.tables.table import Table, origin_of

log = logging.getLogger(__name__)

_TABLE_ID_BYTES = 12
_MOST_LISTED = 500
_CHOICES_A_PAGE = 8


class Hall:
    def __init__(self, services: Services) -> None:
        self.services = services
        self._tables: dict[str, Table] = {}
        self._callers: Counter[str] = Counter()
        self._followed: dict[Viewer, set[str]] = {}
        self._new_tables = Allowances(services.limits.new_tables_an_hour, HOUR)
        self._records_read = Allowances(services.limits.records_read_a_minute, MINUTE)
        self._chat_lines = Allowances(services.limits.chat_lines_a_minute, MINUTE)

    async def handle(self, viewer: Viewer, request: requests.Request) -> None:
        """Sends the `ok`, or raises the `Refusal`. A fault stops this request and nothing else."""
        try:
            await self._carry_out(viewer, request)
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
        self.services.lobby.part(viewer)
        for table_id in self._followed.pop(viewer, ()):
            if table := self._tables.get(table_id):
                table.part(viewer)
                self._unload_if_idle(table)

    def is_loaded(self, table_id: str) -> bool:
        return table_id in self._tables

    async def wake(self, table_id: str) -> TableState:
        """Loads the table, for as long as it has work to do."""
        with self._visit(table_id) as table:
            return await table.wake()

    async def close(self) -> None:
        tables, self._tables = self._tables, {}
        chores = [chore for table in tables.values() if (chore := table.close())]
        await asyncio.gather(*chores, return_exceptions=True)

    async def _carry_out(self, viewer: Viewer, request: requests.Request) -> None:
        match request:
            case requests.TableRequest():
                with self._visit(request.table, viewer) as table, self._reading(table, viewer, request):
                    await self._hand_to(table, viewer, request)
            case requests.Create():
                await self._create(viewer, request)
            case requests.GetChoices():
                game = self._game(request.game)
                values = game.choices(request.option)
                page = values[request.offset : request.offset + _CHOICES_A_PAGE]
                choices = tuple(Choice(value, game.preview(request.option, value)) for value in page)
                viewer.send(Ok(request.id, choices=ChoicePage(choices, len(values))))
            case requests.WatchLobby():
                viewer.send(Ok(request.id))
                self.services.lobby.follow(viewer)
            case requests.ListTables():
                rows = await self.services.store.index.unfinished_of(viewer.person.id, _MOST_LISTED)
                viewer.send(Ok(request.id, tables=tuple(read_listings(rows, viewer.person.id))))

    async def _hand_to(self, table: Table, viewer: Viewer, request: requests.TableRequest) -> None:
        match request:
            case requests.Join():
                if viewer not in table.audience:
                    self._check_room_to_follow(viewer)
                await table.join(viewer, Ok(request.id))
            case requests.Say():
                if not self._chat_lines[viewer.person.id].take():
                    most = self.services.limits.chat_lines_a_minute
                    raise Refusal(Code.RATE_LIMITED, f"Slow down: the chat takes {most} lines a minute from you.")
                await table.say(viewer, request)
            case requests.AskForSeat():
                await table.ask_for_seat(viewer, request)
            case requests.Rematch():
                await table.rematch(viewer, request.id, partial(self._arrange_rematch, viewer, table))
            case requests.GetHint():
                await table.send_hint(viewer, request)
            case requests.GetAttachment():
                await table.send_attachment(viewer, request)
            case requests.GetHistory():
                await table.send_history(viewer, request)
            case _:
                assert isinstance(request, Deed)
                await table.submit(viewer, request)

    def _game(self, name: str) -> AnyGame:
        if name not in self.services.games:
            known = ", ".join(self.services.games)
            raise Refusal(Code.UNKNOWN_GAME, f"This server has no game {quoted(name)}. It has: {known}.")
        return self.services.games[name]

    async def _create(self, viewer: Viewer, request: requests.Create) -> None:
        game = self._game(request.game)
        try:
            try:
                self._check_room_to_follow(viewer)
                await self._check_may_create(viewer)
            except Refusal:
                if first := await self.services.store.journal.find_request(viewer.person.id, request.id):
                    raise Repeated(first) from None
                raise
            with self._visit(secrets.token_hex(_TABLE_ID_BYTES), viewer) as table:
                origin, person = origin_of(viewer, request), viewer.person
                await table.create(game, origin, lambda state, seed: arranging.create(state, person, seed, request))
                await table.join(viewer, Ok(request.id, table=table.id))
        except Repeated as repeated:
            check_same_request(repeated.record, request, game)
            with self._visit(repeated.record.table, viewer) as table:
                answer = Ok(request.id, table=table.id)
                if (await table.wake()).is_closed:
                    viewer.send(answer)
                else:
                    await table.join(viewer, answer)

    async def _arrange_rematch(self, viewer: Viewer, old: Table, last: TableState) -> str:
        """The host stays the host, unless they have gone."""
        if last.rematch is not None:
            with suppress(Refusal):  # It has expired.
                if not (await self.wake(last.rematch.table)).is_closed:
                    return last.rematch.table
        await self._check_may_create(viewer)
        with self._visit(secrets.token_hex(_TABLE_ID_BYTES)) as table:
            host = old.audience.present.get(last.creator)
            decide = partial(arranging.create_rematch, last, (host.viewer if host else viewer).person, viewer.person)
            await table.create(last.game, Origin("rematch", viewer.person.id), decide)
            return table.id

    async def _check_may_create(self, viewer: Viewer) -> None:
        limits = self.services.limits
        if await self.services.store.index.count_unfinished_by(viewer.person.id) >= limits.tables_a_player:
            advice = "Finish some, or remove them from your Resume list."
            raise Refusal(Code.TOO_MANY, f"You have {limits.tables_a_player} unfinished tables here. {advice}")
        if not self._new_tables[viewer.address].take():
            most = limits.new_tables_an_hour
            raise Refusal(Code.RATE_LIMITED, f"Your network can open {most} tables an hour here. Try again later.")

    def _check_room_to_follow(self, viewer: Viewer) -> None:
        followed, most = self._followed.get(viewer, set()), self.services.limits.tables_a_connection
        if len(followed) >= most:  # Some may have closed, or sent this viewer away.
            followed &= {name for name in followed if name in self._tables and viewer in self._tables[name].audience}
        if len(followed) >= most:
            raise Refusal(Code.TOO_MANY, f"One connection can follow {most} tables. Leave one first.")

    @contextmanager
    def _visit(self, table_id: str, viewer: Viewer | None = None) -> Iterator[Table]:
        if table_id not in self._tables:
            self._tables[table_id] = Table(table_id, self.services, self._unload_if_idle)
        table = self._tables[table_id]
        self._callers[table_id] += 1
        try:
            yield table
        finally:
            self._callers[table_id] -= 1
            if viewer is not None:
                self._note_following(viewer, table)
            self._unload_if_idle(table)

    @contextmanager
    def _reading(self, table: Table, viewer: Viewer, request: requests.TableRequest) -> Iterator[None]:
        """Loading a table and making a page of its history each take all of its records."""
        reads = (not table.length) + isinstance(request, requests.GetHistory)
        if reads and self._records_read[viewer.address].left <= 0:
            raise Refusal(Code.RATE_LIMITED, "Your network has opened a great many long games just now.")
        try:
            yield
        finally:
            if reads:
                self._records_read[viewer.address].charge(reads * table.length)

    def _note_following(self, viewer: Viewer, table: Table) -> None:
        followed = self._followed.setdefault(viewer, set())
        if viewer in table.audience:
            followed.add(table.id)
        else:
            followed.discard(table.id)

    def _unload_if_idle(self, table: Table) -> None:
        if not self._callers[table.id] and not table.is_needed:
            del self._callers[table.id]
            self._tables.pop(table.id, None)
            table.close()
