"""A table that other nodes may have loaded too: what this node tells them, and does with what they tell."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from boardroom_protocol.answers import Pointed
from boardroom_server.cluster.cluster import Report
from boardroom_server.model.state import TableState

if TYPE_CHECKING:
    from boardroom_server.tables.table import Table


class Replica:
    """While it `awaits_reports`, nobody knows whether this node has work to do at the table."""

    def __init__(self, table: "Table") -> None:
        self.id = table.id
        self._table = table
        self._reported: tuple[bool, int] | None = None
        self.awaits_reports = False

    def report_changes(self, state: TableState) -> None:
        table = self._table
        now = (
            table.timers.is_paused and state.terms.clock is not None,
            table.chat.own_lines + table.private_chat.own_lines,
        )
        if now != self._reported or table.audience.has_changed_here:
            self.awaits_reports |= self._reported is None
            self._reported, table.audience.has_changed_here = now, False
            table.services.cluster.announce(self)

    def report(self) -> Report:
        state, audience, timers = self._table.state, self._table.audience, self._table.timers
        assert state is not None
        visitors = tuple(audience.present[player] for player in audience.viewers)
        return Report(visitors, state.seq, *timers.stamp(state), timers.is_paused)

    def take_reports(self, reports: Sequence[Report], *, is_in_charge: bool) -> None:
        table, state, is_first = self._table, self._table.state, self.awaits_reports
        assert state is not None
        table.scheduler.is_in_charge, self.awaits_reports = is_in_charge, False
        table.audience.set_others([each for report in reports for each in report.visitors], state.is_member)
        if is_first and reports and state.terms.clock is not None:
            # A node that has only just loaded the table, as this one has, reports too little.
            served = table.services.served_time.now()
            table.timers.set_spent(max(report.spent_by(served, state) for report in reports))
            table.publisher.is_clock_stale = table.audience.has_changed_here = True
        table.after_change()

    def is_behind(self, seq: int, chat: int, private_chat: int) -> bool:
        table = self._table
        has_unread = table.chat.is_behind(chat) or table.private_chat.is_behind(private_chat)
        return table.state is None or seq > table.state.seq or has_unread

    async def catch_up(self, *, with_chat: bool) -> None:
        async with self._table.turn():
            self._table.journal.may_be_behind = True
            await self._table.journal.current()
            if with_chat:
                await self._table.chat.catch_up()
                await self._table.private_chat.catch_up()

    def drop_wish(self, player: str) -> None:
        self._table.audience.set_wish(player, None)
        self._table.after_change()

    def show_point(self, pointed: Pointed, hearers: Sequence[str]) -> None:
        self._table.audience.show_point(pointed, hearers)
