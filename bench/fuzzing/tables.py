"""The fuzz target for tables: requests and timers go through the real decisions and journal, with no socket or disk."""

import importlib
import random
from collections import Counter, defaultdict
from functools import partial
from threading import Event
from types import SimpleNamespace
from typing import get_args

import msgpack
import msgspec
from msgspec.structs import replace

from bench.fuzzing.decoders import check_refusal
from bench.fuzzing.shapes import Choices, shaped
from boardroom_protocol import CLIENT_FEATURES, codec, requests
from boardroom_protocol.base import Value, tag_of
from boardroom_protocol.refusals import Refusal
from boardroom_protocol.seats import FLAGS, Status
from boardroom_protocol.terms import HOUR, MINUTE, Terms
from boardroom_server.bots.catalogue import BOTS
from boardroom_server.bots.question import Question
from boardroom_server.cluster.cluster import Cluster
from boardroom_server.cluster.served_time import ServedTime
from boardroom_server.games.catalogue import GAMES
from boardroom_server.games.interface import Reader
from boardroom_server.limits import Limits
from boardroom_server.model.decisions import by_request, guests, table_setup
from boardroom_server.model.decisions.decision import play
from boardroom_server.model.listing import index_entry_of, read_listings
from boardroom_server.model.loading import load
from boardroom_server.model.offers import table_offers
from boardroom_server.model.origin import Origin
from boardroom_server.model.seating import Person
from boardroom_server.model.snapshots import KeptParts, held_seats, log_lines, seen_events, seen_view, snapshots
from boardroom_server.model.state import TableState
from boardroom_server.store.index import Row
from boardroom_server.tables.audience import Audience
from boardroom_server.tables.storage_quota import StorageQuota
from boardroom_server.tables.table_journal import TableJournal
from boardroom_server.tables.timeouts import Timing, timeouts
from boardroom_server.tables.timers import TableTimers

PEOPLE = tuple(Person(name.lower(), name, features=CLIENT_FEATURES) for name in ("Ada", "Bob", "Cy", "Dee"))
CHANGES = tuple(kind for kind in get_args(by_request.TableChange) if kind is not requests.Act)
_OPENINGS = (
    (("me", "open"), Terms()),
    (("me", "bot:beginner"), Terms(clock=HOUR)),
    (("open", "me"), Terms(clock=MINUTE)),
    (("me", "open", "open", "bot:beginner"), Terms(grace=None)),
    (("me", "me", "open"), Terms(clock=MINUTE)),
)
_MOST_STEPS = 24
_LONGEST_GAME = 1500


def intents_of(game):
    return importlib.import_module(f"boardroom_protocol.{game.name}.intents").INTENTS


def options_of(game):
    return getattr(importlib.import_module(f"boardroom_protocol.{game.name}"), "Options", Value)


class TableFuzzer:
    """`accepted` counts, by type, what got as far as the journal. Each of `rounds` plays its games with new options."""

    def __init__(self, game, rounds=4):
        self._game = game
        self._files = {}
        self._hints = {name: game.choices(name) for name in options_of(game).__struct_fields__}
        self._hints |= {"clock": [MINUTE, HOUR], "grace": [1, MINUTE]}
        # By what is on offer, so that a rare phase gets as many inputs as a common one.
        starts = defaultdict(list)
        for seed, opening in enumerate(_OPENINGS * rounds):
            for state in self._played(seed, *opening):
                offers = (msgspec.to_builtins(seen_view(state, seat).offers) for seat in state.progress.waiting_on)
                starts[state.status, *next(offers, ())].append(state)
        self._starts = list(starts.values())
        self.accepted = Counter()

    def never_accepted(self):
        return [kind for kind in map(tag_of, (*intents_of(self._game), *CHANGES)) if not self.accepted[kind]]

    def __call__(self, data):
        """Returns how many records it led to."""
        choices, before = Choices(data), self.accepted.total()
        if choices.one_in(4):
            table = _Table(TableState("table", self._game), self._files)
            fields = {"game": self._game.name, "options": {}, "terms": {}}
            self._request(table, PEOPLE[0], self._filled(shaped(choices, requests.Create) | fields, choices))
        else:
            table = _Table(choices.pick(choices.pick(self._starts)), self._files)
        for _ in range(_MOST_STEPS):
            if choices and table.state.seq and not table.state.is_closed:
                choices.pick((self._act, self._act, self._act, self._deed, self._happen))(table, choices)
        table.check_replay()
        return self.accepted.total() - before

    def _act(self, table, choices):
        state = table.state
        awaited = [seat for seat in state.progress.waiting_on if state.seats[seat].player]
        seat = choices.pick(awaited if awaited and not choices.one_in(4) else range(len(state.seats)))
        person = next((person for person in PEOPLE if person.id == state.seats[seat].player), PEOPLE[-1])
        kind = choices.pick(intents_of(self._game))
        offers = msgspec.to_builtins(seen_view(state, seat).offers)
        offer = offers.get(tag_of(kind)) or choices.pick([{}, *offers.values()])
        offer = choices.pick(offer) if isinstance(offer, list | tuple) else offer
        intent = shaped(choices, kind, offer if isinstance(offer, dict) else {"offer": offer})
        around = shaped(choices, requests.Act, {"seat": seat, "prompt": state.progress.prompt})
        self._request(table, person, around | {"intent": intent})

    def _deed(self, table, choices):
        hints = {"player": [person.id for person in PEOPLE], "seat": list(range(len(table.state.seats) + 1))}
        raw = shaped(choices, choices.pick(CHANGES), hints | {"entropy": "00ff", "flag": list(FLAGS)})
        if raw["type"] == "give_seat":
            for player in table.audience.viewers:
                table.audience.set_wish(player, choices.below(len(table.state.seats)))
        self._request(table, PEOPLE[0] if choices.one_in(2) else choices.pick(PEOPLE), self._filled(raw, choices))

    def _filled(self, raw, choices):
        """A request's schema leaves open what these two maps hold."""
        for name, kind in (("options", options_of(self._game)), ("terms", Terms)):
            if name in raw and not choices.one_in(8):
                raw[name] = shaped(choices, kind, self._hints)
        return raw

    def _happen(self, table, choices):
        """What is no request of the fuzzer's making. None of it may be refused."""
        state, visitor = table.state, choices.pick(table.visitors)
        match choices.below(4):
            case 0 if state.status is Status.PLAYING and state.progress.waiting_on:
                seat = choices.pick(state.progress.waiting_on)
                table.play(seat, state.game.simple_move(state.position, state.seats, seat))
            case 1 if not guests.refusal_to_join(state, visitor.person.id):
                table.audience.add(visitor, state.seats, 0)
                table.commit(Origin("join"), partial(guests.join, person=visitor.person))
            case 2:
                table.audience.remove(visitor, is_member=state.is_member(visitor.person.id))
            case 3 if due := list(timeouts(state, table.audience, table.times, Timing())):
                timeout = choices.pick(due)
                self.accepted[timeout.cause] += table.commit(Origin(timeout.cause), timeout.decide)

    def _request(self, table, person, raw):
        try:
            request = codec.read_request(codec.unpack_request(msgpack.packb(raw | {"id": "id", "table": "table"})))
        except Refusal as refusal:
            return check_refusal(refusal)
        if table.submit(person, request):
            self.accepted[raw["intent"]["type"] if isinstance(request, requests.Act) else raw["type"]] += 1

    def _played(self, seed, seats, terms):
        """States from a game between bots in people's seats: one for each mix of events, and some more."""
        if len(seats) not in self._game.seat_counts:
            return
        luck, seen = random.Random(seed), set()
        table = _Table(TableState("table", self._game), self._files)
        while not table.state.seq:
            options = shaped(Choices(luck.randbytes(256 if seed else 0)), options_of(self._game), self._hints)
            table.submit(
                PEOPLE[0], requests.Create("id", self._game.name, seats, options, terms=msgspec.to_builtins(terms))
            )
        yield table.state
        for person in PEOPLE[1 : 1 + seats.count("open")]:
            table.commit(Origin("join"), partial(guests.join, person=person))
        yield table.state
        table.submit(PEOPLE[0], requests.Start("id", "table"))
        while (state := table.state).status is Status.PLAYING and state.seq < _LONGEST_GAME:
            if table.last_events not in seen or state.seq % 100 == 0:
                seen.add(table.last_events)
                yield state
            seat = state.progress.waiting_on[0]
            view = msgspec.to_builtins(seen_view(state, seat))
            question = Question(state.game.name, "beginner", seat, view, state.setup.attachments, luck.getrandbits(32))
            table.play(seat, BOTS[state.game.name].choose(question, Event()), is_checked=False)
        yield table.state


class _Visitor:
    is_open = True

    def __init__(self, person):
        self.person = person


class _Records:
    """A journal in a list."""

    def __init__(self, files):
        self._files, self._records = files, []

    async def append(self, record, files, indexing, lease):
        self._records.append(record)
        self._files.update(files)

    async def scan(self, table, after):
        for record in self._records:
            if record.seq > after:
                yield record

    async def read_file(self, digest):
        return self._files[digest]


class _Table:
    def __init__(self, state, files):
        self.state = self._first = state
        self.last_events = frozenset()
        self.times = TableTimers(ServedTime(None))
        self._kept = KeptParts()
        self.audience = Audience(self.times.now)
        self.visitors = [_Visitor(person) for person in PEOPLE]
        for visitor in self.visitors:
            self.audience.add(visitor, state.seats, 0)
        self._records, self._entries = _Records(files), []
        store, storage = SimpleNamespace(journal=self._records), StorageQuota(Limits())
        services = SimpleNamespace(store=store, games=GAMES, cluster=Cluster(), storage=storage)
        self._table_journal = TableJournal(services, state.id, self.times, lambda *step: self._entries.append(step[2]))
        self._table_journal.begin(state.game)
        self._table_journal.state = state  # To replay a long game for every input would take all the time.
        if state.seq:
            self.times.start(state)

    def submit(self, person, request):
        """Returns whether it made a record."""
        refusals = []

        def decide(state, chance):
            try:
                if isinstance(request, requests.Create):
                    return table_setup.create(state, person, bytes(32), request)
                return by_request.decide(state, chance, person, request, self.audience.present, HOUR)
            except Refusal as refusal:
                refusals.append(refusal)
                raise

        try:
            is_let_in = not guests.refusal_to_join(self.state, person.id)
            return is_let_in and self.commit(Origin(tag_of(type(request))), decide)
        except Refusal as refusal:
            if refusal not in refusals:  # It was accepted, and failed afterwards.
                raise
            check_refusal(refusal)
            return False

    def play(self, seat, intent, *, is_checked=True):
        self.commit(Origin("bot"), partial(play, seat=seat, intent=intent), is_checked=is_checked)

    def commit(self, origin, decide, *, is_checked=True):
        self.state = _finish(self._table_journal.commit(origin, decide))
        if not self._entries:
            return False
        entry = self._entries.pop()
        self.last_events = frozenset(map(type, entry.events))
        if is_checked:
            self._check(entry)
        return True

    def check_replay(self):
        async def replayed():
            steps = load(self._records, GAMES, self.state.id, self._first)
            return [self._first, *[state async for state, _ in steps]][-1]

        assert _finish(replayed()) == self.state

    def _check(self, entry):
        state = self.state
        assert state.status is not Status.PLAYING or state.progress.waiting_on or state.progress.patience
        assert read_listings([Row(state.id, "", 0.0, index_entry_of(state).summary, None)])[0].seats == state.seats
        self.times.set_paused(True)
        quick, anew = snapshots(state, entry, self.times, self._kept), snapshots(state, entry, self.times)
        for player in {"watcher", *state.ever_seated}:
            snapshot = quick(player)
            assert codec.read_answer(codec.encode(snapshot)).seq == state.seq
            assert snapshot.events == seen_events(state, entry.events, snapshot.seat)
            assert snapshot.log == log_lines(state, snapshot.events, Reader(held_seats(state, player)))
            assert snapshot.offers == table_offers(state, player)
            assert replace(snapshot, pause=None) == replace(anew(player), pause=None)  # A pause's time runs on.
        self.times.set_paused(False)


def _finish(coroutine):
    """Nothing here really waits, so it needs no event loop."""
    try:
        while True:
            coroutine.send(None)
    except StopIteration as end:
        return end.value
