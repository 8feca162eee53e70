"""Why a move or a position of Cubes wins or loses: in words, and as fields to draw."""

from enum import StrEnum

from boardroom_protocol.base import Value
from boardroom_protocol.cubes.events import Field
from boardroom_protocol.words import Text


class Kind(StrEnum):
    # Mistakes.
    NOT_BLOCKED = "not_blocked"
    UNDER_WINNING_FIELD = "under_winning_field"
    ALLOWED_DOUBLE_THREAT = "allowed_double_threat"
    ALLOWED_WIN = "allowed_win"
    MISSED_WIN = "missed_win"
    # What there is to see in a position.
    MUST_BLOCK = "must_block"
    DOUBLE_THREAT = "double_threat"
    NO_SAFE_MOVE = "no_safe_move"
    CAN_WIN = "can_win"


MISTAKES = frozenset(
    (Kind.NOT_BLOCKED, Kind.UNDER_WINNING_FIELD, Kind.ALLOWED_DOUBLE_THREAT, Kind.ALLOWED_WIN, Kind.MISSED_WIN)
)


class Threat(Value, frozen=True):
    """A line of four `fields`, from one end to the other, which `seat` would complete on `gap`."""

    seat: int
    fields: tuple[Field, ...]
    gap: Field


class Cube(Value, frozen=True):
    seat: int
    field: Field


class Explanation(Value, frozen=True):
    """All that it says is proved. `cubes` are those that would follow, in order, and lead to the `threats`."""

    kind: str
    sentences: tuple[Text, ...]
    threats: tuple[Threat, ...] = ()
    cubes: tuple[Cube, ...] = ()

    @property
    def is_mistake(self) -> bool:
        return self.kind in MISTAKES
