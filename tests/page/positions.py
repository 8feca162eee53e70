"""A chosen position in which a classic turn opens."""

from boardroom_protocol.conquest import events
from tests.support.fixed_position import FixedPosition


class TurnOpens(FixedPosition):
    """Seat 0 has three armies to place, and then attacks."""

    def begin(self, state, seats, chance):
        return [*super().begin(state, seats, chance), events.Reinforced(0, 3)]
