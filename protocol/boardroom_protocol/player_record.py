"""One's record on a server: the rating over time, and the wins by game and level."""

from boardroom_protocol.base import Value

# In place of a bot's level, when a person or their program was among the rivals.
PEOPLE = "people"


class RatingPoint(Value, frozen=True):
    """The rating after so many rated `games`, at a Unix `time`."""

    games: int
    time: float
    rating: int


class Results(Value, frozen=True):
    """Of the games against that `level`. Those that did not count for the player's rating are only `uncounted`."""

    level: str
    won: int = 0
    drawn: int = 0
    lost: int = 0
    uncounted: int = 0


class GameRecord(Value, frozen=True):
    """`ratings` begin with the one before the first game. A long history is thinned, and keeps its highs and lows.

    `rating` is the present one, and `bots` has the fixed rating of each level.
    """

    game: str
    results: tuple[Results, ...]
    bots: dict[str, int]
    ratings: tuple[RatingPoint, ...] = ()
    rating: int | None = None
    provisional: bool = False
