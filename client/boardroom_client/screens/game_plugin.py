"""What a game gives to the general screens."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import pygame
from msgspec.structs import replace
from pygame import Rect

from boardroom_client.phrases import seat_name
from boardroom_client.profile.profile import Profile, TablePlan
from boardroom_client.screens.dialogs.manual import ManualPages
from boardroom_client.screens.history.playback import Playback
from boardroom_client.screens.screen import Navigator, Screen
from boardroom_client.session.connector import Connector
from boardroom_client.session.current_table import CurrentTable
from boardroom_client.session.puzzle_lists import PlayedGame
from boardroom_client.session.table_session import Recorder, TableSession
from boardroom_client.session.updates import SessionUpdate
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays
from boardroom_client.ui.widgets import Button
from boardroom_protocol.answers import Snapshot
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import Seat
from boardroom_protocol.text import game_title, quoted
from boardroom_protocol.words import Text, _, ngettext


class OptionsPanel(Protocol):
    """A game's own part of the set-up screen."""

    def draw(self, ui: Ui, rect: Rect) -> None: ...

    def on_update(self, update: SessionUpdate) -> None: ...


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
    motto: Callable[[], str]
    picture: str
    seat_counts: range
    manual: Callable[[], ManualPages]
    options: Callable[[Overlays, TableSession], OptionsPanel] | None
    hosted: TablePlan
    play: Callable[[Ui, Overlays, Profile, Navigator], None]
    opponents: Callable[[Overlays, Profile, Navigator, Rect], Button]
    describe: Callable[[Snapshot], Text]
    screen: Callable[[Ui, Overlays, Profile, Navigator, TableSession], Screen]
    replay_view: Callable[[Ui, Overlays, Playback, bool], ReplayView]
    """The last argument asks for a review."""
    seat_notes: Callable[[], tuple[str, ...]] = tuple
    next_rules: Callable[[Profile], tuple[str, str] | None] = lambda profile: None
    """The name of the rules that `play` will start, and a line about them."""
    has_flags: bool = False
    recorder: Callable[[Profile, str], Recorder] | None = None
    """A game of chance makes one for the table with that id."""
    looks_like_moves: Callable[[str], bool] = lambda text: False
    name_of: Callable[[Seat], str] = seat_name
    take_files: Callable[[Overlays, Navigator, Connector, CurrentTable, Sequence[Path]], None] | None = None
    """For files that are dropped on the window."""
    puzzles: Callable[[Ui, Overlays, Profile, Navigator, Connector, PlayedGame | None], Screen] | None = None

    def hosted_plan(self, profile: Profile) -> TablePlan:
        return profile.last_plan(self.name, hosted=True) or replace(self.hosted, pace=profile.settings.pace)

    @property
    def title(self) -> str:
        return game_title(self.name)


class GameCatalogue(dict[str, GamePlugin]):
    """The games that the window can show, by name."""

    def name_of(self, game: str, seat: Seat) -> str:
        return self[game].name_of(seat) if game in self else seat_name(seat)

    def plugin_for(self, snapshot: Snapshot) -> GamePlugin:
        if snapshot.game not in self:
            raise Refusal(
                Code.UNKNOWN_GAME,
                _("This table plays {game}: update Boardroom to join it.", game=quoted(snapshot.game)),
            )
        if len(snapshot.seats) not in self[snapshot.game].seat_counts:
            raise Refusal(
                Code.BAD_SEATS,
                ngettext(
                    "This table has {count} seat: update Boardroom to join it.",
                    "This table has {count} seats: update Boardroom to join it.",
                    len(snapshot.seats),
                ),
            )
        return self[snapshot.game]

    def make_recorder(self, profile: Profile, snapshot: Snapshot) -> Recorder | None:
        game = self.get(snapshot.game)
        return game.recorder(profile, snapshot.table) if game and game.recorder else None
