"""A table's state, kept in step with its journal. Nothing becomes the state before it is on disk."""

import time

from msgspec import Struct
from msgspec.structs import replace

from boardroom_protocol import requests
from boardroom_protocol.base import tag_of
from boardroom_protocol.chance import Chance
from boardroom_protocol.codec import encode
from boardroom_protocol.refusals import Code, Refusal
from boardroom_server.games.interface import AnyGame
from boardroom_server.model.decisions.decision import Decide, Decision
from boardroom_server.model.decisions.stand_ins import completed
from boardroom_server.model.entries import Entry, Restored, entry_of, parted
from boardroom_server.model.listing import card_of, needs_new_card, stage_of
from boardroom_server.model.loading import NO_SUCH_TABLE, load
from boardroom_server.model.state import TableState, advance
from boardroom_server.ratings import outcome
from boardroom_server.store.database import Conflict, Statement, Unavailable
from boardroom_server.store.index import Card, indexing
from boardroom_server.store.journal import Record
from boardroom_server.tables.audience import Viewer
from boardroom_server.tables.services import Services
from boardroom_server.tables.timers import TableTimers


class Origin(Struct, frozen=True):
    """With `lease`, the write holds only while that node runs the table. It counts against the quota of `address`."""

    cause: str
    player: str | None = None
    request_id: str | None = None
    lease: str | None = None
    address: str = ""


def origin_of(viewer: Viewer, request: requests.Request) -> Origin:
    return Origin(tag_of(type(request)), viewer.person.id, request.id, address=viewer.address)


class Repeated(Exception):
    """The journal already has a record under this player's request id."""

    def __init__(self, record: Record) -> None:
        self.record = record


class TableJournal:
    """Only one call at a time: the table's queue sees to that. In a cluster, other nodes write too."""

    def __init__(self, services: Services, table: str, times: TableTimers) -> None:
        self._services = services
        self._journal = services.store.journal
        self._table = table
        self._times = times
        self._state: TableState | None = None
        self._card: Card | None = None
        self._may_be_behind = True
        self.unpublished: list[tuple[TableState, Entry]] = []
        """What has happened that the viewers have not heard of."""
        self.refusal: Refusal | None = None
        """Set once the table has been deleted."""

    def begin(self, game: AnyGame) -> None:
        """Makes this a new table, with no record yet."""
        self._state, self._may_be_behind = TableState(self._table, game), False

    def doubt(self) -> None:
        self._may_be_behind = True

    async def current(self) -> TableState:
        if self.refusal is not None:
            raise Refusal(self.refusal.code, self.refusal.message)
        if self._may_be_behind:
            was_loaded = self._state is not None
            async for state, entry in load(self._journal, self._services.games, self._table, self._state):
                if self._card is not None and self._state is not None and needs_new_card(self._state, entry, state):
                    self._card = None
                self._state = state
                if was_loaded:
                    self.unpublished.append((state, entry))
            self._may_be_behind = self._state is None
        if self._state is None:
            raise Refusal(Code.UNKNOWN_TABLE, NO_SUCH_TABLE)
        return self._state

    async def commit(self, origin: Origin, decide: Decide) -> TableState:
        """Repeats are looked for only when something fails, so a new request costs no read."""
        conflicted_at = None
        while True:
            state = self._state if self._state is not None and not self._may_be_behind else await self.current()
            if state.seq == conflicted_at:
                if origin.lease is not None:
                    raise Unavailable("this node no longer runs the table")
                raise Conflict(f"record {state.seq + 1} was refused, and yet there is none")
            try:
                chance = state.chance()
                decision = completed(state, chance, decide(state, chance))
                if decision.facts:
                    return await self._write(state, origin, chance, decision)
                if not await self._was_behind(state):
                    return state
            except Refusal:
                if not await self._was_behind(state):
                    await self._check_not_repeated(origin)
                    raise
            except Conflict:
                await self._check_not_repeated(origin)
                conflicted_at = state.seq

    async def _was_behind(self, state: TableState) -> bool:
        """A write would find that out by its conflict. Doing nothing, or refusing, has to ask."""
        if not self._services.cluster.is_shared or not state.seq:
            return False
        self.doubt()
        return await self.current() is not state

    async def _write(self, state: TableState, origin: Origin, chance: Chance, decision: Decision) -> TableState:
        served, spent = (0.0, 0.0) if state.terms.clock is None else self._times.stamp(state)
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
        following, card, extras = advance(state, entry, decision.files, origin.player), self._card, list[Statement]()
        if decided := outcome.decided(state, following):
            entry, following = replace(entry, changes=(*changes, decided)), replace(following, decided=decided)
        if entry.changes:
            extras += outcome.results(state, following, entry.changes, entry.time)
        if card is None or needs_new_card(state, entry, following):
            extras += indexing(self._card, card := card_of(following), entry.time)
        body = encode(replace(entry, stage=stage_of(following), awaited=following.progress.waiting_on))
        self._may_be_behind = True
        record = Record(state.id, following.seq, origin.player, origin.request_id, body)
        began = time.monotonic()
        try:
            await self._journal.append(record, decision.files, extras, origin.lease)
        except Unavailable:
            self._services.served_time.stop_from(began)
            raise
        self._services.storage.charge(origin.address, len(body), 1 + len(extras))
        self._state, self._card, self._may_be_behind = following, card, False
        self.unpublished.append((following, entry))
        return following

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
        raise Refusal(Code.ID_REUSED, "You have used that id for another request. Each needs a new one.")
