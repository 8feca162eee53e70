"""Works results into ratings, one at a time and in their order, and makes the leaderboards."""

import asyncio
import logging
import math
from collections.abc import Mapping, Sequence
from contextlib import suppress

import msgspec
from openskill.models import BradleyTerryFull

from boardroom_protocol.codec import encode
from boardroom_protocol.past import Leaderboard, RatingChange, Standing
from boardroom_protocol.seats import DEFAULT_LEVEL
from boardroom_server.store.database import Conflict
from boardroom_server.store.ratings import Rating, Ratings, Result
from boardroom_server.tables.listing import in_the_log
from boardroom_server.tables.outcome import Placing

log = logging.getLogger(__name__)

Yardsticks = Mapping[str, Mapping[str, float]]
"""For each game, the fixed rating of each level."""

FIRST_RATING, _FIRST_DOUBT, _BOTS_DOUBT = 1200.0, 200.0, 20.0
# Every pair of seats is compared, so the scale is the same at any table. Beta makes it Elo's: 400 points, 10 to 1.
# The default gamma hardly lets the doubt shrink, and one game would always move a rating by 50 points.
_MODEL = BradleyTerryFull(
    mu=FIRST_RATING, sigma=_FIRST_DOUBT, beta=123.0, tau=10.0, gamma=lambda _, seats, *rest: _weight(seats)
)
_PROVISIONAL_GAMES = 5
_MOST_LISTED = 100


class Rankings:
    def __init__(self, ratings: Ratings, yardsticks: Yardsticks) -> None:
        self._ratings = ratings
        self._yardsticks = yardsticks
        self._rating = asyncio.Lock()

    async def catch_up(self) -> None:
        async with self._rating:
            while True:
                number = await self._ratings.next_number()
                if (result := await self._ratings.oldest_result()) is None:
                    return
                with suppress(Conflict):
                    await self._rate(number, result)

    async def leaderboard(self, game: str, player: str, table: str | None) -> Leaderboard:
        await self.catch_up()
        ratings = await self._ratings.best(game, _MOST_LISTED)
        if all(rating.player != player for rating in ratings) and (own := await self._ratings.of(game, player)):
            ratings.append(own)
        bots = [Standing(level.capitalize(), round(mu), level=level) for level, mu in self._yardsticks[game].items()]
        standings = sorted([*bots, *map(_standing, ratings)], key=lambda standing: -standing.rating)
        packed = None if table is None else await self._ratings.changes_by(table)
        changes = msgspec.msgpack.decode(packed, type=dict[str, RatingChange]) if packed else {}
        return Leaderboard(tuple(standings), changes.get(player))

    async def _rate(self, number: int, result: Result) -> None:
        try:
            placings = msgspec.msgpack.decode(result.body, type=list[Placing])
        except (msgspec.DecodeError, TypeError) as error:  # It must not hold up the results behind it.
            log.error("Table %s: its result is damaged, and is not rated: %s", in_the_log(result.table), error)
            return await self._ratings.settle(number, result, [], encode({}))
        before = [await self._rating_of(result.game, placing) for placing in placings]
        pairs = [(old, new) for old, new in zip(before, rated(before, placings), strict=True) if old.player]
        changes = {old.player: RatingChange(round(old.mu), round(new.mu)) for old, new in pairs}
        await self._ratings.settle(number, result, [new for _, new in pairs], encode(changes))

    async def _rating_of(self, game: str, placing: Placing) -> Rating:
        if placing.player is None:
            return Rating("", self._yardsticks[game][placing.level or DEFAULT_LEVEL], _BOTS_DOUBT)
        return await self._ratings.of(game, placing.player) or Rating(placing.player, FIRST_RATING, _FIRST_DOUBT)


def rated(before: Sequence[Rating], placings: Sequence[Placing]) -> list[Rating]:
    places = [placing.place for placing in placings]
    teams = _MODEL.rate([[_MODEL.rating(each.mu, each.sigma)] for each in before], ranks=list(map(float, places)))
    winner = places.index(min(places)) if places.count(min(places)) == 1 else None
    return [
        Rating(
            old.player,
            old.mu + (new.mu - old.mu) * _weight(len(before)),
            new.sigma,
            old.games + 1,
            old.wins + (seat == winner),
            placings[seat].is_program,
        )
        for seat, (old, (new,)) in enumerate(zip(before, teams, strict=True))
    ]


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
