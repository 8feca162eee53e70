"""One table's queue: a request is decided, written, answered and published before the next is looked at."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from functools import partial

from boardroom_protocol import requests
from boardroom_protocol.answers import Ok, Piece
from boardroom_protocol.base import Tagged, tag_of
from boardroom_protocol.refusals import Code, Refusal
from boardroom_server.bots.pool import BotPool
from boardroom_server.games.interface import AnyGame
from boardroom_server.store.journal import Journal, Record
from boardroom_server.tables import decisions, replay
from boardroom_server.tables.audience import Audience, Viewer
from boardroom_server.tables.autopilot import Autopilot, Timing
from boardroom_server.tables.entries import entry_of
from boardroom_server.tables.filter import leading_seat, snapshot
from boardroom_server.tables.ledger import Decide, Ledger, Origin, Repeated
from boardroom_server.tables.state import TableState

log = logging.getLogger(__name__)

_SEED_BYTES = 32
_PIECE_BYTES = 64 * 1024


class Table:
    def __init__(
        self, table_id: str, journal: Journal, games: Mapping[str, AnyGame], bots: BotPool, timing: Timing
    ) -> None:
        self.id = table_id
        self.audience = Audience()
        self._journal = journal
        self._ledger = Ledger(journal, games, table_id)
        self._autopilot = Autopilot(self.audience, bots, timing, self._commit_own)
        # asyncio's lock is first come, first served.
        self._queue = asyncio.Lock()

    async def create(self, viewer: Viewer, request: requests.Create, game: AnyGame) -> None:
        """Raises `Repeated` if this request has already made a table."""
        seed = secrets.token_bytes(_SEED_BYTES)
        self._ledger.begin(game)
        async with self._queue:
            state = await self._ledger.commit(
                _origin(viewer, request),
                lambda state, _: decisions.create(state, viewer.person, request, seed),
            )
            viewer.send(Ok(request.id, table=self.id))
            self._publish()
            self._admit(viewer, state)
            self._autopilot.plan()

    async def join(self, viewer: Viewer, answer: Ok) -> None:
        """Joining twice does no harm, so its id is not kept."""
        async with self._turn():
            await self._seat(viewer, answer)

    async def submit(self, viewer: Viewer, request: decisions.Deed) -> None:
        async with self._turn() as state:
            seq = await self._carry_out(viewer, request)
            answer = Ok(request.id, seq=seq if isinstance(request, requests.Act) else None)
            if isinstance(request, requests.Leave):
                self.part(viewer)
            elif state.is_member(viewer.person.id) and self.audience.gone_since(viewer.person.id) is not None:
                # A player who sends a move again after a broken link is back, with or without a join.
                return await self._seat(viewer, answer)
            viewer.send(answer)

    async def send_attachment(self, viewer: Viewer, request: requests.GetAttachment) -> None:
        async with self._turn() as state:
            role = next((role for role, digest in state.digests.items() if digest == request.digest), None)
        if role is None:
            raise Refusal(Code.UNKNOWN_ATTACHMENT, "This table has no attachment with that digest.")
        data = state.setup.attachments[role]
        viewer.send(Ok(request.id, piece=Piece(data[request.offset : request.offset + _PIECE_BYTES], len(data))))

    async def send_history(self, viewer: Viewer, request: requests.GetHistory) -> None:
        async with self._turn() as state:
            decisions.check_own_seat(state, viewer.person, request.seat)
        seat = leading_seat(state, viewer.person.id) if request.seat is None else request.seat
        viewer.send(Ok(request.id, history=await replay.history(self._journal, state, seat, request.before)))

    def part(self, viewer: Viewer) -> None:
        state = self._autopilot.state
        self.audience.remove(viewer, has_seat=state is not None and state.is_member(viewer.person.id))
        self._autopilot.plan()

    def close(self) -> asyncio.Task[None] | None:
        return self._autopilot.stop()

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[TableState]:
        async with self._queue:
            try:
                state = await self._ledger.current()
                self._publish()
                self._autopilot.follow(state)
                yield state
            finally:
                self._publish()
                self._autopilot.plan()

    async def _carry_out(self, viewer: Viewer, request: decisions.Deed) -> int:
        """The seq of the request's record, be it written now or the first time that it was sent."""
        decide = partial(decisions.decide, person=viewer.person, request=request)
        try:
            return (await self._ledger.commit(_origin(viewer, request), decide)).seq
        except Repeated as repeated:
            check_same_request(repeated.record, request, (await self._ledger.current()).game)
            return repeated.record.seq

    async def _seat(self, viewer: Viewer, answer: Ok) -> None:
        decide = partial(decisions.join, person=viewer.person)
        state = await self._ledger.commit(Origin("join", viewer.person.id), decide)
        viewer.send(answer)
        self._publish()
        self._admit(viewer, state)

    async def _commit_own(self, origin: Origin, decide: Decide) -> None:
        async with self._turn():
            await self._ledger.commit(origin, decide)

    def _admit(self, viewer: Viewer, state: TableState) -> None:
        self.audience.add(viewer)
        self._show(viewer, state, ())

    def _publish(self) -> None:
        news, self._ledger.unpublished = self._ledger.unpublished, []
        for state, entry in news:
            self._autopilot.follow(state, entry)
            for viewer in self.audience:
                self._show(viewer, state, entry.events)

    def _show(self, viewer: Viewer, state: TableState, events: Sequence[Tagged]) -> None:
        try:
            viewer.send(snapshot(state, events, viewer.person.id, self._autopilot.seconds_left(state)))
        except Exception:
            # The request has had its one answer, and the other viewers must still get their snapshots.
            log.exception("A snapshot of a %s table could not be built", state.game.name)


def _origin(viewer: Viewer, request: requests.Request) -> Origin:
    return Origin(tag_of(type(request)), viewer.person.id, request.id)


def check_same_request(first: Record, request: requests.Request, game: AnyGame) -> None:
    """To answer "ok" to another request under an old id would claim a move that was never played."""
    entry = entry_of(first)
    is_same = entry.cause == tag_of(type(request))
    if is_same and isinstance(request, requests.TableRequest):
        is_same = first.table == request.table
    if is_same and isinstance(request, requests.Act):
        is_same = game.intents.read(entry.intent) == game.intents.read(request.intent)
    if not is_same:
        raise Refusal(Code.ID_REUSED, "You have used that id for another request. Each needs a new one.")
