"""A table at one moment, and how a journal entry leads to the next."""

from collections.abc import Mapping
from typing import Any, assert_never

from msgspec import Struct
from msgspec.structs import replace

from boardroom_protocol.seats import Pace, Status
from boardroom_server.games.chance import Chance
from boardroom_server.games.interface import AnyGame, Progress, Seats, SeatsSet, Setup
from boardroom_server.tables.entries import Change, Configured, EntropyAdded, Entry, Opened, PaceSet, Started


class TableState(Struct, frozen=True):
    """`position` is the game's own state. `digests` names the set-up's attachments, by role."""

    id: str
    game: AnyGame
    seq: int = 0
    creator: str = ""
    seed: bytes = b""
    entropy: tuple[EntropyAdded, ...] = ()
    counter: int = 0
    setup: Setup = Setup({}, {})
    digests: dict[str, str] = {}
    seats: Seats = ()
    pace: Pace = "instant"
    started: bool = False
    position: Any = None

    @property
    def progress(self) -> Progress:
        return self.game.progress(self.position, self.seats)

    @property
    def status(self) -> Status:
        if not self.started:
            return Status.WAITING
        return Status.FINISHED if self.progress.finished else Status.PLAYING

    def seats_of(self, player: str) -> tuple[int, ...]:
        return tuple(i for i, seat in enumerate(self.seats) if seat.player == player and seat.is_persons)

    def is_member(self, player: str) -> bool:
        return player == self.creator or any(seat.player == player for seat in self.seats)

    def chance(self) -> Chance:
        return Chance(self.seed, (added.entropy for added in self.entropy), self.counter)


def advance(state: TableState, entry: Entry, files: Mapping[str, bytes]) -> TableState:
    """`files` holds, by digest, the attachments that the entry names."""
    for change in entry.changes:
        state = _change(state, change, files)
    position = state.position
    if not state.started:
        position = state.game.initial(state.setup, len(state.seats))
    for event in entry.events:
        position = state.game.evolve(position, event)
    return replace(state, seq=state.seq + 1, counter=entry.counter, position=position)


def _change(state: TableState, change: Change, files: Mapping[str, bytes]) -> TableState:
    match change:
        case Opened(_, creator, seed):
            return replace(state, creator=creator, seed=seed)
        case Configured(options, digests):
            attachments = {role: files[digest] for role, digest in digests.items()}
            return replace(state, setup=Setup(options, attachments), digests=digests)
        case SeatsSet(seats):
            return replace(state, seats=seats)
        case EntropyAdded():
            return replace(state, entropy=(*state.entropy, change))
        case PaceSet(pace):
            return replace(state, pace=pace)
        case Started():
            return replace(state, started=True)
        case _:
            assert_never(change)
