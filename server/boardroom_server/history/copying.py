"""Tables that begin with a past: one that only replays a file or a list of moves, and one that plays on from a step."""

import itertools
import secrets
import time
import zlib
from collections.abc import Iterable, Sequence
from functools import reduce

from msgspec import msgpack
from msgspec.structs import replace

from boardroom_protocol import messages, requests
from boardroom_protocol.base import Tagged
from boardroom_protocol.chance import Chance
from boardroom_protocol.codec import encode
from boardroom_protocol.past import PASTED_PLAYER
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import FLAGS, Control, Seat
from boardroom_protocol.text import name_key
from boardroom_server.games.interface import AnyGame, Seats, SeatsSet, Setup
from boardroom_server.games.written_moves import play_written
from boardroom_server.history.replay_index import ReplayIndex
from boardroom_server.history.steps import entry_of_step, steps_of
from boardroom_server.model import entries
from boardroom_server.model.decisions import table_setup
from boardroom_server.model.decisions.decision import Decision
from boardroom_server.model.entries import Change, Entry
from boardroom_server.model.listing import index_entry_of
from boardroom_server.model.origin import Origin
from boardroom_server.model.seating import Person, free_name
from boardroom_server.model.state import TableState, applied
from boardroom_server.saved.checking import Check
from boardroom_server.saved.shapes import Header, Step
from boardroom_server.store import Store
from boardroom_server.store.index import CLOSED, indexing
from boardroom_server.store.journal import Record

_RECORDS_A_WRITE, _BYTES_A_WRITE = 64, 1024 * 1024


class Draft:
    """A table that is not yet stored. Its first record is made last, once the number of the others is known."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._time = time.time()
        self.last_seq, self.size = 1, 0
        # The records of each write are kept compressed, so that a long game takes about the memory of its file.
        self._writes: list[bytes] = []
        self._bodies: list[bytes] = []

    def add_step(self, step: Step) -> None:
        self._add(entry_of_step(step, self._time))

    def add_changes(self, *changes: Change) -> None:
        self._add(self._entry("arrange", changes))

    async def store(self, store: Store, table: str, origin: Origin, opening: Decision) -> None:
        """Nobody can find the table before its first record is there, so that goes last.

        Until then it is indexed as closed, so that what a failure leaves behind expires.
        """
        self._end_write()
        index_entry = index_entry_of(applied(TableState(table, self._game), opening.facts, opening.files))
        await store.index.put(replace(index_entry, status=CLOSED), self._time)
        seqs = itertools.count(2)
        for write in self._writes:
            bodies = msgpack.decode(zlib.decompress(write), type=list[bytes])
            await store.journal.append_all([Record(table, next(seqs), None, None, body) for body in bodies])
        record = Record(table, 1, origin.player, origin.request_id, encode(self._entry(origin.cause, opening.facts)))
        await store.journal.append(record, opening.files, indexing(None, index_entry, self._time))

    def _add(self, entry: Entry) -> None:
        self._bodies.append(encode(entry))
        self.last_seq, self.size = self.last_seq + 1, self.size + len(self._bodies[-1])
        if len(self._bodies) == _RECORDS_A_WRITE or sum(map(len, self._bodies)) >= _BYTES_A_WRITE:
            self._end_write()

    def _end_write(self) -> None:
        if self._bodies:
            self._writes.append(zlib.compress(encode(self._bodies), 1))
            self._bodies.clear()

    def _entry(self, cause: str, facts: Sequence[Tagged]) -> Entry:
        return Entry(cause, self._time, self._game.revision, 0, changes=entries.parted(facts)[0])


def from_file(check: Check, header: Header, steps: Iterable[Step]) -> tuple[Draft, Decision]:
    """`steps` are those of the check."""
    draft = Draft(check.game)
    draft.add_changes(entries.Started())
    for step in steps:
        seats, then_seats = (each and _told_apart(each) for each in (step.seats, step.then_seats))
        draft.add_step(replace(step, seats=seats, then_seats=then_seats))
    archived = entries.Archived(2 + check.legal, header.viewers)
    return draft, _archive(check.game, check.setup, _told_apart(header.seats), archived)


def from_moves(game: AnyGame, text: str) -> tuple[Draft, Decision]:
    count = game.seat_counts[0]
    seats = tuple(
        Seat(Control.PERSON.value, f"Player {n + 1}", FLAGS[n], PASTED_PLAYER.format(seat=n)) for n in range(count)
    )
    setup, draft, chance = game.configure({}, count), Draft(game), Chance(secrets.token_bytes(32))
    position = game.initial(setup, count)
    draft.add_changes(entries.Started())

    def add(facts: Sequence[Tagged], seat: int | None = None, intent: Tagged | None = None) -> None:
        draft.add_step(Step(game.revision, seat=seat, intent=intent, draws=tuple(chance.draws), events=tuple(facts)))
        chance.draws.clear()

    add(beginning := game.begin(position, seats, chance))
    for move in play_written(game, reduce(game.evolve, beginning, position), seats, text, chance):
        add(move.facts, move.seat, move.intent)
    return draft, _archive(game, setup, seats, entries.Archived(draft.last_seq))


async def from_step(
    replay_index: ReplayIndex, person: Person, seed: bytes, request: requests.PlayOn
) -> tuple[Draft, Decision]:
    then, _ = await replay_index.at(request.step)
    if then.is_over:
        raise Refusal(Code.GAME_OVER, messages.OVER_AT_THAT_STEP())
    if len(request.seats) != len(then.seats):
        raise Refusal(Code.BAD_SEATS, messages.OTHER_SEAT_COUNT(seats=len(then.seats), given=len(request.seats)))
    opening, seats = table_setup.create_branch(then, person, seed, request)
    draft, is_first = Draft(then.game), True
    async for state, step in steps_of(replay_index, then.seq):
        draft.add_step(replace(step, seats=state.seats) if is_first else step)
        is_first = False
    branched = entries.Branched(draft.last_seq, tuple(seat.flag for seat in then.seats))
    draft.add_changes(SeatsSet(seats))
    return draft, opening.after(branched)


def _told_apart(seats: Seats) -> Seats:
    """A file may have names that look alike, or show as nothing."""
    names: list[str] = []
    for seat in seats:
        names.append(free_name(names, seat.name if name_key(seat.name) else "Player"))
    return tuple(replace(seat, name=name) for seat, name in zip(seats, names, strict=True))


def _archive(game: AnyGame, setup: Setup, seats: Seats, archived: entries.Archived) -> Decision:
    """Closed, so that nobody can sit down at it, and it expires like a table that never started."""
    return table_setup.configured(setup, seats).after(entries.Opened(game.name, "", b""), entries.Closed(), archived)
