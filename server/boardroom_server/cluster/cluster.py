"""What a table needs to know of the other nodes. A server that has its database to itself has none."""

import time
from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

from boardroom_protocol.answers import Pointed
from boardroom_server.model.state import TableState
from boardroom_server.model.viewers import Visitor


class Report(Struct, frozen=True):
    """Who is at a table on one node. At `served`, its clock had taken `spent` since record `seq`, and ran or not."""

    visitors: tuple[Visitor, ...]
    seq: int
    served: float
    spent: float
    is_paused: bool

    def spent_by(self, served: float, state: TableState) -> float:
        """A pause would have brought a new report, so after a later record the clock has run without one."""
        if self.is_paused:
            return self.spent if self.seq >= state.seq else 0.0
        return self.spent + served - self.served if self.seq >= state.seq else served - state.served


class Member(Protocol):
    """A loaded table, as the cluster sees it."""

    id: str

    def report(self) -> Report: ...

    def take_reports(self, reports: Sequence[Report], *, is_in_charge: bool) -> None: ...

    def is_behind(self, seq: int, chat: int, private_chat: int) -> bool: ...

    async def catch_up(self, *, with_chat: bool) -> None: ...

    def drop_wish(self, player: str) -> None: ...

    def show_point(self, pointed: Pointed, hearers: Sequence[str]) -> None: ...


class Cluster:
    """This one is for a server on its own. `node` is what its leases are held under."""

    is_shared = False
    node: str | None = None

    def now(self) -> float:
        """The same on all nodes."""
        return time.time()

    @property
    def is_cut_off(self) -> bool:
        """It has lost the database, which other nodes may still have."""
        return False

    def look_again(self, table: str) -> None:
        """It may have lost its lease."""

    def announce(self, table: Member) -> None:
        """It has been loaded, paused or resumed, or its people or its chat have changed."""

    def release(self, table: Member) -> None:
        """It has left memory."""

    def drop_wish(self, table: str, player: str) -> None:
        """The creator has answered a watcher, who may be on another node."""

    def point(self, pointed: Pointed, hearers: Sequence[str]) -> None:
        """For those on other nodes. If the notice is lost, so is the mark."""

    async def is_in_use(self, table: str) -> bool:
        """On any other node."""
        return False

    async def database_identity(self) -> str:
        """It changes when the database is restored by its own tools."""
        return ""
