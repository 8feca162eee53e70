"""A table at one moment, and how a journal entry leads to the next."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, assert_never

from msgspec import Struct
from msgspec.structs import replace

from boardroom_protocol.answers import Commitment, Rematched
from boardroom_protocol.base import Tagged
from boardroom_protocol.chance import Chance, seed_hash
from boardroom_protocol.past import Unrated
from boardroom_protocol.seats import Pace, Seat, Status
from boardroom_protocol.terms import Terms
from boardroom_server.games.interface import AnyGame, Played, Progress, Seats, SeatsSet, Setup
from boardroom_server.model import entries
from boardroom_server.model.entries import EntropyAdded, Entry
from boardroom_server.model.pause_state import PauseState
from boardroom_server.model.stakes import Stakes

_NOT_STARTED = Progress(0, ())


class TableState(Struct, frozen=True):
    """`position` is the game's own state. `digests` names the set-up's attachments, by role.

    `features` are those that the set-up uses.
    `used` is how much of the clock this turn had taken when the last record was written, at `served`.
    `extra_time` is what others have added to this turn.
    `players` are all who have had a seat since the start. `removed_from` has the last player of each seat that went
    to a bot, and `weakened` the lowest level at which a seat's bot has played. `own_moves` counts the moves with which
    a person brought the game forward, less those of their stand-in. `unaware` are the players who have not moved
    since the table was restored. `ever_seated` also has those who left before the start. For each player who was given
    a seat back, `first_owners` has the one who had it first, and `earlier_holders` those who can take it from them.
    `seats_when_decided` is empty until the seats change after that.
    """

    id: str
    game: AnyGame
    seq: int = 0
    creator: str = ""
    host: str = ""
    seed: bytes = b""
    entropy: tuple[EntropyAdded, ...] = ()
    commitment: Commitment = Commitment("", ())
    counter: int = 0
    setup: Setup = Setup({}, {})
    digests: dict[str, str] = {}
    features: frozenset[str] = frozenset()
    seats: Seats = ()
    seats_by_player: dict[str, tuple[int, ...]] = {}
    pace: Pace = "instant"
    starts_when_ready: bool = False
    started: bool = False
    position: Any = None
    progress: Progress = _NOT_STARTED
    terms: Terms = Terms()
    used: float = 0.0
    served: float = 0.0
    extra_time: int = 0
    pause: PauseState = PauseState()
    is_closed: bool = False
    barred: frozenset[str] = frozenset()
    unlisted: tuple[str, ...] = ()
    motion: entries.MotionSet = entries.MotionSet()
    rematch: Rematched | None = None
    hinted: tuple[int, ...] = ()
    records_by: dict[str, int] = {}
    players: frozenset[str] = frozenset()
    ever_seated: frozenset[str] = frozenset()
    first_owners: dict[str, str] = {}
    earlier_holders: dict[str, tuple[str, ...]] = {}
    marked_stakes: Stakes = Stakes()
    removed_from: dict[int, str] = {}
    no_shows: frozenset[str] = frozenset()
    weakened: dict[int, str] = {}
    own_moves: dict[int, int] = {}
    was_saved_whole: bool = False
    unaware: frozenset[str] = frozenset()
    decided: entries.Decided | None = None
    seats_when_decided: Seats = ()
    branched: entries.Branched | None = None
    archived: entries.Archived | None = None
    seen: entries.Seen | None = None

    @property
    def is_over(self) -> bool:
        """Unlike `status`, also in the inherited part of a table that has yet to start."""
        return self.game.progress(self.position, self.seats).finished

    @property
    def teams(self) -> tuple[int, ...]:
        return self.game.teams(self.setup)

    @property
    def inherited(self) -> int:
        return self.commitment.inherited

    @property
    def stakes(self) -> Stakes:
        if (decided := self.decided) is not None:
            stakes = Stakes(decided.unrated, decided.excluded, decided.no_gain)
            return stakes.without(dict.fromkeys(decided.given_up, Unrated.GIVEN_UP))
        stakes = self.marked_stakes.for_nobody(Unrated.TAKE_BACK) if self.progress.has_gone_back else self.marked_stakes
        if not self.no_shows:
            return stakes
        has_rivals = len(self.seats) - len(self.no_shows) >= 2
        return stakes.without(dict.fromkeys(self.no_shows if has_rivals else self.players, Unrated.SEATS))

    @property
    def status(self) -> Status:
        if not self.started:
            return Status.WAITING
        return Status.FINISHED if self.progress.winners else Status.PLAYING

    @property
    def is_clock_running(self) -> bool:
        if self.terms.clock is None or (turn := (progress := self.progress).turn) is None:
            return False
        return turn.seat in progress.waiting_on and not (self.seats[turn.seat].is_played_by_bot or self.pause.is_on)

    @property
    def time_left(self) -> float:
        """For this turn, when the last record was written. Only with a clock."""
        return (self.terms.clock or 0) + self.extra_time - self.used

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
        return self.seats_by_player.get(player, ())

    def name_of(self, player: str) -> str:
        """That of their first seat, or nothing without one."""
        return next((seat.name for seat in self.seats if seat.player == player), "")

    def is_in_the_game(self, player: str) -> bool:
        """Whether they have a seat that has not lost, in a running game."""
        losers = self.progress.losers
        return self.status is Status.PLAYING and any(seat not in losers for seat in self.seats_of(player))

    def can_gain(self, player: str) -> bool:
        """Whether what they do from now on can still raise their rating."""
        return self.is_at_stake(player) and self.stakes.reason_for(player) is None

    def is_at_stake(self, player: str) -> bool:
        """Whether their place is still open."""
        return self.is_in_the_game(player) and self.decided is None

    def may_export(self, player: str) -> bool:
        """Of a game that has started."""
        return self.status is Status.FINISHED or bool(self.seats_of(player)) or self.players == {player}

    def is_member(self, player: str) -> bool:
        return player == self.creator or any(seat.player == player for seat in self.seats)

    def first_owner(self, player: str) -> str:
        return self.first_owners.get(player, player)

    def later_holder(self, player: str) -> str | None:
        """Who has been given this player's seat."""
        return next((holder for holder, earlier in self.earlier_holders.items() if player in earlier), None)

    @property
    def returned_seats(self) -> tuple[int, ...]:
        owners = self.first_owners.values()
        return tuple(n for n, seat in enumerate(self.seats) if seat.player and self.first_owner(seat.player) in owners)

    def chance(self) -> Chance:
        return Chance(self.seed, self.commitment.entropy, self.counter)


def advance(
    state: TableState, entry: Entry, files: Mapping[str, bytes], player: str | None = None, facts: Sequence[Tagged] = ()
) -> TableState:
    """`files` holds, by digest, the attachments that the entry names. `player` asked for it.

    The `facts` that the entry was just made from may save evolving them again.
    """
    after = state
    for change in entry.changes:
        after = _change(after, change, files)
    position, progress = _evolved(after, entry.events, facts)
    is_same_turn = state.terms.clock is not None and state.progress.turn == progress.turn
    used = state.used + entry.spent if is_same_turn else 0.0
    records_by = state.records_by | {player: state.records_by.get(player, 0) + 1} if player else state.records_by
    own_moves = state.own_moves
    seat, has_moved_on = entry.seat, progress.prompt != state.progress.prompt
    if seat is not None and has_moved_on and seat in state.progress.waiting_on and state.seats[seat].is_persons:
        own_moves = own_moves | {seat: own_moves.get(seat, 0) + (1 if player else -1)}
    return replace(
        after,
        position=position,
        progress=progress,
        records_by=records_by,
        own_moves=own_moves,
        unaware=after.unaware - {player} if after.unaware and entry.events else after.unaware,
        seq=state.seq + 1,
        counter=entry.counter,
        used=used,
        extra_time=after.extra_time if is_same_turn else 0,
        served=entry.served,
    )


def applied(state: TableState, facts: Sequence[Tagged], files: Mapping[str, bytes]) -> TableState:
    """The changes to the table first, and then the game's events."""
    changes, events = entries.parted(facts)
    for change in changes:
        state = _change(state, change, files)
    position, progress = _evolved(state, events, facts)
    return replace(state, position=position, progress=progress)


def _evolved(state: TableState, events: Sequence[Tagged], facts: Sequence[Tagged]) -> tuple[Any, Progress]:
    game, is_under_way = state.game, state.position is not None and (state.started or state.branched is not None)
    position = state.position if is_under_way else game.initial(state.setup, len(state.seats))
    if isinstance(facts, Played) and facts.before is position:
        position = facts.after
    else:
        for event in events:
            position = game.evolve(position, event)
    return position, game.progress(position, state.seats) if state.started else _NOT_STARTED


def _change(state: TableState, change: entries.Change, files: Mapping[str, bytes]) -> TableState:
    match change:
        case entries.Opened(_, creator, seed, host):
            return replace(
                state, creator=creator, seed=seed, host=host, commitment=replace(state.commitment, hash=seed_hash(seed))
            )
        case entries.Configured(options, digests):
            attachments = {role: files[digest] for role, digest in digests.items()}
            setup = Setup(options, attachments)
            return replace(state, setup=setup, digests=digests, features=frozenset(state.game.features(setup)))
        case SeatsSet(seats):
            return _seat(state, seats)
        case entries.EntropyAdded():
            told = replace(state.commitment, entropy=(*state.commitment.entropy, change.entropy))
            return replace(state, entropy=(*state.entropy, change), commitment=told)
        case entries.PaceSet(pace):
            return replace(state, pace=pace)
        case entries.Started(no_shows):
            return _start(state, no_shows)
        case entries.StartWanted():
            return replace(state, starts_when_ready=True)
        case entries.TermsSet(terms):
            return replace(state, terms=terms)
        case entries.Paused():
            return state
        case entries.TimeGiven():
            return replace(state, pause=state.pause.after(change), extra_time=state.extra_time + change.seconds)
        case entries.PauseAsked() | entries.PauseAgreed() | entries.PauseBegun() | entries.PauseEnded():
            return replace(state, pause=state.pause.after(change))
        case entries.Hinted(seat, player):
            return _take_gain(replace(state, hinted=(*state.hinted, seat)), player, Unrated.HINT)
        case entries.Closed():
            return replace(state, is_closed=True)
        case entries.Barred(player):
            return replace(state, barred=state.barred | {player})
        case entries.Listed(player, is_listed):
            return _list(state, player, is_listed)
        case entries.MotionSet():
            return replace(state, motion=change)
        case entries.RematchOpened(table, by):
            return replace(state, rematch=Rematched(table, by))
        case entries.Exported(player):
            state = replace(state, was_saved_whole=state.was_saved_whole or len(state.players) == 1)
            return _take_gain(state, player, Unrated.EXPORT)
        case entries.SeatPassed(number, seat):
            return _pass_seat(state, number, seat)
        case entries.SeatReturned(old, new):
            return _return_seats(state, old, new)
        case entries.Weakened(seat, level):
            return replace(state, weakened=state.weakened | {seat: level})
        case entries.Restored(seed):
            return _restore(state, seed)
        case entries.Decided():
            return replace(state, decided=change)
        case entries.Branched():
            told = replace(state.commitment, inherited=change.inherited)
            return _unrate(replace(state, branched=change, commitment=told), Unrated.PLAYED_ON)
        case entries.Archived():
            return replace(state, archived=change)
        case entries.Seen():
            return replace(state, seen=change)
        case _:
            assert_never(change)


def _seat(state: TableState, seats: Seats) -> TableState:
    if state.started and _sitters(seats) != _sitters(state.seats):
        state = _unrate(state, Unrated.SEATS)
    return _with_seats(state, seats)


def _with_seats(state: TableState, seats: Seats) -> TableState:
    by_player = {
        player: tuple(number for number, seat in enumerate(seats) if seat.player == player and seat.is_persons)
        for player in _players(seats)
    }
    players = state.players.union(by_player) if state.started else state.players
    ever_seated = state.ever_seated.union(by_player)
    if state.decided is not None and not state.seats_when_decided:
        state = replace(state, seats_when_decided=state.seats)
    return replace(state, seats=seats, seats_by_player=by_player, players=players, ever_seated=ever_seated)


def _return_seats(state: TableState, old: str, new: str) -> TableState:
    holders = (*state.earlier_holders.get(old, ()), old)
    earlier = {holder: before for holder, before in state.earlier_holders.items() if holder != old}
    earlier[new] = holders[: holders.index(new)] if new in holders else holders
    stakes = state.marked_stakes.without(dict.fromkeys((old, new), Unrated.SEATS))
    if len(state.seats) == 2:  # The creator gains nothing from such a seat, and has no other rival.
        stakes = stakes.without_gain({state.creator: Unrated.SEATS})
    first_owners = state.first_owners | {new: state.first_owner(old)}
    state = replace(state, earlier_holders=earlier, first_owners=first_owners, marked_stakes=stakes)
    return _with_seats(state, tuple(replace(seat, player=new) if seat.player == old else seat for seat in state.seats))


def _pass_seat(state: TableState, number: int, seat: Seat) -> TableState:
    stakes, removed_from = state.marked_stakes.without_gain({state.creator: Unrated.SEATS}), state.removed_from
    if seat.player is not None:
        stakes = stakes.without({seat.player: Unrated.SEATS})
    elif (removed := state.seats[number].player) is not None:
        removed_from = removed_from | {number: removed}
    state = replace(state, marked_stakes=stakes, removed_from=removed_from)
    return _with_seats(state, (*state.seats[:number], seat, *state.seats[number + 1 :]))


def _start(state: TableState, no_shows: tuple[str, ...] | None) -> TableState:
    players = _players(state.seats)
    state = replace(state, started=True, players=players, no_shows=frozenset(no_shows or ()))
    if len(set(Counter(state.teams).values())) > 1:
        return _unrate(state, Unrated.UNEVEN_TEAMS)
    if len(players) < sum(seat.player is not None for seat in state.seats):
        return _unrate(state, Unrated.SHARED_SCREEN)
    return _unrate(state, Unrated.SEATS) if no_shows is None and players.intersection(state.unlisted) else state


def _list(state: TableState, player: str, is_listed: bool) -> TableState:
    others = tuple(other for other in state.unlisted if other != player)
    # Later, they could look at how their stand-in is doing, and only then make it count.
    is_in_time = is_listed and not any(seat in state.own_moves for seat in state.seats_of(player))
    no_shows = state.no_shows - {player} if is_in_time else state.no_shows
    return replace(state, unlisted=others if is_listed else (*others, player), no_shows=no_shows)


def _restore(state: TableState, seed: bytes) -> TableState:
    inherited = state.seq if state.started else state.inherited
    told = replace(state.commitment, hash=seed_hash(seed), inherited=inherited, restored=True)
    state = replace(state, seed=seed, commitment=told, unaware=state.players)
    return _unrate(state, Unrated.RESTORED) if state.started and state.game.has_secrets(state.position) else state


def _unrate(state: TableState, why: Unrated) -> TableState:
    return replace(state, marked_stakes=state.marked_stakes.for_nobody(why))


def _take_gain(state: TableState, player: str | None, why: Unrated) -> TableState:
    if player is None:
        return _unrate(state, why)
    if not state.is_in_the_game(player):  # Their place is settled, so nothing can help them any more.
        return state
    return replace(state, marked_stakes=state.marked_stakes.without_gain({player: why}))


def _players(seats: Seats) -> frozenset[str]:
    return frozenset(seat.player for seat in seats if seat.player)


def _sitters(seats: Seats) -> list[str | None]:
    return [seat.player or seat.level for seat in seats]
