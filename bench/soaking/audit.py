"""Holds the players' logs against what the server has stored."""

from collections import Counter, defaultdict

import msgpack

from bench.soaking import player_log
from bench.soaking.soak_run import DATABASE, SERVER_LOG
from boardroom_protocol.codec import encode
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import Status
from boardroom_server.cluster.served_time import ServedTime
from boardroom_server.games.catalogue import GAMES
from boardroom_server.model.entries import entry_of
from boardroom_server.model.listing import index_entry_of
from boardroom_server.model.loading import load
from boardroom_server.model.snapshots import snapshots
from boardroom_server.store import Store
from boardroom_server.store.database import Corrupt
from boardroom_server.store.sqlite import SqliteDatabase
from boardroom_server.tables.timers import TableTimers
from tests.support.servers import records_in

_ALWAYS_RECORDED = ("create", "start", "act")
_SERVERS_FAULT = (Code.TABLE_FAULT, Code.UNKNOWN_TABLE, Code.ID_REUSED, Code.UNAVAILABLE, Code.TABLE_CLOSED)


async def audited(folder):
    store = Store(SqliteDatabase(folder / DATABASE))
    try:
        audit = Audit(store)
        await audit.run(folder)
        return audit
    finally:
        await store.database.close()


class Audit:
    """`faults` has sentences by kind, and `counts` says how much was checked."""

    def __init__(self, store):
        self.faults, self.counts = defaultdict(list), Counter()
        self._store = store
        self._sent, self._answers = defaultdict(list), defaultdict(list)
        self._records = defaultdict(list)
        self._seen, self._heard = defaultdict(lambda: defaultdict(list)), defaultdict(list)

    async def run(self, folder):
        for path in sorted((folder / "player_logs").iterdir()):
            self._read_player_log(player_log.read(path))
        rows = await self._store.database.query("SELECT table_id FROM records UNION SELECT id FROM tables")
        for table in sorted({table for (table,) in rows} | set(self._seen)):
            try:
                await self._check_table(table)
            except (Corrupt, Refusal) as error:
                self.faults["damaged"].append(f"Table {table} cannot be replayed: {error}")
        self._check_requests()
        await self._check_chat()
        for line in (folder / SERVER_LOG).read_text().splitlines():
            if " ERROR " in line:
                self.faults["logged"].append(line)

    def _read_player_log(self, notes):
        player, last_seq = None, {}
        for note in notes:
            match note["note"]:
                case "welcome":
                    player, last_seq = note["player"], {}
                case "sent":
                    self._sent[player, note["id"]].append(note)
                case "ok" | "refused":
                    self._answers[player, note["id"]].append(note)
                case "saw":
                    table, seq = note["table"], note["seq"]
                    self._seen[table][seq].append((player, note))
                    if seq - last_seq.get(table, seq) not in (0, 1):
                        self.faults["seen"].append(f"At {table}, {player} saw {seq} after {last_seq[table]}")
                    last_seq[table] = seq
                case "heard":
                    self._heard[note["table"]] += note["lines"]
                case "cut":
                    self.counts["links cut"] += 1
                case "died":
                    self.counts["players who left a game for good"] += 1

    async def _check_table(self, table):
        for record in await records_in(self._store.journal, table):
            if record.request_id is not None:
                self._records[record.player, record.request_id].append(record)
        state = index_entry = None
        times, changed, seen = TableTimers(ServedTime(self._store)), [], self._seen[table]
        async for state, entry in load(self._store.journal, GAMES, table):
            self.counts[f"records by {entry.cause}"] += 1
            before, index_entry = index_entry, index_entry_of(state)
            # A table that has just been loaded writes its index_entry even if that is the same.
            changed = [*changed, entry.time] if index_entry == before else [entry.time]
            for player, note in seen.pop(state.seq, ()):
                stored = player_log.sight_of(msgpack.unpackb(encode(snapshots(state, entry, times)(player))))
                self.counts["snapshots compared"] += 1
                if note["state"] != stored["state"] or note["events"] not in (None, stored["events"]):
                    self.faults["seen"].append(f"At {table}, {player} saw another record {state.seq} than is stored")
        if seen:
            self.faults["seen"].append(f"At {table}, players saw record {min(seen)}, which is not stored")
        await self._check_index(table, index_entry, changed)
        if state is not None:
            self.counts[f"tables of {state.game.name}"] += 1
            if state.status is not Status.FINISHED:
                waiting = [state.seats[seat] for seat in state.progress.waiting_on]
                self.faults["stuck"].append(f"Table {table} is {state.status} at record {state.seq}, for {waiting}")

    async def _check_index(self, table, index_entry, changed):
        query = self._store.database.query
        rows = await query("SELECT status, is_public, creator, due, summary, changed FROM tables WHERE id = ?", table)
        members = dict(await query("SELECT player, is_listed FROM members WHERE table_id = ?", table))
        rebuilt = [
            (index_entry.status, index_entry.is_public, index_entry.creator, index_entry.due, index_entry.summary, time)
            for time in changed
        ]
        if not rows or rows[0] not in rebuilt or members != index_entry.members:
            self.faults["index"].append(f"The index has {rows} and {members}, and the records give {index_entry}")

    def _check_requests(self):
        for key, records in self._records.items():
            where = [(record.table, record.seq) for record in records]
            if len(records) > 1 or key not in self._sent:
                self.faults["doubled"].append(f"Request {key} is stored more often than it was made: {where}")
        for key, answers in self._answers.items():
            request, records = self._sent[key][0], self._records.get(key, [])
            for answer in answers:
                if answer["note"] == "refused":
                    self._check_refused(request, answer, records)
                elif request["type"] in _ALWAYS_RECORDED and not any(_fits(request, answer, r) for r in records):
                    self.faults["lost"].append(f"{request} was answered with {answer}, and is not stored so")
            accepted = [answer for answer in answers if answer["note"] == "ok"]
            if accepted and request["type"] in _ALWAYS_RECORDED:
                self._count_accepted(self._sent[key], accepted, records)

    def _check_refused(self, request, answer, records):
        self.counts["requests refused"] += 1
        if answer["code"] in _SERVERS_FAULT:
            self.faults["refused"].append(f"{request} was refused: {answer['message']}")
        elif any(entry_of(record).time < answer["time"] for record in records):
            self.faults["refused"].append(f"{request} was refused, and yet it is stored")

    def _count_accepted(self, sendings, accepted, records):
        self.counts["requests acknowledged"] += 1
        self.counts["acknowledged more than once"] += len(accepted) > 1
        tries = [sent["time"] for sent in sendings if sent["time"] < accepted[0]["time"]]
        if len(tries) > 1 and records:
            was_stored = entry_of(records[0]).time < tries[-1]
            self.counts[f"sent again for want of an answer, {'already' if was_stored else 'not yet'} stored"] += 1

    async def _check_chat(self):
        said = defaultdict(list)
        for key, answers in self._answers.items():
            if self._sent[key][0]["type"] == "say" and any(answer["note"] == "ok" for answer in answers):
                said[self._sent[key][0]["table"]].append(self._sent[key][0]["text"])
        for table in said.keys() | self._heard.keys():
            lines = {each.line.number: each.line.text for each in await self._store.chat.read(table)}
            stored, first = Counter(lines.values()), min(lines, default=1)
            self.counts["chat lines acknowledged"] += len(said[table])
            # Only a table's latest lines are kept.
            is_missing = sum(text not in stored for text in said[table]) >= first
            differs = any(lines.get(it["number"]) != it["text"] for it in self._heard[table] if it["number"] >= first)
            if is_missing or differs or len(stored) < len(lines):
                self.faults["chat"].append(f"The chat of {table} is not what was said and heard")


def _fits(request, answer, record):
    entry = entry_of(record)
    if (entry.cause, record.table) != (request["type"], request.get("table") or answer["table"]):
        return False
    stored = (record.seq, entry.seat, entry.intent)
    return request["type"] != "act" or stored == (answer["seq"], request["seat"], request["intent"])
