"""A table at one moment, and how a journal entry leads to the next."""

from collections.abc import Mapping, Sequence
from typing import Any, assert_never

from msgspec import Struct
from msgspec.structs import replace

from boardroom_protocol.answers import Rematched
from boardroom_protocol.base import Tagged
from boardroom_protocol.seats import Pace, Status
from boardroom_protocol.terms import Terms
from boardroom_server.games.chance import Chance
from boardroom_server.games.interface import AnyGame, Progress, Seats, SeatsSet, Setup
from boardroom_server.tables import entries
from boardroom_server.tables.entries import EntropyAdded, Entry


class TableState(Struct, frozen=True):
    """`position` is the game's own state. `digests` names the set-up's attachments, by role.

    `used` is how much of the clock this turn had taken when the last record was written, at `served`.
    """

    id: str
    game: AnyGame
    seq: int = 0
    creator: str = ""
    host: str = ""
    seed: bytes = b""
    entropy: tuple[EntropyAdded, ...] = ()
    counter: int = 0
    setup: Setup = Setup({}, {})
    digests: dict[str, str] = {}
    seats: Seats = ()
    pace: Pace = "instant"
    started: bool = False
    position: Any = None
    terms: Terms = Terms()
    used: float = 0.0
    served: float = 0.0
    is_closed: bool = False
    barred: frozenset[str] = frozenset()
    unlisted: frozenset[str] = frozenset()
    motion: entries.MotionSet = entries.MotionSet()
    rematch: Rematched | None = None
    hinted: tuple[int, ...] = ()
    records_by: dict[str, int] = {}

    @property
    def progress(self) -> Progress:
        return self.game.progress(self.position, self.seats)

    @property
    def status(self) -> Status:
        if not self.started:
            return Status.WAITING
        return Status.FINISHED if self.progress.finished else Status.PLAYING

    @property
    def is_clock_running(self) -> bool:
        if self.terms.clock is None or (turn := (progress := self.progress).turn) is None:
            return False
        return turn.seat in progress.waiting_on and not self.seats[turn.seat].is_played_by_bot

    @property
    def asked_out_of_turn(self) -> list[int]:
        """The people whom the game waits for although no clock of theirs runs: defenders and voters."""
        progress = self.progress
        up = progress.turn.seat if progress.turn else None
        return [seat for seat in progress.waiting_on if seat != up and not self.seats[seat].is_played_by_bot]

    def awaited_as_seen_by(self, player: str) -> tuple[int, ...]:
        progress = self.progress
        if progress.known_to is None or set(progress.known_to) & set(self.seats_of(player)):
            return progress.waiting_on if self.started else ()
        return (progress.turn.seat,) if progress.turn else ()

    def seats_of(self, player: str) -> tuple[int, ...]:
        return tuple(i for i, seat in enumerate(self.seats) if seat.player == player and seat.is_persons)

    def is_member(self, player: str) -> bool:
        return player == self.creator or any(seat.player == player for seat in self.seats)

    def chance(self) -> Chance:
        return Chance(self.seed, (added.entropy for added in self.entropy), self.counter)


def advance(state: TableState, entry: Entry, files: Mapping[str, bytes], player: str | None = None) -> TableState:
    """`files` holds, by digest, the attachments that the entry names. `player` asked for it."""
    after = applied(state, (*entry.changes, *entry.events), files)
    is_same_turn = state.terms.clock is not None and state.progress.turn == after.progress.turn
    used = state.used + entry.spent if is_same_turn else 0.0
    records_by = state.records_by | {player: state.records_by.get(player, 0) + 1} if player else state.records_by
    return replace(
        after, records_by=records_by, seq=state.seq + 1, counter=entry.counter, used=used, served=entry.served
    )


def applied(state: TableState, facts: Sequence[Tagged], files: Mapping[str, bytes]) -> TableState:
    """The changes to the table first, and then the game's events."""
    for fact in facts:
        if isinstance(fact, entries.Change):
            state = _change(state, fact, files)
    position = state.position if state.started else state.game.initial(state.setup, len(state.seats))
    for fact in facts:
        if not isinstance(fact, entries.Change):
            position = state.game.evolve(position, fact)
    return replace(state, position=position)


def _change(state: TableState, change: entries.Change, files: Mapping[str, bytes]) -> TableState:
    match change:
        case entries.Opened(_, creator, seed, host):
            return replace(state, creator=creator, seed=seed, host=host)
        case entries.Configured(options, digests):
            attachments = {role: files[digest] for role, digest in digests.items()}
            return replace(state, setup=Setup(options, attachments), digests=digests)
        case SeatsSet(seats):
            return replace(state, seats=seats)
        case entries.EntropyAdded():
            return replace(state, entropy=(*state.entropy, change))
        case entries.PaceSet(pace):
            return replace(state, pace=pace)
        case entries.Started():
            return replace(state, started=True)
        case entries.TermsSet(terms):
            return replace(state, terms=terms)
        case entries.Paused():
            return state
        case entries.Hinted(seat):
            return replace(state, hinted=(*state.hinted, seat))
        case entries.Closed():
            return replace(state, is_closed=True)
        case entries.Barred(player):
            return replace(state, barred=state.barred | {player})
        case entries.Listed(player, is_listed):
            return replace(state, unlisted=state.unlisted - {player} if is_listed else state.unlisted | {player})
        case entries.MotionSet():
            return replace(state, motion=change)
        case entries.RematchOpened(table, by):
            return replace(state, rematch=Rematched(table, by))
        case _:
            assert_never(change)
