"""Answers the requests that go through a table's queue."""

import logging
from functools import partial

from boardroom_protocol import messages, requests
from boardroom_protocol.answers import Chat, Notice, Ok, PrivateChat
from boardroom_protocol.chance import Chance
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import StandIn, Status
from boardroom_server.model.damage_log import in_the_log
from boardroom_server.model.decisions import assistance, by_request, guests, lost_seats
from boardroom_server.model.decisions.decision import Decision
from boardroom_server.model.origin import Origin, origin_of
from boardroom_server.model.snapshots import hint_text
from boardroom_server.model.state import TableState
from boardroom_server.model.viewers import Viewer
from boardroom_server.tables.table import Table
from boardroom_server.tables.table_journal import Repeated, check_same_request

log = logging.getLogger(__name__)

# Enough for a usual game, so that nobody loses on the clock because a neighbour has used up their address's quota.
RECORDS_PAST_THE_QUOTA = 1000


async def change(table: Table, viewer: Viewer, request: by_request.TableChange) -> None:
    """A move, or any other request that may make a record. Sent again, it gets the same answer."""
    player, is_leaving = viewer.person.id, isinstance(request, by_request.Leaving)

    def decide(state: TableState, chance: Chance) -> Decision:
        guests.check_may_join(state, player)  # Again, since another node may have removed them meanwhile.
        if not is_leaving:
            _check_quotas(table, state, viewer)
        present, idle, now = table.audience.present, table.timers.idle, table.services.served_time.now()
        return by_request.decide(state, chance, viewer.person, request, present, idle, now)

    def answer(seq: int) -> None:
        if is_leaving:
            table.remove_viewer(viewer)
        elif isinstance(request, requests.GiveSeat) and request.player in table.audience.present:
            table.audience.set_wish(request.player, None)
            table.services.cluster.drop_wish(table.id, request.player)
        viewer.send(Ok(request.id, seq=seq if isinstance(request, requests.Act) else None))

    async with table.turn(viewer) as state:
        try:
            await table.journal.commit(origin_of(viewer, request), decide, answer)
        except Repeated as repeated:
            check_same_request(repeated.record, request, state.game)
            answer(repeated.record.seq)
        # A player who sends a move again after a broken link is back, with or without a join.
        if not is_leaving and player not in table.audience.present and state.is_member(player):
            try:
                await _add_viewer(table, viewer, None)
            except Exception as error:  # The request has had its one answer. A join will bring the refusal.
                log.info("Table %s: a player who moved without joining was not seated: %r", in_the_log(table.id), error)


async def join(table: Table, viewer: Viewer, answer: Ok, *, watch: bool = False) -> None:
    """Joining twice does no harm, so its id is not kept."""
    async with table.turn(viewer) as state:
        if not (state.is_member(viewer.person.id) or lost_seats.holder_to_take_from(state, viewer.person.id)):
            most = table.services.limits.people_a_table
            if len(table.audience.present) >= most and viewer not in table.audience:
                raise Refusal(Code.TOO_MANY, messages.TABLE_FULL(most=most))
            _check_quotas(table, state, viewer)
        await _add_viewer(table, viewer, answer, watch=watch)


async def say(table: Table, viewer: Viewer, request: requests.Say) -> None:
    async with table.turn(viewer) as state:
        table.services.storage.check(viewer.address)
        await table.chat.say(state, viewer, request)
        table.services.storage.charge(viewer.address, len(request.text.encode()))
        viewer.send(Ok(request.id))


async def ask_for_seat(table: Table, viewer: Viewer, request: requests.AskForSeat) -> None:
    async with table.turn(viewer) as state:
        table.audience.check_joined(viewer)
        if request.seat is not None:
            guests.check_wish(state, viewer.person.id, request.seat)
        table.audience.set_wish(viewer.person.id, request.seat)
        viewer.send(Ok(request.id))


async def get_hint(table: Table, viewer: Viewer, request: requests.GetHint) -> None:
    """The mark is on disk before the hint leaves. The table plays on while Master thinks."""
    async with table.turn(viewer) as state:
        seat = assistance.seat_to_advise(state, viewer.person, request.seat)
        await table.journal.commit(Origin("hint", viewer.person.id), partial(assistance.mark_hinted, seat=seat))
    hint = await table.services.bots.advise(state, seat, viewer.address)
    viewer.send(Ok(request.id, seq=state.seq, hint=hint, hint_text=hint_text(state, seat, hint)))


async def mark_exported(table: Table, viewer: Viewer) -> None:
    player = viewer.person.id
    async with table.turn(viewer):
        await table.journal.commit(Origin("export", player), partial(assistance.mark_exported, player=player))


async def _add_viewer(table: Table, viewer: Viewer, answer: Ok | None, *, watch: bool = False) -> None:
    player = viewer.person.id
    said = await table.chat.recall() if viewer.wants_chat else ()
    seats = (await table.journal.current()).seats
    said_privately = await table.private_chat.recall(player) if viewer.wants_chat else ()
    was_played_for = any(seat.player == player and seat.stand_in == StandIn.ABSENCE for seat in seats)
    takes_back = lost_seats.holder_to_take_from(await table.journal.current(), player) is not None
    origin, decide = (
        Origin("join", player, address=viewer.address),
        partial(guests.join, person=viewer.person, watch=watch, others=table.audience.present.values()),
    )
    state = await table.journal.commit(origin, decide, None if answer is None else lambda _: viewer.send(answer))
    table.audience.add(viewer, state.seats, table.services.cluster.now())
    if said:
        viewer.send(Chat(table.id, tuple(each.line for each in said)))
    if said_privately:
        viewer.send(PrivateChat(table.id, tuple(said_privately)))
    table.publisher.newcomer, table.audience.has_changed = viewer, True
    table.after_change()  # Now, since the notices must follow the snapshot.
    if was_played_for and viewer.wants_chat:
        viewer.send(Notice.of(table.id, messages.WELCOME_BACK()))
    if takes_back:
        viewer.send(Notice.of(table.id, messages.YOUR_SEAT_WAS_GIVEN()))
    if player in state.unaware and state.status is Status.PLAYING:
        viewer.send(Notice.of(table.id, messages.RESTORED()))


def _check_quotas(table: Table, state: TableState, viewer: Viewer) -> None:
    """Each player has their own number of records, so that nobody can use up the table for the others."""
    records = state.records_by.get(viewer.person.id, 0)
    if records >= (most := table.services.limits.records_a_player):
        raise Refusal(Code.TOO_MANY, messages.TOO_MANY_MOVES(most=most))
    if records >= RECORDS_PAST_THE_QUOTA:
        table.services.storage.check(viewer.address)
