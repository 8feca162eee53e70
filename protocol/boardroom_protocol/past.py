"""What a server tells of games that have been played: replays and ratings."""

from enum import StrEnum
from typing import Any

from msgspec import field

from boardroom_protocol.base import Value

SAVED_GAME_SUFFIX = ".boardroom"
# The `player` of each seat in a game that was opened from its moves.
PASTED_PLAYER = "pasted {seat}"


class Unrated(StrEnum):
    """Why a game does not count for a player's rating, or cannot raise it."""

    TAKE_BACK = "take_back"
    HINT = "hint"
    EXPORT = "export"
    SEATS = "seats"
    SHARED_SCREEN = "shared_screen"
    PLAYED_ON = "played_on"
    RESTORED = "restored"
    GIVEN_UP = "given_up"
    ENDED_EARLY = "ended_early"
    STAND_IN = "stand_in"
    UNEVEN_TEAMS = "uneven_teams"


class Mark(Value, frozen=True):
    """From this step on, the game is at that stage."""

    step: int
    stage: str
    stage_key: str = ""
    stage_args: dict[str, Any] = field(default_factory=dict)


class Replay(Value, frozen=True):
    """A game in `steps` positions, counted from 0. The asker may see them as any of `viewers`; null is a watcher.

    `step` is the one that was asked for by its `seq`. The first `playable` steps can be played on from.
    """

    game: str
    steps: int
    step: int
    marks: tuple[Mark, ...]
    viewers: tuple[int | None, ...]
    you: tuple[int, ...]
    finished: bool
    playable: int
    may_export: bool
    has_review: bool
    summary: Any = None


class Standing(Value, frozen=True):
    """A row of a leaderboard: a `player`, or the bot of that `level`, whose rating is fixed."""

    name: str
    rating: int
    player: str | None = None
    level: str | None = None
    games: int = 0
    wins: int = 0
    provisional: bool = False
    outside_bot: bool = False


class RatingChange(Value, frozen=True):
    before: int
    after: int


class Leaderboard(Value, frozen=True):
    """The best first. `change` is what the table that was named did to the asker's rating."""

    standings: tuple[Standing, ...]
    change: RatingChange | None = None
