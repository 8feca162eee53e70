"""The terms of a table: who may find it, and what happens when a player is slow or gone."""

from boardroom_protocol.base import Value

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60


class Terms(Value, frozen=True):
    """In seconds: `clock` is the time for a turn, and `grace` that until a bot plays for someone absent."""

    public: bool = False
    hints: bool = False
    clock: int | None = None
    grace: int | None = MINUTE
    private_messages: bool = True

    @property
    def is_long(self) -> bool:
        """Whether the players come and go between their turns, rather than sit together."""
        return self.clock is not None and self.clock >= HOUR
