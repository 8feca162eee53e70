"""Conquest as the home and set-up screens know it."""

from functools import partial

from pygame import Rect

from boardroom_client.games.conquest.model.dice_check import DRAWN_EVENTS
from boardroom_client.games.conquest.replay_view import ConquestReplayView
from boardroom_client.games.conquest.screen import ConquestScreen
from boardroom_client.games.conquest.setup.adding_maps import add_maps
from boardroom_client.games.conquest.setup.options import ConquestOptions
from boardroom_client.profile.profile import TablePlan
from boardroom_client.screens.game_plugin import GamePlugin
from boardroom_client.screens.phrases import STRENGTHS
from boardroom_client.screens.screen import Shell
from boardroom_client.session.destinations import NewTable
from boardroom_client.ui.widgets import Button, Style
from boardroom_protocol import conquest
from boardroom_protocol.answers import Snapshot
from boardroom_protocol.codec import convert
from boardroom_protocol.conquest.views import View
from boardroom_protocol.seats import BOT_SEATS, DEFAULT_LEVEL
from boardroom_protocol.terms import Terms
from boardroom_protocol.text import counted

_BOT = BOT_SEATS[DEFAULT_LEVEL]


def _last_table(shell: Shell) -> NewTable:
    plan = shell.profile.last_plan(conquest.GAME, hosted=False) or TablePlan(
        ("me", _BOT, _BOT, _BOT), pace=shell.profile.settings.pace, terms=Terms(hints=True)
    )
    return NewTable(conquest.GAME, plan)


def _opponents(shell: Shell, rect: Rect) -> Button:
    table = _last_table(shell)
    people, seats = table.plan.seats.count("me"), len(table.plan.seats)
    label = counted(seats - people, "bot", "bots") if people == 1 else f"{seats} players"
    return Button(label, partial(shell.open, table), Style.OUTLINE, "sliders", tip="Change the seats and options")


def _describe(snapshot: Snapshot) -> str:
    number = convert(snapshot.view, View, "view").round
    return f"round {number}" if number else "not started"


CONQUEST = GamePlugin(
    name=conquest.GAME,
    motto="Take the world, one country at a time.",
    picture="conquest.jpg",
    seat_counts=conquest.SEAT_COUNTS,
    seat_notes=(),
    bots={BOT_SEATS[level]: name for level, name in STRENGTHS.items()},
    options=ConquestOptions,
    hosted=TablePlan(("me", "open", "open", "open")),
    play=lambda shell: shell.open(_last_table(shell), start=True),
    opponents=_opponents,
    describe=_describe,
    has_flags=True,
    screen=ConquestScreen,
    stage=ConquestReplayView,
    drawn_events=DRAWN_EVENTS,
    take_files=partial(add_maps, _last_table),
)
