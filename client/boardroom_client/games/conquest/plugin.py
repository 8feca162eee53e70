"""Conquest as the home and set-up screens know it."""

from functools import partial

from pygame import Rect

from boardroom_client.games.conquest import manual
from boardroom_client.games.conquest.model.dice_check import DRAWN_EVENTS
from boardroom_client.games.conquest.model.dice_recorder import DiceRecorder
from boardroom_client.games.conquest.replay_view import ConquestReplayView
from boardroom_client.games.conquest.screen import ConquestScreen
from boardroom_client.games.conquest.setup import quick_start
from boardroom_client.games.conquest.setup.adding_maps import add_maps
from boardroom_client.games.conquest.setup.options import ConquestOptions
from boardroom_client.profile.profile import Profile, TablePlan
from boardroom_client.screens.game_plugin import GamePlugin
from boardroom_client.screens.screen import Navigator
from boardroom_client.ui.overlays import Overlays
from boardroom_client.ui.widgets import Button, Style
from boardroom_protocol import conquest, messages
from boardroom_protocol.answers import Snapshot
from boardroom_protocol.codec import convert
from boardroom_protocol.conquest import messages as conquest_messages
from boardroom_protocol.conquest.views import View
from boardroom_protocol.words import Text, _, ngettext


def _opponents(overlays: Overlays, profile: Profile, navigator: Navigator, rect: Rect) -> Button:
    table = quick_start.last_table(profile)
    people, seats = table.plan.seats.count("me"), len(table.plan.seats)
    label = (
        ngettext("{count} bot", "{count} bots", seats - people)
        if people == 1
        else ngettext("{count} player", "{count} players", seats)
    )
    return Button(
        label, partial(navigator.open, table), Style.OUTLINE, "sliders", tip=_("Change the seats and options")
    )


def _describe(snapshot: Snapshot) -> Text:
    number = convert(snapshot.view, View, "view").round
    return conquest_messages.STAGE(round=number) if number else messages.STAGE_NOT_STARTED()


CONQUEST = GamePlugin(
    name=conquest.GAME,
    motto=lambda: _("Take the world, one country at a time."),
    picture="conquest.jpg",
    seat_counts=conquest.SEAT_COUNTS,
    manual=manual.pages,
    options=ConquestOptions,
    hosted=TablePlan(("me", "open", "open", "open")),
    play=quick_start.play,
    next_rules=quick_start.next_rules,
    opponents=_opponents,
    describe=_describe,
    has_flags=True,
    screen=ConquestScreen,
    replay_view=ConquestReplayView,
    recorder=lambda profile, table: DiceRecorder(profile.folder / "dice", table, DRAWN_EVENTS, profile.writer),
    take_files=partial(add_maps, quick_start.last_table),
)
