"""A table as the screens know it. Nothing here waits: requests go to the network thread, and news comes back."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import get_args

import msgspec

from boardroom_client.connection import Online, Trouble, new_id
from boardroom_client.network import Network
from boardroom_client.own_server import OwnServer
from boardroom_client.profile import Profile, TablePlan
from boardroom_client.visit import Answered, Attachment, Destination, News, NewTable, OwnTable, Visit, remote_server
from boardroom_protocol.answers import Snapshot, Welcome
from boardroom_protocol.base import Tagged
from boardroom_protocol.links import Link
from boardroom_protocol.requests import Act, TableRequest
from boardroom_protocol.seats import BOT_SEATS, Control, Pace, Seat, SeatKind, Status


class Table:
    def __init__(self, destination: Destination, network: Network, profile: Profile, own_server: OwnServer) -> None:
        self.destination = destination
        self.server = remote_server(destination)
        self.trouble: str | None = None
        self.link_was_copied = isinstance(destination, OwnTable) and destination.shared
        self.guest_address: str | None = None
        """The address of this computer that goes into the link."""
        self._network = network
        self._own_server = own_server
        self._unanswered = self._acknowledged = 0
        self._news: deque[News] = deque()
        self._welcome: Welcome | None = None
        self._snapshot: Snapshot | None = None
        self._files: dict[str, bytes] = {}
        self._visit = Visit(destination, profile, own_server, self._news.append)
        network.call(self._visit.begin)

    @property
    def has_arrived(self) -> bool:
        return self._snapshot is not None and self._files.keys() >= set(self._snapshot.attachments.values())

    @property
    def is_settled(self) -> bool:
        """Whether every request has its answer, and the snapshot shows the moves that were accepted."""
        return not self._unanswered and self._snapshot is not None and self._snapshot.seq >= self._acknowledged

    @property
    def snapshot(self) -> Snapshot:
        assert self._snapshot is not None
        return self._snapshot

    @property
    def player(self) -> str | None:
        return self._welcome.player if self._welcome else None

    @property
    def is_creator(self) -> bool:
        return self.snapshot.creator == self.player

    @property
    def is_member(self) -> bool:
        return self.is_creator or any(seat.player == self.player for seat in self.snapshot.seats)

    @property
    def has_guests(self) -> bool:
        """Whether other people have a seat in a game that is not over."""
        if self._snapshot is None or self._snapshot.status == Status.FINISHED:
            return False
        return any(seat.is_persons and seat.player != self.player for seat in self._snapshot.seats)

    @property
    def is_hosted_here(self) -> bool:
        return self.server is None

    @property
    def is_shared(self) -> bool:
        return self._visit.is_shared

    @property
    def skips_set_up(self) -> bool:
        return isinstance(self.destination, NewTable) and self.destination.start

    @property
    def link(self) -> Link | None:
        """What a friend would paste; None while no friend could get in."""
        server = self._welcome.server if self._welcome else None
        if self.server is not None:
            return replace(self.server, table=self.snapshot.table, server=server)
        port = self._own_server.port_for_guests
        if not self.is_shared or port is None or self.guest_address is None:
            return None
        return Link(self.guest_address, port, self.snapshot.table, server)

    @property
    def plan(self) -> TablePlan:
        """What it would take to set the same table again."""
        snapshot = self.snapshot
        own = [seat.name for seat in snapshot.seats if seat.player == self.player]
        return TablePlan(
            seats=tuple(map(self.kind_of, snapshot.seats)),
            options=snapshot.options,
            names=tuple(own[1:]),
            pace=next((pace for pace in get_args(Pace) if pace == snapshot.pace), "normal"),
        )

    def kind_of(self, seat: Seat) -> SeatKind:
        """A guest's seat is an open one that has been taken."""
        if seat.player == self.player:
            return "me"
        is_bots = seat.control == Control.BOT and seat.player is None
        return BOT_SEATS.get(seat.level or "", "bot:advanced") if is_bots else "open"

    def attachment(self, role: str) -> bytes:
        return self._files.get(self.snapshot.attachments.get(role, ""), b"")

    def request(self, kind: Callable[..., TableRequest], *fields: object) -> None:
        self._unanswered += 1
        self._network.call(partial(self._visit.send, kind(new_id(), self.snapshot.table, *fields)))

    def act(self, intent: Tagged, seat: int | None, *, any_time: bool = False) -> None:
        """An intent for `any_time` names no prompt, so that it cannot be overtaken by a bot's move."""
        self.request(Act, msgspec.to_builtins(intent), seat, None if any_time else self.snapshot.prompt)

    def fetch_history(self, before: int) -> None:
        self._network.call(partial(self._visit.fetch_history, before))

    def let_guests_in(self) -> None:
        self._network.call(self._visit.let_guests_in)

    def leave(self) -> Future[None]:
        return self._network.run(self._visit.leave())

    def news(self) -> Iterator[News]:
        """What has come in so far. The table is up to date with each item as it is yielded."""
        for _ in range(len(self._news)):
            match news := self._news.popleft():
                case Online(welcome):
                    self._welcome = welcome
                    if self.is_hosted_here and self.guest_address is None:
                        self.guest_address = next(iter(self._own_server.guest_addresses()), None)
                case Trouble(message):
                    self.trouble = message
                case Snapshot():
                    self._snapshot, self.trouble = news, None
                case Attachment(digest, data):
                    self._files[digest] = data
                case Answered(_, seq):
                    self._unanswered -= 1
                    self._acknowledged = max(self._acknowledged, seq or 0)
            yield news
