"""When a game's outcome is settled, and what of it goes to the ratings. docs/ratings.md gives the rules."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from boardroom_protocol.base import Value
from boardroom_protocol.codec import encode
from boardroom_protocol.past import Unrated
from boardroom_server.model.entries import Change, Decided, SeatPassed
from boardroom_server.model.state import TableState
from boardroom_server.store.database import Statement
from boardroom_server.store.ratings import Result, queueing, removal_key


class Placing(Value, frozen=True):
    """Of a player, or of the bot of that level.

    A player who `is_excluded` only stands there for the others to be compared with. One with `no_gain` can only lose,
    and one with `no_gain_from_bots` gains only from people. A bot that is beaten counts as `weakened_to`, and not at
    all if it `is_unplayed`. Nor does a player who is: the game was ended without their team's say. A creator has
    `given_back` the seats of those players, and gains nothing from them. Mates have the same `team`.
    """

    place: int
    player: str | None = None
    level: str | None = None
    is_program: bool = False
    is_excluded: bool = False
    no_gain: bool = False
    no_gain_from_bots: bool = False
    weakened_to: str | None = None
    is_unplayed: bool = False
    given_back: tuple[str, ...] = ()
    team: int | None = None

    def is_rival_of(self, other: "Placing") -> bool:
        return other is not self and (self.team is None or self.team != other.team)

    def can_gain_from(self, rival: "Placing") -> bool:
        if rival.is_unplayed:
            return False
        if rival.player is None:
            return not self.no_gain_from_bots
        # Or a creator could offset a loss by outlasting those whose seats they have changed.
        return not (self.no_gain and rival.is_excluded) and rival.player not in self.given_back


def decided(before: TableState, state: TableState) -> Decided | None:
    """Only once: when the game ends, or every person has lost or taken it off their list."""
    progress = state.progress
    if state.decided is not None or not state.started:
        return None
    # A creator must not escape a loss by removing their rival, and then unrating the game against the bot.
    has_evaded = bool(state.removed_from) and state.stakes.unrated in (Unrated.TAKE_BACK, Unrated.SEATS)
    if has_evaded and before.stakes.unrated is None:
        return _given_up(before, [state.creator])
    if not (progress.winners or progress.losers or state.unlisted):
        return None
    if before.progress.finished or (before.progress.losers and not _people_left(before)):
        return None  # It was settled under a release without ratings.
    if progress.finished:
        return _outcome(state, state.game.places(state.position, state.seats))
    left = {state.seats[seat].player for seat in _people_left(state)}
    if not state.players or not left <= set(state.unlisted):
        return None
    return _given_up(state, [player for player in state.unlisted if player in left])


def results(before: TableState, state: TableState, changes: Sequence[Change], time: float) -> list[Statement]:
    """What the record with these changes gives the ratings to do."""
    found = {}
    for change in changes:
        if isinstance(change, Decided) and change.unrated is None and state.players:
            found[state.id] = list(_placings(before if change.given_up else state, change))
        elif (
            isinstance(change, SeatPassed) and (player := before.seats[change.seat].player) and before.can_gain(player)
        ):
            found[removal_key(state.id, player)] = list(_placings_at_removal(before, change.seat))
    return [queueing(Result(key, state.game.name, time, encode(placings))) for key, placings in found.items()]


def _given_up(state: TableState, players: Sequence[str]) -> Decided:
    """They lose in that order, after those who have lost already."""
    order = [*state.progress.losers, *(seat for player in players for seat in state.seats_of(player))]
    places = tuple(len(state.seats) - order.index(n) if n in order else 1 for n in range(len(state.seats)))
    return replace(_outcome(state, places), given_up=tuple(players))


def _outcome(state: TableState, places: tuple[int, ...]) -> Decided:
    stakes, placings = state.stakes, list(_placings(state, Decided(places)))
    for own in placings:
        rivals = [rival for rival in placings if own.is_rival_of(rival)]
        if own.player and own.is_unplayed and all(rival.place <= own.place for rival in rivals):
            stakes = stakes.without({own.player: Unrated.ENDED_EARLY})
        elif own.player and not any(map(own.can_gain_from, rivals)):
            why = Unrated.STAND_IN if own.no_gain_from_bots else Unrated.ENDED_EARLY
            stakes = stakes.without_gain({own.player: Unrated.SEATS if own.given_back else why})
    return Decided(places, stakes.unrated, stakes.excluded, stakes.no_gain)


def _people_left(state: TableState) -> list[int]:
    return [number for number, seat in enumerate(state.seats) if seat.player and number not in state.progress.losers]


def _placings(state: TableState, outcome: Decided) -> Iterator[Placing]:
    progress = state.progress
    for number, (seat, place) in enumerate(zip(state.seats, outcome.places, strict=True)):
        player, team = seat.player or state.removed_from.get(number), _team_of(state, number)
        if player is None:
            is_unplayed = progress.is_agreed and number not in progress.losers
            yield Placing(
                place, level=seat.level, weakened_to=state.weakened.get(number), is_unplayed=is_unplayed, team=team
            )
        elif state.first_owner(player) not in state.no_shows:
            yield Placing(
                place,
                state.first_owner(player),
                is_program=seat.outside_bot,
                is_excluded=seat.player is None or player in outcome.excluded,
                no_gain=player in outcome.no_gain,
                no_gain_from_bots=state.own_moves.get(number, 0) < 0,
                is_unplayed=bool(seat.player) and number in progress.unasked and number not in progress.losers,
                given_back=tuple(sorted(set(state.first_owners.values()))) if player == state.creator else (),
                team=team,
            )


def _placings_at_removal(state: TableState, removed: int) -> Iterator[Placing]:
    """The player has beaten all the people, and the bots that are out."""
    for number, seat in enumerate(state.seats):
        team = _team_of(state, number)
        if number == removed:
            yield Placing(1, seat.player, is_program=seat.outside_bot, team=team)
        elif (
            player := state.first_owner(seat.player or state.removed_from.get(number, ""))
        ) and player not in state.no_shows:
            yield Placing(2, player, is_excluded=True, team=team)
        elif not player and number in state.progress.losers:
            yield Placing(2, level=seat.level, weakened_to=state.weakened.get(number), team=team)


def _team_of(state: TableState, seat: int) -> int | None:
    return state.teams[seat] if state.teams else None
