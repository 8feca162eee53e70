"""A table's state, kept in step with its journal. Nothing becomes the state before it is on disk."""

import time
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from boardroom_protocol import requests
from boardroom_protocol.base import tag_of
from boardroom_protocol.codec import encode
from boardroom_protocol.refusals import Code, Refusal
from boardroom_server.games.interface import AnyGame
from boardroom_server.store.database import Conflict
from boardroom_server.store.index import Card, indexing
from boardroom_server.store.journal import Journal, Record
from boardroom_server.tables import rating
from boardroom_server.tables.decision import Decide
from boardroom_server.tables.entries import Change, Entry, entry_of
from boardroom_server.tables.listing import card_of
from boardroom_server.tables.loading import NO_SUCH_TABLE, load
from boardroom_server.tables.stand_ins import completed
from boardroom_server.tables.state import TableState, advance
from boardroom_server.tables.timekeeper import Timekeeper


class Origin(Struct, frozen=True):
    cause: str
    player: str | None = None
    request_id: str | None = None


class Repeated(Exception):
    """The journal already has a record under this player's request id."""

    def __init__(self, record: Record) -> None:
        self.record = record


class Ledger:
    """Only one call at a time: the table's queue sees to that."""

    def __init__(self, journal: Journal, games: Mapping[str, AnyGame], table: str, times: Timekeeper) -> None:
        self._journal = journal
        self._games = games
        self._table = table
        self._times = times
        self._state: TableState | None = None
        self._card: Card | None = None
        self._may_be_behind = True
        self.unpublished: list[tuple[TableState, Entry]] = []
        """What has happened that the viewers have not heard of."""

    def begin(self, game: AnyGame) -> None:
        """Makes this a new table, with no record yet."""
        self._state, self._may_be_behind = TableState(self._table, game), False

    async def current(self) -> TableState:
        if self._may_be_behind:
            was_loaded = self._state is not None
            async for state, entry in load(self._journal, self._games, self._table, self._state):
                self._state, self._card = state, None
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
            state = await self.current()
            if state.seq == conflicted_at:
                raise Conflict(f"record {state.seq + 1} was refused, and yet there is none")
            try:
                return await self._write(state, origin, decide)
            except Refusal:
                await self._check_not_repeated(origin)
                raise
            except Conflict:
                await self._check_not_repeated(origin)
                conflicted_at = state.seq

    async def _write(self, state: TableState, origin: Origin, decide: Decide) -> TableState:
        chance = state.chance()
        decision = completed(state, chance, decide(state, chance))
        if not decision.facts:
            return state
        served, spent = (0.0, 0.0) if state.terms.clock is None else self._times.stamp(state)
        entry = Entry(
            cause=origin.cause,
            time=time.time(),
            revision=state.game.revision,
            counter=chance.counter,
            seat=decision.seat,
            intent=decision.intent,
            draws=tuple(chance.draws),
            changes=tuple(fact for fact in decision.facts if isinstance(fact, Change)),
            events=tuple(fact for fact in decision.facts if not isinstance(fact, Change)),
            served=served,
            spent=spent,
        )
        # Worked out first, so that a record which cannot be applied is never stored.
        following = advance(state, entry, decision.files, origin.player)
        results = []
        if decided := rating.decided(following):
            entry, following = replace(entry, changes=(*entry.changes, decided)), replace(following, decided=decided)
            results = rating.result_of(following, decided, entry.time)
        record = Record(state.id, following.seq, origin.player, origin.request_id, encode(entry))
        card, self._may_be_behind = card_of(following), True
        await self._journal.append(record, decision.files, indexing(self._card, card, entry.time) + results)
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
