"""A table as the screens know it. Nothing here waits: requests go to the network thread, and news comes back."""

import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import get_args

import msgspec

from boardroom_client.games.conquest.model.dice_recorder import DiceRecorder
from boardroom_client.hosting.guest_access import GuestAccess
from boardroom_client.hosting.own_server import OwnServer
from boardroom_client.net.connection import Online, new_id
from boardroom_client.net.network_thread import NetworkThread
from boardroom_client.profile.profile import Profile, TablePlan
from boardroom_client.session.chat_state import ChatState
from boardroom_client.session.destinations import Destination, OwnTable
from boardroom_client.session.missed_moves import MissedMoves
from boardroom_client.session.server_connection import Answered, Attachment, EntropyAdded, Past, SessionUpdate
from boardroom_client.session.stay import Stay
from boardroom_protocol.answers import Chat, Presence, Snapshot
from boardroom_protocol.base import Tagged
from boardroom_protocol.links import ID_PATTERN, Link
from boardroom_protocol.requests import Act, TableRequest
from boardroom_protocol.seats import BOT_SEATS, Control, Pace, Seat, SeatKind, Status


class TableSession(Stay):
    def __init__(
        self,
        destination: Destination,
        network: NetworkThread,
        profile: Profile,
        own_server: OwnServer,
        guest_access: GuestAccess,
        *,
        start: bool,
        drawn_events: Mapping[str, tuple[str, ...]],
    ) -> None:
        """`drawn_events` has, for each game of chance, the types of the events that show a draw."""
        super().__init__(destination, network, profile, own_server, start=start)
        self.starts_by_itself = start
        self.link_was_copied = self.has_gone_back = self.has_just_lost_its_rating = False
        self.company = ChatState()
        self.dice_recorder: DiceRecorder | None = None
        self.gap = MissedMoves()
        self._profile, self._drawn_events, self._is_back = profile, drawn_events, True
        self.heard_at = 0.0
        """When the snapshot came, from which its seconds count."""
        self._guest_access = guest_access
        self._unanswered = self._acknowledged = 0
        self._snapshot: Snapshot | None = None
        self._files: dict[str, bytes] = {}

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
    def is_creator(self) -> bool:
        return self.snapshot.creator == self.player

    @property
    def is_member(self) -> bool:
        return self.is_creator or any(seat.player == self.player for seat in self.snapshot.seats)

    @property
    def is_rated(self) -> bool:
        """Whether the player's rating is still at stake."""
        snapshot = self.snapshot
        return (
            bool(snapshot.you) and snapshot.status == Status.PLAYING and (snapshot.loss_counts or not snapshot.unrated)
        )

    @property
    def can_gain(self) -> bool:
        """Whether the game can still raise it."""
        return self.is_rated and self.snapshot.unrated is None

    @property
    def has_company(self) -> bool:
        return any(seat.player not in (None, self.player) for seat in self.snapshot.seats)

    @property
    def has_guests(self) -> bool:
        """Whether other people have a seat in a game that is not over."""
        return self._snapshot is not None and self._snapshot.status != Status.FINISHED and self.has_company

    @property
    def is_hosted_here(self) -> bool:
        return self.server is None

    @property
    def is_shared(self) -> bool:
        return self._visit.is_shared

    @property
    def waits_without_us(self) -> bool:
        """Whether a table that has not started keeps the player's seat while they are elsewhere."""
        return self.is_shared and self.snapshot.terms.is_long and self.is_member

    @property
    def is_up(self) -> bool:
        """Whether the game waits for the person at this screen, and not for a bot in their place."""
        snapshot = self.snapshot
        return any(seat in snapshot.waiting_on and not snapshot.seats[seat].stand_in for seat in snapshot.you)

    @property
    def place(self) -> Destination:
        """How this window gets here again."""
        return self.beside(self.snapshot.table)

    def beside(self, table: str) -> Destination:
        """Another table on the same server."""
        lobby = self.lobby_link
        return OwnTable(table, self.is_shared) if lobby is None else replace(lobby, table=table)

    @property
    def link(self) -> Link | None:
        """What a friend would paste; None while no friend could get in."""
        start = self.public_link
        if self.is_hosted_here:
            way = self._guest_access.chosen if self.is_shared else None
            start = way.link if way else None
        server = self.welcome.server if self.welcome else None
        return start and replace(start, table=self.snapshot.table, server=server)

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
            terms=msgspec.structs.replace(snapshot.terms, public=False),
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
        if not any_time:
            self.gap.close()
        self.request(Act, msgspec.to_builtins(intent), seat, None if any_time else self.snapshot.prompt)

    def fetch_history(self, before: int | None, seat: int | None = None) -> None:
        self._network.call(partial(self._visit.fetch_history, before, seat))

    def fetch_choices(self, option: str, offset: int) -> None:
        self._network.call(partial(self._visit.fetch_choices, self.snapshot.game, option, offset))

    def let_guests_in(self) -> None:
        self._network.call(self._visit.let_guests_in)

    def leave(self) -> Future[None]:
        is_kept = self._snapshot is not None and self._snapshot.status == Status.WAITING and self.waits_without_us
        return self._network.run(self._visit.leave(says_so=not is_kept))

    def _follow(self, news: SessionUpdate) -> None:
        super()._follow(news)
        match news:
            case Snapshot():
                if self._snapshot is not None:
                    self.has_gone_back |= news.seq < self._snapshot.seq
                    has_changed = (news.unrated, news.loss_counts) != (
                        self._snapshot.unrated,
                        self._snapshot.loss_counts,
                    )
                    self.has_just_lost_its_rating = self.is_rated and has_changed and news.status == Status.PLAYING
                    self.company.note_changes(self._snapshot, news)
                self._look_back(news)
                self._snapshot, self.heard_at = news, time.monotonic()
            case Online():
                self._is_back = True
            case Past(page, is_latest=True):
                self.gap.measure(page)
            case EntropyAdded(entropy) if self.dice_recorder is not None:
                self.dice_recorder.note_own_bytes(entropy)
            case Chat() | Presence():
                self.company.hear(news)
            case Attachment(digest, data):
                self._files[digest] = data
            case Answered(_, seq):
                self._unanswered -= 1
                self._acknowledged = max(self._acknowledged, seq or 0)

    def _look_back(self, news: Snapshot) -> None:
        """Notes what the dice are checked against later, and what a break has hidden."""
        if (
            self.dice_recorder is None
            and (drawn := self._drawn_events.get(news.game))
            and ID_PATTERN.fullmatch(news.table)
        ):
            self.dice_recorder = DiceRecorder(self._profile.folder / "dice", news.table, drawn, self._profile.writer)
        if self.dice_recorder is not None:
            self.dice_recorder.see(news, is_first=self._is_back)
        if self._is_back and news.status == Status.PLAYING:
            saved = next((saved.seq for saved in self._profile.tables if saved.table == news.table), 0)
            if last_seen := self._snapshot.seq if self._snapshot else saved:
                self.gap.open(last_seen, news.seq)
        self._is_back = False
