"""What a game can do to each player's rating. docs/ratings.md gives the rules."""

from collections.abc import Mapping

from msgspec import field
from msgspec.structs import replace

from boardroom_protocol.base import Value


class Stakes(Value, frozen=True):
    """Each value is the first reason, an `Unrated`.

    With `unrated` the game counts for nobody. It does not count for the players in `excluded`, and those in `no_gain`
    can only lose by it.
    """

    unrated: str | None = None
    excluded: dict[str, str] = field(default_factory=dict)
    no_gain: dict[str, str] = field(default_factory=dict)

    def reason_for(self, player: str | None) -> str | None:
        return self.unrated or self.excluded.get(player or "") or self.no_gain.get(player or "")

    def only_loss_counts_for(self, player: str | None) -> bool:
        return player in self.no_gain and player not in self.excluded and self.unrated is None

    def for_nobody(self, why: str) -> "Stakes":
        return replace(self, unrated=self.unrated or why)

    def without(self, players: Mapping[str, str]) -> "Stakes":
        return replace(self, excluded={**players, **self.excluded})

    def without_gain(self, players: Mapping[str, str]) -> "Stakes":
        return replace(self, no_gain={**players, **self.no_gain})
