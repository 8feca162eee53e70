"""A table as the screens know it. Nothing here waits: requests go to the network thread, and updates come back."""

import asyncio
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Protocol, get_args

import msgspec

from boardroom_client.hosting.guest_access import GuestAccess
from boardroom_client.net.connection import Online, Trouble, new_id
from boardroom_client.profile.profile import TablePlan
from boardroom_client.session.chat_state import ChatState
from boardroom_client.session.connector import Connector
from boardroom_client.session.destinations import Destination, OwnTable, remote_server
from boardroom_client.session.missed_moves import MissedMoves
from boardroom_client.session.table_loader import TableLoader
from boardroom_client.session.updates import Answered, Attachment, EntropyAdded, HistoryFetched, SessionUpdate
from boardroom_protocol.answers import (
    Attendee,
    Chat,
    JoinAsked,
    Lobby,
    MoveCode,
    Ok,
    Pointed,
    Presence,
    PrivateChat,
    Snapshot,
    Welcome,
)
from boardroom_protocol.base import Tagged
from boardroom_protocol.links import ID_PATTERN, BadLink, Link, parse_link
from boardroom_protocol.refusals import Refusal
from boardroom_protocol.requests import Act, Request, TableRequest
from boardroom_protocol.seats import BOT_SEATS, Control, Pace, Seat, SeatKind, Status


class Recorder(Protocol):
    """Keeps what a game of chance has shown, to check it against the seed at the end."""

    def see(self, snapshot: Snapshot, *, is_first: bool) -> None: ...

    def note_own_bytes(self, entropy: str) -> None: ...


class TableSession:
    """A lobby is a session without a table: it gets no snapshot."""

    def __init__(
        self,
        destination: Destination,
        connector: Connector,
        guest_access: GuestAccess,
        *,
        start: bool = False,
        make_recorder: Callable[[Snapshot], Recorder | None] = lambda _: None,
    ) -> None:
        self.destination, self.server = destination, remote_server(destination)
        self.connector, self.guest_access = connector, guest_access
        self.trouble: str | None = None
        self.welcome: Welcome | None = None
        self.starts_by_itself = start
        self.link_was_copied = self.has_gone_back = self.has_just_lost_its_rating = False
        self.chat_state = ChatState()
        self.asking_to_join: tuple[Attendee, ...] = ()
        self.move_code: MoveCode | None = None
        self.is_just_watching = False
        """Whether the player has said that none of the seats is theirs."""
        self.recorder: Recorder | None = None
        self.missed_moves = MissedMoves()
        self._make_recorder, self._is_back = make_recorder, True
        self.received_at = 0.0
        """When the snapshot came, from which its seconds count."""
        self._unanswered = self._acknowledged = 0
        self._snapshot: Snapshot | None = None
        self._files: dict[str, bytes] = {}
        self._network, self._loader = connector.network, TableLoader(destination, connector, start=start)
        self._network.call(self._loader.begin)

    @property
    def player(self) -> str | None:
        return self.welcome.player if self.welcome else None

    @property
    def lobby_link(self) -> Link | None:
        """The way back to this server. None for this computer's own."""
        server = self.welcome.server if self.welcome else None
        return self.server and replace(self.server, table=None, server=server or self.server.server)

    @property
    def public_link(self) -> Link | None:
        """What a friend should use for this server: its public address if it has one."""
        if self.welcome and self.welcome.address:
            with suppress(BadLink):
                public = replace(parse_link(self.welcome.address), table=None, server=self.welcome.server)
                if public.secure or not (self.server and self.server.secure):
                    return public
        return self.lobby_link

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
        return self.snapshot.offers.can_lose

    @property
    def can_gain(self) -> bool:
        """Whether the game can still raise it."""
        return self.snapshot.offers.can_gain

    @property
    def has_other_players(self) -> bool:
        return any(seat.player not in (None, self.player) for seat in self.snapshot.seats)

    @property
    def has_guests(self) -> bool:
        """Whether other people have a seat in a game that is not over."""
        return self._snapshot is not None and self._snapshot.status != Status.FINISHED and self.has_other_players

    @property
    def is_hosted_here(self) -> bool:
        return self.server is None

    @property
    def is_shared(self) -> bool:
        return self._loader.is_shared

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
    def return_destination(self) -> Destination:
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
            address = self.guest_access.chosen if self.is_shared else None
            start = address.link if address else None
        server = self.welcome.server if self.welcome else None
        return start and replace(start, table=self.snapshot.table, server=server)

    @property
    def plan(self) -> TablePlan:
        """What it would take to set the same table again."""
        snapshot = self.snapshot
        own = [seat.name for seat in snapshot.seats if seat.player == self.player]
        return TablePlan(
            seats=tuple(map(self.kind_of, snapshot.seats)),
            # The next table draws its own.
            options={name: value for name, value in snapshot.options.items() if not name.endswith("_seed")},
            names=tuple(own[1:]),
            pace=next((pace for pace in get_args(Pace) if pace == snapshot.pace), "normal"),
            # Format 1 of the settings has no place for `private_messages`, and leaves a default out.
            terms=msgspec.structs.replace(snapshot.terms, public=False, private_messages=True),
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
        self.send(kind(new_id(), self.snapshot.table, *fields))

    def send(self, request: Request) -> None:
        def answered(answer: asyncio.Future[Ok]) -> None:
            if isinstance(error := answer.exception(), Refusal):
                self._loader.updates.append(Answered(error))
            else:
                ok = answer.result()
                self._loader.updates.append(Answered(None, ok.seq, ok.table, ok.hint, ok.move, ok.hint_text))

        self._unanswered += 1
        self._network.call(lambda: self._loader.connection.request(request).add_done_callback(answered))

    def ask(self, request: Request, then: Callable[[Ok | None], object]) -> None:
        """For a question that changes nothing. `then` runs on the window's thread, with None after a refusal."""

        def answered(answer: asyncio.Future[Ok]) -> None:
            has_failed = answer.cancelled() or answer.exception() is not None
            self._network.for_window.append(partial(then, None if has_failed else answer.result()))

        self._network.call(lambda: self._loader.connection.request(request).add_done_callback(answered))

    def act(self, intent: Tagged, seat: int | None, *, any_time: bool = False) -> None:
        """An intent for `any_time` names no prompt, so that it cannot be overtaken by a bot's move."""
        if not any_time:
            self.missed_moves.close()
        self.request(Act, msgspec.to_builtins(intent), seat, None if any_time else self.snapshot.prompt)

    def fetch_history(self, before: int | None, seat: int | None = None) -> None:
        self._network.call(partial(self._loader.fetch_history, before, seat))

    def fetch_choices(self, option: str, offset: int) -> None:
        self._network.call(partial(self._loader.fetch_choices, self.snapshot.game, option, offset))

    def let_guests_in(self) -> None:
        self._network.call(self._loader.let_guests_in)

    def leave(self) -> Future[None]:
        is_kept = self._snapshot is not None and self._snapshot.status == Status.WAITING and self.waits_without_us
        return self._network.run(self._loader.leave(says_so=not is_kept))

    def updates(self) -> Iterator[SessionUpdate]:
        """What has come in so far. The session is up to date with each item as it is yielded."""
        for _ in range(len(self._loader.updates)):
            update = self._loader.updates.popleft()
            self._follow(update)
            yield update

    def _follow(self, update: SessionUpdate) -> None:
        match update:
            case Snapshot():
                self.trouble = None
                self.starts_by_itself |= update.starts_when_ready
                if self._snapshot is not None:
                    self.has_gone_back |= update.seq < self._snapshot.seq
                    has_changed = (update.unrated, update.loss_counts) != (
                        self._snapshot.unrated,
                        self._snapshot.loss_counts,
                    )
                    self.has_just_lost_its_rating = self.is_rated and has_changed and update.status == Status.PLAYING
                    self.chat_state.note_changes(self._snapshot, update)
                self._record_and_find_missed(update)
                self._snapshot, self.received_at = update, time.monotonic()
            case Online(welcome):
                self.welcome, self._is_back, self.asking_to_join = welcome, True, ()
            case JoinAsked(people=people):
                self.asking_to_join = people
            case Trouble(message):
                self.trouble = message
            case Lobby():
                self.trouble = None
            case HistoryFetched(page, is_latest=True):
                self.missed_moves.measure(page)
            case EntropyAdded(entropy) if self.recorder is not None:
                self.recorder.note_own_bytes(entropy)
            case Chat() | PrivateChat() | Pointed() | Presence():
                self.chat_state.on_update(update)
            case Attachment(digest, data):
                self._files[digest] = data
            case Answered(_, seq):
                self._unanswered -= 1
                self.move_code = update.move or self.move_code
                self._acknowledged = max(self._acknowledged, seq or 0)

    def _record_and_find_missed(self, update: Snapshot) -> None:
        """Notes what the draws are checked against later, and what a break has hidden."""
        if self.recorder is None and ID_PATTERN.fullmatch(update.table):
            self.recorder = self._make_recorder(update)
        if self.recorder is not None:
            self.recorder.see(update, is_first=self._is_back)
        if self._is_back and update.status == Status.PLAYING:
            saved = next((saved.seq for saved in self.connector.profile.tables if saved.table == update.table), 0)
            if last_seen := self._snapshot.seq if self._snapshot else saved:
                self.missed_moves.open(last_seen, update.seq)
        self._is_back = False
