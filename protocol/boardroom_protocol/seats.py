"""Who sits at a table, and how fast its bots play."""

from enum import StrEnum
from typing import Literal, get_args

from boardroom_protocol.base import Value

SeatKind = Literal["me", "open", "bot:beginner", "bot:advanced", "bot:master"]
Level = Literal["beginner", "advanced", "master"]
Pace = Literal["slow", "normal", "fast", "instant"]

LEVELS: tuple[Level, ...] = get_args(Level)
DEFAULT_LEVEL: Level = "advanced"
BOT_SEATS: dict[str, SeatKind] = {"beginner": "bot:beginner", "advanced": "bot:advanced", "master": "bot:master"}
FLAGS = ("star", "disc", "peak", "cross", "diamond", "bars", "moon", "tower")


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"


class Control(StrEnum):
    OPEN = "open"
    PERSON = "person"
    ABSENT = "absent"
    BOT = "bot"


# Looking up a member of an enum is slow, and every move asks this several times.
_OF_PERSONS = frozenset((Control.PERSON.value, Control.ABSENT.value))
_PERSON, _BOT = Control.PERSON.value, Control.BOT.value


class StandIn(StrEnum):
    """Why a bot plays a person's seat for now."""

    ABSENCE = "absence"
    VOTE = "vote"
    CLOCK = "clock"


class Seat(Value, frozen=True):
    """One seat. `player` stays when a person hands the seat to a bot; `level` is that bot's.

    With `outside_bot`, the player is a program that has joined like a person.
    """

    control: str
    name: str = ""
    flag: str = ""
    player: str | None = None
    level: str | None = None
    stand_in: str | None = None
    outside_bot: bool = False

    @property
    def is_persons(self) -> bool:
        return self.control in _OF_PERSONS

    @property
    def is_attended(self) -> bool:
        """Whether a person is there to be asked."""
        return self.control == _PERSON and self.stand_in is None

    @property
    def is_played_by_bot(self) -> bool:
        return self.control == _BOT or self.stand_in is not None
