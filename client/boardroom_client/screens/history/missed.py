"""Offers a player who has come back a replay of what they missed."""

from functools import partial

from pygame import Rect

from boardroom_client.screens.history.sources import of_table
from boardroom_client.screens.screen import Navigator
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import draw_question
from boardroom_client.ui.widgets import Button, Style, Widget
from boardroom_protocol.words import _, ngettext


def draw_missed(ui: Ui, room: Rect, navigator: Navigator, table: TableSession) -> None:
    if not table.missed_moves.moves or table.trouble:
        return

    def replay() -> None:
        navigator.replay(of_table(table.server, table.snapshot.table, seq=table.missed_moves.after, plays=True))
        table.missed_moves.close()

    answers: list[Widget] = [
        Button(_("Replay what I missed"), replay, icon="play"),
        Button(_("No, thanks"), partial(table.missed_moves.close), Style.BARE, "close", icon_only=True),
    ]
    count = table.missed_moves.moves
    if table.missed_moves.has_more:
        words = ngettext(
            "{count} or more moves were made while you were away.",
            "{count} or more moves were made while you were away.",
            count,
        )
    elif count == 1:
        words = _("One move was made while you were away.")
    else:
        words = ngettext(
            "{count} move was made while you were away.", "{count} moves were made while you were away.", count
        )
    draw_question(ui, room, _("Welcome back"), words, answers)
