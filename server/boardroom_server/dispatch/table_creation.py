"""New tables: fresh ones, rematches, and those that begin with a past."""

import logging
import secrets
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from boardroom_protocol import messages, requests
from boardroom_protocol.answers import Ok
from boardroom_protocol.chance import Chance
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import Status
from boardroom_protocol.terms import HOUR
from boardroom_server.dispatch.file_maker import FileMaker
from boardroom_server.dispatch.table_cache import TableCache
from boardroom_server.games.interface import AnyGame
from boardroom_server.history import access, copying
from boardroom_server.history.queries import COST_OF_COPYING, History
from boardroom_server.limits import TokenBuckets
from boardroom_server.model.damage_log import in_the_log
from boardroom_server.model.decisions import table_setup
from boardroom_server.model.decisions.decision import Decide, Decision
from boardroom_server.model.entries import RematchOpened
from boardroom_server.model.origin import Origin, origin_of
from boardroom_server.model.state import TableState
from boardroom_server.model.viewers import Viewer
from boardroom_server.store.database import Conflict
from boardroom_server.tables import table_requests
from boardroom_server.tables.services import Services
from boardroom_server.tables.table import Table
from boardroom_server.tables.table_journal import Repeated, check_same_request

log = logging.getLogger(__name__)

TABLE_ID_LENGTH = 24
SEED_BYTES = 32

Creation = requests.Create | requests.PlayOn | requests.OpenMoves


class TableCreator:
    def __init__(self, services: Services, table_cache: TableCache, history: History, maker: FileMaker) -> None:
        self._services, self._table_cache, self._history = services, table_cache, history
        self._maker = maker
        self._new_tables = TokenBuckets(services.limits.new_tables_an_hour, HOUR)

    async def open(self, viewer: Viewer, request: Creation) -> None:
        """A new table, or the one that this request has made before. Its creator joins it, unless it is closed."""
        try:
            with self._table_cache.use(_new_id(), viewer) as table:
                try:
                    self._table_cache.check_room_to_follow(viewer)
                    await self._check_may_create(viewer)
                    await self._store(table, viewer, request)
                except (Refusal, Conflict):
                    await self._check_is_new(viewer, request)
                    raise
                await self._enter(table, viewer, request)
        except Repeated as repeated:
            with self._table_cache.use(repeated.record.table, viewer) as table:
                check_same_request(repeated.record, request, (await self._table_cache.load(table.id)).game)
                await self._enter(table, viewer, request)

    async def rematch(self, viewer: Viewer, old: Table) -> str:
        """Finds or makes the next table. Another node may be quicker, and then its table counts."""
        spare, asker = _new_id(), viewer.person.id
        async with old.turn(viewer) as last:
            if not last.is_member(asker) or asker in last.barred:
                raise Refusal(Code.NOT_YOUR_SEAT, messages.REMATCH_IS_FOR_PLAYERS())
            if last.status is not Status.FINISHED:
                raise Refusal(Code.WRONG_PHASE, messages.REMATCH_TOO_EARLY())
            table = await self._arrange_rematch(viewer, old, spare, last)

            def decide(now: TableState, chance: Chance) -> Decision:
                is_settled = now.rematch is not None and (now.rematch != last.rematch or now.rematch.table == table)
                return Decision([] if is_settled else [RematchOpened(table, asker)])

            chosen = (await old.journal.commit(Origin("rematch", asker), decide)).rematch
        assert chosen is not None
        if table == spare != chosen.table:
            await self._services.store.delete_table(spare)
            self._services.lobby.hide(spare)
        return chosen.table

    async def _store(self, table: Table, viewer: Viewer, request: Creation) -> None:
        origin, person, seed = origin_of(viewer, request), viewer.person, secrets.token_bytes(SEED_BYTES)
        if isinstance(request, requests.Create):
            game = self._services.game(request.game)

            async def create(drawn: dict[str, Any]) -> None:
                asked = replace(request, options=(request.options or {}) | drawn)
                await _create(table, game, origin, lambda state, _: table_setup.create(state, person, seed, asked))

            return await self._maker.supplying(viewer.address, create)
        await self._check_is_new(viewer, request)  # Before a whole game is copied in vain.
        self._services.storage.check_copy(viewer.address)
        if isinstance(request, requests.OpenMoves):
            draft, opening = copying.from_moves(self._services.game(request.game), request.moves)
        else:
            replay_index, now = await self._history.look_up(viewer, request.table)
            access.check_play_on(replay_index, now, request.step)
            self._history.charge(viewer, replay_index.seq_of(request.step) * COST_OF_COPYING)
            draft, opening = await copying.from_step(replay_index, person, seed, request)
        self._services.storage.charge_copy(viewer.address, draft.size, draft.last_seq)
        await draft.store(self._services.store, table.id, origin, opening)

    async def _enter(self, table: Table, viewer: Viewer, request: Creation) -> None:
        answer = Ok(request.id, table=table.id)
        if (await self._table_cache.load(table.id)).is_closed:
            viewer.send(answer)
        else:
            await table_requests.join(table, viewer, answer)

    async def _arrange_rematch(self, viewer: Viewer, old: Table, table_id: str, last: TableState) -> str:
        """The host stays the host, unless they have gone."""
        if last.rematch is not None:
            with suppress(Refusal):  # It has expired.
                if not (await self._table_cache.load(last.rematch.table)).is_closed:
                    return last.rematch.table
        await self._check_may_create(viewer)
        with self._table_cache.use(table_id) as table:
            host, seed = (old.audience.present.get(last.creator) or viewer).person, secrets.token_bytes(SEED_BYTES)
            create = partial(table_setup.create_rematch, last, host, viewer.person)
            origin = Origin("rematch", viewer.person.id, address=viewer.address)
            await self._maker.supplying(
                viewer.address,
                lambda drawn: _create(table, last.game, origin, lambda state, _: create(state, seed, drawn)),
            )
            return table.id

    async def _check_is_new(self, viewer: Viewer, request: Creation) -> None:
        if first := await self._services.store.journal.find_request(viewer.person.id, request.id):
            raise Repeated(first) from None

    async def _check_may_create(self, viewer: Viewer) -> None:
        limits = self._services.limits
        self._services.storage.check(viewer.address)
        if await self._services.store.index.count_unfinished_by(viewer.person.id) >= limits.tables_a_player:
            most = limits.tables_a_player
            raise Refusal(Code.TOO_MANY, messages.TOO_MANY_UNFINISHED(most=most, count=most))
        if not self._new_tables[viewer.address].take():
            most = limits.new_tables_an_hour
            raise Refusal(Code.RATE_LIMITED, messages.TOO_MANY_NEW_TABLES(most=most, count=most))


async def _create(table: Table, game: AnyGame, origin: Origin, decide: Decide) -> None:
    """Raises `Repeated` if this request has already made a table."""
    table.journal.begin(game)
    async with table.turn():
        await table.journal.commit(origin, decide)
    log.info("Table %s: opened for %s by player %s", in_the_log(table.id), game.name, origin.player)


def _new_id() -> str:
    return secrets.token_hex(TABLE_ID_LENGTH // 2)
