"""A table's whole past, with checkpoints, so that any moment of it is a short read away."""

import asyncio
from array import array
from bisect import bisect_left
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import aclosing

from boardroom_protocol import messages
from boardroom_protocol.past import Mark
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.words import Text, in_english
from boardroom_server.games.interface import AnyGame, Tally
from boardroom_server.model.entries import Entry, Seen
from boardroom_server.model.loading import load
from boardroom_server.model.state import TableState
from boardroom_server.store.journal import Journal

_RECORDS_A_CHECKPOINT = 32


class ReplayIndex:
    """A step is a record in which something happened in the game. `seqs` has those of all steps."""

    def __init__(self, journal: Journal, games: Mapping[str, AnyGame], table: str) -> None:
        self._journal, self._games, self._table = journal, games, table
        self._latest: TableState | None = None
        self._checkpoints: list[TableState | None] = [None]
        self._reading = asyncio.Lock()
        self.seqs = array("L")
        self.marks: list[Mark] = []
        self.tally: Tally | None = None

    @property
    def length(self) -> int:
        return 0 if self._latest is None else self._latest.seq

    @property
    def inherited(self) -> int:
        """The last record that the present seed did not decide."""
        return 0 if self._latest is None else self._latest.inherited

    async def latest(self, count_record: Callable[[], object]) -> TableState:
        async with self._reading:
            async for state, entry in load(self._journal, self._games, self._table, self._latest):
                self._note(state, entry)
                count_record()
        if self._latest is None:
            raise Refusal(Code.UNKNOWN_TABLE, messages.UNKNOWN_TABLE())
        return self._latest

    def steps_before(self, seq: int) -> int:
        return bisect_left(self.seqs, seq)

    def seq_of(self, step: int) -> int:
        if step >= len(self.seqs):
            raise Refusal(Code.NO_SUCH_STEP, messages.NO_SUCH_STEP(step=step, steps=len(self.seqs)))
        return self.seqs[step]

    def cost_of(self, first: int, last: int) -> int:
        """The records that `between` reads."""
        return last - (first - 1) // _RECORDS_A_CHECKPOINT * _RECORDS_A_CHECKPOINT

    def stretches(self, begin: int, end: int) -> Iterator[tuple[int, int]]:
        """The steps from `begin` to before `end`, as first and last seq, cut at the checkpoints. The latest first."""
        while end > begin:
            last = self.seqs[end - 1]
            end = max(begin, self.steps_before(last - self.cost_of(last, last) + 1))
            yield self.seqs[end], last

    async def between(self, first: int, last: int) -> AsyncIterator[tuple[TableState, Entry]]:
        """By seq, both included."""
        start = self._checkpoints[(first - 1) // _RECORDS_A_CHECKPOINT]
        async with aclosing(load(self._journal, self._games, self._table, start)) as records:
            async for state, entry in records:
                if state.seq >= first:
                    yield state, entry
                if state.seq >= last:
                    return

    async def at(self, step: int) -> tuple[TableState, Entry]:
        seq = self.seq_of(step)
        found = [record async for record in self.between(seq, seq)]
        if not found:
            raise Refusal(Code.UNKNOWN_TABLE, messages.UNKNOWN_TABLE())
        return found[0]

    def _note(self, state: TableState, entry: Entry) -> None:
        if entry.events or any(isinstance(change, Seen) for change in entry.changes):
            text = Text("") if state.seen else state.game.stage(state.position)
            stage = state.seen.stage if state.seen else in_english(text)
            if not self.marks or self.marks[-1].stage != stage:
                self.marks.append(Mark(len(self.seqs), stage, text.key, text.args))
            if not self.seqs:
                self.tally = state.game.tally(state.position)
            if self.tally is not None:
                self.tally.add(state.position, entry.events)
            self.seqs.append(state.seq)
        if state.seq % _RECORDS_A_CHECKPOINT == 0:
            self._checkpoints.append(state)
        self._latest = state
