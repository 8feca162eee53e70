"""A table at one moment, and how a journal entry leads to the next."""

from collections.abc import Mapping, Sequence
from typing import Any, assert_never

from msgspec import Struct
from msgspec.structs import replace

from boardroom_protocol.answers import Rematched
from boardroom_protocol.base import Tagged
from boardroom_protocol.chance import Chance
from boardroom_protocol.past import Unrated
from boardroom_protocol.seats import Pace, Status
from boardroom_protocol.terms import Terms
from boardroom_server.games.interface import AnyGame, Progress, Seats, SeatsSet, Setup
from boardroom_server.tables import entries
from boardroom_server.tables.entries import EntropyAdded, Entry

_NOT_STARTED = Progress(0, ())


class TableState(Struct, frozen=True):
    """`position` is the game's own state. `digests` names the set-up's attachments, by role.

    `used` is how much of the clock this turn had taken when the last record was written, at `served`.
    `players` are all who have had a seat since the start. `spoiled` is the first reason not to rate the game.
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
    players: frozenset[str] = frozenset()
    spoiled: Unrated | None = None
    decided: entries.Decided | None = None
    branched: entries.Branched | None = None
    archived: entries.Archived | None = None
    seen: entries.Seen | None = None

    @property
    def progress(self) -> Progress:
        return self.game.progress(self.position, self.seats) if self.started else _NOT_STARTED

    @property
    def inherited(self) -> int:
        return 0 if self.branched is None else self.branched.inherited

    @property
    def unrated(self) -> str | None:
        if self.decided is not None:
            return self.decided.unrated
        return self.spoiled or (Unrated.TAKE_BACK if self.progress.has_gone_back else None)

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
        return self.progress.asked_out_of_turn(self.seats)

    def awaited_as_seen_by(self, player: str) -> tuple[int, ...]:
        progress = self.progress
        if progress.known_to is None or set(progress.known_to) & set(self.seats_of(player)):
            return progress.waiting_on
        return (progress.turn.seat,) if progress.turn else ()

    def is_outsider(self, player: str) -> bool:
        """Whether the steps of the present turn are kept from this player."""
        progress = self.progress
        if progress.outsiders_prompt is None or progress.turn is None:
            return False
        return {progress.turn.seat, *progress.waiting_on}.isdisjoint(self.seats_of(player))

    def prompt_as_seen_by(self, player: str) -> int:
        progress = self.progress
        return (progress.outsiders_prompt or 0) if self.is_outsider(player) else progress.prompt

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
    is_under_way = state.position is not None and (state.started or state.branched is not None)
    position = state.position if is_under_way else state.game.initial(state.setup, len(state.seats))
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
        case SeatsSet(seats) if state.started and _sitters(seats) != _sitters(state.seats):
            return _spoil(replace(state, seats=seats, players=state.players | _players(seats)), Unrated.SEATS)
        case SeatsSet(seats):
            return replace(state, seats=seats)
        case entries.EntropyAdded():
            return replace(state, entropy=(*state.entropy, change))
        case entries.PaceSet(pace):
            return replace(state, pace=pace)
        case entries.Started():
            return _start(state)
        case entries.TermsSet(terms):
            return replace(state, terms=terms)
        case entries.Paused():
            return state
        case entries.Hinted(seat):
            return _spoil(replace(state, hinted=(*state.hinted, seat)), Unrated.HINT)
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
        case entries.Exported():
            return _spoil(state, Unrated.EXPORT)
        case entries.Decided():
            return replace(state, decided=change)
        case entries.Branched():
            return _spoil(replace(state, branched=change), Unrated.PLAYED_ON)
        case entries.Archived():
            return replace(state, archived=change)
        case entries.Seen():
            return replace(state, seen=change)
        case _:
            assert_never(change)


def _start(state: TableState) -> TableState:
    players = _players(state.seats)
    state = replace(state, started=True, players=players)
    if len(players) < sum(seat.player is not None for seat in state.seats):
        return _spoil(state, Unrated.SHARED_SCREEN)
    # Someone who was invited to a rematch, and never came.
    return _spoil(state, Unrated.SEATS) if players & state.unlisted else state


def _spoil(state: TableState, why: Unrated) -> TableState:
    return replace(state, spoiled=state.spoiled or why)


def _players(seats: Seats) -> frozenset[str]:
    return frozenset(seat.player for seat in seats if seat.player)


def _sitters(seats: Seats) -> list[str | None]:
    return [seat.player or seat.level for seat in seats]
