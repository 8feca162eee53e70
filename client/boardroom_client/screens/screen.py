"""What a screen is, and what it may ask of the app."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import Protocol, TypeVar

import pygame
from msgspec.structs import replace
from pygame import Rect

from boardroom_client.destinations import Destination
from boardroom_client.dialling import CannotConnect
from boardroom_client.doorway import Doorway
from boardroom_client.errands import Errands
from boardroom_client.lookout import Lookout
from boardroom_client.own_server import OwnServer
from boardroom_client.profile import Profile, TablePlan
from boardroom_client.screens.past.playback import Playback
from boardroom_client.screens.past.sources import Source
from boardroom_client.table import Table
from boardroom_client.ui import theme
from boardroom_client.ui.canvas import Canvas
from boardroom_client.ui.controls import Action, Ui
from boardroom_client.ui.overlays import Overlays
from boardroom_client.ui.sound import Sound
from boardroom_client.ui.widgets import ESCAPE, Button, Style
from boardroom_client.visit import News
from boardroom_protocol.answers import Snapshot
from boardroom_protocol.links import Link
from boardroom_protocol.seats import Seat, SeatKind

T = TypeVar("T")

_WIDEST_PAGE = 1400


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


class OptionsPanel(Protocol):
    """A game's own part of the set-up screen."""

    def draw(self, ui: Ui, rect: Rect) -> None: ...

    def hear(self, news: News) -> None: ...


class Stage(Protocol):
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
class GameFace:
    """All that the general screens know of a game.

    On the game's card, the main button calls `play`, and `opponents` makes the button that is drawn in that rect.
    """

    name: str
    title: str
    motto: str
    picture: str
    seat_counts: range
    seat_notes: tuple[str, ...]
    bots: dict[SeatKind, str]
    options: Callable[[Shell, Table], OptionsPanel] | None
    hosted: TablePlan
    play: Callable[[Shell], None]
    opponents: Callable[[Shell, Rect], Button]
    describe: Callable[[Snapshot], str]
    screen: Callable[[Shell, Table], Screen]
    stage: Callable[[Shell, Playback, bool], Stage]
    """The last argument asks for a review."""
    drawn_events: tuple[str, ...] = ()
    """The types of the events that show a draw. The window keeps those, to check them against the seed."""
    looks_like_moves: Callable[[str], bool] = lambda text: False
    name_of: Callable[[Seat], str] = attrgetter("name")
    take_files: Callable[[Shell, Sequence[Path]], None] | None = None
    """For files that are dropped on the window."""

    def hosted_plan(self, profile: Profile) -> TablePlan:
        return profile.last_plan(self.name, hosted=True) or replace(self.hosted, pace=profile.settings.pace)


def page(canvas: Canvas) -> Rect:
    """Clears the window, and returns the part inside the margins."""
    canvas.surface.fill(theme.WINDOW)
    is_roomy = canvas.rect.height >= 820
    width = min(_WIDEST_PAGE, canvas.rect.width - (128 if is_roomy else 96))
    return Rect(0, 0, width, canvas.rect.height - (92 if is_roomy else 52)).move_to(center=canvas.rect.center)


def draw_heading(ui: Ui, area: Rect, title: str, detail: str, back: Action) -> None:
    button = Button("Back", back, Style.OUTLINE, "back", keys=ESCAPE, icon_only=True)
    button.draw(ui, Rect(area.left, area.top + 2, 44, 44))
    ui.canvas.text(title, theme.TITLE, theme.TEXT, (area.left + 60, area.top + 12), room=area.width - 440)
    ui.canvas.text(detail, theme.BODY, theme.MUTED, (area.left + 61, area.top + 40), room=area.width - 440)
