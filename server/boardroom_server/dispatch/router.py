"""Hands each request to whoever answers it, and turns a fault into a refusal."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from boardroom_protocol import requests
from boardroom_protocol.answers import Ok
from boardroom_protocol.chance import Chance
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import Status
from boardroom_protocol.terms import MINUTE
from boardroom_server.dispatch import server_queries
from boardroom_server.dispatch.table_cache import TableCache
from boardroom_server.dispatch.table_creation import Opening, TableCreator
from boardroom_server.history import access
from boardroom_server.history.queries import History, HistoryQuery
from boardroom_server.limits import TokenBucket, TokenBuckets
from boardroom_server.model.damage_log import report_damage
from boardroom_server.model.decisions import hints
from boardroom_server.model.decisions.by_request import TableChange
from boardroom_server.model.decisions.decision import Decision
from boardroom_server.model.entries import Exported
from boardroom_server.model.loading import FromNewerRelease
from boardroom_server.model.state import TableState
from boardroom_server.store.database import Corrupt, Unavailable
from boardroom_server.tables.audience import Viewer
from boardroom_server.tables.services import Services
from boardroom_server.tables.table import Table
from boardroom_server.tables.table_journal import Origin

log = logging.getLogger(__name__)


class RequestRouter:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.table_cache = TableCache(services)
        self.archive = History(services)
        self._creator = TableCreator(services, self.table_cache, self.archive)
        self._complaints = TokenBucket(5, MINUTE)
        self._chat_lines = TokenBuckets(services.limits.chat_lines_a_minute, MINUTE)

    async def handle(self, viewer: Viewer, request: requests.Request) -> None:
        """Sends the `ok`, or raises the `Refusal`. A fault stops this request and nothing else."""
        try:
            # A move at a table that the viewer is at needs no loading, and nothing else of the long way.
            if (
                type(request) is requests.Act
                and (table := self.table_cache.tables.get(request.table))
                and viewer in table.audience
            ):
                await table.act(viewer, request)
            else:
                await self._carry_out(viewer, request)
        except Refusal:
            raise
        except Unavailable as error:
            if self._complaints.take():
                log.error("The database failed: %s", error)
            raise Refusal(Code.UNAVAILABLE, error.for_players) from None
        except Corrupt as error:
            report_damage(getattr(request, "table", None) or "", error)
            raise Refusal(Code.TABLE_FAULT, f"This table is damaged on the server's disk: {error}.") from None
        except Exception:
            log.exception("A %s request failed", type(request).__name__)
            raise Refusal(Code.TABLE_FAULT, "The server failed at that. Its log has the cause.") from None

    def part(self, viewer: Viewer) -> None:
        """The connection has ended."""
        self.services.lobby.part(viewer)
        self.table_cache.part(viewer)

    async def _carry_out(self, viewer: Viewer, request: requests.Request) -> None:
        if isinstance(request, HistoryQuery):
            viewer.send(await self.archive.answer(viewer, request))
        elif isinstance(request, Opening):
            await self._creator.open(viewer, request)
        elif isinstance(request, server_queries.Lookup):
            await server_queries.answer(self.services, viewer, request)
        elif isinstance(request, requests.Export):
            await self._export(viewer, request)
        elif isinstance(request, requests.Forget):
            await self._forget(viewer, request)
        else:
            assert isinstance(request, requests.TableRequest)
            with self._loaded(request.table, viewer) as table:
                await self._hand_to(table, viewer, request)

    async def _hand_to(self, table: Table, viewer: Viewer, request: requests.TableRequest) -> None:
        match request:
            case requests.Join():
                if viewer not in table.audience:
                    self.table_cache.check_room_to_follow(viewer)
                await table.join(viewer, Ok(request.id))
            case requests.Say():
                if not self._chat_lines[viewer.person.id].take():
                    most = self.services.limits.chat_lines_a_minute
                    raise Refusal(Code.RATE_LIMITED, f"Slow down: the chat takes {most} lines a minute from you.")
                await table.say(viewer, request)
            case requests.AskForSeat():
                await table.ask_for_seat(viewer, request)
            case requests.Rematch():
                viewer.send(Ok(request.id, table=await self._creator.rematch(viewer, table)))
            case requests.GetHint():
                await self._send_hint(table, viewer, request)
            case _:
                assert isinstance(request, TableChange)
                await table.submit(viewer, request)

    async def _send_hint(self, table: Table, viewer: Viewer, request: requests.GetHint) -> None:
        """The mark is on disk before the hint leaves. The table plays on while Master thinks."""
        async with table.turn(viewer) as state:
            seat = hints.seat_to_advise(state, viewer.person, request.seat)
            await table.commit(Origin("hint", viewer.person.id), partial(hints.mark, seat=seat))
        viewer.send(Ok(request.id, seq=state.seq, hint=await self.services.bots.advise(state, seat, viewer.address)))

    async def _forget(self, viewer: Viewer, request: requests.Forget) -> None:
        try:
            with self._loaded(request.table, viewer) as table:
                await table.submit(viewer, request)
        except (Corrupt, FromNewerRelease) as error:
            if isinstance(error, Corrupt):
                report_damage(request.table, error)
            await self.services.store.index.unlist(request.table, viewer.person.id)
            viewer.send(Ok(request.id))

    async def _export(self, viewer: Viewer, request: requests.Export) -> None:
        _, now = await self.archive.look_up(viewer, request.table)
        access.check_export(now, viewer.person.id)
        mark = partial(_mark_exported, player=viewer.person.id)
        if mark(now, now.chance()).facts:
            with self._loaded(request.table, viewer) as table:
                async with table.turn(viewer):
                    await table.commit(Origin("export", viewer.person.id), mark)
        viewer.send(Ok(request.id, digest=await self.archive.export(viewer, request.table)))

    @contextmanager
    def _loaded(self, table_id: str, viewer: Viewer) -> Iterator[Table]:
        """Loading a table takes all of its records, which count against the viewer's share."""
        with self.table_cache.visit(table_id, viewer) as table:
            was_loaded = table.length > 0
            if not was_loaded:
                self.archive.check_may_read(viewer)
            try:
                yield table
            finally:
                if not was_loaded:
                    self.archive.charge(viewer, table.length)


def _mark_exported(state: TableState, chance: Chance, player: str) -> Decision:
    """A file lets its player try moves out, and that of a table's only person has the bots' secrets too."""
    takes_gain = state.is_in_the_game(player) and not state.decided and state.stakes.reason_for(player) is None
    is_first_whole = state.status is Status.PLAYING and state.players == {player} and not state.was_saved_whole
    return Decision([Exported(player)] if takes_gain or is_first_whole else [])
