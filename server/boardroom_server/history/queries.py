"""Answers the requests about the past. It keeps the chronicles that were asked for lately, and waits for no table."""

import hashlib
from collections import OrderedDict
from functools import partial

from boardroom_protocol import requests
from boardroom_protocol.answers import HistoryPage, Ok, PastEvents, Piece
from boardroom_protocol.codec import encode
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import Status
from boardroom_protocol.terms import MINUTE
from boardroom_server.history import access, steps
from boardroom_server.history.replay_index import ReplayIndex
from boardroom_server.limits import TokenBuckets
from boardroom_server.model.decisions.decision import check_own_seat
from boardroom_server.model.snapshots import frame, leading_seat, played_for, seen_events
from boardroom_server.model.state import TableState
from boardroom_server.tables.audience import Viewer
from boardroom_server.tables.services import Services

HistoryQuery = (
    requests.GetAttachment | requests.GetHistory | requests.GetReplay | requests.GetFrame | requests.GetReview
)

RECORDS_A_PAGE = 200
BYTES_A_PAGE = 256 * 1024
_PIECE_BYTES = 64 * 1024
_MOST_RECORDS_KEPT, _MOST_CHRONICLES = 300_000, 256
_MOST_EXPORTED_BYTES = 64 * 1024 * 1024
_KEEP_SECONDS = 10 * MINUTE
# What writing a record to a file or a new table costs, in records read.
COST_OF_COPYING = 5


class History:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._records_read = TokenBuckets(services.limits.records_read_a_minute, MINUTE)
        self._replay_indexes: OrderedDict[str, tuple[ReplayIndex, float]] = OrderedDict()
        self._exports: OrderedDict[str, tuple[str, bytes, float]] = OrderedDict()
        """The latest of each player, with its digest."""

    def check_may_read(self, viewer: Viewer) -> None:
        if self._records_read[viewer.address].left <= 0:
            raise Refusal(Code.RATE_LIMITED, "Your network has opened a great many long games just now.")

    def charge(self, viewer: Viewer, records: int) -> None:
        self._records_read[viewer.address].charge(records)

    async def look_up(self, viewer: Viewer, table: str) -> tuple[ReplayIndex, TableState]:
        self.check_may_read(viewer)
        kept = self._replay_indexes.get(table)
        replay_index = kept[0] if kept else ReplayIndex(self._services.store.journal, self._services.games, table)
        # Kept at once, so that those who ask together share one reading.
        self._replay_indexes[table] = (replay_index, self._services.served_time.now())
        self._replay_indexes.move_to_end(table)
        try:
            now = await replay_index.latest(partial(self.charge, viewer, 1))
        finally:
            if not replay_index.length:
                self.forget(table)
        if not kept:
            self.tidy()
        access.check_may_look_back(now, viewer.person.id)
        return replay_index, now

    def tidy(self) -> None:
        stale, replay_indexes, exports = (
            self._services.served_time.now() - _KEEP_SECONDS,
            self._replay_indexes,
            self._exports,
        )
        records = sum(replay_index.length for replay_index, _ in replay_indexes.values())
        for table, (replay_index, used_at) in list(replay_indexes.items()):
            is_full = len(replay_indexes) > _MOST_CHRONICLES or (
                records > _MOST_RECORDS_KEPT and len(replay_indexes) > 1
            )
            if is_full or used_at < stale:
                records -= replay_index.length
                del replay_indexes[table]
        size = sum(len(data) for _, data, _ in exports.values())
        for player, (_, data, made_at) in list(exports.items()):
            if made_at < stale or (size > _MOST_EXPORTED_BYTES and len(exports) > 1):
                size -= len(data)
                del exports[player]

    def forget(self, table: str) -> None:
        self._replay_indexes.pop(table, None)

    async def answer(self, viewer: Viewer, request: HistoryQuery) -> Ok:
        replay_index, now = await self.look_up(viewer, request.table)
        player = viewer.person.id
        match request:
            case requests.GetAttachment():
                data = self._attachment(now, player, request.digest)
                return Ok(request.id, piece=Piece(data[request.offset : request.offset + _PIECE_BYTES], len(data)))
            case requests.GetHistory():
                return Ok(request.id, history=await self._history(viewer, replay_index, now, request))
            case requests.GetReplay():
                return Ok(request.id, replay=access.outline(replay_index, now, player, request.seq))
            case requests.GetFrame():
                access.check_viewer(now, player, request.seat, is_open=request.open)
                then, entry = await replay_index.at(request.step)
                self.charge(viewer, replay_index.cost_of(then.seq, then.seq))
                return Ok(request.id, frame=frame(then, entry, request.seat, now if request.open else None))
            case requests.GetReview():
                if not now.game.has_review or not access.is_open_book(now):
                    raise Refusal(Code.NO_REVIEW, "Master reviews only games that are over, and not of every kind.")
                then, _ = await replay_index.at(request.step)
                return Ok(request.id, review=await self._services.bots.review(then, player, viewer.address))

    async def export(self, viewer: Viewer, table: str) -> str:
        """Returns the digest under which this player can fetch the file."""
        replay_index, now = await self.look_up(viewer, table)
        self.charge(viewer, now.seq * COST_OF_COPYING)
        data = await steps.export(replay_index, now, viewer.person.id)
        digest = hashlib.sha256(data).hexdigest()
        self._exports[viewer.person.id] = (digest, data, self._services.served_time.now())
        self._exports.move_to_end(viewer.person.id)
        self.tidy()
        return digest

    def _attachment(self, now: TableState, player: str, digest: str) -> bytes:
        for role, known in now.digests.items():
            if known == digest:
                return now.setup.attachments[role]
        if (export := self._exports.get(player)) is None or export[0] != digest:
            raise Refusal(Code.UNKNOWN_ATTACHMENT, "This table has no attachment with that digest.")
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
                PastEvents(then.seq, seen_events(now if is_over else then, entry.events, seat), played_for(then, entry))
                async for then, entry in replay_index.between(first, last)
                if entry.events
            ]
            for record in reversed(stretch):
                if (size := size + len(encode(record))) > BYTES_A_PAGE and records:
                    return HistoryPage(tuple(reversed(records)), more=True)
                records.append(record)
        return HistoryPage(tuple(reversed(records)), more=end > RECORDS_A_PAGE)
