"""Offers a player who has come back a replay of what they missed."""

from functools import partial

from pygame import Rect

from boardroom_client.screens.history.sources import of_table
from boardroom_client.screens.screen import Navigator
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import draw_question
from boardroom_client.ui.widgets import Button, Style, Widget


def draw_missed(ui: Ui, room: Rect, navigator: Navigator, table: TableSession) -> None:
    if not table.missed_moves.moves or table.trouble:
        return

    def replay() -> None:
        navigator.replay(of_table(table.server, table.snapshot.table, seq=table.missed_moves.after, plays=True))
        table.missed_moves.close()

    answers: list[Widget] = [
        Button("Replay what I missed", replay, icon="play"),
        Button("No, thanks", partial(table.missed_moves.close), Style.BARE, "close", icon_only=True),
    ]
    count = (
        "One move was"
        if table.missed_moves.moves == 1
        else f"{table.missed_moves.moves}{' or more' * table.missed_moves.has_more} moves were"
    )
    draw_question(ui, room, "Welcome back", f"{count} made while you were away.", answers)
