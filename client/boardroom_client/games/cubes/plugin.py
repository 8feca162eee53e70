"""Cubes as the home and set-up screens know it."""

from functools import partial

from pygame import Rect

from boardroom_client.games.cubes import manual
from boardroom_client.games.cubes.notation import looks_like_moves
from boardroom_client.games.cubes.puzzle_screen import PuzzleScreen
from boardroom_client.games.cubes.replay_view import CubesReplayView
from boardroom_client.games.cubes.scene import name_of
from boardroom_client.games.cubes.screen import CubesScreen
from boardroom_client.games.cubes.start import StartScreen, strength
from boardroom_client.phrases import strengths
from boardroom_client.profile.profile import Profile, TablePlan
from boardroom_client.screens.game_plugin import GamePlugin
from boardroom_client.screens.screen import Navigator
from boardroom_client.ui.overlays import Item, Overlays
from boardroom_client.ui.widgets import Button, Style
from boardroom_protocol import cubes
from boardroom_protocol.answers import Snapshot
from boardroom_protocol.codec import convert
from boardroom_protocol.cubes import messages
from boardroom_protocol.cubes.views import View
from boardroom_protocol.messages import STAGE_NOT_STARTED
from boardroom_protocol.seats import Status
from boardroom_protocol.words import Text, _, pgettext


def _describe(snapshot: Snapshot) -> Text:
    moves = convert(snapshot.view, View, "view").moves
    return STAGE_NOT_STARTED() if snapshot.status == Status.WAITING else messages.STAGE(move=len(moves) // 2 + 1)


def _opponents(overlays: Overlays, profile: Profile, navigator: Navigator, rect: Rect) -> Button:
    now = strength(profile)
    items = [
        Item(name, partial(profile.remember_strength, cubes.GAME, level), f"strength-{level}", level == now)
        for level, name in strengths().items()
    ]
    return Button(strengths()[now], partial(overlays.open_menu, rect, items), Style.OUTLINE, "chip", opens=True)


CUBES = GamePlugin(
    name=cubes.GAME,
    motto=lambda: _("Four in a row, in three dimensions."),
    picture="cubes.jpg",
    seat_counts=cubes.SEAT_COUNTS,
    seat_notes=lambda: (pgettext("side", "moves first"), pgettext("side", "moves second")),
    manual=manual.pages,
    options=None,
    hosted=TablePlan(("me", "open")),
    play=lambda ui, overlays, profile, navigator: navigator.show(StartScreen(ui, overlays, profile, navigator)),
    opponents=_opponents,
    describe=_describe,
    screen=CubesScreen,
    replay_view=CubesReplayView,
    looks_like_moves=looks_like_moves,
    name_of=name_of,
    puzzles=PuzzleScreen,
)
