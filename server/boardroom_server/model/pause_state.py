"""A table's pause and gifts of time, as its records have left them."""

from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from boardroom_server.model import entries


class PauseState(Struct, frozen=True):
    """`agreed` begins with the player who asked, from `seat`. The wish lapses or the pause ends at `until`.

    `asked` and `given` hold a seat once for each pause and each gift that counts against it.
    """

    agreed: tuple[str, ...] = ()
    seat: int = 0
    is_on: bool = False
    until: float = 0.0
    asked: tuple[int, ...] = ()
    given: tuple[int, ...] = ()

    def after(self, change: entries.PauseChange) -> "PauseState":
        match change:
            case entries.PauseAsked(player, seat, until):
                return replace(self, agreed=(player,), seat=seat, until=until, asked=(*self.asked, seat))
            case entries.PauseAgreed(player):
                return replace(self, agreed=(*self.agreed, player))
            case entries.PauseBegun(until, is_free):
                return replace(self, is_on=True, until=until, asked=self.asked[:-1] if is_free else self.asked)
            case entries.PauseEnded():
                return replace(self, agreed=(), is_on=False)
            case entries.TimeGiven(_, seat, _, is_free):
                return self if is_free else replace(self, given=(*self.given, seat))
            case _:
                assert_never(change)
