"""What all tables of a server share."""

from collections.abc import Mapping
from functools import cached_property

from msgspec import Struct

from boardroom_protocol import messages
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.text import quoted
from boardroom_server.cluster.cluster import Cluster
from boardroom_server.cluster.served_time import ServedTime
from boardroom_server.games.interface import AnyGame
from boardroom_server.limits import Limits
from boardroom_server.lobby.lobby import Lobby
from boardroom_server.ratings.rater import Rater
from boardroom_server.store import Store
from boardroom_server.tables.bot_moves import BotMoves
from boardroom_server.tables.bot_throttle import BotThrottle
from boardroom_server.tables.storage_quota import StorageQuota
from boardroom_server.tables.timeouts import Timing


class Services(Struct, frozen=True, dict=True):
    store: Store
    games: Mapping[str, AnyGame]
    bots: BotMoves
    lobby: Lobby
    rater: Rater
    served_time: ServedTime
    cluster: Cluster
    limits: Limits
    timing: Timing

    @cached_property
    def storage(self) -> StorageQuota:
        return StorageQuota(self.limits)

    @cached_property
    def bots_alone(self) -> BotThrottle:
        return BotThrottle(self.limits.bots_alone_seconds_a_minute, self.storage.stored)

    @cached_property
    def timed_tables(self) -> set[str]:
        """Those in memory that have, or have had, a clock."""
        return set()

    def game(self, name: str) -> AnyGame:
        if name not in self.games:
            known = ", ".join(self.games)
            raise Refusal(Code.UNKNOWN_GAME, messages.UNKNOWN_GAME(given=quoted(name), known=known))
        return self.games[name]
