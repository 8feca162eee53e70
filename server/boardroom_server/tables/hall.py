"""All tables of a server. One is in memory only while somebody follows it, or it has work to do."""

import asyncio
import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from boardroom_protocol import requests
from boardroom_protocol.answers import Choice, ChoicePage, Ok
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.terms import HOUR, MINUTE
from boardroom_protocol.text import quoted
from boardroom_server.games.interface import AnyGame
from boardroom_server.limits import Allowance, Allowances
from boardroom_server.store.database import Conflict, Corrupt, Unavailable
from boardroom_server.tables import arranging
from boardroom_server.tables.audience import Viewer
from boardroom_server.tables.decisions import Deed
from boardroom_server.tables.ledger import Origin, Repeated, check_same_request
from boardroom_server.tables.listing import read_listings
from boardroom_server.tables.past import access, founding
from boardroom_server.tables.past.archive import COST_OF_COPYING, Archive, Enquiry
from boardroom_server.tables.services import Services
from boardroom_server.tables.state import TableState
from boardroom_server.tables.table import SEED_BYTES, Table, origin_of

log = logging.getLogger(__name__)

_TABLE_ID_BYTES = 12
_MOST_LISTED = 500
_CHOICES_A_PAGE, _FINISHED_A_PAGE = 8, 100

Opening = requests.Create | requests.PlayOn | requests.OpenMoves


class Hall:
    def __init__(self, services: Services) -> None:
        self.services = services
        self._tables: dict[str, Table] = {}
        self._followed: dict[Viewer, set[str]] = {}
        self._new_tables = Allowances(services.limits.new_tables_an_hour, HOUR)
        self._complaints = Allowance(5, MINUTE)
        self.archive = Archive(services)
        self._chat_lines = Allowances(services.limits.chat_lines_a_minute, MINUTE)

    async def handle(self, viewer: Viewer, request: requests.Request) -> None:
        """Sends the `ok`, or raises the `Refusal`. A fault stops this request and nothing else."""
        try:
            # A move at a table that the viewer is at needs no loading, and nothing else of the long way.
            if (
                type(request) is requests.Act
                and (table := self._tables.get(request.table))
                and viewer in table.audience
            ):
                table.callers += 1
                try:
                    await table.submit(viewer, request)
                finally:
                    table.callers -= 1
                    self._unload_if_idle(table)
            else:
                await self._carry_out(viewer, request)
        except Refusal:
            raise
        except Unavailable as error:
            if self._complaints.take():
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

    @property
    def table_count(self) -> int:
        return len(self._tables)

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
            case _ if isinstance(request, Enquiry):
                viewer.send(await self.archive.answer(viewer, request))
            case requests.Export():
                await self._export(viewer, request)
            case requests.Create() | requests.PlayOn() | requests.OpenMoves():
                await self._open(viewer, request)
            case requests.TableRequest():
                with self._visit(request.table, viewer) as table, self._loading(table, viewer):
                    await self._hand_to(table, viewer, request)
            case requests.GetRatings():
                game = self._game(request.game)
                board = await self.services.rankings.leaderboard(game.name, viewer.person.id, request.table)
                viewer.send(Ok(request.id, ratings=board))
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
                index, player = self.services.store.index, viewer.person.id
                if request.finished:
                    rows = await index.finished_of(player, _FINISHED_A_PAGE, request.offset)
                else:
                    rows = await index.unfinished_of(player, _MOST_LISTED)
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
                viewer.send(Ok(request.id, table=await self._rematch(viewer, table)))
            case requests.GetHint():
                await table.send_hint(viewer, request)
            case _:
                assert isinstance(request, Deed)
                await table.submit(viewer, request)

    def _game(self, name: str) -> AnyGame:
        if name not in self.services.games:
            known = ", ".join(self.services.games)
            raise Refusal(Code.UNKNOWN_GAME, f"This server has no game {quoted(name)}. It has: {known}.")
        return self.services.games[name]

    async def _export(self, viewer: Viewer, request: requests.Export) -> None:
        _, now = await self.archive.look_up(viewer, request.table)
        access.check_export(now, viewer.person.id)
        if not now.unrated and not now.decided:
            with self._visit(request.table) as table, self._loading(table, viewer):
                await table.mark_exported(viewer)
        viewer.send(Ok(request.id, digest=await self.archive.export(viewer, request.table)))

    async def _open(self, viewer: Viewer, request: Opening) -> None:
        """A new table, or the one that this request has made before. Its creator joins it, unless it is closed."""
        table_id = secrets.token_hex(_TABLE_ID_BYTES)
        try:
            with self._visit(table_id, viewer) as table:
                try:
                    self._check_room_to_follow(viewer)
                    await self._check_may_create(viewer)
                    await self._found(table, viewer, request)
                except (Refusal, Conflict):
                    if first := await self.services.store.journal.find_request(viewer.person.id, request.id):
                        raise Repeated(first) from None
                    raise
                await self._enter(table, viewer, request)
        except Repeated as repeated:
            with self._visit(repeated.record.table, viewer) as table:
                check_same_request(repeated.record, request, (await table.wake()).game)
                await self._enter(table, viewer, request)

    async def _found(self, table: Table, viewer: Viewer, request: Opening) -> None:
        origin, person = origin_of(viewer, request), viewer.person
        if isinstance(request, requests.Create):
            game = self._game(request.game)
            return await table.create(game, origin, lambda state, seed: arranging.create(state, person, seed, request))
        if first := await self.services.store.journal.find_request(person.id, request.id):
            raise Repeated(first)  # Before a whole game is copied in vain.
        if isinstance(request, requests.OpenMoves):
            draft, opening = founding.from_moves(self._game(request.game), request.moves)
        else:
            chronicle, now = await self.archive.look_up(viewer, request.table)
            access.check_play_on(chronicle, now, request.step)
            self.archive.charge(viewer, chronicle.seq_of(request.step) * COST_OF_COPYING)
            draft, opening = await founding.from_step(chronicle, person, secrets.token_bytes(SEED_BYTES), request)
        await draft.store(self.services.store, table.id, origin, opening)

    async def _enter(self, table: Table, viewer: Viewer, request: Opening) -> None:
        answer = Ok(request.id, table=table.id)
        if (await table.wake()).is_closed:
            viewer.send(answer)
        else:
            await table.join(viewer, answer)

    async def _rematch(self, viewer: Viewer, old: Table) -> str:
        spare = secrets.token_hex(_TABLE_ID_BYTES)
        chosen = await old.rematch(viewer, partial(self._arrange_rematch, viewer, old, spare))
        if chosen != spare and self.services.cluster.is_shared:  # It may have been made in vain.
            await self.services.store.delete_table(spare)
            self.services.lobby.hide(spare)
        return chosen

    async def _arrange_rematch(self, viewer: Viewer, old: Table, table_id: str, last: TableState) -> str:
        """The host stays the host, unless they have gone."""
        if last.rematch is not None:
            with suppress(Refusal):  # It has expired.
                if not (await self.wake(last.rematch.table)).is_closed:
                    return last.rematch.table
        await self._check_may_create(viewer)
        with self._visit(table_id) as table:
            host = old.audience.present.get(last.creator)
            decide = partial(arranging.create_rematch, last, (host or viewer).person, viewer.person)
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
        table.callers += 1
        try:
            yield table
        finally:
            table.callers -= 1
            if viewer is not None:
                self._note_following(viewer, table)
            self._unload_if_idle(table)

    @contextmanager
    def _loading(self, table: Table, viewer: Viewer) -> Iterator[None]:
        """Loading a table takes all of its records."""
        is_loaded = table.length > 0
        if not is_loaded:
            self.archive.check_may_read(viewer)
        try:
            yield
        finally:
            if not is_loaded:
                self.archive.charge(viewer, table.length)

    def _note_following(self, viewer: Viewer, table: Table) -> None:
        followed = self._followed.setdefault(viewer, set())
        if viewer in table.audience:
            followed.add(table.id)
        else:
            followed.discard(table.id)

    def _unload_if_idle(self, table: Table) -> None:
        if not table.is_needed and self._tables.get(table.id) is table:
            del self._tables[table.id]
            table.close()
