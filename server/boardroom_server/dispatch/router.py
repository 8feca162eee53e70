"""Hands each request to whoever answers it, and turns a fault into a refusal."""

import logging
from collections.abc import Awaitable
from functools import partial
from typing import assert_never

from msgspec.structs import replace

from boardroom_protocol import messages, requests
from boardroom_protocol.answers import Invitation, Ok
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.terms import MINUTE
from boardroom_server.dispatch import server_queries
from boardroom_server.dispatch.browser_queries import BrowserQueries
from boardroom_server.dispatch.file_maker import FileMaker
from boardroom_server.dispatch.table_cache import TableCache
from boardroom_server.dispatch.table_creation import Creation, TableCreator
from boardroom_server.history import access
from boardroom_server.history.queries import History, HistoryQuery
from boardroom_server.history.reviews import ReviewQuery, Reviews
from boardroom_server.limits import TokenBucket, TokenBuckets
from boardroom_server.model.damage_log import report_damage
from boardroom_server.model.decisions import assistance
from boardroom_server.model.decisions.by_request import TableChange
from boardroom_server.model.loading import FromNewerRelease
from boardroom_server.model.viewers import Viewer
from boardroom_server.puzzles.queries import PuzzleQuery, Puzzles
from boardroom_server.ratings.player_record import player_record
from boardroom_server.store.database import Corrupt, Unavailable
from boardroom_server.tables import table_requests, talk_requests
from boardroom_server.tables.services import Services
from boardroom_server.tables.table import Table

log = logging.getLogger(__name__)


_Talk = requests.Say | talk_requests.PrivateSay | requests.Point
_NoChange = _Talk | requests.Join | requests.AskForSeat | requests.GetHint | requests.Rematch
_InTheQueue = TableChange | _NoChange


class RequestRouter:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.table_cache = TableCache(services)
        self.history = History(services.store.journal, services.games, services.limits)
        self.reviews = Reviews(services.store.index, self.history, services.bots.review)
        self._browsers = BrowserQueries(self.history)
        self._puzzles = Puzzles(services.store, self.history, services.bots.work_on_puzzles)
        self._maker = FileMaker(services)
        self._creator = TableCreator(services, self.table_cache, self.history, self._maker)
        self._complaints = TokenBucket(5, MINUTE)
        self._chat_lines = TokenBuckets(services.limits.chat_lines_a_minute, MINUTE)
        # A quarter of them at once, so that nobody covers the map in marks.
        self._points = TokenBuckets(services.limits.points_a_minute / 4, MINUTE / 4)

    async def handle(self, viewer: Viewer, request: requests.Request) -> None:
        """Sends the `ok`, or raises the `Refusal`. A fault stops this request and nothing else."""
        try:
            if isinstance(request, _InTheQueue) and not isinstance(request, requests.Forget):
                await self._at_table(viewer, request)
            else:
                await self._route_other(viewer, request)
        except Refusal:
            raise
        except Exception as error:
            raise self._refusal_for(error, request) from None

    async def invitation(self, viewer: Viewer, request: requests.Identify) -> Invitation:
        try:
            return await self._browsers.invitation(viewer, request.table or "")
        except Refusal:
            raise
        except Exception as error:
            raise self._refusal_for(error, request) from None

    def disconnect(self, viewer: Viewer) -> None:
        self.services.lobby.unfollow(viewer)
        self.table_cache.disconnect(viewer)

    def _refusal_for(self, error: Exception, request: requests.FromClient) -> Refusal:
        if isinstance(error, Unavailable):
            if self._complaints.take():
                log.error("The database failed: %s", error)
            return Refusal(Code.UNAVAILABLE, messages.DATABASE_FAILED(cause=str(error)))
        if isinstance(error, Corrupt):
            report_damage(getattr(request, "table", None) or "", error)
            return Refusal(Code.TABLE_FAULT, messages.TABLE_DAMAGED(cause=str(error)))
        log.error("A %s request failed", type(request).__name__, exc_info=error)
        return Refusal(Code.TABLE_FAULT, messages.SERVER_FAILED())

    async def _route_other(self, viewer: Viewer, request: requests.Request) -> None:
        if isinstance(request, requests.Forget):
            await self._forget(viewer, request)
        elif isinstance(request, requests.Ping):
            viewer.send(Ok(request.id))
        elif isinstance(request, requests.GetAttachment) and request.as_json:
            viewer.send(await self._browsers.attachment(viewer, request))
        elif isinstance(request, HistoryQuery):
            viewer.send(await self.history.answer(viewer, request))
        elif isinstance(request, requests.GetRecord):
            await self._record(viewer, request)
        elif isinstance(request, ReviewQuery):
            viewer.send(await self.reviews.answer(viewer, request))
        elif isinstance(request, PuzzleQuery):
            viewer.send(await self._puzzles.answer(viewer, self.services.game(request.game), request))
        elif isinstance(request, Creation):
            await self._creator.open(viewer, request)
        elif isinstance(request, requests.Export):
            await self._export(viewer, request)
        else:
            assert isinstance(request, server_queries.ServerQuery), "A new request needs a route."
            await server_queries.answer(self.services, viewer, request)

    async def _at_table(self, viewer: Viewer, request: _InTheQueue | requests.Export) -> None:
        """Loading a table takes all of its records, which count against the viewer's share."""
        with self.table_cache.use(request.table, viewer) as table:
            if not (was_loaded := table.state is not None):
                self.history.check_may_read(viewer)
            try:
                if isinstance(request, TableChange):
                    await self._change(table, viewer, request)
                else:
                    await self._hand_to(table, viewer, request)
            finally:
                if not was_loaded and table.state is not None:
                    self.history.charge(viewer, table.state.seq)

    def _change(self, table: Table, viewer: Viewer, request: TableChange) -> Awaitable[None]:
        if isinstance(request, requests.SetOptions):  # The table's queue moves on while a map is made.
            return self._maker.supplying(
                viewer.address,
                lambda drawn: table_requests.change(table, viewer, replace(request, options=request.options | drawn)),
            )
        return table_requests.change(table, viewer, request)

    async def _hand_to(self, table: Table, viewer: Viewer, request: _NoChange | requests.Export) -> None:
        match request:
            case requests.Join():
                if viewer not in table.audience:
                    self.table_cache.check_room_to_follow(viewer)
                await table_requests.join(table, viewer, Ok(request.id), watch=request.watch)
            case requests.Say():
                self._count_chat_line(viewer)
                await table_requests.say(table, viewer, request)
            case requests.SayToTeam() | requests.SayToPlayer():
                self._count_chat_line(viewer)
                await talk_requests.say_privately(table, viewer, request)
            case requests.Point():
                if not self._points[viewer.person.id].take():
                    raise Refusal(Code.TOO_MANY, messages.POINTS_TOO_FAST(most=self.services.limits.points_a_minute))
                await talk_requests.point(table, viewer, request)
            case requests.AskForSeat():
                await table_requests.ask_for_seat(table, viewer, request)
            case requests.GetHint():
                await table_requests.get_hint(table, viewer, request)
            case requests.Rematch():
                viewer.send(Ok(request.id, table=await self._creator.rematch(viewer, table)))
            case requests.Export():
                await table_requests.mark_exported(table, viewer)
            case _:
                assert_never(request)

    def _count_chat_line(self, viewer: Viewer) -> None:
        if not self._chat_lines[viewer.person.id].take():
            raise Refusal(Code.RATE_LIMITED, messages.CHAT_TOO_FAST(most=self.services.limits.chat_lines_a_minute))

    async def _forget(self, viewer: Viewer, request: requests.Forget) -> None:
        try:
            await self._at_table(viewer, request)
        except (Corrupt, FromNewerRelease) as error:
            if isinstance(error, Corrupt):
                report_damage(request.table, error)
            await self.services.store.index.unlist(request.table, viewer.person.id)
            viewer.send(Ok(request.id))

    async def _record(self, viewer: Viewer, request: requests.GetRecord) -> None:
        self.history.check_may_read(viewer)
        services, charge = self.services, partial(self.history.charge, viewer)
        record = await player_record(services.store.database, services.rater, services.games, viewer.person.id, charge)
        viewer.send(Ok(request.id, record=record))

    async def _export(self, viewer: Viewer, request: requests.Export) -> None:
        _, now = await self.history.look_up(viewer, request.table)
        access.check_export(now, viewer.person.id)
        if assistance.mark_exported(now, now.chance(), viewer.person.id).facts:
            await self._at_table(viewer, request)
        viewer.send(Ok(request.id, digest=await self.history.export(viewer, request.table)))
