"""A table's state, kept in step with its journal. Nothing becomes the state before it is on disk."""

import time
from collections.abc import Callable

from msgspec.structs import replace

from boardroom_protocol import messages, requests
from boardroom_protocol.base import tag_of
from boardroom_protocol.chance import Chance
from boardroom_protocol.codec import encode
from boardroom_protocol.refusals import Code, Refusal
from boardroom_server.games.interface import AnyGame
from boardroom_server.model.decisions.decision import Decide, Decision
from boardroom_server.model.decisions.stand_ins import completed
from boardroom_server.model.entries import Entry, Restored, entry_of, parted
from boardroom_server.model.listing import changes_index, index_entry_of, stage_of
from boardroom_server.model.loading import load
from boardroom_server.model.origin import Origin
from boardroom_server.model.state import TableState, advance
from boardroom_server.ratings import outcome
from boardroom_server.store.database import Conflict, Statement, Unavailable
from boardroom_server.store.index import IndexEntry, indexing
from boardroom_server.store.journal import Record
from boardroom_server.tables.services import Services
from boardroom_server.tables.timers import TableTimers

OnRecord = Callable[[TableState, TableState, Entry], None]


class Repeated(Exception):
    """The journal already has a record under this player's request id."""

    def __init__(self, record: Record) -> None:
        self.record = record


class TableJournal:
    """The one owner of `state`, which is None until it is loaded. `on_record` is told of each later record.

    Only one call at a time: the table's queue sees to that. In a cluster, other nodes write too.
    """

    def __init__(self, services: Services, table: str, timers: TableTimers, on_record: OnRecord | None = None) -> None:
        self._services = services
        self._journal = services.store.journal
        self._table = table
        self._timers = timers
        self._index_entry: IndexEntry | None = None
        self.on_record = on_record
        self.state: TableState | None = None
        self.may_be_behind = True
        self.is_deleted = False

    def begin(self, game: AnyGame) -> None:
        """Makes this a new table, with no record yet."""
        self.state, self.may_be_behind = TableState(self._table, game), False

    @property
    def settled(self) -> TableState | None:
        """What `current` would return, if it has nothing to wait for or to refuse."""
        return None if self.may_be_behind or self.is_deleted else self.state

    async def current(self) -> TableState:
        if self.is_deleted:
            raise Refusal(Code.TABLE_CLOSED, messages.TABLE_DELETED())
        if self.may_be_behind:
            loaded = self.state
            async for loaded, entry in load(self._journal, self._services.games, self._table, self.state):
                if self.state is not None:
                    self._index_entry = None if changes_index(self.state, entry, loaded) else self._index_entry
                    self._advance(self.state, loaded, entry)
            if self.state is None and loaded is not None:
                self._timers.start(loaded)
            self.state, self.may_be_behind = loaded, loaded is None
        if self.state is None:
            raise Refusal(Code.UNKNOWN_TABLE, messages.UNKNOWN_TABLE())
        return self.state

    async def commit(self, origin: Origin, decide: Decide, answer: Callable[[int], None] | None = None) -> TableState:
        """`answer` gets the seq once the record, if there is one, is on disk, and before `on_record` hears of it.

        Repeats are looked for only when something fails, so a new request costs no read.
        """
        conflicted_at = None
        while True:
            state = self.settled or await self.current()
            if state.seq == conflicted_at:
                if origin.lease is not None:
                    raise Unavailable("this node no longer runs the table")
                raise Conflict(f"record {state.seq + 1} was refused, and yet there is none")
            try:
                chance = state.chance()
                decision = completed(state, chance, decide(state, chance))
                if decision.facts:
                    following, entry = await self._write(state, origin, chance, decision)
                elif await self._was_behind(state):
                    continue
                else:
                    following, entry = state, None
            except Refusal:
                if not await self._was_behind(state):
                    await self._check_not_repeated(origin)
                    raise
            except Conflict:
                await self._check_not_repeated(origin)
                conflicted_at = state.seq
            else:
                try:
                    if answer is not None:
                        answer(following.seq)
                finally:
                    if entry is not None:
                        self._advance(state, following, entry)
                return following

    def _advance(self, before: TableState, state: TableState, entry: Entry) -> None:
        self.state = state
        self._timers.follow(before, state, entry)
        if self.on_record is not None:
            self.on_record(before, state, entry)

    async def _was_behind(self, state: TableState) -> bool:
        """A write would find that out by its conflict. Doing nothing, or refusing, has to ask."""
        if not self._services.cluster.is_shared or not state.seq:
            return False
        self.may_be_behind = True
        return await self.current() is not state

    async def _write(
        self, state: TableState, origin: Origin, chance: Chance, decision: Decision
    ) -> tuple[TableState, Entry]:
        served, spent = (0.0, 0.0) if state.terms.clock is None else self._timers.stamp(state)
        changes, events = parted(decision.facts)
        entry = Entry(
            cause=origin.cause,
            time=time.time(),
            revision=state.game.revision,
            counter=0 if changes and isinstance(changes[0], Restored) else chance.counter,
            seat=decision.seat,
            intent=decision.intent,
            draws=tuple(chance.draws),
            changes=changes,
            events=events,
            served=served,
            spent=spent,
        )
        # Worked out first, so that a record which cannot be applied is never stored.
        following, index_entry = advance(state, entry, decision.files, origin.player, decision.facts), self._index_entry
        extras: list[Statement] = []
        if decided := outcome.decided(state, following):
            entry, following = replace(entry, changes=(*changes, decided)), replace(following, decided=decided)
        if entry.changes:
            extras += outcome.results(state, following, entry.changes, entry.time)
        if index_entry is None or changes_index(state, entry, following):
            extras += indexing(self._index_entry, index_entry := index_entry_of(following), entry.time)
        body = encode(replace(entry, stage=stage_of(following), awaited=following.progress.waiting_on))
        self.may_be_behind = True
        record = Record(state.id, following.seq, origin.player, origin.request_id, body)
        if new_files := decision.files:
            new_files = {digest: data for digest, data in new_files.items() if digest not in state.digests.values()}
        began = time.monotonic()
        try:
            await self._journal.append(record, new_files, extras, origin.lease)
        except Unavailable:
            self._services.served_time.stop_from(began)
            raise
        self._services.storage.charge(origin.address, len(body), 1 + len(extras))
        self._index_entry, self.may_be_behind = index_entry, False
        return following, entry

    async def _check_not_repeated(self, origin: Origin) -> None:
        if origin.player is not None and origin.request_id is not None:
            record = await self._journal.find_request(origin.player, origin.request_id)
            if record is not None:
                raise Repeated(record)


def check_same_request(first: Record, request: requests.Request, game: AnyGame) -> None:
    """To answer "ok" to another request under an old id would claim a move that was never played."""
    entry = entry_of(first)
    is_same = entry.cause == tag_of(type(request))
    if is_same and isinstance(request, requests.TableRequest) and not isinstance(request, requests.PlayOn):
        is_same = first.table == request.table
    if is_same and isinstance(request, requests.Act):
        is_same = game.intents.read(entry.intent) == game.intents.read(request.intent)
    if not is_same:
        raise Refusal(Code.ID_REUSED, messages.ID_REUSED())
