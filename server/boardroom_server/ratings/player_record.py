"""Adds one player's games up to their record."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, pairwise
from operator import attrgetter
from typing import NamedTuple

from boardroom_protocol.past import Leaderboard, RatingChange
from boardroom_protocol.player_record import PEOPLE, GameRecord, RatingPoint, Results
from boardroom_protocol.seats import LEVELS
from boardroom_server.model.listing import rating_change, read_result
from boardroom_server.ratings.rater import Rater
from boardroom_server.store.database import Database
from boardroom_server.store.played_games import played_games

MOST_POINTS = 300


class _Rated(NamedTuple):
    number: int
    time: float
    change: RatingChange


async def player_record(
    database: Database, rater: Rater, games: Iterable[str], player: str, charge: Callable[[int], None]
) -> tuple[GameRecord, ...]:
    """`charge` is told the rows that are read."""
    boards = {game: await rater.leaderboard(game, player, None) for game in games}
    counts = defaultdict[tuple[str, str], Counter[str]](Counter)
    rated = defaultdict[str, list[_Rated]](list)
    async for page in played_games(database, player):
        charge(len(page))
        for row in page:
            game, result = read_result(row.table, row.summary, player)
            if result is not None:
                counts[game, result.level][result.outcome] += 1
            if row.number is not None and (change := rating_change(row.rating_changes, player)):
                rated[game].append(_Rated(row.number, row.changed, change))
    return tuple(
        _record(
            game, board, player, rated[game], [Results(level, **counts[game, level]) for level in (*LEVELS, PEOPLE)]
        )
        for game, board in boards.items()
    )


def _record(game: str, board: Leaderboard, player: str, rated: list[_Rated], results: list[Results]) -> GameRecord:
    bots = {standing.level: standing.rating for standing in board.standings if standing.level}
    own = next((standing for standing in board.standings if standing.player == player), None)
    if own is None:
        return GameRecord(game, tuple(results), bots)
    points = thinned(_points(sorted(rated, key=attrgetter("number")), own.games))
    return GameRecord(game, tuple(results), bots, points, own.rating, own.provisional)


def _points(rated: Sequence[_Rated], games: int) -> list[RatingPoint]:
    """Of all the rated `games`, the server may have deleted the oldest."""
    if not rated:
        return []
    # A table can change after it was rated, but no game was rated later than the next.
    times = list(accumulate((each.time for each in reversed(rated)), min))[::-1]
    ratings = (rated[0].change.before, *(each.change.after for each in rated))
    dated = zip((times[0], *times), ratings, strict=True)
    return [RatingPoint(number, *point) for number, point in enumerate(dated, start=max(0, games - len(rated)))]


def thinned(points: Sequence[RatingPoint]) -> tuple[RatingPoint, ...]:
    """The two ends, and the lowest and the highest of each stretch between them."""
    if len(points) <= MOST_POINTS:
        return tuple(points)
    stretches, kept = MOST_POINTS // 2 - 1, {points[0], points[-1]}
    for begin, end in pairwise(len(points) * number // stretches for number in range(stretches + 1)):
        kept.update(pick(points[begin:end], key=attrgetter("rating")) for pick in (min, max))
    return tuple(sorted(kept, key=attrgetter("games")))
