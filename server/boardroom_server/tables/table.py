"""One table's queue: a request is decided, written, answered and published before the next is looked at."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from functools import partial

from boardroom_protocol import requests
from boardroom_protocol.answers import Dismissed, Notice, Ok
from boardroom_protocol.chance import Chance
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import Control, StandIn, Status
from boardroom_server.cluster.cluster import Report
from boardroom_server.games.interface import AnyGame
from boardroom_server.model.damage_log import in_the_log
from boardroom_server.model.decisions import by_request, guests
from boardroom_server.model.decisions.decision import Decide, Decision
from boardroom_server.model.entries import Entry
from boardroom_server.model.snapshots import snapshots
from boardroom_server.model.state import TableState
from boardroom_server.store.database import Unavailable
from boardroom_server.tables.audience import Audience, Viewer
from boardroom_server.tables.chat import TableChat
from boardroom_server.tables.lobby_listing import advertise
from boardroom_server.tables.scheduler import Scheduler
from boardroom_server.tables.services import Services
from boardroom_server.tables.table_journal import Origin, Repeated, TableJournal, check_same_request, origin_of
from boardroom_server.tables.timers import TableTimers

log = logging.getLogger(__name__)

_RESTORED = "The host has put this server back to a backup. The game goes on from there, with fresh dice."
_WEAKENED = "{name} could not think as well as usual, so a win against it counts as one against {level}."


class Table:
    """`on_rest` is called with it whenever it may have nothing left to do."""

    def __init__(self, table_id: str, services: Services, on_rest: Callable[["Table"], None]) -> None:
        self.id = table_id
        self._services = services
        self._on_rest = on_rest
        self._times = TableTimers(services.served_time)
        self.audience = Audience(self._times.now)
        self._company = TableChat(table_id, services.store.chat, self.audience, self._times)
        self._table_journal = TableJournal(services, table_id, self._times)
        self._scheduler = Scheduler(services, self.audience, self._times, self)
        # asyncio's lock is first come, first served.
        self._queue = asyncio.Lock()
        self._awaits_reports = self._is_unloaded = False
        self.callers = 0

    @property
    def length(self) -> int:
        return 0 if self._times.state is None else self._times.state.seq

    @property
    def is_needed(self) -> bool:
        return bool(self.callers or self.audience.viewers or self._scheduler.is_busy or self._awaits_reports)

    @asynccontextmanager
    async def turn(self, viewer: Viewer | None = None) -> AsyncIterator[TableState]:
        """Waits for the head of the queue. What is committed meanwhile is published at its end."""
        async with self._queue:
            try:
                yield await self._begin_turn(viewer)
            finally:
                self._end_turn()

    async def commit(self, origin: Origin, decide: Decide) -> TableState:
        """Only within a `turn`."""
        return await self._table_journal.commit(origin, decide)

    async def create(self, game: AnyGame, origin: Origin, decide: Decide) -> None:
        """Raises `Repeated` if this request has already made a table."""
        self._table_journal.begin(game)
        async with self._queue:
            await self._table_journal.commit(origin, decide)
            self._publish()
            self._enrol()
        log.info("Table %s: opened for %s by player %s", in_the_log(self.id), game.name, origin.player)

    async def join(self, viewer: Viewer, answer: Ok) -> None:
        """Joining twice does no harm, so its id is not kept."""
        async with self.turn(viewer) as state:
            most = self._services.limits.people_a_table
            if (
                len(self.audience.present) >= most
                and viewer not in self.audience
                and not state.is_member(viewer.person.id)
            ):
                raise Refusal(Code.TOO_MANY, f"This table is full: it takes {most} people, watchers included.")
            if not state.is_member(viewer.person.id):
                self._check_share(state, viewer)
            await self._seat(viewer, answer)

    async def act(self, viewer: Viewer, request: requests.Act) -> None:
        """A move by one of its audience. `turn` is written out: a context manager costs a tenth of all the work."""
        self.callers += 1
        try:
            async with self._queue:
                try:
                    await self._begin_turn(viewer)
                    viewer.send(Ok(request.id, seq=await self._carry_out(viewer, request)))
                finally:
                    self._end_turn()
        finally:
            self.callers -= 1
            self.rest()

    async def submit(self, viewer: Viewer, request: by_request.TableChange) -> None:
        async with self.turn(viewer) as state:
            player, seq = viewer.person.id, await self._carry_out(viewer, request)
            answer = Ok(request.id, seq=seq if isinstance(request, requests.Act) else None)
            if isinstance(request, requests.GiveSeat) and request.player in self.audience.present:
                self.drop_wish(request.player)
                self._services.cluster.drop_wish(self.id, request.player)
            if isinstance(request, by_request.Leaving):
                self.part(viewer)
            elif player not in self.audience.present and state.is_member(player):
                # A player who sends a move again after a broken link is back, with or without a join.
                return await self._seat(viewer, answer)
            viewer.send(answer)

    async def say(self, viewer: Viewer, request: requests.Say) -> None:
        async with self.turn(viewer) as state:
            self._services.storage.check(viewer.address)
            await self._company.say(state, viewer, request)
            self._services.storage.charge(viewer.address, len(request.text.encode()))
            self._services.cluster.announce(self)
            viewer.send(Ok(request.id))

    async def ask_for_seat(self, viewer: Viewer, request: requests.AskForSeat) -> None:
        async with self.turn(viewer) as state:
            self._company.check_joined(viewer)
            if request.seat is not None:
                guests.check_wish(state, viewer.person.id, request.seat)
            self._set_wish(viewer.person.id, request.seat)
            viewer.send(Ok(request.id))

    async def commit_own(self, origin: Origin, decide: Decide) -> None:
        try:
            async with self.turn():
                await self._table_journal.commit(origin, decide)
        except Unavailable:
            self._services.cluster.look_again(self)
            raise

    def rest(self) -> None:
        self._on_rest(self)

    def part(self, viewer: Viewer) -> None:
        state = self._times.state
        self.audience.remove(viewer, is_member=state is not None and state.is_member(viewer.person.id))
        self._stir()
        self._settle()

    def close(self) -> asyncio.Task[None] | None:
        self._is_unloaded = True
        self._company.stop()
        self._services.lobby.unloaded(self.id)
        self._services.cluster.release(self)
        return self._scheduler.stop()

    async def close_for_good(self, refusal: Refusal) -> None:
        """Sends everybody away. Nothing is written from then on."""
        async with self._queue:
            for viewer in list(self.audience.viewers.values()):
                self._dismiss(viewer, refusal)
            self._table_journal.refusal = refusal

    def report(self) -> Report:
        state, audience = self._times.state, self.audience
        assert state is not None
        visitors = tuple(audience.present[player] for player in audience.viewers)
        return Report(visitors, state.seq, *self._times.stamp(state), self._times.is_paused)

    def take_reports(self, reports: Sequence[Report], *, is_in_charge: bool) -> None:
        state, was_paused, is_new = self._times.state, self._times.is_paused, self._awaits_reports
        assert state is not None
        self._scheduler.is_in_charge, self._awaits_reports = is_in_charge, False
        if self.audience.set_others([each for report in reports for each in report.visitors], state.is_member):
            self._company.stir()
        self._settle()
        if is_new and reports and state.terms.clock is not None:
            # A node that has only just loaded the table, as this one has, reports too little.
            self._times.set_spent(max(report.spent_by(self._services.served_time.now(), state) for report in reports))
            self._services.cluster.announce(self)
            self._settle()
        if was_paused != self._times.is_paused or (is_new and reports):
            self.show_clock()
        self.rest()

    def follow_served_time(self) -> None:
        """It has stopped, or runs again."""
        self._settle()
        self.show_clock()

    @property
    def has_running_clock(self) -> bool:
        return (state := self._times.state) is not None and state.is_clock_running and not self._times.is_paused

    def show_clock(self) -> None:
        if (state := self._times.state) is not None and state.terms.clock is not None:
            self._show(self.audience.viewers.values(), state, None)

    def is_behind(self, seq: int, chat: int) -> bool:
        return seq > self.length or self._company.is_behind(chat)

    async def catch_up(self, *, with_chat: bool) -> None:
        async with self._queue:
            try:
                self._table_journal.doubt()
                await self._table_journal.current()
                self._publish()
                if with_chat:
                    await self._company.catch_up()
            finally:
                self._end_turn()
        self.rest()

    def drop_wish(self, player: str) -> None:
        self._set_wish(player, None)

    async def _begin_turn(self, viewer: Viewer | None) -> TableState:
        state = await self._table_journal.current()
        if self._times.state is None:
            self._times.follow(state, None)
            self._enrol()
        if self._table_journal.unpublished:
            self._publish()
        if viewer is not None and (refusal := guests.refusal_at_the_door(state, viewer.person.id)):
            raise refusal
        return state

    def _end_turn(self) -> None:
        if not self._is_unloaded:
            self._publish()
            self._settle()

    def _enrol(self) -> None:
        """Until the other nodes' reports have come, nobody knows whether this one has work to do."""
        self._awaits_reports = self._services.cluster.is_shared
        self._services.cluster.announce(self)

    async def _carry_out(self, viewer: Viewer, request: by_request.TableChange) -> int:
        """The seq of the request's record, be it written now or the first time that it was sent."""
        person, room = viewer.person, by_request.Room(self.audience.present, self._times.idle)

        def decide(state: TableState, chance: Chance) -> Decision:
            if not isinstance(request, by_request.Leaving):
                self._check_share(state, viewer)
            return by_request.decide(state, chance, person, request, room)

        try:
            return (await self._table_journal.commit(origin_of(viewer, request), decide)).seq
        except Repeated as repeated:
            check_same_request(repeated.record, request, (await self._table_journal.current()).game)
            return repeated.record.seq

    async def _seat(self, viewer: Viewer, answer: Ok) -> None:
        if viewer.wants_company:
            await self._company.recall()
        seats = (await self._table_journal.current()).seats
        was_played_for = any(seat.player == viewer.person.id and seat.stand_in == StandIn.ABSENCE for seat in seats)
        origin = Origin("join", viewer.person.id, address=viewer.address)
        state = await self._table_journal.commit(origin, partial(guests.join, person=viewer.person))
        viewer.send(answer)
        self._publish()
        was_paused = self._times.is_paused
        self.audience.add(viewer, state.seats, self._services.cluster.now())
        self._services.cluster.announce(self)
        self._settle()
        self._company.welcome(viewer)
        # Those who watched a paused table must see its clock run again.
        is_for_all = was_paused and state.terms.clock and viewer in self.audience
        self._show(self.audience.viewers.values() if is_for_all else [viewer], state, None)
        if was_played_for and viewer.wants_company:
            viewer.send(Notice(self.id, "Welcome back. A bot has stood in for you while you were away."))
        if viewer.person.id in state.unaware and state.status is Status.PLAYING:
            viewer.send(Notice(self.id, _RESTORED))

    def _check_share(self, state: TableState, viewer: Viewer) -> None:
        """Each has their own, so that nobody can use up the table for the others."""
        if state.records_by.get(viewer.person.id, 0) >= (most := self._services.limits.records_a_player):
            raise Refusal(Code.TOO_MANY, f"You have made {most:,} moves at this table, which is the server's limit.")
        self._services.storage.check(viewer.address)

    def _set_wish(self, player: str, seat: int | None) -> None:
        self.audience.set_wish(player, seat)
        self._stir()

    def _stir(self) -> None:
        self._company.stir()
        if self._times.state is not None and not self._is_unloaded:
            self._services.cluster.announce(self)

    def _settle(self) -> None:
        """After every change to the state or the audience."""
        was_paused = self._times.is_paused
        self._scheduler.plan()
        if (state := self._times.state) is None:
            return
        if was_paused != self._times.is_paused and state.terms.clock is not None:
            self._services.cluster.announce(self)
        if state.terms.public:
            advertise(self._services.lobby, state, self.audience)
        else:
            self._services.lobby.hide(self.id)

    def _publish(self) -> None:
        news, self._table_journal.unpublished = self._table_journal.unpublished, []
        for state, entry in news:
            before = self._times.state
            self._times.follow(state, entry)
            self._scheduler.follow(state, entry)
            if entry.changes or (before is not None and before.progress.winners != state.progress.winners):
                self._note_changes(before, state)
            self._show(self.audience.viewers.values(), state, entry)

    def _note_changes(self, before: TableState | None, state: TableState) -> None:
        if before is not None and before.status is not state.status:
            log.info("Table %s: %s", in_the_log(self.id), state.status)
        was_there = {seat.player for seat in before.seats if seat.control == Control.PERSON} if before else set()
        for seat in state.seats:
            if seat.player and seat.control == Control.PERSON and seat.player not in was_there:
                self.audience.expect(seat.player)
        self._company.stir()
        weakened = state.weakened.items() - before.weakened.items() if before else ()
        for viewer in list(self.audience.viewers.values()):
            if refusal := guests.refusal_at_the_door(state, viewer.person.id):
                self._dismiss(viewer, refusal)
            elif state.is_in_the_game(viewer.person.id) and state.stakes.reason_for(viewer.person.id) is None:
                for number, level in weakened:
                    words = _WEAKENED.format(name=state.seats[number].name, level=level.capitalize())
                    viewer.send(Notice(self.id, words))

    def _dismiss(self, viewer: Viewer, refusal: Refusal) -> None:
        self.audience.remove(viewer, is_member=False)
        viewer.send(Dismissed(self.id, refusal.code, refusal.message))
        self._stir()

    def _show(self, viewers: Iterable[Viewer], state: TableState, entry: Entry | None) -> None:
        snapshot_for = snapshots(state, entry, self._times)
        for viewer in viewers:
            try:
                viewer.send(snapshot_for(viewer.person.id))
            except Exception:
                # The request has had its one answer, and the other viewers must still get their snapshots.
                log.exception("A snapshot of a %s table could not be built", state.game.name)
