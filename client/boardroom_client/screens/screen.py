"""What a screen is, and what it may ask of the app."""

from collections.abc import Callable
from typing import Protocol, TypeVar

import pygame

from boardroom_client.hosting.guest_access import GuestAccess
from boardroom_client.hosting.own_server import OwnServer
from boardroom_client.net.dialling import CannotConnect
from boardroom_client.profile.profile import Profile
from boardroom_client.screens.history.sources import Source
from boardroom_client.session.destinations import Destination
from boardroom_client.session.server_connection import SessionUpdate
from boardroom_client.session.server_finder import ServerFinder
from boardroom_client.session.server_requests import ServerRequests
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays
from boardroom_client.ui.sound import Sound
from boardroom_protocol.links import Link

T = TypeVar("T")


class Shell(Protocol):
    profile: Profile
    own_server: OwnServer
    overlays: Overlays
    ui: Ui
    table: TableSession | None
    guest_access: GuestAccess
    server_finder: ServerFinder

    def open(self, destination: Destination, *, start: bool = False) -> None:
        """With `start`, a table of one's own begins as soon as its people are there."""

    def fail(self, destination: Destination, failure: CannotConnect) -> None:
        """Goes home, says why, and offers what might help."""

    def in_background(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """`work` runs on a thread of its own, and `then` on the window's."""

    def server_requests(self, server: Link | None) -> ServerRequests:
        """For questions to that server, or to this computer's. Close them when done."""

    def replay(self, source: Source) -> None:
        """Over the present screen, which is still there afterwards."""

    def end_replay(self) -> None: ...

    def sound(self, which: Sound) -> None: ...

    def look_around(self) -> None:
        """Asks the servers again for what the home screen shows."""

    def show(self, screen: "Screen") -> None:
        """Leaves the open table, if there is one."""

    def go_home(self) -> None: ...

    def go_back(self) -> None:
        """To the lobby that the player came from, or else home."""


class Screen:
    @property
    def trouble(self) -> str | None:
        """What ails a connection of its own."""
        return None

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    def intercept(self, event: pygame.Event) -> bool:
        """Sees each event before the controls do. True keeps it from them."""
        return False

    def handle(self, event: pygame.Event) -> None:
        """An event that no control took."""

    def hear(self, news: SessionUpdate) -> None:
        """News of the open table."""

    def update(self) -> None:
        """Called about 60 times a second, whether or not a frame follows."""

    def close(self) -> None:
        """The screen will not show again."""
