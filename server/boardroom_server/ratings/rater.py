"""Works results into ratings, in their order and many to a commit, and makes the leaderboards."""

import asyncio
import logging
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from statistics import fmean

import msgspec
from msgspec.structs import replace
from openskill.models import BradleyTerryFull

from boardroom_protocol.codec import encode
from boardroom_protocol.past import Leaderboard, RatingChange, Standing
from boardroom_protocol.seats import DEFAULT_LEVEL
from boardroom_server.model.damage_log import in_the_log
from boardroom_server.ratings.outcome import Placing
from boardroom_server.store.database import Conflict
from boardroom_server.store.ratings import Entrant, Rating, Ratings, Result

log = logging.getLogger(__name__)

BotRatings = Mapping[str, Mapping[str, float]]
"""For each game, the fixed rating of each level."""

FIRST_RATING, _FIRST_DOUBT, _BOTS_DOUBT = 1200.0, 200.0, 20.0
# Every pair of seats is compared, so the scale is the same at any table. Beta makes it Elo's: 400 points, 10 to 1.
# The default gamma hardly lets the doubt shrink, and one game would always move a rating by 50 points.
_MODEL = BradleyTerryFull(
    mu=FIRST_RATING, sigma=_FIRST_DOUBT, beta=123.0, tau=10.0, gamma=lambda _, seats, *rest: _weight(seats)
)
_PROVISIONAL_GAMES = 5
_MOST_LISTED = 100
# A few milliseconds of work, after which the tables get their turn.
_RESULTS_BETWEEN_MOVES = 8


class Rater:
    def __init__(self, ratings: Ratings, bot_ratings: BotRatings) -> None:
        self._ratings = ratings
        self._bot_ratings = bot_ratings
        self._rating = asyncio.Lock()

    async def catch_up(self) -> None:
        async with self._rating:
            while True:
                number = await self._ratings.next_number()
                if not (results := await self._ratings.oldest_results()):
                    return
                with suppress(Conflict):
                    await self._rate(number, results)

    async def leaderboard(self, game: str, player: str, table: str | None) -> Leaderboard:
        await self.catch_up()
        ratings = await self._ratings.best(game, _MOST_LISTED)
        if all(rating.player != player for rating in ratings) and (own := await self._ratings.of(game, player)):
            ratings.append(own)
        bots = [Standing(level.capitalize(), round(mu), level=level) for level, mu in self._bot_ratings[game].items()]
        standings = sorted([*bots, *map(_standing, ratings)], key=lambda standing: -standing.rating)
        packed = None if table is None else await self._ratings.changes_by(table, player)
        changes = msgspec.msgpack.decode(packed, type=dict[str, RatingChange]) if packed else {}
        return Leaderboard(tuple(standings), changes.get(player))

    async def _rate(self, number: int, results: Sequence[Result]) -> None:
        """Each result starts from what those before it have led to, just as if they were rated one by one."""
        placings = [_placings_in(result) for result in results]
        players = defaultdict[str, set[str]](set)
        for result, seats in zip(results, placings, strict=True):
            players[result.game].update(seat.player for seat in seats if seat.player)
        ratings = {game: await self._ratings_of(game, wanted) for game, wanted in players.items()}
        changes, changed = dict[str, bytes](), dict[Entrant, Rating]()
        for result, seats in zip(results, placings, strict=True):
            now = ratings[result.game]
            try:
                after = rated(seats, now, self._bot_ratings[result.game]) if seats else []
            except (LookupError, ValueError, ArithmeticError) as error:
                _report_damage(result, error)
                after = []
            changes[result.table] = encode(
                {new.player: RatingChange(round(now[new.player].mu), round(new.mu)) for new in after}
            )
            for new in after:
                now[new.player] = changed[result.game, new.player] = new
            if len(changes) % _RESULTS_BETWEEN_MOVES == 0:
                await asyncio.sleep(0)
        await self._ratings.settle(number, changes, changed)

    async def _ratings_of(self, game: str, players: set[str]) -> dict[str, Rating]:
        stored = await self._ratings.of_all(game, players) if players else []
        first = {player: Rating(player, FIRST_RATING, _FIRST_DOUBT) for player in players}
        return first | {rating.player: rating for rating in stored}


def _placings_in(result: Result) -> list[Placing]:
    try:
        return msgspec.msgpack.decode(result.body, type=list[Placing])
    except (msgspec.DecodeError, TypeError) as error:
        _report_damage(result, error)
        return []


def _report_damage(result: Result, error: Exception) -> None:
    """It must not hold up the other results."""
    log.error("Table %s: its result is damaged, and is not rated: %s", in_the_log(result.table), error)


def rated(placings: Sequence[Placing], before: Mapping[str, Rating], bots: Mapping[str, float]) -> list[Rating]:
    """The ratings that change. Each player is worked out apart, since not every pair of seats counts for both."""
    after = []
    for own in placings:
        if own.player is None or own.is_excluded:
            continue
        old, others = before[own.player], [other for other in placings if own.is_rival_of(other)]
        # Each seat plays with the mean strength of its team, so a strong mate makes a win worth less.
        lift = partial(_lift_by_team, placings=placings, players=before, bots=bots)
        rivals = [
            (rating, each.place)
            for each in others
            if (rating := _as_rival(each, own, lift(each) - lift(own), before, bots))
        ]
        if not rivals:
            continue
        table = [(old, own.place), *rivals]
        teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating, _ in table]
        (new,), *_ = _MODEL.rate(teams, ranks=[float(place) for _, place in table])
        if new.mu < old.mu or not own.no_gain:
            mu, has_won = (
                old.mu + (new.mu - old.mu) * _weight(len(table)),
                all(own.place < place for _, place in rivals),
            )
            after.append(
                Rating(
                    old.player,
                    mu,
                    new.sigma,
                    old.games + 1,
                    old.wins + (has_won and len(rivals) == len(others)),
                    own.is_program,
                )
            )
    return after


def _as_rival(
    rival: Placing, own: Placing, lift: float, players: Mapping[str, Rating], bots: Mapping[str, float]
) -> Rating | None:
    """Stronger by `lift`. None if that pair of seats does not count."""
    if own.is_unplayed and own.place >= rival.place:
        return None
    level = rival.level or DEFAULT_LEVEL
    level = level if rival.place < own.place else rival.weakened_to or level
    rating = Rating("", bots[level], _BOTS_DOUBT) if rival.player is None else players[rival.player]
    rating = replace(rating, mu=rating.mu + lift)
    would_gain = own.place < rival.place or (own.place == rival.place and players[own.player or ""].mu <= rating.mu)
    return None if would_gain and not own.can_gain_from(rival) else rating


def _lift_by_team(
    seat: Placing, placings: Sequence[Placing], players: Mapping[str, Rating], bots: Mapping[str, float]
) -> float:
    """How far the mean of its team is above its own rating."""

    def mu(each: Placing) -> float:
        return bots[each.level or DEFAULT_LEVEL] if each.player is None else players[each.player].mu

    return fmean(mu(each) for each in placings if not seat.is_rival_of(each)) - mu(seat)


def _weight(seats: int) -> float:
    """Of one pair. One bad opening loses to five rivals at once, so those are not five games' worth."""
    return 1 / math.sqrt(seats - 1)


def _standing(rating: Rating) -> Standing:
    return Standing(
        rating.name,
        round(rating.mu),
        rating.player,
        games=rating.games,
        wins=rating.wins,
        provisional=rating.games < _PROVISIONAL_GAMES,
        outside_bot=bool(rating.is_program),
    )
