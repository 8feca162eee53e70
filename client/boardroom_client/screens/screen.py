"""What a screen is, and how it leads to another."""

from typing import Protocol

import pygame

from boardroom_client.net.dialling import CannotConnect
from boardroom_client.screens.history.sources import Source
from boardroom_client.session.destinations import Destination
from boardroom_client.session.puzzle_lists import PlayedGame
from boardroom_client.session.updates import SessionUpdate
from boardroom_client.ui.controls import Ui


class Navigator(Protocol):
    def open(self, destination: Destination, *, start: bool = False) -> None:
        """With `start`, a table of one's own begins as soon as its people are there."""

    def fail(self, destination: Destination, failure: CannotConnect) -> None:
        """Goes home, says why, and offers what might help."""

    def replay(self, source: Source) -> None:
        """Over the present screen, which is still there afterwards."""

    def end_replay(self) -> None: ...

    def show(self, screen: "Screen") -> None:
        """Leaves the open table, if there is one."""

    def open_puzzles(self, game: str, after: PlayedGame | None = None) -> None:
        """A win that was missed in `after` comes first."""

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

    def on_update(self, update: SessionUpdate) -> None:
        """An update from the open table."""

    def update(self) -> None:
        """Called about 60 times a second, whether or not a frame follows."""

    def close(self) -> None:
        """The screen will not show again."""
