"""Conquest as the home and set-up screens know it."""

from boardroom_client.profile import TablePlan
from boardroom_client.screens.conquest.screen import ConquestScreen
from boardroom_client.screens.screen import GameFace, Switch
from boardroom_client.table import BOT
from boardroom_protocol import conquest
from boardroom_protocol.answers import Snapshot
from boardroom_protocol.codec import convert
from boardroom_protocol.conquest.views import View


def _describe(snapshot: Snapshot) -> str:
    number = convert(snapshot.view, View, "view").round
    return f"round {number}" if number else "not started"


CONQUEST = GameFace(
    name=conquest.GAME,
    title="Conquest",
    motto="Take the world, one country at a time.",
    picture="conquest.jpg",
    seat_counts=conquest.SEAT_COUNTS,
    switches=(
        Switch("always_go_on", "Always go on", "Skips the vote on placing the armies again."),
        Switch("always_most", "Always defend with the most", "Attacks never wait for the defender."),
    ),
    alone=TablePlan(("me", BOT, BOT, BOT)),
    hosted=TablePlan(("me", "open", "open", "open")),
    describe=_describe,
    screen=ConquestScreen,
)
