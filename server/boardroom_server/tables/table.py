"""One table's queue: a request is decided, written, answered and published before the next is looked at."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

from boardroom_protocol import requests
from boardroom_protocol.answers import Dismissed, Notice, Ok
from boardroom_protocol.base import tag_of
from boardroom_protocol.chance import Chance
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import StandIn, Status
from boardroom_server.games.interface import AnyGame
from boardroom_server.tables import decisions, guests, hints
from boardroom_server.tables.audience import Audience, Viewer
from boardroom_server.tables.autopilot import Autopilot
from boardroom_server.tables.company import Company
from boardroom_server.tables.decision import Decide, Decision
from boardroom_server.tables.duties import is_attended
from boardroom_server.tables.entries import Entry, Exported, RematchOpened
from boardroom_server.tables.filter import snapshot
from boardroom_server.tables.ledger import Ledger, Origin, Repeated, check_same_request
from boardroom_server.tables.listing import in_the_log, listing_of
from boardroom_server.tables.services import Services
from boardroom_server.tables.state import TableState
from boardroom_server.tables.timekeeper import Timekeeper

log = logging.getLogger(__name__)

SEED_BYTES = 32


class Table:
    """`on_rest` is called with it whenever it may have nothing left to do."""

    def __init__(self, table_id: str, services: Services, on_rest: Callable[["Table"], None]) -> None:
        self.id = table_id
        self._services = services
        self._on_rest = on_rest
        self._times = Timekeeper(services.uptime)
        self.audience = Audience(self._times.now)
        self._company = Company(table_id, services.store.chat, self.audience, self._times)
        self._ledger = Ledger(services.store.journal, services.games, table_id, self._times)
        self._autopilot = Autopilot(services, self.audience, self._times, self)
        # asyncio's lock is first come, first served.
        self._queue = asyncio.Lock()

    @property
    def length(self) -> int:
        return 0 if self._times.state is None else self._times.state.seq

    @property
    def is_needed(self) -> bool:
        return bool(self.audience) or self._autopilot.is_busy

    async def create(self, game: AnyGame, origin: Origin, decide: Callable[[TableState, bytes], Decision]) -> None:
        """`decide` gets the seed. Raises `Repeated` if this request has already made a table."""
        seed = secrets.token_bytes(SEED_BYTES)
        self._ledger.begin(game)
        async with self._queue:
            await self._ledger.commit(origin, lambda state, _: decide(state, seed))
            self._publish()
        log.info("Table %s: opened for %s by player %s", in_the_log(self.id), game.name, origin.player)

    async def wake(self) -> TableState:
        async with self._turn() as state:
            return state

    async def join(self, viewer: Viewer, answer: Ok) -> None:
        """Joining twice does no harm, so its id is not kept."""
        async with self._turn(viewer) as state:
            most = self._services.limits.people_a_table
            if len(self.audience) >= most and viewer not in self.audience and not state.is_member(viewer.person.id):
                raise Refusal(Code.TOO_MANY, f"This table is full: it takes {most} people, watchers included.")
            if not state.is_member(viewer.person.id):
                self._check_share(state, viewer)
            await self._seat(viewer, answer)

    async def submit(self, viewer: Viewer, request: decisions.Deed) -> None:
        async with self._turn(viewer) as state:
            is_leaving = isinstance(request, requests.Leave | requests.Forget)
            if not is_leaving:
                self._check_share(state, viewer)
            seq = await self._carry_out(viewer, request)
            answer = Ok(request.id, seq=seq if isinstance(request, requests.Act) else None)
            if isinstance(request, requests.GiveSeat) and request.player in self.audience.present:
                self._set_wish(request.player, None)
            if is_leaving:
                self.part(viewer)
            elif state.is_member(viewer.person.id) and self.audience.gone_since(viewer.person.id) is not None:
                # A player who sends a move again after a broken link is back, with or without a join.
                return await self._seat(viewer, answer)
            viewer.send(answer)

    async def say(self, viewer: Viewer, request: requests.Say) -> None:
        async with self._turn(viewer) as state:
            await self._company.say(state, viewer, request)
            viewer.send(Ok(request.id))

    async def ask_for_seat(self, viewer: Viewer, request: requests.AskForSeat) -> None:
        async with self._turn(viewer) as state:
            self._company.check_joined(viewer)
            if request.seat is not None:
                guests.check_wish(state, viewer.person.id, request.seat)
            self._set_wish(viewer.person.id, request.seat)
            viewer.send(Ok(request.id))

    async def rematch(self, viewer: Viewer, request_id: str, arrange: Callable[[TableState], Awaitable[str]]) -> None:
        """`arrange` finds or makes the new table. It runs in this queue, so that two clicks at once make one."""
        async with self._turn(viewer) as state:
            if not state.is_member(viewer.person.id):
                raise Refusal(Code.NOT_YOUR_SEAT, "Only the table's players can ask for a rematch.")
            if state.status is not Status.FINISHED:
                raise Refusal(Code.WRONG_PHASE, "A rematch comes after the game.")
            table = await arrange(state)
            if state.rematch is None or state.rematch.table != table:
                opened = Decision([RematchOpened(table, viewer.person.id)])
                await self._ledger.commit(Origin("rematch", viewer.person.id), lambda *_: opened)
            viewer.send(Ok(request_id, table=table))

    async def send_hint(self, viewer: Viewer, request: requests.GetHint) -> None:
        """The mark is on disk before the hint leaves. The table plays on while Master thinks."""
        async with self._turn(viewer) as state:
            seat = hints.seat_to_advise(state, viewer.person, request.seat)
            await self._ledger.commit(Origin("hint", viewer.person.id), partial(hints.mark, seat=seat))
        viewer.send(Ok(request.id, seq=state.seq, hint=await self._services.bots.advise(state, seat, viewer.address)))

    async def mark_exported(self, viewer: Viewer) -> None:
        """A file could tell more than its player should know, or let them try moves out."""

        def mark(state: TableState, chance: Chance) -> Decision:
            return Decision([] if state.unrated or state.decided else [Exported()])

        async with self._turn(viewer):
            await self._ledger.commit(Origin("export", viewer.person.id), mark)

    async def commit_own(self, origin: Origin, decide: Decide) -> None:
        async with self._turn():
            await self._ledger.commit(origin, decide)

    def rest(self) -> None:
        self._on_rest(self)

    def part(self, viewer: Viewer) -> None:
        state = self._times.state
        self.audience.remove(viewer, is_member=state is not None and state.is_member(viewer.person.id))
        self._company.stir()
        self._settle()

    def close(self) -> asyncio.Task[None] | None:
        self._company.stop()
        return self._autopilot.stop()

    @asynccontextmanager
    async def _turn(self, viewer: Viewer | None = None) -> AsyncIterator[TableState]:
        async with self._queue:
            try:
                state = await self._ledger.current()
                if self._times.state is None:
                    self._times.follow(state, None)
                self._publish()
                if viewer is not None and (refusal := guests.refusal_at_the_door(state, viewer.person.id)):
                    raise refusal
                yield state
            finally:
                self._publish()
                self._settle()

    async def _carry_out(self, viewer: Viewer, request: decisions.Deed) -> int:
        """The seq of the request's record, be it written now or the first time that it was sent."""
        room = decisions.Room(self.audience.present, self._times.idle)
        decide = partial(decisions.decide, person=viewer.person, request=request, room=room)
        try:
            return (await self._ledger.commit(origin_of(viewer, request), decide)).seq
        except Repeated as repeated:
            check_same_request(repeated.record, request, (await self._ledger.current()).game)
            return repeated.record.seq

    async def _seat(self, viewer: Viewer, answer: Ok) -> None:
        if viewer.wants_company:
            await self._company.recall()
        seats = (await self._ledger.current()).seats
        was_played_for = any(seat.player == viewer.person.id and seat.stand_in == StandIn.ABSENCE for seat in seats)
        state = await self._ledger.commit(Origin("join", viewer.person.id), partial(guests.join, person=viewer.person))
        viewer.send(answer)
        self._publish()
        was_paused = self._times.is_paused
        self.audience.add(viewer, state.seats)
        self._settle()
        self._company.welcome(viewer)
        # Those who watched a paused table must see its clock run again.
        for shown in self.audience if was_paused and state.terms.clock and viewer in self.audience else [viewer]:
            self._show(shown, state, None)
        if was_played_for and viewer.wants_company:
            viewer.send(Notice(self.id, "Welcome back. A bot has stood in for you while you were away."))

    def _check_share(self, state: TableState, viewer: Viewer) -> None:
        """Each has their own, so that nobody can use up the table for the others."""
        if state.records_by.get(viewer.person.id, 0) >= (most := self._services.limits.records_a_player):
            raise Refusal(Code.TOO_MANY, f"You have made {most:,} moves at this table, which is the server's limit.")

    def _set_wish(self, player: str, seat: int | None) -> None:
        self.audience.present[player].wants = seat
        self._company.stir()

    def _settle(self) -> None:
        """After every change to the state or the audience."""
        self._autopilot.plan()
        if (state := self._times.state) is None:
            return
        is_attended_to = is_attended(state, self.audience) if state.started else state.creator in self.audience.present
        is_open = is_attended_to or (state.terms.is_long and not state.started)
        if is_open and state.terms.public and not state.is_closed:
            self._services.lobby.show(listing_of(state), state.creator, is_live=is_attended_to)
        else:
            self._services.lobby.hide(self.id)

    def _publish(self) -> None:
        news, self._ledger.unpublished = self._ledger.unpublished, []
        for state, entry in news:
            before = self._times.state
            self._times.follow(state, entry)
            self._autopilot.follow(state, entry)
            if before is not None and before.status is not state.status:
                log.info("Table %s: %s", in_the_log(self.id), state.status)
            if entry.changes:
                self._company.stir()
            for viewer in self.audience:
                if refusal := guests.refusal_at_the_door(state, viewer.person.id):
                    self.audience.remove(viewer, is_member=False)
                    viewer.send(Dismissed(self.id, refusal.code, refusal.message))
                else:
                    self._show(viewer, state, entry)

    def _show(self, viewer: Viewer, state: TableState, entry: Entry | None) -> None:
        try:
            viewer.send(snapshot(state, entry, viewer.person.id, self._times))
        except Exception:
            # The request has had its one answer, and the other viewers must still get their snapshots.
            log.exception("A snapshot of a %s table could not be built", state.game.name)


def origin_of(viewer: Viewer, request: requests.Request) -> Origin:
    return Origin(tag_of(type(request)), viewer.person.id, request.id)
