"""Answers the requests about the past. It keeps the games that were asked for lately, and waits for no table."""

import hashlib
from collections.abc import Mapping
from functools import partial

from cachetools import TTLCache

from boardroom_protocol import messages, requests
from boardroom_protocol.answers import HistoryPage, Ok, PastEvents, Piece
from boardroom_protocol.codec import encode
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import Status
from boardroom_protocol.terms import MINUTE
from boardroom_server.games.interface import AnyGame
from boardroom_server.history import access, steps
from boardroom_server.history.replay_index import ReplayIndex
from boardroom_server.limits import Limits, TokenBuckets
from boardroom_server.model.damage_log import report_damage
from boardroom_server.model.decisions.decision import check_own_seat
from boardroom_server.model.features import check_can_show
from boardroom_server.model.snapshots import frame, leading_seat, past_events
from boardroom_server.model.state import TableState
from boardroom_server.model.viewers import Viewer
from boardroom_server.store.database import Corrupt
from boardroom_server.store.journal import Journal

HistoryQuery = requests.GetAttachment | requests.GetHistory | requests.GetReplay | requests.GetFrame

RECORDS_A_PAGE = 200
BYTES_A_PAGE = 256 * 1024
_MOST_RECORDS_KEPT, _MOST_TABLES_KEPT = 300_000, 256
_MOST_EXPORTED_BYTES = 64 * 1024 * 1024
_KEEP_SECONDS = 10 * MINUTE
# What writing a record to a file or a new table costs, in records read.
COST_OF_COPYING = 5
_PASSING = (Code.RATE_LIMITED, Code.UNAVAILABLE)


class History:
    def __init__(self, journal: Journal, games: Mapping[str, AnyGame], limits: Limits) -> None:
        self._journal, self._games = journal, games
        self._records_read = TokenBuckets(limits.records_read_a_minute, MINUTE)
        self._replay_indexes: TTLCache[str, ReplayIndex] = TTLCache(
            _MOST_RECORDS_KEPT, _KEEP_SECONDS, getsizeof=_records_of
        )
        # The latest of each player, with its digest.
        self._exports: TTLCache[str, tuple[str, bytes]] = TTLCache(
            _MOST_EXPORTED_BYTES, _KEEP_SECONDS, getsizeof=_bytes_of
        )

    def check_may_read(self, viewer: Viewer) -> None:
        if self._records_read[viewer.address].left <= 0:
            raise Refusal(Code.RATE_LIMITED, messages.TOO_MUCH_READ())

    def charge(self, viewer: Viewer, records: int) -> None:
        self._records_read[viewer.address].charge(records)

    async def look_up(self, viewer: Viewer, table: str) -> tuple[ReplayIndex, TableState]:
        self.check_may_read(viewer)
        # Kept at once, so that those who ask together share one reading, and again once its size is known.
        replay_index = self._replay_indexes.setdefault(table, ReplayIndex(self._journal, self._games, table))
        try:
            now = await replay_index.latest(partial(self.charge, viewer, 1))
        finally:
            if not replay_index.length:
                self.forget(table)
        self._replay_indexes[table] = replay_index
        access.check_may_look_back(now, viewer.person.id)
        return replay_index, now

    async def look_up_if_readable(self, viewer: Viewer, table: str) -> tuple[ReplayIndex, TableState] | None:
        """For going through a player's games: one that is damaged, or that they were removed from, stops nothing."""
        try:
            return await self.look_up(viewer, table)
        except Corrupt as error:
            report_damage(table, error)
        except Refusal as refusal:
            if refusal.code in _PASSING:
                raise
        return None

    def expire(self) -> None:
        self._replay_indexes.expire()
        self._exports.expire()

    def forget(self, table: str) -> None:
        self._replay_indexes.pop(table, None)

    async def answer(self, viewer: Viewer, request: HistoryQuery) -> Ok:
        replay_index, now = await self.look_up(viewer, request.table)
        player = viewer.person.id
        match request:
            case requests.GetAttachment():
                data = self._attachment(now, player, request.digest)
                return Ok(request.id, piece=Piece.of(data, request.offset))
            case requests.GetHistory():
                return Ok(request.id, history=await self._history(viewer, replay_index, now, request))
            case requests.GetReplay():
                check_can_show(now, viewer.person)
                return Ok(request.id, replay=access.outline(replay_index, now, player, request.seq))
            case requests.GetFrame():
                check_can_show(now, viewer.person)
                access.check_viewer(now, player, request.seat, is_open=request.open)
                then, entry = await replay_index.at(request.step)
                self.charge(viewer, replay_index.cost_of(then.seq, then.seq))
                return Ok(request.id, frame=frame(then, entry, request.seat, now if request.open else None))

    async def export(self, viewer: Viewer, table: str) -> str:
        """Returns the digest under which this player can fetch the file."""
        replay_index, now = await self.look_up(viewer, table)
        self.charge(viewer, now.seq * COST_OF_COPYING)
        data = await steps.export(replay_index, now, viewer.person.id)
        digest = hashlib.sha256(data).hexdigest()
        self._exports[viewer.person.id] = (digest, data)
        return digest

    def _attachment(self, now: TableState, player: str, digest: str) -> bytes:
        for role, known in now.digests.items():
            if known == digest:
                return now.setup.attachments[role]
        if (export := self._exports.get(player)) is None or export[0] != digest:
            raise Refusal(Code.UNKNOWN_ATTACHMENT, messages.UNKNOWN_ATTACHMENT())
        return export[1]

    async def _history(
        self, viewer: Viewer, replay_index: ReplayIndex, now: TableState, request: requests.GetHistory
    ) -> HistoryPage:
        """Filtered as of when each event happened, until the end of the game opens its secrets."""
        check_own_seat(now, viewer.person, request.seat)
        seat = leading_seat(now, viewer.person.id) if request.seat is None else request.seat
        end = replay_index.steps_before(now.seq + 1 if request.before is None else min(request.before, now.seq + 1))
        is_over, records, size = now.status is Status.FINISHED, list[PastEvents](), 0
        # Backwards, a stretch at a time, since only what the viewer sees may decide where the page begins.
        for first, last in replay_index.stretches(max(0, end - RECORDS_A_PAGE), end):
            self.charge(viewer, replay_index.cost_of(first, last))
            stretch = [
                past_events(then, entry, seat, viewer.person.id, now if is_over else None)
                async for then, entry in replay_index.between(first, last)
                if entry.events
            ]
            for record in reversed(stretch):
                if (size := size + len(encode(record))) > BYTES_A_PAGE and records:
                    return HistoryPage(tuple(reversed(records)), more=True)
                records.append(record)
        return HistoryPage(tuple(reversed(records)), more=end > RECORDS_A_PAGE)


def _records_of(replay_index: ReplayIndex) -> int:
    return min(_MOST_RECORDS_KEPT, max(replay_index.length, _MOST_RECORDS_KEPT // _MOST_TABLES_KEPT))


def _bytes_of(export: tuple[str, bytes]) -> int:
    return len(export[1])
