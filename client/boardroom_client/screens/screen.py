"""What a screen is, and what it may ask of the app."""

from collections.abc import Callable
from typing import Protocol, TypeVar

import pygame

from boardroom_client.destinations import Destination
from boardroom_client.dialling import CannotConnect
from boardroom_client.doorway import Doorway
from boardroom_client.errands import Errands
from boardroom_client.lookout import Lookout
from boardroom_client.own_server import OwnServer
from boardroom_client.profile import Profile
from boardroom_client.screens.past.sources import Source
from boardroom_client.table import Table
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays
from boardroom_client.ui.sound import Sound
from boardroom_client.visit import News
from boardroom_protocol.links import Link

T = TypeVar("T")


class Shell(Protocol):
    profile: Profile
    own_server: OwnServer
    overlays: Overlays
    ui: Ui
    table: Table | None
    doorway: Doorway
    lookout: Lookout

    def open(self, destination: Destination, *, start: bool = False) -> None:
        """With `start`, a table of one's own begins as soon as its people are there."""

    def fail(self, destination: Destination, failure: CannotConnect) -> None:
        """Goes home, says why, and offers what might help."""

    def in_background(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """`work` runs on a thread of its own, and `then` on the window's."""

    def errands(self, server: Link | None) -> Errands:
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

    def hear(self, news: News) -> None:
        """News of the open table."""

    def update(self) -> None:
        """Called about 60 times a second, whether or not a frame follows."""

    def close(self) -> None:
        """The screen will not show again."""
