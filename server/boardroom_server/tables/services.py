"""What all tables of a server share."""

from collections.abc import Mapping
from functools import cached_property

from msgspec import Struct

from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.text import quoted
from boardroom_server.games.interface import AnyGame
from boardroom_server.limits import Limits
from boardroom_server.store import Store
from boardroom_server.tables.bot_desk import BotDesk
from boardroom_server.tables.bot_throttle import BotThrottle
from boardroom_server.tables.cluster import Cluster
from boardroom_server.tables.duties import Timing
from boardroom_server.tables.lobby import Lobby
from boardroom_server.tables.rankings import Rankings
from boardroom_server.tables.storage_quota import StorageQuota
from boardroom_server.tables.uptime import Uptime


class Services(Struct, frozen=True, dict=True):
    store: Store
    games: Mapping[str, AnyGame]
    bots: BotDesk
    lobby: Lobby
    rankings: Rankings
    uptime: Uptime
    cluster: Cluster
    limits: Limits
    timing: Timing

    @cached_property
    def storage(self) -> StorageQuota:
        return StorageQuota(self.limits)

    @cached_property
    def bots_alone(self) -> BotThrottle:
        return BotThrottle(self.limits.bots_alone_seconds_a_minute, self.storage.stored)

    def game(self, name: str) -> AnyGame:
        if name not in self.games:
            known = ", ".join(self.games)
            raise Refusal(Code.UNKNOWN_GAME, f"This server has no game {quoted(name)}. It has: {known}.")
        return self.games[name]
