"""What a game gives to the general screens."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import Protocol

import pygame
from msgspec.structs import replace
from pygame import Rect

from boardroom_client.profile.profile import Profile, TablePlan
from boardroom_client.screens.history.playback import Playback
from boardroom_client.screens.screen import Screen, Shell
from boardroom_client.session.server_connection import SessionUpdate
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.widgets import Button
from boardroom_protocol.answers import Snapshot
from boardroom_protocol.seats import Seat, SeatKind
from boardroom_protocol.text import game_title


class OptionsPanel(Protocol):
    """A game's own part of the set-up screen."""

    def draw(self, ui: Ui, rect: Rect) -> None: ...

    def hear(self, news: SessionUpdate) -> None: ...


class ReplayView(Protocol):
    """A game's own part of a replay. It shows its playback's frame.

    `dwell` is the seconds that this frame deserves.
    """

    dwell: float
    has_secrets: bool

    @property
    def seats_in_play(self) -> list[int]:
        """Those that have not lost, the one that is up first."""

    def show(self, follows: bool) -> None:
        """There is a new frame. If it `follows` from the last, it can be animated."""

    def draw(self, ui: Ui, room: Rect, close: Button) -> None:
        """`close` goes where a game has its menu."""

    def draw_over(self, ui: Ui) -> None:
        """What covers the replay's own bar too."""

    def handle(self, event: pygame.Event) -> None: ...

    def update(self) -> None: ...

    def close(self) -> None: ...


@dataclass(frozen=True)
class GamePlugin:
    """All that the general screens know of a game.

    On the game's card, the main button calls `play`, and `opponents` makes the button that is drawn in that rect.
    """

    name: str
    motto: str
    picture: str
    seat_counts: range
    seat_notes: tuple[str, ...]
    bots: dict[SeatKind, str]
    options: Callable[[Shell, TableSession], OptionsPanel] | None
    hosted: TablePlan
    play: Callable[[Shell], None]
    opponents: Callable[[Shell, Rect], Button]
    describe: Callable[[Snapshot], str]
    screen: Callable[[Shell, TableSession], Screen]
    stage: Callable[[Shell, Playback, bool], ReplayView]
    """The last argument asks for a review."""
    has_flags: bool = False
    drawn_events: tuple[str, ...] = ()
    """The types of the events that show a draw. The window keeps those, to check them against the seed."""
    looks_like_moves: Callable[[str], bool] = lambda text: False
    name_of: Callable[[Seat], str] = attrgetter("name")
    take_files: Callable[[Shell, Sequence[Path]], None] | None = None
    """For files that are dropped on the window."""

    def hosted_plan(self, profile: Profile) -> TablePlan:
        return profile.last_plan(self.name, hosted=True) or replace(self.hosted, pace=profile.settings.pace)

    @property
    def title(self) -> str:
        return game_title(self.name)
